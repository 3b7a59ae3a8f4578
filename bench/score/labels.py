"""How many of the findings on real code are true, by the model-labelled verdicts in labels.tsv."""

import random
from pathlib import Path

from tool import Finding, Tool
from trees import Repositories, Row, arguments, read_table

MOST_READ = 40


def score(table: list[Row], tool: Tool, repos: Repositories) -> float:
    """The true share of a code base's findings, or of a seeded sample. One with no verdict counts as false."""
    labels = read_table(Path(__file__).resolve().parent.parent / "labels.tsv")
    true = sampled = 0
    for row in table:
        with repos.tree(row["repo"], row["commit"]) as tree:
            report = tool.check(tree, arguments(row))
        if report.failure:
            print(f"{row['repo']}: {report.failure}")
            return 0.0
        sample = sorted(report.findings, key=_lot)[:MOST_READ]
        own = [label for label in labels if label["repo"] == row["repo"]]
        verdicts = [_verdict(finding, own) for finding in sample]
        for finding, verdict in zip(sample, verdicts):
            if verdict != "true":
                print(f"  {verdict}: {finding}")
        print(f"{row['repo']}: {len(report.findings)} findings, {verdicts.count('true')} of {len(sample)} true")
        true += verdicts.count("true")
        sampled += len(sample)
    print(f"{true} of {sampled} true ({true / max(1, sampled):.1%})")
    return true / max(1, sampled)


def _lot(finding: Finding) -> float:
    # Each finding draws its own lot, so the sample stays nearly the same when others come and go.
    return random.Random(str(finding.places[0])).random()


def _verdict(finding: Finding, labels: list[Row]) -> str:
    for label in labels:
        variable = label["variable"].split("%")[0]
        if finding.places[0] == (label["path"], int(label["line"])) and finding.concerns(variable):
            return label["verdict"]
    return "unread"
