"""The figures of docs/benchmarks/filter.md: `python -m benchmarks.filter DATA [SECTION...]`."""

import json
import random
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.harness import CORPUSBUILD, measure, print_table, run_sections
from corpusbuild import api
from corpusbuild.formats.io.lines import read_lines

Pair = tuple[str, str]

ENCODER = "sentence-transformers/LaBSE"
TEST_PAIRS = 2000
# The rule and language filters of OpusFilter's example configurations.
OPUSFILTER_CONFIGURATION = """\
steps:
  - type: filter
    parameters:
      inputs: [noisy.en, noisy.de]
      outputs: [opusfilter.en, opusfilter.de]
      filters:
        - LengthFilter: {unit: word, min_length: 1, max_length: 100}
        - LengthRatioFilter: {unit: word, threshold: 3}
        - LongWordFilter: {threshold: 40}
        - HtmlTagFilter: {}
        - CharacterScoreFilter: {scripts: [Latin, Latin], thresholds: [1, 1]}
        - LangidFilter: {languages: [en, de], thresholds: [0, 0]}
        - TerminalPunctuationFilter: {threshold: -2}
        - NonZeroNumeralsFilter: {threshold: 0.5}
        - LongestCommonSubstringFilter: {threshold: 0.9}
"""


def _get_parallel_files(data: Path, langs: Pair) -> list[Path]:
    directory = data / "data/parallel" / "-".join(langs)
    return [next(directory.glob(f"*.{code}")) for code in langs]


def _read_parallel(data: Path, langs: Pair) -> list[Pair]:
    return list(zip(*map(read_lines, _get_parallel_files(data, langs)), strict=True))


def _write_pairs(path: Path, pairs: Iterable[Pair]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.write("source\ttarget\n")
        file.writelines(f"{source}\t{target}\n" for source, target in pairs)
    return path


def _score_labelled_sets(data: Path, directory: Path, options: api.FilterOptions) -> None:
    def measure_set(path: Path) -> list[object]:
        langs, scores = path.name.split("-")[1:], directory / "scores.tsv"
        result = api.filter_bitext(
            [path / "pairs.tsv"], langs, directory / "kept.tsv", options, scores=scores
        )
        scorer = [sys.executable, data / "tools/score_filter.py", path / "labels.txt", scores]
        return [path.name, result.read, *json.loads(subprocess.check_output(scorer)).values()]

    header = ["Set", "Pairs", "AUC", "Good kept", "Bad dropped"]
    print_table(header, map(measure_set, sorted((data / "data/filtering").iterdir())))


def measure_accuracy(data: Path, directory: Path) -> None:
    _score_labelled_sets(data, directory, api.FilterOptions())


def measure_encoder(data: Path, directory: Path) -> None:
    try:
        _score_labelled_sets(data, directory, api.FilterOptions(encoder=ENCODER))
    except api.ToolError as error:
        print(error)


def measure_clean_text(data: Path, directory: Path) -> None:
    """The fraction of clean pairs that is kept, not counting duplicates."""
    lines = data / "data/raw/ntrex-languages/lines"
    inputs = [(langs, _get_parallel_files(data, langs)) for langs in (("en", "de"), ("id", "min"))]
    others = sorted(path for path in lines.glob("*.txt") if not path.stem.startswith("en"))
    inputs += [(("en", path.stem), [lines / "en.txt", path]) for path in others]

    def measure_rows() -> Iterator[list[object]]:
        for langs, files in inputs:
            result = api.filter_bitext(files, langs, directory / "kept.tsv")
            distinct = result.read - result.dropped.get("duplicate", 0)
            yield ["-".join(langs), result.read, f"{result.kept / distinct:.3f}", result.dropped]

    print_table(["Languages", "Pairs", "Kept", "Dropped"], measure_rows())


def add_noise(pairs: list[Pair], foreign: list[str], generator: random.Random) -> list[Pair]:
    """Add a noisy pair for each of `pairs`: misaligned, foreign, copied or truncated, in turn."""
    noisy = list(pairs)
    for index, (source, target) in enumerate(pairs):
        words = target.split()
        truncated = " ".join(words[: max(len(words) // 2, 1)])
        targets = generator.choice(pairs)[1], generator.choice(foreign), source, truncated
        noisy.append((source, targets[index % len(targets)]))
    generator.shuffle(noisy)
    return noisy


def measure_bleu(data: Path, directory: Path) -> None:
    """Train on clean, noisy and filtered en-de, and translate the same held-out pairs."""
    langs, pairs = ("en", "de"), _read_parallel(data, ("en", "de"))
    test, clean = pairs[:TEST_PAIRS], pairs[TEST_PAIRS:]
    foreign = list(read_lines(data / "data/words/hansards-en-fr/corpus.fr.gz"))
    noisy = add_noise(clean, [line.lower() for line in foreign], random.Random(1))
    for side, code in enumerate(langs):
        for name, rows in ("test", test), ("noisy", noisy):
            path = directory / f"{name}.{code}"
            path.write_text("".join(f"{p[side]}\n" for p in rows), "utf-8")
    noisy_files = [directory / f"noisy.{code}" for code in langs]
    kept = directory / "kept.tsv"
    corpora = {"clean": [_write_pairs(directory / "clean.tsv", clean)], "noisy": noisy_files}
    costs = {"filter": measure(CORPUSBUILD, "filter", *noisy_files, "--langs", *langs, "-o", kept)}
    corpora["filter"] = [kept]
    if shutil.which("opusfilter"):
        (directory / "opusfilter.yaml").write_text(OPUSFILTER_CONFIGURATION)
        costs["OpusFilter"] = measure("opusfilter", "opusfilter.yaml", cwd=directory)
        corpora["OpusFilter"] = [directory / f"opusfilter.{code}" for code in langs]

    def measure_rows() -> Iterator[list[object]]:
        for name, files in corpora.items():
            model, output = directory / "model", directory / f"{name}.out"
            options = api.TrainOptions(tokenizer="none", exclude=(directory / "test.de",))
            api.train(files, langs, model, options)
            api.translate(model, directory / "test.en", output)
            scores = api.score(
                [output], [directory / "test.de"], api.ScoreOptions(tokenizer="none")
            )
            pair_count = len(list(read_lines(files[0]))) - (len(files) == 1)
            seconds = f"{costs[name].cpu:.1f}" if name in costs else ""
            yield [name, pair_count, f"{scores.systems[0].bleu.value:.2f}", seconds]

    print_table(["Training text", "Pairs", "BLEU", "Filter CPU s"], measure_rows())


def _generate_pairs(pairs: list[Pair], count: int) -> Iterator[Pair]:
    """Join two random pairs into one. Every fifth result has a wrong target."""
    generator = random.Random(1)
    for index in range(count):
        first, second, third, fourth = generator.choices(pairs, k=4)
        targets = (first, second) if index % 5 else (third, fourth)
        yield f"{first[0]} {second[0]}", f"{targets[0][1]} {targets[1][1]}"


def measure_scale(data: Path, directory: Path) -> None:
    pairs = _read_parallel(data, ("en", "de"))

    def measure_row(count: int) -> list[object]:
        bitext = _write_pairs(directory / "pairs.tsv", _generate_pairs(pairs, count))
        arguments = "--langs", "en", "de", "-o", directory / "kept.tsv", "--jobs", 1
        cost = measure(CORPUSBUILD, "filter", bitext, *arguments, "--scores", directory / "s.tsv")
        return [f"{count:,}", f"{cost.cpu:.1f}", f"{cost.megabytes:.0f}"]

    print_table(["Pairs", "CPU s", "Peak MB"], map(measure_row, (1000, 100_000, 1_000_000)))


if __name__ == "__main__":
    run_sections(measure_accuracy, measure_encoder, measure_clean_text, measure_bleu, measure_scale)
