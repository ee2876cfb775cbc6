"""Sentence alignment at scale: `python -m benchmarks.sentences_scale DATA [SECTION...]`.

The variable DOCUMENTS lists the sizes, in document pairs of 10 sentences (default "20000 100000").
"""

import filecmp
import json
import os
import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import CORPUSBUILD, Cost, measure, print_table, run_sections
from benchmarks.sentences import add_noise, read_parallel

SIZES = [int(size) for size in os.environ.get("DOCUMENTS", "20000 100000").split()]


def write_collections(data: Path, directory: Path, count: int) -> None:
    """Draw `count` documents from en-de, with omissions and merges. Sentences recur."""
    pairs, rng = read_parallel(data, "en-de"), random.Random(1)
    with (directory / "en.jsonl").open("w") as source, (directory / "de.jsonl").open("w") as target:
        for index in range(count):
            sides = add_noise(rng.sample(pairs, 11), rng).sides
            for file, lines in zip((source, target), sides, strict=True):
                print(json.dumps({"id": index, "text": "\n".join(lines)}), file=file)


def run_command(directory: Path, jobs: int) -> Cost:
    arguments = "en.jsonl", "de.jsonl", "--langs", "en", "de", "--presplit", "-o", f"{jobs}.tsv"
    return measure(CORPUSBUILD, "align-sentences", *arguments, "--jobs", jobs, cwd=directory)


def measure_size(data: Path, temporary_directory: Path) -> None:
    def iter_rows() -> Iterator[list[str]]:
        for count in SIZES:
            write_collections(data, temporary_directory, count)
            cost = run_command(temporary_directory, 1)
            yield [f"{count:,}", f"{cost.cpu:.1f}", f"{cost.megabytes:.0f}"]

    print_table(["document pairs", "CPU s", "MB"], iter_rows())


def measure_jobs(data: Path, temporary_directory: Path) -> None:
    """Wall time, so the machine must be idle."""
    write_collections(data, temporary_directory, SIZES[-1])
    one, two = (run_command(temporary_directory, jobs) for jobs in (1, 2))
    is_same = filecmp.cmp(temporary_directory / "1.tsv", temporary_directory / "2.tsv", False)
    row = f"{SIZES[-1]:,}", f"{one.wall:.1f}", f"{two.wall:.1f}", f"{one.wall / two.wall:.2f}"
    print_table(
        ["document pairs", "--jobs 1, s", "--jobs 2, s", "speed-up", "same bytes"],
        [[*row, is_same]],
    )


if __name__ == "__main__":
    run_sections(measure_size, measure_jobs)
