"""The figures of docs/benchmarks/features.md: `python -m benchmarks.features DATA [section]`."""

import csv
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import CORPUSBUILD, Cost, measure, print_table, run_sections
from corpusbuild.alignment.documents.weighted_features.stage import (
    label_sentiment,
    save_joined_dictionary,
)
from corpusbuild.evaluation.pairs import compare_pairs, evaluate_pairs
from corpusbuild.formats.collections.reader import read_collection
from corpusbuild.formats.document_pairs import read_pairs

SETS = [
    ("ntrex-news", "ms", []),
    ("ntrex-partial", "ms", []),
    ("malaysia-stats", "ms", []),
    ("malaysia-stats", "ms", ["--ignore-dates"]),
    ("ntrex-news", "id", []),
    ("ntrex-partial", "id", []),
    ("office-help", "id", []),
]

Rows = Iterator[list[object]]


def _get_files(data: Path, name: str, lang: str) -> tuple[Path, Path, Path]:
    directory = data / "data" / "documents" / name
    return directory / "en.jsonl", directory / f"{lang}.jsonl", directory / f"gold.en-{lang}.tsv"


def _align(data: Path, source: Path, target: Path, output: Path, *options: object) -> Cost:
    """The target file is named after its language."""
    method = "--method", "features", "--lexicons", data / "data" / "lexicons"
    common = "--langs", "en", target.stem, "-o", output, "--jobs", 1
    return measure(CORPUSBUILD, "align-docs", source, target, *common, *method, *options)


def measure_pairs(data: Path, temporary_directory: Path) -> None:
    """The defaults, and what sentiment adds to the paper's baseline."""
    effects: list[list[object]] = []

    def iter_rows() -> Rows:
        for name, lang, options in SETS:
            source, target, gold = _get_files(data, name, lang)
            _align(
                data,
                source,
                target,
                temporary_directory / "baseline.tsv",
                "--no-sentiment",
                *options,
            )
            cost = _align(data, source, target, temporary_directory / "full.tsv", *options)
            both = compare_pairs(
                temporary_directory / "baseline.tsv", temporary_directory / "full.tsv", gold
            )
            old, new = both.first.as_dict(), both.second.as_dict()
            title = " ".join([name, f"en-{lang}", *options])
            measures = "p_at_50", "p_at_100", "p_at_200", "precision", "recall", "f1"
            yield [title, new["gold"], *(f"{new[m]:.3f}" for m in measures), f"{cost.cpu:.1f}"]
            gains = (f"{new[m] - old[m]:+.3f}" for m in ("f1", "best_f1"))
            effects.append([title, f"{old['f1']:.3f}", *gains, f"{both.t_tests['f1'].p:.2f}"])

    header = ["Set", "Right pairs", "P@50", "P@100", "P@200", "Precision", "Recall", "F1", "CPU s"]
    print_table(header, iter_rows())
    print()
    print_table(["Set", "F1 without sentiment", "Gain", "Gain at the best threshold", "p"], effects)


def measure_scores(data: Path, temporary_directory: Path) -> None:
    """F1 of each score alone, at its best threshold."""

    def iter_rows() -> Rows:
        for name, lang in ("ntrex-partial", "id"), ("office-help", "id"):
            source, target, gold = _get_files(data, name, lang)
            row: list[object] = [f"{name} en-{lang}"]
            for weights in "1,0,0,0", "0,1,0,0", "0,0,1,0", "0,0,0,1", "1,1,1,1":
                options = "--weights", weights, "--min-score", 0
                _align(data, source, target, temporary_directory / "pairs.tsv", *options)
                best = evaluate_pairs(temporary_directory / "pairs.tsv", gold).as_dict()["best_f1"]
                row.append(f"{best:.3f}")
            yield row

    print_table(["Set", "words", "entities", "hal", "sentiment", "all four"], iter_rows())


def measure_unrelated(data: Path, temporary_directory: Path) -> None:
    """Pairs between collections that have none."""

    def iter_rows() -> Rows:
        for english, other, lang in (
            ("ntrex-news", "malaysia-stats", "ms"),
            ("office-help", "ntrex-news", "id"),
            ("office-help", "malaysia-stats", "ms"),
        ):
            files = _get_files(data, english, lang)[0], _get_files(data, other, lang)[1]
            _align(data, *files, temporary_directory / "pairs.tsv")
            yield [english, other, len(list(read_pairs(temporary_directory / "pairs.tsv")))]

    print_table(["English", "Malay or Indonesian", "Pairs"], iter_rows())


def measure_sentiment(data: Path, temporary_directory: Path) -> None:
    """The texts with an odd id took no part in choosing the rules."""
    lexicons = data / "data" / "lexicons"

    def iter_rows() -> Rows:
        for lang in "en", "id":
            path = data / "data" / "sentiment" / f"{lang}.test.csv"
            with path.open(encoding="utf-8") as file:
                gold = {row["id"]: row["label"] for row in csv.DictReader(file)}
            labels = label_sentiment(read_collection(path), lang, lexicons)
            row: list[object] = [lang]
            for remainders in {1}, {0}, {0, 1}:
                is_correct = [gold[d.id] == d.label for d in labels if int(d.id) % 2 in remainders]
                row.append(f"{sum(is_correct) / len(is_correct):.1%} of {len(is_correct)}")
            yield row

    print_table(["Language", "Held out", "Tuned on", "All"], iter_rows())
    *files, gold_pairs = _get_files(data, "ntrex-news", "ms")
    english, malay = (
        {d.id: d.label for d in label_sentiment(read_collection(path), path.stem, lexicons)}
        for path in files
    )
    same = [english[pair.source] == malay[pair.target] for pair in read_pairs(gold_pairs)]
    print(f"\nntrex-news: {sum(same)} of {len(same)} translations have their original's label.")
    print(f"English: {dict(Counter(english.values()))}; Malay: {dict(Counter(malay.values()))}")


def measure_dictionary(data: Path, temporary_directory: Path) -> None:
    """The saved dictionary, given to the default method."""

    def iter_rows() -> Rows:
        for lang in "ms", "id":
            words, output = temporary_directory / "words.tsv", temporary_directory / "pairs.tsv"
            size = save_joined_dictionary(["en", lang], words, data / "data" / "lexicons")
            source, target, gold = _get_files(data, "ntrex-partial", lang)
            row: list[object] = [f"ntrex-partial en-{lang}", f"{size:,}"]
            for options in (), ("--dictionary", words):
                common = "--langs", "en", lang, "-o", output, "--jobs", 1
                measure(CORPUSBUILD, "align-docs", source, target, *common, *options)
                row.append(f"{evaluate_pairs(output, gold).as_dict()['f1']:.3f}")
            yield row

    print_table(["Set", "Entries", "F1 of `auto`", "with the dictionary"], iter_rows())


if __name__ == "__main__":
    accuracy = measure_pairs, measure_scores, measure_unrelated, measure_sentiment
    run_sections(*accuracy, measure_dictionary)
