"""Lexicalised reordering (Moses's msd-bidirectional-fe) with hierarchical back-off.

A phrase pair's orientation counts back off to those of its boundary words, and these to their
word classes. Orientation arrays have the shape (rows, 2, 3): the previous and the next phrase,
then monotone, swap and discontinuous.
"""

from typing import NamedTuple

import numpy as np

from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.text.boundaries import BOUNDARY
from corpusbuild.translation.hyperparameters import EngineHyperparameters, Smoothing
from corpusbuild.translation.phrase_table.extraction import extract_instances
from corpusbuild.translation.phrase_table.scoring import PhrasePairs
from corpusbuild.translation.phrase_table.suffix_array import AlignedCorpus

_SAMPLED_LENGTHS = (1, 2, 3)


class ReorderingModel(NamedTuple):
    """Per word, the orientation probabilities of the phrases that it starts and that it ends."""

    source: Floats
    target: Floats

    def compute_prior(self, source: tuple[Ints, Ints], target: tuple[Ints, Ints]) -> Floats:
        """Average the distributions of each side's (first words, last words)."""
        sums = [self.source[source[end], end] + self.target[target[end], end] for end in (0, 1)]
        return np.stack(sums, axis=1) / 2

    def score_pairs(
        self, corpus: AlignedCorpus, pairs: PhrasePairs, smoothing: Smoothing
    ) -> Floats:
        """Return the smoothed orientation probabilities of `pairs`: (pairs, 6)."""
        source, target = corpus.source.words, corpus.target.words
        prior = smoothing.backoff_orientation_pseudocount * self.compute_prior(
            (source[pairs.source], source[pairs.source + pairs.source_length - 1]),
            (target[pairs.target], target[pairs.target + pairs.target_length - 1]),
        )
        counts = pairs.orientation_counts + (smoothing.uniform_orientation_pseudocount + prior)
        return (counts / counts.sum(axis=2, keepdims=True)).reshape(-1, 6)


def estimate_reordering(
    corpus: AlignedCorpus,
    source_classes: Ints,
    target_classes: Ints,
    hyperparameters: EngineHyperparameters,
) -> ReorderingModel:
    """Estimate the word-level distributions from an evenly spaced sample of short phrases."""
    source, target = corpus.source, corpus.target
    stride = len(source.words) // hyperparameters.orientation_sample_size + 1
    starts, parts = np.arange(0, len(source.words), stride), []
    for length in _SAMPLED_LENGTHS:
        starts = starts[source.words[starts + length - 1] != BOUNDARY]
        lengths = np.full(len(starts), length)  # also serves as the phrase id
        parts.append(
            extract_instances(source, target, lengths, starts, lengths, corpus.max_phrase_length)
        )
    instances = np.concatenate([part[~part["is_inconsistent"]] for part in parts])

    def estimate_side(words: Ints, classes: Ints, starts: Ints, lengths: Ints) -> Floats:
        ends = [
            _smooth(words[positions], instances[end], classes, hyperparameters)
            for positions, end in ((starts, "previous"), (starts + lengths - 1, "next"))
        ]
        return np.stack(ends, axis=1).astype(np.float32)

    return ReorderingModel(
        estimate_side(source.words, source_classes, instances["source"], instances["phrase"]),
        estimate_side(target.words, target_classes, instances["target"], instances["length"]),
    )


def _smooth(
    words: Ints, orientations: Ints, classes: Ints, hyperparameters: EngineHyperparameters
) -> Floats:
    """Return p(orientation | word) with Dirichlet priors from class and corpus: (words, 3)."""

    def interpolate(groups: Ints, group_count: int, prior: Floats) -> Floats:
        counts = np.bincount(groups * 3 + orientations, minlength=3 * group_count).reshape(-1, 3)
        smoothed = counts + hyperparameters.orientation_pseudocount * prior
        return smoothed / smoothed.sum(axis=1, keepdims=True)

    overall = interpolate(np.zeros_like(words), 1, np.full(3, 1 / 3))
    by_class = interpolate(classes[words], classes.max() + 1, overall)
    return interpolate(words, len(classes), by_class[classes])
