"""Scores racefort from outside, through its command line and SARIF. See ../README.md."""

import argparse
import sys
from pathlib import Path

sys.dont_write_bytecode = True

import bugs  # noqa: E402
import cases  # noqa: E402
import commands  # noqa: E402
import corpus  # noqa: E402
import dataracebench  # noqa: E402
import growth  # noqa: E402
import labels  # noqa: E402
import mutants  # noqa: E402
import peers  # noqa: E402
import speed  # noqa: E402
from tool import Tool  # noqa: E402
from trees import Repositories, read_table  # noqa: E402

BENCH = Path(__file__).resolve().parent.parent
COSTS = {
    "speed": (speed.score, "corpus.tsv"),
    "budget": (speed.score_budget, "corpus.tsv"),
    "start": (commands.score_start, "../samples"),
    "hook": (commands.score_hook, "corpus.tsv"),
    "commands": (commands.score, "corpus.tsv"),
    "copies": (growth.score_copies, "corpus.tsv"),
    "growth": (growth.score, "shapes.tsv"),
    "peers": (peers.score, "corpus.tsv"),
}
SUITES = {
    "cases": (cases.score, "../samples"),
    "origins": (bugs.score, "origins.tsv"),
    "bugs": (bugs.score, "bugs.tsv"),
    "dataracebench": (dataracebench.score, "dataracebench.tsv"),
    "parse": (corpus.score_parsing, "corpus.tsv"),
    "noise": (corpus.score_noise, "corpus.tsv"),
    "labels": (labels.score, "corpus.tsv"),
    "mutants": (mutants.score, "corpus.tsv"),
    "unpack": (corpus.unpack, "corpus.tsv"),
    **COSTS,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="score", description=__doc__)
    parser.add_argument("suite", choices=SUITES)
    parser.add_argument("--tool", type=Path, default=Path("racefort"), help="the launcher (default: ./racefort)")
    parser.add_argument("--repos", type=Path, default=Path("."), help="folder that holds the git repositories")
    parser.add_argument("--data", type=Path, help="another table or case folder")
    parser.add_argument("--only", default="", help="keep the rows whose name or repository contains this")
    parser.add_argument("--bar", type=float, help="exit 1 when the last figure is worse than this")
    args = parser.parse_args()

    score, default = SUITES[args.suite]
    data = args.data or BENCH / default
    rows = cases.rows(data) if data.is_dir() else read_table(data)
    rows = [r for r in rows if args.only.lower() in f"{r.get('name')} {r.get('repo')}".lower()]
    if not rows:
        sys.exit("no rows to score")
    figure = score(rows, Tool(args.tool), Repositories(args.repos))
    if args.bar is None:
        return 0
    return int(figure > args.bar if args.suite in ("noise", *COSTS) else figure < args.bar)


if __name__ == "__main__":
    sys.exit(main())
