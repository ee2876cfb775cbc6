"""What the benchmarks share: arguments, timing a whole process, and Markdown tables."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

CORPUSBUILD = Path(sys.executable).with_name("corpusbuild")

# A program's peak memory starts at that of its parent, so a small process starts it.
_WATCHER = """
import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
cost = usage.ru_utime + usage.ru_stime, time.perf_counter() - started, usage.ru_maxrss / 1024
with open(sys.argv[1], "w") as report:
    print(*cost, file=report)
sys.exit(status != 0)
"""


class Cost(NamedTuple):
    cpu: float  # user and system seconds, child processes included
    wall: float
    megabytes: float  # peak of the largest process


def measure(*command: object, **streams: Any) -> Cost:
    """Run a program to its end. `streams` go to `subprocess.Popen`."""
    with tempfile.TemporaryFile() as log, tempfile.NamedTemporaryFile("r") as report:
        watched = [sys.executable, "-S", "-c", _WATCHER, report.name, *map(str, command)]
        if subprocess.call(watched, **{"stdout": log, "stderr": log, **streams}):
            log.seek(0)
            raise SystemExit(f"{command} failed:\n{log.read()[-2000:].decode(errors='replace')}")
        return Cost(*map(float, report.read().split()))


def print_table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
    """Print each row as soon as it is measured."""
    for row in (header, ["---"] * len(header)):
        print("| " + " | ".join(map(str, row)) + " |")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def run_sections(*sections: Callable[[Path, Path], None]) -> None:
    """Call `section(data, temporary_directory)` for each section named on the command line."""
    by_name = {section.__name__.removeprefix("measure_"): section for section in sections}
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path, help="the directory that holds data/ and tools/")
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(by_name)} (default: all)")
    arguments = parser.parse_args()
    for name in arguments.sections or by_name:
        print(f"\n## {name}\n", flush=True)
        with tempfile.TemporaryDirectory() as temporary_directory:
            by_name[name](arguments.data.resolve(), Path(temporary_directory))
