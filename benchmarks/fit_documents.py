"""Fit the weights of `align-docs --method auto`: `python -m benchmarks.fit_documents DATA`.

The fit starts cold: it never reads the shipped weights. `--cache FILE` keeps the extracted
features, so that a later fit with other hyperparameters or fewer families takes seconds.
"""

import argparse
import pickle
import random
from collections.abc import Collection, Iterable
from dataclasses import asdict
from pathlib import Path

from benchmarks.document_training_tasks import POOLS, SOURCES, Pool, draw_tasks
from corpusbuild.alignment.documents.candidates import DocumentTask
from corpusbuild.alignment.documents.classifier import training
from corpusbuild.alignment.documents.classifier.network import DocumentClassifier
from corpusbuild.alignment.documents.classifier.serialization import save_classifier
from corpusbuild.alignment.documents.hyperparameters import DEFAULT_HYPERPARAMETERS
from corpusbuild.alignment.documents.options import DocumentOptions
from corpusbuild.formats.lexicons.dictionary import read_dictionary

ExamplesByFamily = dict[str, list[training.TrainingExample]]

# The first pass uses a family that has no evaluation set, so leaving another out leaves no trace.
_BOOTSTRAP_POOLS = [
    pool._replace(tiny_count=15, large_tasks=((700, "topic"),))
    for pool in POOLS
    if pool.language == "RM"
]
# Only one family is large and naturally comparable, so its large tasks count three times.
_EXTRA_COPIES, _LARGE_SIZE = {"wiki": 2}, 500
_DICTIONARY_LANGUAGES = ("id", "ms")
_DICTIONARY_RATE, _DATE_RATE = 0.25, 0.3


def collect(data: Path, pools: Iterable[Pool], classifier: DocumentClassifier) -> ExamplesByFamily:
    examples: ExamplesByFamily = {}
    entries = list(read_dictionary(data / "data/lexicons/en-id.tsv"))
    for pool in pools:
        rng = random.Random(pool.language)
        for source, target, gold in draw_tasks(data, pool):
            # A dictionary makes every pair look more similar and less complete.
            has_entries = pool.language in _DICTIONARY_LANGUAGES and rng.random() < _DICTIONARY_RATE
            task = DocumentTask(source, target, dictionaries=[entries] * has_entries)
            options = DocumentOptions(ignore_names=True, ignore_dates=rng.random() > _DATE_RATE)
            collected = training.collect_examples(task, gold, options, classifier)
            examples.setdefault(pool.family, []).extend(collected)
    return examples


def load_examples(data: Path, cache: Path | None = None) -> ExamplesByFamily:
    if cache and cache.exists():
        return pickle.loads(cache.read_bytes())
    first = collect(data, _BOOTSTRAP_POOLS, training.build_bootstrap_classifier())
    linear = training.ClassifierFitHyperparameters(pairwise_units=0, calibrator_units=0)
    examples = collect(data, POOLS, training.fit_classifier(first["dermit"], linear))
    if cache:
        cache.parent.mkdir(parents=True, exist_ok=True)
        cache.write_bytes(pickle.dumps(examples))
    return examples


def write_weights(
    path: Path, examples: ExamplesByFamily, excluded: Collection[str] = (), **overrides: float
) -> None:
    """Fit without the `excluded` families. `overrides` replace the fit's hyperparameters."""
    params = training.ClassifierFitHyperparameters(**overrides)
    families = {name: items for name, items in examples.items() if name not in excluded}
    selected = []
    for name, items in families.items():
        large = [x for x in items if x.is_final and min(x.data.sizes) > _LARGE_SIZE]
        selected += items + large * _EXTRA_COPIES.get(name, 0)
    classifier = training.fit_classifier(selected, params)
    sources = {
        name: {
            "source": SOURCES[name],
            "tasks": sum(example.is_final for example in items),
            "true_pairs": sum(int(x.is_correct.sum()) for x in items if x.is_final),
        }
        for name, items in families.items()
    }
    save_classifier(path, classifier, {"families": sources, "hyperparameters": asdict(params)})


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path, help="the directory that holds data/")
    parser.add_argument(
        "--cache", type=Path, help="a file of extracted features, read if it exists"
    )
    parser.add_argument("--exclude", nargs="*", default=(), choices=SOURCES)
    parser.add_argument("--output", type=Path, default=DEFAULT_HYPERPARAMETERS.weights_path)
    arguments = parser.parse_args()
    write_weights(
        arguments.output, load_examples(arguments.data, arguments.cache), arguments.exclude
    )
