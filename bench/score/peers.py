"""What gfortran takes only to check the syntax of the same files."""

import subprocess
import tempfile
from pathlib import Path

from measure import Job, compare
from tool import Tool
from trees import Repositories, Row, options_of, source_files

PASSES = 20


def score(table: list[Row], tool: Tool, repos: Repositories) -> float:
    """The CPU time of a check, as a share of gfortran's over the files that gfortran can read."""
    shares = []
    for row in table:
        with repos.tree(row["repo"], row["commit"]) as tree, tempfile.TemporaryDirectory(prefix="score-") as modules:
            files = [str(file.relative_to(tree)) for file in sorted(source_files(tree, row))]
            options = options_of(row)
            gfortran = ["gfortran", "-fsyntax-only", "-fopenmp", "-cpp", "-w", "-ffree-line-length-none"]
            gfortran += ["-J", modules, *options]
            accepted = _accepted(tree, gfortran, files)
            print(f"{row['repo']}: gfortran reads {len(accepted)} of {len(files)} files")
            if accepted:
                mine, theirs = compare(Job(tree, tool.sarif(*options, *accepted)), Job(tree, gfortran + accepted), runs=3)
                print(f"{row['repo']}: racefort {mine}; gfortran {theirs}")
                shares.append(mine.cpu / theirs.cpu)
    print(f"worst: {max(shares, default=0):.2f} of gfortran's CPU")
    return max(shares, default=0)


def _accepted(tree: Path, gfortran: list[str], files: list[str]) -> list[str]:
    """The files that gfortran takes without the project's build, each after the modules that it uses."""
    accepted: list[str] = []
    for _ in range(PASSES):
        left = [file for file in files if file not in accepted]
        more = [file for file in left if not subprocess.run([*gfortran, file], cwd=tree, capture_output=True).returncode]
        if not more:
            break
        accepted += more
    return accepted
