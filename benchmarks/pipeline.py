"""The figures of docs/benchmarks/pipeline.md: `python -m benchmarks.pipeline DATA [SECTION...]`."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import CORPUSBUILD, Cost, measure, print_table, run_sections

HEADER = ["Work", "Wall s", "CPU s", "Peak MB"]


def _format_row(name: str, cost: Cost) -> list[str]:
    return [name, f"{cost.wall:.2f}", f"{cost.cpu:.2f}", f"{cost.megabytes:.0f}"]


def _write_recipe(temporary_directory: Path, source: Path, target: Path) -> Path:
    recipe = temporary_directory / "recipe.toml"
    paths = f"source = {json.dumps(str(source))}\ntarget = {json.dumps(str(target))}\n"
    recipe.write_text(f'langs = ["{source.stem}", "{target.stem}"]\n{paths}', encoding="utf-8")
    return recipe


def measure_start_up(data: Path, temporary_directory: Path) -> None:
    """The demo starts from an empty kernel cache."""
    cold = {"env": os.environ | {"NUMBA_CACHE_DIR": str(temporary_directory / "kernels")}}

    def measure_rows() -> Iterator[list[str]]:
        yield _format_row("`--help`", min(measure(CORPUSBUILD, "--help") for _ in range(5)))
        yield _format_row(
            "demo, compiling", measure(CORPUSBUILD, "demo", "-o", temporary_directory / "a", **cold)
        )
        yield _format_row(
            "demo", measure(CORPUSBUILD, "demo", "-o", temporary_directory / "b", **cold)
        )
        call = f"from corpusbuild import api; api.run_demo({str(temporary_directory / 'c')!r})"
        yield _format_row("`run_demo()`", measure(sys.executable, "-c", call, **cold))
        yield _format_row(
            "demo, resumed", measure(CORPUSBUILD, "demo", "-o", temporary_directory / "b", **cold)
        )

    print_table(HEADER, measure_rows())


def measure_news(data: Path, temporary_directory: Path) -> None:
    """Every stage, with default settings, on real news."""
    directory, output = data / "data/documents/ntrex-news", temporary_directory / "out"
    measure(CORPUSBUILD, "demo", "-o", temporary_directory / "warm")
    recipe = _write_recipe(temporary_directory, directory / "en.jsonl", directory / "ms.jsonl")
    command = [CORPUSBUILD, "run", recipe, "-o", output]
    print_table(
        HEADER, [_format_row("`run`", measure(*command)), _format_row("resumed", measure(*command))]
    )
    scorer = [sys.executable, data / "tools/score_pairs.py", directory / "gold.en-ms.tsv"]
    for program in [*scorer, output / "pairs.tsv"], [*command, "--quiet"]:
        print(f"\n{subprocess.check_output(program, text=True)}")
    print(f"report.html: {(output / 'report.html').stat().st_size / 1e6:.1f} MB")


def measure_jobs(data: Path, temporary_directory: Path) -> None:
    """From two collections to a Moses corpus, on one core and on two."""
    directory = data / "data/documents/office-help"
    measure(CORPUSBUILD, "demo", "-o", temporary_directory / "warm")
    recipe = _write_recipe(temporary_directory, directory / "en.jsonl", directory / "id.jsonl")

    def measure_row(count: int) -> list[object]:
        output = temporary_directory / str(count)
        cost = measure(
            CORPUSBUILD, "run", recipe, "-o", output, "--stop", "export", "--jobs", count
        )
        stages = json.loads((output / "manifest.json").read_bytes())["jobs"]
        same = (output / "bitext.tsv").read_bytes() == (
            temporary_directory / "1/bitext.tsv"
        ).read_bytes()
        seconds = (stages[name]["seconds"] for name in ("align-docs", "align-sentences", "export"))
        return [count, f"{cost.wall:.1f}", *seconds, same]

    header = ["`--jobs`", "Wall s", "`align-docs`", "`align-sentences`", "`export`", "Same bytes"]
    print_table(header, map(measure_row, (1, 2)))


if __name__ == "__main__":
    run_sections(measure_start_up, measure_news, measure_jobs)
