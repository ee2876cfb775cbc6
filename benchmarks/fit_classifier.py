"""Fit the pair classifier's initial weights on clean bitexts and synthetic negatives.

    python -m benchmarks.fit_classifier ../shared

No human label is used, and none of these bitexts is among those that the classifier is scored on.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from corpusbuild.alignment.scoring.classifier.examples import TrainingExamples, select_examples
from corpusbuild.alignment.scoring.classifier.features import (
    MATCH_FEATURES,
    PAIR_FEATURES,
    TYPE_FEATURES,
)
from corpusbuild.alignment.scoring.classifier.hyperparameters import ClassifierHyperparameters
from corpusbuild.alignment.scoring.classifier.negatives import NOISE_TYPES
from corpusbuild.alignment.scoring.classifier.training_corpus import TrainingCorpus
from corpusbuild.alignment.scoring.classifier.weights import INITIAL_WEIGHTS_FILE, fit_pair_weights
from corpusbuild.formats.beads import read_beads
from corpusbuild.numeric.candidate_pairs import CandidatePairs

BITEXTS = "words/dermit-de-rm", "words/xlwa-en-es", "words/xlwa-en-et"
DOCUMENTS = "sentences/academic-en-zh", "sentences/parice-en-is"
SIZES = 300, 1000  # the lexicon's coverage depends on the number of pairs
PAIRS_PER_SAMPLE = 300  # the total weight of each sample
ENCODER_WEIGHT = 8.0  # only the start of its fit, since these bitexts are not embedded


def read_lines(path: Path) -> list[str]:
    return path.read_text("utf-8").split("\n")


def read_bitexts(data: Path) -> Iterator[list[tuple[str, str]]]:
    for name in BITEXTS:
        sides = (read_lines(data / name / f"corpus.{code}") for code in name.split("-")[1:])
        yield list(zip(*sides, strict=True))
    for name in DOCUMENTS:
        pairs = []
        for gold in sorted((data / name / "gold").iterdir()):
            source, target = (
                read_lines(data / name / code / f"{gold.stem}.txt") for code in name.split("-")[1:]
            )
            beads = (bead for bead in read_beads(gold) if len(bead.source) == len(bead.target) == 1)
            pairs += [(source[bead.source[0]], target[bead.target[0]]) for bead in beads]
        yield pairs


def create_examples(bitext: list[tuple[str, str]]) -> TrainingExamples:
    hyperparameters = ClassifierHyperparameters(token_l2_penalty=2.0)
    corpus = TrainingCorpus(*zip(*bitext, strict=True), (), (), hyperparameters)
    pairs = CandidatePairs(np.arange(len(bitext)), np.arange(len(bitext)))
    corpus.fit_transliteration(pairs)
    model = corpus.fit_feature_model(pairs, np.ones(pairs.size))
    pairs = pairs.take(select_examples(corpus, pairs))
    return TrainingExamples(corpus, model, pairs, None, np.random.default_rng(1))


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path, help="the directory that holds data/")
    bitexts = read_bitexts(parser.parse_args().data / "data")
    samples = [create_examples(bitext[:size]) for bitext in bitexts for size in SIZES]
    counts = [len(sample.origins[0]) for sample in samples]
    zeros = np.zeros((2, len(MATCH_FEATURES), len(TYPE_FEATURES)), np.float32)
    tokens = [s.fit_token_weights(np.ones(n), zeros) for s, n in zip(samples, counts, strict=True)]
    positives = np.concatenate([s.positives.pool(w) for s, w in zip(samples, tokens, strict=True)])
    sample_weights = PAIRS_PER_SAMPLE / np.array(counts)
    pair_weights = []
    for noise_type in range(len(NOISE_TYPES)):
        negatives = [s.negatives[noise_type].pool(w) for s, w in zip(samples, tokens, strict=True)]
        weights = [
            np.repeat(sample_weights, sizes) for sizes in (counts, list(map(len, negatives)))
        ]
        prior = np.append(np.zeros(len(PAIR_FEATURES) - 1), ENCODER_WEIGHT)
        pair_weights.append(
            fit_pair_weights((positives, np.concatenate(negatives)), weights, prior, 2.0)
        )

    def format_rows(names: tuple[str, ...], rows: np.ndarray) -> str:
        lines = zip(names, rows.astype(float).round(2).tolist(), strict=True)
        return "{\n" + ",\n".join(f'    "{name}": {row}' for name, row in lines) + "\n  }"

    fields = {
        "fitted on": json.dumps([*BITEXTS, *DOCUMENTS]),
        "token columns": json.dumps(TYPE_FEATURES),
        "tokens": format_rows(MATCH_FEATURES, np.mean(tokens, (0, 1))),
        "pair columns": json.dumps(NOISE_TYPES),
        "pairs": format_rows(PAIR_FEATURES, np.transpose(pair_weights)),
    }
    text = ",\n".join(f'  "{key}": {value}' for key, value in fields.items())
    Path(str(INITIAL_WEIGHTS_FILE)).write_text(f"{{\n{text}\n}}\n", "utf-8")


if __name__ == "__main__":
    main()
