"""What each way of running racefort costs: on one file, as a hook, and with each command and format."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from measure import Job, compare, measure
from tool import Tool
from trees import Repositories, Row, arguments, options_of, source_files

SAMPLES_TIMED = 5
FORMATS = ("text", "sarif", "json", "html", "github")


def score_start(table: list[Row], tool: Tool, _: Repositories) -> float:
    """The wall time of a text report on a faulty one-file sample, as a multiple of an empty Java program's."""
    sides = [Path(row["folder"], "bad") for row in table]
    singles = [side for side in sides if len(list(side.glob("*"))) == 1]
    ratios = []
    with tempfile.TemporaryDirectory(prefix="score-") as scratch:
        Path(scratch, "Bare.java").write_text("class Bare { public static void main(String[] a) {} }")
        subprocess.run(["javac", "Bare.java"], cwd=scratch, check=True)
        tool.run(Path(scratch), "--version")
        for side in singles[:: max(1, len(singles) // SAMPLES_TIMED)][:SAMPLES_TIMED]:
            folder = shutil.copytree(side, Path(scratch, side.parent.name))
            jobs = Job(Path(scratch), ["java", "Bare"]), Job(folder, tool.command("check")), Job(folder, tool.sarif())
            bare, text, sarif = (cost.wall for cost in compare(*jobs, runs=11))
            print(f"{folder.name}: text {text:.3f} s, SARIF {sarif:.3f} s, bare JVM {bare:.3f} s")
            ratios.append(text / bare)
    print(f"text: {min(ratios):.1f} to {max(ratios):.1f} times a bare JVM's start")
    return max(ratios)


def score_hook(table: list[Row], tool: Tool, repos: Repositories) -> float:
    """The CPU time of the pre-commit hook's command for one changed file, as a share of a full check's."""
    shares = []
    for row in table:
        with repos.tree(row["repo"], row["commit"]) as tree:
            changed, _ = _first_construct(tree, row)
            options = options_of(row)
            hook = tool.command("check", *options, "--touching", changed)
            mine, full = compare(Job(tree, hook), Job(tree, tool.command("check", *options)))
        print(f"{row['repo']}: hook {mine}; full check {full}")
        shares.append(mine.cpu / full.cpu)
    print(f"worst: {max(shares):.2f} of a full check's CPU")
    return max(shares)


def score(table: list[Row], tool: Tool, repos: Repositories) -> float:
    """The CPU time of the slowest command, as a multiple of a plain check's."""
    ratios = []
    for row in table:
        with repos.tree(row["repo"], row["commit"]) as tree:
            tool.run(tree, "--version")
            lines = [["check", "--format", name] for name in FORMATS]
            lines += [["parse"], ["regions"], ["graph"], ["explain", "%s:%d" % _first_construct(tree, row)]]
            lines += [["check", "--all-configs"], ["check", "--diff"]]
            costs = compare(*(Job(tree, tool.command(*line, *arguments(row))) for line in lines), runs=3)
            # It changes the tree, so it runs last and once.
            lines.append(["check", "--fix"])
            costs.append(measure(Job(tree, tool.command(*lines[-1], *arguments(row)))))
        for line, cost in zip(lines, costs):
            print(f"{row['repo']}: {' '.join(line)}: {cost}")
            ratios.append(cost.cpu / costs[0].cpu)
    print(f"worst: {max(ratios):.1f} times a plain check's CPU")
    return max(ratios)


def _first_construct(tree: Path, row: Row) -> tuple[str, int]:
    """Where the first file with no conditional compilation opens a parallel construct."""
    for file in sorted(source_files(tree, row)):
        text = file.read_text(encoding="latin-1")
        found = re.search(r"(?im)^[ \t]*(!\$omp +(parallel|target teams)|do concurrent)", text)
        if found and "#if" not in text[: found.start()]:
            return str(file.relative_to(tree)), text.count("\n", 0, found.start()) + 1
    raise SystemExit(f"{row['repo']} has no parallel construct outside #if")
