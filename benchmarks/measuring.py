"""What the benchmarks share: running a command, and printing a table."""
import argparse
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Sequence

ROOT = Path(__file__).resolve().parent.parent


@dataclass
class Run:
    wall: float
    cpu: float
    peak_mib: float
    output: str

    def cells(self) -> list[str]:
        return [f"{self.cpu:.3f}", f"{self.wall:.3f}", f"{self.peak_mib:.0f}"]


HEADINGS = ["CPU s", "wall s", "peak MiB"]


def options(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--reparley", default=str(ROOT / "build/bin/reparley"))
    parser.add_argument("--runs", type=int, default=5, help="of which the median counts")
    return parser


def run(command: Sequence[str], folder: Path = ROOT, status: int = 0) -> Run:
    """Counts the CPU time of the command's children too. Its status must be `status`."""
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        child = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
        _, ending, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(ending)
        output.seek(0)
        text = output.read()
    if child.returncode != status:
        raise SystemExit(f"{' '.join(command)} ended with {child.returncode}:\n{text[-2000:]}")
    return Run(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, text)


def median(runs: int, measure: Callable[[], Run]) -> Run:
    return sorted((measure() for _ in range(runs)), key=lambda each: each.cpu)[runs // 2]


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in (headings, ["---"] * len(headings), *rows):
        print("| " + " | ".join(row) + " |")
