"""The figures of docs/benchmarks/documents.md: `python -m benchmarks.documents DATA [section]`."""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks import fit_documents
from benchmarks.document_sets import (
    LabeledCollections,
    draw_collections,
    enlarge_collections,
    get_set_directory,
    list_gold_pairs,
    load_set,
)
from benchmarks.harness import CORPUSBUILD, Cost, measure, print_table, run_sections
from corpusbuild.alignment.documents.aligner import align_collections
from corpusbuild.alignment.documents.hyperparameters import (
    DEFAULT_HYPERPARAMETERS,
    DocumentHyperparameters,
)
from corpusbuild.alignment.documents.options import DocumentOptions
from corpusbuild.core.records import Document
from corpusbuild.evaluation.pairs import GoldScores, evaluate_pairs
from corpusbuild.formats.collections.reader import read_collection
from corpusbuild.formats.document_pairs import read_pairs

MAIN_SETS = [
    ("wiki-leads", "fr"),
    ("wiki-bios", "fr"),
    ("malaysia-stats", "ms"),
    ("office-help", "id"),
    ("office-help", "zh"),
    ("ntrex-news", "ms"),
    ("ntrex-partial", "ms"),
]
OTHER_SETS = [
    ("wiki-leads", "es"),
    ("wiki-bios", "es"),
    ("office-help", "de"),
    ("ntrex-news", "id"),
    ("ntrex-news", "zh"),
    ("ntrex-partial", "id"),
    ("ntrex-partial", "zh"),
]

FEATURE_CACHE = Path("runs/document-features.pickle")  # delete it after changing a feature

Rows = Iterator[list[object]]


def _align(
    directory: Path, language: str, output: Path, *options: object
) -> tuple[GoldScores, Cost]:
    """`directory` is laid out as the evaluation sets are."""
    sides = directory / "en.jsonl", directory / f"{language}.jsonl"
    common = "--langs", "en", language, "-o", output, "--jobs", 1
    cost = measure(CORPUSBUILD, "align-docs", *sides, *common, *options)
    return evaluate_pairs(output, directory / f"gold.en-{language}.tsv").by_gold, cost


def _count_pairs(
    collections: LabeledCollections,
    params: DocumentHyperparameters = DEFAULT_HYPERPARAMETERS,
    **options: object,
) -> np.ndarray:
    """The pairs that are right, that are found, and that exist."""
    source, target, gold = collections
    settings = DocumentOptions(
        ignore_dates=True, ignore_names=True, check_languages=False, **options
    )
    alignment = align_collections(source, target, ["en", "fr"], settings, params=params)
    scores = {(pair.source.id, pair.target.id) for pair in alignment}
    return np.array([len(scores & gold), len(scores), len(gold)])


def _format_f1(counts: np.ndarray) -> str:
    return f"{2 * counts[0] / (counts[1] + counts[2]):.3f}"


def measure_auto(data: Path, temporary_directory: Path) -> None:
    """Accuracy and time with the defaults, and how true the probabilities are."""
    outcomes = []

    def iter_rows() -> Rows:
        for name, language in MAIN_SETS + OTHER_SETS:
            scores, cost = _align(
                get_set_directory(data, name),
                language,
                temporary_directory / "a.tsv",
                "--ignore-dates",
            )
            collections = load_set(data, name, language)
            if (name, language) in OTHER_SETS:
                pairs = read_pairs(temporary_directory / "a.tsv")
                outcomes.extend((pair.score, pair[:2] in collections.gold) for pair in pairs)
            figures = (f"{value:.3f}" for value in (scores.precision, scores.recall, scores.f1))
            yield [
                f"{name} en-{language}",
                *figures,
                _format_f1(_count_pairs(collections, rounds=0)),
                f"{cost.cpu:.1f}",
            ]

    print_table(["Set", "Precision", "Recall", "F1", "F1 before learning", "CPU s"], iter_rows())
    print()
    scores, is_correct = np.array(outcomes).T
    bins = np.digitize(scores, (0.7, 0.9, 0.99))
    print_table(
        ["Score", "Pairs", "Mean score", "Share right"],
        (
            [
                label,
                (bins == n).sum(),
                *(f"{x[bins == n].mean():.3f}" for x in (scores, is_correct)),
            ]
            for n, label in enumerate(["under 0.7", "to 0.9", "to 0.99", "to 1"])
        ),
    )


def measure_held_out(data: Path, temporary_directory: Path) -> None:
    """Each set under weights fitted without its family, beside plain logistic regression."""
    examples = fit_documents.load_examples(data, FEATURE_CACHE)

    def iter_rows() -> Rows:
        for family in "wiki", "malaysia", "office", "ntrex":
            models = []
            for overrides in {}, {"pairwise_units": 0, "calibrator_units": 0}:
                path = temporary_directory / f"{family}{len(models)}.json"
                fit_documents.write_weights(path, examples, [family], **overrides)
                models.append(replace(DEFAULT_HYPERPARAMETERS, weights_path=path))
            for name, language in [*MAIN_SETS, ("ntrex-partial", "zh")]:
                if name.startswith(family):
                    collections = load_set(data, name, language)
                    scores = (_format_f1(_count_pairs(collections, params)) for params in models)
                    yield [f"{name} en-{language}", *scores]

    print_table(["Set", "F1", "F1 of logistic regression"], iter_rows())


def measure_tamil(data: Path, temporary_directory: Path) -> None:
    """Real comparable news, on which nothing was fitted or tuned, with 80% overlap."""
    ablated = replace(DEFAULT_HYPERPARAMETERS, min_transliteration_posterior=2)

    def iter_rows() -> Rows:
        for name in "army-en-ta", "newsfirst-en-ta":
            paths = (data / "data/comparable" / name / f"{code}.jsonl" for code in ("en", "ta"))
            english, other = ({d.id: d for d in read_collection(path)} for path in paths)
            size = len(english) * 5 // 6
            pairs = [(document, other[key]) for key, document in english.items()]
            drawn = draw_collections(pairs, (size, size), 0.8, random.Random(1))
            models = DEFAULT_HYPERPARAMETERS, ablated
            yield [name, size, *(_format_f1(_count_pairs(drawn, params)) for params in models)]

    print_table(["Set", "Documents a side", "F1", "F1 without back-transliteration"], iter_rows())


def measure_new_texts(data: Path, temporary_directory: Path) -> None:
    """Other languages and kinds of text: parallel corpora cut into documents of five lines."""

    def iter_rows() -> Rows:
        for name in "id-min", "en-de":
            files = (data / "data/parallel" / name / f"corpus.{code}" for code in name.split("-"))
            sides = [file.read_text("utf-8").split("\n") for file in files]
            pairs = [
                tuple(Document(str(at), " ".join(side[at : at + 5])) for side in sides)
                for at in range(0, len(sides[0]) - 5, 5)
            ]
            sizes = 30, 600
            drawn = (draw_collections(pairs, (size, size), 0.7, random.Random(1)) for size in sizes)
            yield [name, *(_format_f1(_count_pairs(collections)) for collections in drawn)]

    print_table(["Corpus", "F1, 30 a side", "F1, 600 a side"], iter_rows())


def measure_overlap(data: Path, temporary_directory: Path) -> None:
    """Small collections with few partners or none, twenty draws each."""

    def iter_rows() -> Rows:
        for name, language in ("wiki-leads", "es"), ("office-help", "de"), ("ntrex-partial", "id"):
            pairs = list_gold_pairs(load_set(data, name, language))
            row: list[object] = [f"{name} en-{language}"]
            for sizes, fraction in ((38, 38), 0), ((38, 38), 0.2), ((1, 70), 1):
                drawn = [
                    draw_collections(pairs, sizes, fraction, random.Random(seed))
                    for seed in range(20)
                ]
                after = sum(map(_count_pairs, drawn))
                before = sum(_count_pairs(collections, rounds=0) for collections in drawn)
                row.append(
                    f"{_format_f1(before)} → {_format_f1(after)}"
                    if fraction
                    else f"{after[1] / 20:.1f}"
                )
            for fraction in 1, 0:
                drawn = [
                    draw_collections(pairs, (1, 1), fraction, random.Random(seed))
                    for seed in range(20)
                ]
                row.append(sum(map(_count_pairs, drawn))[1])
            yield row

    header = ["Set", "Pairs found where none exist", "20% overlap", "1 against 70"]
    print_table(
        [*header, "1 against its partner: taken", "1 against a non-match: taken"], iter_rows()
    )
    print()
    english = load_set(data, "wiki-leads", "es").source[:1500]
    print_table(
        ["1,500 English Wikipedia leads against", "Documents", "Pairs"],
        (
            [
                f"{name} {language}",
                len(other),
                _count_pairs(LabeledCollections(english, other, set()))[1],
            ]
            for name, language in (
                ("office-help", "de"),
                ("malaysia-stats", "ms"),
                ("ntrex-news", "id"),
            )
            for other in [load_set(data, name, language).target]
        ),
    )


def measure_aids(data: Path, temporary_directory: Path) -> None:
    """F1 with dates, a dictionary or a third language."""
    lexicons = data / "data" / "lexicons"
    spanish = "--pivot", get_set_directory(data, "wiki-leads") / "es.jsonl", "--pivot-lang", "es"
    chinese = "--dictionary", lexicons / "cedict_1_0_ts_utf-8_mdbg.txt.gz"
    runs = [
        ("malaysia-stats", "ms", "dates", ()),
        ("ntrex-partial", "id", "dictionary", ("--dictionary", lexicons / "en-id.tsv")),
        ("ntrex-partial", "zh", "CC-CEDICT", chinese),
        ("office-help", "zh", "CC-CEDICT", chinese),
        ("wiki-leads", "fr", "Spanish pivot", spanish),
    ]

    def iter_rows() -> Rows:
        for name, language, aid, options in runs:
            scores, cost = _align(
                get_set_directory(data, name), language, temporary_directory / "a.tsv", *options
            )
            yield [f"{name} en-{language}", aid, f"{scores.f1:.3f}", f"{cost.cpu:.1f}"]

    print_table(["Set", "With", "F1", "CPU s"], iter_rows())


def measure_hapax(data: Path, temporary_directory: Path) -> None:
    """F1 on every set, then the paper's table."""

    def align(name: str, language: str, *options: object) -> tuple[GoldScores, Cost]:
        return _align(
            get_set_directory(data, name),
            language,
            temporary_directory / "a.tsv",
            "--method=hapax",
            *options,
        )

    def iter_set_rows() -> Rows:
        for name, language in MAIN_SETS:
            scores, cost = align(name, language, "--ignore-dates")
            yield [
                f"{name} en-{language}",
                f"{scores.f1:.3f}",
                f"{scores.best_f1:.3f}",
                f"{cost.cpu:.1f}",
            ]

    def iter_step_rows() -> Rows:
        for name in "wiki-leads", "wiki-bios":
            pivot = "--pivot", get_set_directory(data, name) / "es.jsonl", "--pivot-lang", "es"
            steps = {"baseline": ["--no-pigeonhole"], "+ pigeonhole": [], "+ cross-lingual": pivot}
            for step, options in steps.items():
                scores, _ = align(name, "fr", "--top", 5, *options)
                yield [
                    name,
                    step,
                    *(f"{100 * x:.1f}" for x in (scores.map, scores.success, scores.p_at_5)),
                ]

    print_table(["Set", "F1", "F1 at the best threshold", "CPU s"], iter_set_rows())
    print()
    print_table(["Set", "Step", "MAP", "Success", "P@5"], iter_step_rows())


def write_enlarged(data: Path, size: int, directory: Path) -> None:
    source, target, gold = enlarge_collections(load_set(data, "wiki-leads", "fr"), size, 3)
    for language, side in ("en", source), ("fr", target):
        lines = (json.dumps({"id": d.id, "title": d.title, "text": d.text}) + "\n" for d in side)
        (directory / f"{language}.jsonl").write_text("".join(lines), "utf-8")
    (directory / "gold.en-fr.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in gold), "utf-8")


def _measure_sizes(data: Path, directory: Path, sizes: Sequence[int], *options: object) -> None:
    def iter_rows() -> Rows:
        for size in sizes:
            write_enlarged(data, size, directory)
            scores, cost = _align(directory, "fr", directory / "a.tsv", *options)
            yield [f"{size:,}", f"{scores.f1:.3f}", *(f"{value:,.0f}" for value in cost)]

    print_table(["Documents a side", "F1", "CPU s", "Wall s", "Peak MB"], iter_rows())


def measure_scale(data: Path, temporary_directory: Path) -> None:
    """Generated collections with documents of about 230 words, in one process."""
    _measure_sizes(data, temporary_directory, [10_000, 100_000])


def measure_million(data: Path, temporary_directory: Path) -> None:
    """The same on two cores. Generating the text takes 8 GB, and the shards 20 GB of disk."""
    _measure_sizes(data, temporary_directory, [1_000_000], "--jobs", 2)


def measure_jobs(data: Path, temporary_directory: Path) -> None:
    """Wall time on one core and on two; it needs an idle machine."""
    write_enlarged(data, 50_000, directory := temporary_directory)
    costs = ((n, _align(directory, "fr", directory / "a.tsv", "--jobs", n)[1]) for n in (1, 2))
    print_table(["Jobs", "Wall s"], ([n, f"{cost.wall:.0f}"] for n, cost in costs))


def measure_encoder(data: Path, temporary_directory: Path) -> None:
    """F1 with LaBSE, which needs the `measure_encoder` extra."""
    sets = (load_set(data, "ntrex-partial", language) for language in ("ms", "zh"))
    scores = (_format_f1(_count_pairs(x, encoder="sentence-transformers/LaBSE")) for x in sets)
    print_table(["ntrex-partial en-ms", "ntrex-partial en-zh"], [list(scores)])


if __name__ == "__main__":
    accuracy = (
        measure_auto,
        measure_held_out,
        measure_tamil,
        measure_new_texts,
        measure_overlap,
        measure_aids,
        measure_encoder,
        measure_hapax,
    )
    run_sections(*accuracy, measure_scale, measure_jobs, measure_million)
