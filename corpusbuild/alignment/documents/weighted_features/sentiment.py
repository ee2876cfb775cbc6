"""Lexicon-based sentiment analysis with valence shifters: negation and intensifiers."""

import numpy as np

from corpusbuild.alignment.documents.hyperparameters import WeightedFeatureHyperparameters
from corpusbuild.alignment.documents.weighted_features.preprocessing import TaggedCollection
from corpusbuild.alignment.documents.weighted_features.word_classes import Tag
from corpusbuild.numeric.jit import Floats, Ints

LABELS = ("negative", "neutral", "positive")

_BLOCK_DOCUMENTS = 2048


def compute_polarities(
    collection: TaggedCollection, params: WeightedFeatureHyperparameters
) -> Floats:
    """Return the mean polarity of each document's content words."""
    scores = (
        collection.polarities
        @ params.part_of_speech_weights
        / (collection.sense_weights.sum(axis=1) + params.sense_pseudocount)
    )
    scores = np.sign(scores) * np.maximum(np.abs(scores) - params.polarity_noise, 0)
    means = np.zeros(collection.text.row_count)
    for start in range(0, len(means), _BLOCK_DOCUMENTS):
        block = np.arange(start, min(start + _BLOCK_DOCUMENTS, len(means)))
        tokens, offsets = collection.text.take(block)
        tags = collection.tags[tokens]
        sums = np.add.reduceat(_apply_valence_shifters(scores[tokens], tags, params), offsets[:-1])
        words = np.add.reduceat(tags <= Tag.UNKNOWN, offsets[:-1], dtype=np.int64)
        means[block] = sums / (words + params.length_pseudocount)
    return means


def _apply_valence_shifters(
    scores: Floats, tags: Ints, params: WeightedFeatureHyperparameters
) -> Floats:
    positions = np.arange(len(tags))

    def find_last(tag: Tag) -> Ints:
        return np.maximum.accumulate(np.where(tags == tag, positions, -1))

    negator = find_last(Tag.NEGATOR)
    scores[(negator > find_last(Tag.BREAK)) & (positions - negator <= params.negation_scope)] *= (
        params.negation_factor
    )
    scores[1:][tags[:-1] == Tag.INTENSIFIER] *= params.intensifier_factor
    scores[tags == Tag.NEGATOR] = params.negator_polarity
    return scores


def label_polarities(polarities: Floats, params: WeightedFeatureHyperparameters) -> list[str]:
    return [
        LABELS[label]
        for label in np.digitize(polarities, [-params.neutral_band, params.neutral_band])
    ]


def compute_agreement(first: Floats, second: Floats, scale: float) -> Floats:
    """Return 1 for equal polarities, and 0 for opposite ones far beyond `scale`."""
    return 1 - np.abs(np.tanh(first / scale) - np.tanh(second / scale)) / 2
