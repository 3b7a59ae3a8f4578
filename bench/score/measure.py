"""Times cold processes, taking turns so that a change in the machine's load hits all alike."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple


class Job(NamedTuple):
    folder: Path
    command: list[str]


class Cost(NamedTuple):
    wall: float
    cpu: float
    mib: float

    def __str__(self) -> str:
        return f"{self.wall:.3f} s wall, {self.cpu:.3f} s CPU, {self.mib:.0f} MiB"


def compare(*jobs: Job, runs: int = 5) -> list[Cost]:
    """Each job's median cost."""
    rounds = [[measure(job) for job in jobs] for _ in range(runs)]
    return [Cost(*map(statistics.median, zip(*costs))) for costs in zip(*rounds)]


def measure(job: Job) -> Cost:
    """A job may end with status 1, which stands for findings."""
    start = time.perf_counter()
    process = subprocess.Popen(job.command, cwd=job.folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"exit {process.returncode}: {' '.join(job.command)}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
