"""The figures of docs/benchmarks/experiment.md.

`mkcls` and GIZA++ are looked for on PATH, and Moses in MOSES_HOME.
"""

import json
import os
import shutil
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.harness import CORPUSBUILD, Cost, measure, print_table, run_sections
from corpusbuild.core.schema import decode_record
from corpusbuild.evaluation.options import ScoreOptions
from corpusbuild.evaluation.stage import score
from corpusbuild.experiment.options import CrossvalOptions
from corpusbuild.experiment.result import CrossvalResult
from corpusbuild.experiment.stage import crossval

SETS = ("en-de", "id-min")
AS_MOSES_RAN = ("--tokenizer", "none", "--keep-duplicates")
FOLD_LINES = 2000


def _get_corpus(data: Path, name: str) -> list[Path]:
    return [data / "data/parallel" / name / f"corpus.{code}" for code in name.split("-")]


def _read_lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").split("\n")[:-1]


def _write(path: Path, lines: Sequence[str]) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def _run_crossval(
    files: Sequence[Path], output: Path, *arguments: object, jobs: int = 1
) -> tuple[CrossvalResult, Cost]:
    langs = [file.suffix[1:] for file in files]
    command = [CORPUSBUILD, "crossval", *files, "--langs", *langs, "-o", output, "--jobs", jobs]
    cost = measure(*command, *AS_MOSES_RAN, *arguments)
    return decode_record(CrossvalResult, json.loads((output / "results.json").read_bytes())), cost


def _get_baseline() -> str:
    return "mkcls" if shutil.which("mkcls") else "exchange"


def _warm_up(data: Path, work_directory: Path) -> None:
    """Compile the kernels, so that no timing includes that."""
    files = [
        _write(work_directory / f"warm{f.suffix}", _read_lines(f)[:2000])
        for f in _get_corpus(data, SETS[1])
    ]
    _run_crossval(files, work_directory / "warm", "--only-fold", 1)


def _print_result(title: str, result: CrossvalResult, cost: Cost) -> None:
    scores = result.scores
    print(f"\n### {title}: {cost.cpu:.0f} CPU s, {cost.megabytes:.0f} MB\n")
    print_table(scores.format_header(), [*scores.format_fold_rows(), *scores.format_summary_rows()])
    print("", *(f"- {each.verdict}" for each in scores.comparisons), sep="\n", flush=True)


def measure_six_folds(data: Path, work_directory: Path) -> None:
    """The default classes against `mkcls -c50 -n2`."""
    methods = f"{_get_baseline()},ewsb-exchange"
    for name in SETS:
        files, output = _get_corpus(data, name), work_directory / name
        _print_result(name, *_run_crossval(files, output, "--compare", methods))


def measure_class_count(data: Path, work_directory: Path) -> None:
    """Each method with the other's class counts. The default chooses 210 and 70 on en-de."""
    for method, levels in ("ewsb-exchange", "0"), (_get_baseline(), "210,70"):
        arguments = "--compare", method, "--class-levels", levels
        result = _run_crossval(_get_corpus(data, "en-de"), work_directory, *arguments)
        _print_result(f"{method}, `--class-levels {levels}`", *result)


def measure_methods(data: Path, work_directory: Path) -> None:
    """The other class methods."""
    for name in SETS:
        files, output = _get_corpus(data, name), work_directory / name
        _print_result(name, *_run_crossval(files, output, "--compare", "exchange,ewsb,random"))


def measure_paper_setup(data: Path, work_directory: Path) -> None:
    """Classes in word alignment alone, and no tuning."""
    methods = f"{_get_baseline()},ewsb"
    arguments = "--compare", methods, "--classes-in", "alignment", "--no-tune"
    for name in SETS:
        _print_result(
            name, *_run_crossval(_get_corpus(data, name), work_directory / name, *arguments)
        )


def measure_moses(data: Path, work_directory: Path) -> None:
    """Fold 1 by `--engine moses`, set up as the reference run was, and by the built-in engine."""
    if "MOSES_HOME" not in os.environ:
        print("Skipped: MOSES_HOME is not set.")
        return
    _warm_up(data, work_directory)
    as_reference = "--engine", "moses", "--compare", "mkcls", "--both-sides", "--lm-order", "3"

    def measure_row(name: str, tuning: str) -> list[object]:
        files, output, fold = (
            _get_corpus(data, name),
            work_directory / name / tuning,
            ("--only-fold", 1),
        )
        moses_result, moses_cost = _run_crossval(files, output, *as_reference, tuning, *fold)
        our_result, our_cost = _run_crossval(
            files, output, "--compare", "ewsb-exchange", tuning, *fold
        )
        lines = _read_lines(output / "mkcls/fold1/hypothesis.txt")
        expected = _read_lines(data / "data/reference/moses" / name / "fold1.txt")
        equal = sum(a == b.strip() for a, b in zip(lines, expected, strict=True))
        scores = (
            f"{result.scores.systems[0].bleu.value:.2f}" for result in (moses_result, our_result)
        )
        times = (
            f"{moses_cost.cpu:.0f}",
            f"{our_cost.cpu:.1f}",
            f"{moses_cost.cpu / our_cost.cpu:.1f}",
        )
        return [name, f"`{tuning}`", *scores, *times, equal if tuning == "--no-tune" else ""]

    header = ["Set", "Tuning", "Moses BLEU", "Our BLEU", "Moses CPU s", "Our CPU s", "Ratio"]
    rows = (measure_row(name, tuning) for tuning in ("--no-tune", "--tune") for name in SETS)
    print_table([*header, "Moses's lines as in the reference run"], rows)


def measure_scoring(data: Path, work_directory: Path) -> None:
    """Two systems, BLEU and chrF, and a paired bootstrap of 1,000 resamples."""
    outputs = data / "data/reference/moses/id-min"
    texts = [_read_lines(outputs / "fold1.txt"), _read_lines(outputs / "fold1.tuned.txt")]
    texts.append(_read_lines(_get_corpus(data, "id-min")[1])[:FOLD_LINES])

    def measure_row(size: int) -> list[object]:
        *systems, reference = (
            _write(work_directory / f"text{number}", (lines * 10)[:size])
            for number, lines in enumerate(texts)
        )
        command = [CORPUSBUILD, "score", *systems, "--ref", reference, "--tokenizer", "none"]
        our_result = measure(*command, "--jobs", 1)
        started = time.process_time()
        score(systems, reference, ScoreOptions(tokenizer="none"))
        function = time.process_time() - started
        command = [CORPUSBUILD.with_name("sacrebleu"), reference, "-i", *systems, "-tok", "none"]
        peer = measure(*command, "-m", "bleu", "chrf", "--paired-bs", "-f", "text")
        return [f"{size:,}", _format_cost(our_result), f"{function:.2f} s", _format_cost(peer)]

    header = ["Sentences", "`score`", "`score()`", "`sacrebleu --paired-bs`"]
    print_table(header, map(measure_row, [200, FOLD_LINES, 10 * FOLD_LINES]))


def _format_cost(cost: Cost) -> str:
    return f"{cost.cpu:.1f} s, {cost.megabytes:.0f} MB"


def _replicate(lines: Sequence[str]) -> Iterator[str]:
    """Ten copies, each with its own long words, so that the vocabulary grows too."""
    for mark in ["", *"abcdefghi"]:
        for line in lines:
            yield " ".join(word + mark * (len(word) > 6) for word in line.split())


def measure_sizes(data: Path, work_directory: Path) -> None:
    """One fold of en-de with `ewsb-exchange`."""
    _warm_up(data, work_directory)
    texts = {
        file.suffix: list(_replicate(_read_lines(file))) for file in _get_corpus(data, "en-de")
    }
    options = CrossvalOptions(
        compare=("ewsb-exchange",), only_fold=1, tokenizer="none", keep_duplicates=True
    )

    def measure_row(size: int) -> list[object]:
        files = [
            _write(work_directory / f"text{end}", lines[:size]) for end, lines in texts.items()
        ]
        arguments = "--compare", "ewsb-exchange", "--only-fold", 1
        _, cost = _run_crossval(files, work_directory / str(size), *arguments)
        started = time.process_time()
        crossval(files, ("en", "de"), work_directory / "function", options)
        return [f"{size:,}", _format_cost(cost), f"{time.process_time() - started:.1f} s"]

    print_table(["Pairs", "`crossval`", "`crossval()`"], map(measure_row, [300, 12_000, 120_000]))


def measure_jobs(data: Path, work_directory: Path) -> None:
    """Six folds of en-de with `ewsb-exchange`, on one core and on two."""
    _warm_up(data, work_directory)
    files, arguments = _get_corpus(data, "en-de"), ("--compare", "ewsb-exchange")
    runs = {n: _run_crossval(files, work_directory / str(n), *arguments, jobs=n) for n in (1, 2)}
    print_table(
        ["`--jobs`", "Wall s", "Speed-up", "Same result"],
        (
            [n, f"{cost.wall:.1f}", f"{runs[1][1].wall / cost.wall:.2f}", result == runs[1][0]]
            for n, (result, cost) in runs.items()
        ),
    )


if __name__ == "__main__":
    run_sections(
        measure_six_folds,
        measure_class_count,
        measure_methods,
        measure_paper_setup,
        measure_moses,
        measure_scoring,
        measure_sizes,
        measure_jobs,
    )
