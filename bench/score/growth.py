"""How time and memory grow when the input grows tenfold."""

import re
import shutil
import tempfile
from pathlib import Path

from measure import Job, compare
from tool import Tool
from trees import Repositories, Row, arguments

FACTOR = 10
DEFINITION = re.compile(rb"(?im)^[ \t]*module[ \t]+(\w+)[ \t]*(?:!|\r?$)")
MENTION = re.compile(rb"(?im)^((?:!\$)?[ \t]*(?:use|module|end[ \t]*module|submodule)[ \t(:]+)(\w+)")


def score(table: list[Row], tool: Tool, _: Repositories) -> float:
    """Generated programs of one shape each; the table gives their smaller sizes."""
    ratios = []
    for row in table:
        with tempfile.TemporaryDirectory(prefix="score-") as scratch:
            jobs = []
            for lines in int(row["lines"]), FACTOR * int(row["lines"]):
                Path(scratch, f"{lines}.f90").write_text(SHAPES[row["name"]](lines))
                jobs.append(Job(Path(scratch), tool.sarif(f"{lines}.f90")))
                print(f"{row['name']} of {lines} lines: {tool.check(Path(scratch), [f'{lines}.f90']).summary}")
            ratios.append(_ratio(row["name"], *jobs))
    return _worst(ratios)


def score_copies(table: list[Row], tool: Tool, repos: Repositories) -> float:
    """A code base against ten copies of it, each with its own names for modules."""
    ratios = []
    for row in table:
        with repos.tree(row["repo"], row["commit"]) as tree, tempfile.TemporaryDirectory(prefix="score-") as scratch:
            for copy in range(FACTOR):
                _rename_modules(shutil.copytree(tree, Path(scratch, f"copy{copy}")), b"_%d" % copy)
            roots = row["roots"].split(",")
            copies = {**row, "roots": ",".join(f"copy{n}/{root}" for n in range(FACTOR) for root in roots)}
            small, large = Job(tree, tool.sarif(*arguments(row))), Job(Path(scratch), tool.sarif(*arguments(copies)))
            ratios.append(_ratio(row["repo"], small, large, runs=1))
    return _worst(ratios)


def _ratio(name: str, small: Job, large: Job, runs: int = 3) -> float:
    one, ten = compare(small, large, runs=runs)
    print(f"{name}: {one}; tenfold: {ten}; {ten.cpu / one.cpu:.1f} times the CPU, {ten.mib / one.mib:.1f} the memory")
    return max(ten.cpu / one.cpu, ten.mib / one.mib)


def _worst(ratios: list[float]) -> float:
    print(f"worst: {max(ratios):.1f} times")
    return max(ratios)


def _rename_modules(tree: Path, suffix: bytes) -> None:
    texts = {file: file.read_bytes() for file in tree.rglob("*") if file.is_file()}
    modules = {name.lower() for text in texts.values() for name in DEFINITION.findall(text)}
    for file, text in texts.items():
        file.write_bytes(MENTION.sub(lambda found: found[0] + suffix * (found[2].lower() in modules), text))


def _loop(lines: int) -> str:
    """One parallel loop, with private scratch, branches and many accesses to the same arrays."""
    steps = range(1, lines // 5 + 1)
    declarations = "".join(f"real :: t{k}\n" for k in steps)
    body = "".join(
        f"t{k} = b(i, {k}) * s\nif (t{k} > 0) then\na(i, {k}) = a(i, {k}) + t{k}\nend if\ns = s + t{k}\n" for k in steps
    )
    return (
        f"subroutine work(a, b, n)\nimplicit none\ninteger :: n, i\nreal :: a(n, *), b(n, *), s\n{declarations}"
        f"!$omp parallel do default(private) shared(a, b, n)\ndo i = 1, n\ns = 1\n{body}end do\nend subroutine\n"
    )


def _chain(lines: int) -> str:
    """One parallel loop above a chain of calls, each of which touches the array that it hands on."""
    depth = lines // 10
    links = (_worker(k, f"call step{k + 1}(a, i)" if k + 1 < depth else "continue") for k in range(depth))
    return _in_module(_driver(0) + "".join(links))


def _module(lines: int) -> str:
    """One module of many variables and procedures, half of them with a parallel loop that calls another."""
    pairs = range(lines // 20)
    variables = "".join(f"real :: scale{k} = 1\n" for k in pairs)
    return _in_module("".join(_driver(k) + _worker(k, f"a(i) = a(i) * scale{k}") for k in pairs), variables)


def _in_module(procedures: str, variables: str = "") -> str:
    return f"module generated\nimplicit none\n{variables}contains\n{procedures}end module\n"


def _driver(k: int) -> str:
    return (
        f"subroutine drive{k}(a, n)\nreal :: a(:)\ninteger :: n, i\n\n"
        f"!$omp parallel do\ndo i = 1, n\ncall step{k}(a, i)\nend do\nend subroutine\n"
    )


def _worker(k: int, last: str) -> str:
    return (
        f"subroutine step{k}(a, i)\nreal :: a(:)\ninteger :: i\nreal :: t\n\n"
        f"t = a(i)\na(i) = t + {k}\n{last}\nend subroutine\n\n"
    )


SHAPES = {"loop": _loop, "chain": _chain, "module": _module}
