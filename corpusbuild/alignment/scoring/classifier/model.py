"""The trained pair classifier: cross-fitted features, and a logistic model per noise type."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from corpusbuild.alignment.scoring.classifier.cross_fitted_lexicon import FoldLexicons
from corpusbuild.alignment.scoring.classifier.features import (
    PAIR_FEATURES,
    BatchFeatures,
    EncodedPairBatch,
    compute_cosines,
    extract_features,
)
from corpusbuild.alignment.scoring.classifier.kernels import MAX_TOKENS
from corpusbuild.alignment.scoring.classifier.language_penalty import LanguagePenalty
from corpusbuild.alignment.scoring.classifier.noise_rate import combine_noise_types
from corpusbuild.alignment.scoring.classifier.vocabulary import (
    TokenizedSide,
    UnitVocabulary,
    WordAttributes,
    compute_spelling_keys,
    tokenize_side,
)
from corpusbuild.alignment.scoring.classifier.weights import ClassifierWeights
from corpusbuild.alignment.scoring.encoder import Encoder, embed_texts
from corpusbuild.core.errors import OptionError
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.lexicon.transliteration import Transliteration
from corpusbuild.numeric.jit import Floats, Ints

DEFAULT_THRESHOLD = 0.5  # of the probability, whose prior is the estimated noise rate

_BLOCK_CELLS = 1 << 20  # alignment cells per call of the kernels, which bounds memory
_MIN_PAIR_CELLS = 200
_EMPTY_RATIO = -30.0  # of a pair with an empty side

SideAttributes = tuple[WordAttributes, WordAttributes]


class FeatureModel(NamedTuple):
    """Everything that is learned about the two languages."""

    vocabularies: tuple[UnitVocabulary, UnitVocabulary]
    transliteration: Transliteration
    lexicon: FoldLexicons
    length_ratio: float  # target characters per source character

    def describe_words(self, sides: Sequence[TokenizedSide]) -> SideAttributes:
        source, target = (
            self.vocabularies[index].describe_words(
                side,
                compute_spelling_keys(side, self.transliteration, index),
                self.vocabularies[1 - index],
            )
            for index, side in enumerate(sides)
        )
        return source, target

    def extract_features(self, batch: EncodedPairBatch, words: SideAttributes) -> BatchFeatures:
        return extract_features(batch, words, self.lexicon, self.length_ratio)

    def compute_pair_features(
        self,
        batch: EncodedPairBatch,
        words: SideAttributes,
        token_weights: Floats,
        workers: Workers = SERIAL,
    ) -> Floats:
        """Return the (pairs, PAIR_FEATURES) matrix of a `batch` of any size."""
        blocks = map(batch.take, split_blocks(batch.source.lengths, batch.target.lengths))
        parts = workers.map(_pool_block, blocks, self, words, token_weights, threads=True)
        return np.concatenate([np.zeros((0, len(PAIR_FEATURES)), np.float32), *parts])


def _pool_block(
    block: EncodedPairBatch, model: FeatureModel, words: SideAttributes, token_weights: Floats
) -> Floats:
    return model.extract_features(block, words).pool(token_weights)


def count_cells(source_lengths: Ints, target_lengths: Ints) -> Ints:
    """Return the cost of aligning each pair, in cells of its alignment matrix."""
    cells = np.minimum(source_lengths, MAX_TOKENS) * np.minimum(target_lengths, MAX_TOKENS)
    return np.maximum(cells, _MIN_PAIR_CELLS)


def split_blocks(source_lengths: Ints, target_lengths: Ints) -> Iterator[Ints]:
    """Yield consecutive ranges of pair indices with about `_BLOCK_CELLS` cells each."""
    blocks = np.cumsum(count_cells(source_lengths, target_lengths)) // _BLOCK_CELLS
    starts = np.flatnonzero(np.diff(blocks, prepend=-1)).tolist()
    return (np.arange(start, stop) for start, stop in pairwise([*starts, len(blocks)]))


@dataclass(frozen=True)
class PairClassifier:
    """Scores sentence pairs. A score is cross-fitted whether or not its pair was in the sample.

    `fit_pair_classifier` trains one. It is picklable, and scoring does not change it.
    """

    feature_model: FeatureModel
    weights: ClassifierWeights
    noise_rate: float  # the estimated fraction of the sample that is no translation
    prior_log_odds: float
    uses_encoder: bool = False
    language_penalties: tuple[LanguagePenalty, ...] = ()

    def compute_likelihood_ratios(
        self, sources: Sequence[str], targets: Sequence[str], encoder: Encoder | None = None
    ) -> Floats:
        """Return log p(pair | translation) - log p(pair | noise type): (pairs, NOISE_TYPES).

        `encoder` is required if, and only if, the classifier was trained with one.
        """
        if self.uses_encoder != (encoder is not None):
            trained = "with" if self.uses_encoder else "without"
            raise OptionError(f"the classifier was trained {trained} --encoder; use it likewise")
        source, target = sides = tokenize_side(sources), tokenize_side(targets)
        cosines = np.zeros(len(sources), np.float32)
        if encoder is not None and sources:
            cosines = compute_cosines(*(embed_texts(encoder, side) for side in (sources, targets)))
        model = self.feature_model
        folds = model.lexicon.assign_folds(source.hashes, target.hashes)
        batch = EncodedPairBatch(source.text, target.text, folds, cosines)
        return self._compute_batch_ratios(batch, model.describe_words(sides), SERIAL)

    def _compute_batch_ratios(
        self, batch: EncodedPairBatch, words: SideAttributes, workers: Workers
    ) -> Floats:
        features = self.feature_model.compute_pair_features(
            batch, words, self.weights.tokens, workers
        )
        ratios = np.einsum("pf,nf->pn", features, self.weights.pairs)
        ratios[np.minimum(batch.source.lengths, batch.target.lengths) == 0] = _EMPTY_RATIO
        return ratios

    def score_batch(
        self, batch: EncodedPairBatch, words: SideAttributes, workers: Workers
    ) -> Floats:
        """Like `score`, for sentences that are tokenised already, and with no language evidence."""
        ratios = self._compute_batch_ratios(batch, words, workers)
        return expit(combine_noise_types(ratios) + self.prior_log_odds)

    def compute_log_odds(
        self, sources: Sequence[str], targets: Sequence[str], encoder: Encoder | None = None
    ) -> Floats:
        """Return the log odds that `targets[i]` translates all of `sources[i]`: (pairs,)."""
        ratios = self.compute_likelihood_ratios(sources, targets, encoder)
        by_language = sum(
            side.compute_log_odds((sources, targets)) for side in self.language_penalties
        )
        return combine_noise_types(ratios) + by_language + self.prior_log_odds

    def score(
        self, sources: Sequence[str], targets: Sequence[str], encoder: Encoder | None = None
    ) -> Floats:
        """Return `compute_log_odds` as probabilities, to compare with `DEFAULT_THRESHOLD`."""
        return expit(self.compute_log_odds(sources, targets, encoder))
