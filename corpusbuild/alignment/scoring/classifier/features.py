"""Features of sentence pairs, in two stages: each token's evidence, then its pooling over a pair.

A token has match features (how well the other sentence accounts for it) and type features (how
much a match was to be expected). A bilinear form of the two is the token's log-likelihood ratio.
"""

from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.scoring.classifier import kernels
from corpusbuild.alignment.scoring.classifier.cross_fitted_lexicon import FoldLexicons
from corpusbuild.alignment.scoring.classifier.kernels import MAX_TOKENS, TokenArrays, TokenLinks
from corpusbuild.alignment.scoring.classifier.vocabulary import (
    CAPITALIZED,
    NUMBER,
    PUNCTUATION,
    WordAttributes,
)
from corpusbuild.numeric.bipartite_matching import compute_match_posteriors
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.ragged import (
    compute_offsets,
    compute_row_indices,
    concatenate_ranges,
    sum_by_index,
)
from corpusbuild.numeric.sparse_rows import get_arrays
from corpusbuild.text.vocabulary import EncodedText

MATCH_FEATURES = ("bias", "lexical", "spelling", "hmm", "linked", "strength", "trigrams")
TYPE_FEATURES = (
    *("bias", "reliability", "training count", "surprisal", "length"),
    *("capitalized", "number", "punctuation"),
)
# All but the first two grow with quality, and keep a non-negative weight.
PAIR_FEATURES = (
    *("bias", "log length", "total token ratio", "mean token ratio", "lower mean token ratio"),
    *("worse unaligned span", "better unaligned span", "lower coverage", "trigram coverage"),
    *("unmatched numbers", "conflicting numbers", "conflicting names", "unmatched punctuation"),
    *("length difference", "length ratio", "gap mismatch", "unlinked imbalance", "encoder cosine"),
)
UNCONSTRAINED_FEATURE_COUNT = 2

_LINKED, _TRIGRAMS = MATCH_FEATURES.index("linked"), MATCH_FEATURES.index("trigrams")
_MATCHING_ITERATIONS = 3
_NEUTRAL_COSINE = 0.7  # subtracted, so that the initial weights need no bias for the encoder


class EncodedPairBatch(NamedTuple):
    """Row-aligned sentences as word ids."""

    source: EncodedText
    target: EncodedText
    folds: Ints
    cosines: Floats  # of the sentence embeddings; zeros without an encoder

    @property
    def texts(self) -> tuple[EncodedText, EncodedText]:
        return self.source, self.target

    def take(self, rows: Ints) -> EncodedPairBatch:
        return EncodedPairBatch(
            self.source.take(rows), self.target.take(rows), self.folds[rows], self.cosines[rows]
        )


class TokenFeatures(NamedTuple):
    """The tokens of one side of a batch."""

    matches: Floats  # (MATCH_FEATURES, tokens)
    types: Floats  # (TYPE_FEATURES, tokens)
    offsets: Ints

    def compute_likelihood_ratios(self, weights: Floats) -> Floats:
        """Return each token's log-likelihood ratio. `weights` is (match, type features)."""
        return np.einsum("mt,mt->t", weights @ self.types, self.matches)


class BatchFeatures(NamedTuple):
    """What does not depend on the token weights."""

    tokens: tuple[TokenFeatures, TokenFeatures]
    pairs: dict[str, Floats]

    def pool(self, token_weights: Floats) -> Floats:
        """Return the (pairs, PAIR_FEATURES) matrix. `token_weights` has one matrix per side."""
        sums, spans = [], []
        for side, weights in zip(self.tokens, token_weights, strict=True):
            ratios = side.compute_likelihood_ratios(weights)
            sums.append(sum_within_rows(ratios, side.offsets))
            spans.append(-np.log1p(-kernels.compute_min_span_sums(ratios, side.offsets)))
        counts = np.array([np.diff(side.offsets) for side in self.tokens]) + 2
        means = sums / counts
        features = self.pairs | {
            "total token ratio": np.sum(sums, 0) / np.sqrt(2 * counts.sum(0)),
            "mean token ratio": means.mean(0),
            "lower mean token ratio": means.min(0),
            "worse unaligned span": np.min(spans, 0),
            "better unaligned span": np.max(spans, 0),
        }
        return np.array([features[name] for name in PAIR_FEATURES], np.float32).T


def compute_cosines(source_vectors: Floats, target_vectors: Floats) -> Floats:
    """Return the centred cosine feature of row-aligned unit vectors."""
    return np.einsum("pd,pd->p", source_vectors, target_vectors) - _NEUTRAL_COSINE


def sum_within_rows(values: np.ndarray, offsets: Ints) -> Floats:
    return sum_by_index(compute_row_indices(np.diff(offsets)), values, len(offsets) - 1)


def count_characters(text: EncodedText, words: WordAttributes) -> Floats:
    return sum_within_rows(words.lengths[text.words], text.offsets)


def clip_pairs(source: EncodedText, target: EncodedText) -> list[EncodedText]:
    """Keep the same leading fraction of both sides, so that neither exceeds `MAX_TOKENS`."""
    longest = np.maximum(np.maximum(source.lengths, target.lengths), MAX_TOKENS)
    texts = []
    for text in source, target:
        lengths = -(-text.lengths * MAX_TOKENS // longest)
        words = text.words[concatenate_ranges(text.offsets[:-1], lengths)]
        texts.append(EncodedText(words, compute_offsets(lengths)))
    return texts


def extract_features(
    batch: EncodedPairBatch,
    words: tuple[WordAttributes, WordAttributes],
    lexicon: FoldLexicons,
    length_ratio: float,
) -> BatchFeatures:
    """Align each pair of `batch`. `length_ratio` is target characters per source character."""
    texts = clip_pairs(batch.source, batch.target)
    arrays = [
        TokenArrays(text.words, text.offsets, *side[:4], side.is_alphabetic)
        for text, side in zip(texts, words, strict=True)
    ]
    links = _find_links(arrays, batch.folds, lexicon)
    values = np.ascontiguousarray(links.values.T)
    ratios = values[kernels.LEXICAL_RATIO] + values[kernels.SPELLING_RATIO]
    priors = values[kernels.SOURCE_PRIOR], values[kernels.TARGET_PRIOR]
    log_odds = np.log(ratios * np.sqrt(priors[0] * priors[1]))
    posteriors = compute_match_posteriors(
        CandidatePairs(*links[:2]), log_odds, _MATCHING_ITERATIONS
    )
    tokens = []
    for side, statistics in enumerate((lexicon.source_statistics, lexicon.target_statistics)):
        text, ends = texts[side], links[side].astype(np.intp)
        other_lengths = np.repeat(texts[1 - side].lengths, text.lengths) + 1
        matches = np.ones((len(MATCH_FEATURES), len(text.words)), np.float32)
        columns = (
            *values[:2],
            ratios * priors[side],
            posteriors,
            posteriors * values[kernels.STRENGTH],
        )
        for row, column in enumerate(columns, 1):
            matches[row] = sum_by_index(ends, column, len(text.words))
        matches[1:3] /= other_lengths
        matches[1:4] = np.log1p(matches[1:4]) / 3
        matches[_TRIGRAMS] = kernels.compute_trigram_coverage(arrays[side], arrays[1 - side]) / 4
        types = _describe_tokens(text, batch.folds, words[side], statistics)
        tokens.append(TokenFeatures(matches, types, text.offsets))
    scales = np.sqrt(length_ratio), 1 / np.sqrt(length_ratio)
    lengths = [
        side.lengths[text.words] * scale
        for side, text, scale in zip(words, texts, scales, strict=True)
    ]
    source_length, target_length = (
        count_characters(batch.texts[side], words[side]) * scales[side] for side in (0, 1)
    )
    total_length = source_length + target_length + 20
    anchors = CandidatePairs(*links[:2]).take(posteriors > 0.5)
    features = _measure_coverage(tokens, lengths) | {
        "bias": np.ones(len(batch.folds)),
        "log length": np.log(total_length / 200),
        "length difference": -np.abs(source_length - target_length) / np.sqrt(total_length),
        "length ratio": -np.abs(np.log((source_length + 5) / (target_length + 5))),
        "gap mismatch": -_measure_gaps(anchors, texts, lengths),
        "encoder cosine": batch.cosines,
    }
    return BatchFeatures((tokens[0], tokens[1]), features)


def _find_links(arrays: list[TokenArrays], folds: Ints, lexicon: FoldLexicons) -> TokenLinks:
    # An upper bound on the links; pages that are never written take no memory.
    capacity = int(np.diff(arrays[0].offsets) @ np.diff(arrays[1].offsets))
    sources, targets = np.empty((2, capacity), np.int32)
    links = TokenLinks(sources, targets, np.empty((capacity, 5), np.float32))
    first_rows = folds.astype(np.int64) * lexicon.source_statistics.shape[1]
    table = get_arrays(lexicon.strengths), lexicon.strengths.shape[1]
    count = kernels.find_links(arrays[0], arrays[1], first_rows, *table, links)
    return TokenLinks(sources[:count], targets[:count], links.values[:count])


def _describe_tokens(
    text: EncodedText, folds: Ints, words: WordAttributes, statistics: Floats
) -> Floats:
    """Return the (TYPE_FEATURES, tokens) matrix of `text`."""
    first_rows = np.repeat(folds * statistics.shape[1], text.lengths)
    rows = statistics.reshape(-1, 2)
    levels = words.units.take(text.words, 0).T
    counts, reliabilities = rows.take(first_rows + levels, 0).mean(0).T
    classes = words.classes[text.words]
    columns = [
        np.ones(len(classes), np.float32),
        reliabilities,
        counts / (counts + 4),
        np.log(words.probabilities[text.words, 0] * 1000) / -4,
        words.key_lengths[text.words] / np.float32(8),
        *(classes == token_class for token_class in (CAPITALIZED, NUMBER, PUNCTUATION)),
    ]
    return np.array(columns, np.float32)


def _measure_coverage(tokens: list[TokenFeatures], lengths: list[Floats]) -> dict[str, Floats]:
    """Return the pair features that count unlinked tokens. `lengths` are in characters."""
    totals = []
    for side, characters in zip(tokens, lengths, strict=True):
        unlinked = np.maximum(1 - side.matches[_LINKED], 0)
        rows = compute_row_indices(np.diff(side.offsets)).astype(np.intp)
        columns = (
            *(side.types[-3:] * unlinked),
            characters * unlinked,
            characters,
            side.matches[_TRIGRAMS],
        )
        totals.append([sum_by_index(rows, column, len(side.offsets) - 1) for column in columns])
    names, numbers, marks, unlinked, characters, trigrams = np.transpose(totals, (1, 0, 2))
    return {
        "lower coverage": ((characters - unlinked) / (characters + 10)).min(0),
        "trigram coverage": 4 * trigrams.sum(0) / (characters.sum(0) + 20),
        "unmatched numbers": -np.log1p(numbers.sum(0)),
        "conflicting numbers": -np.log1p(numbers.min(0)),
        "conflicting names": -np.log1p(names.min(0)),
        "unmatched punctuation": -np.log1p(marks.sum(0)),
        "unlinked imbalance": -np.abs(unlinked[0] - unlinked[1]) / np.sqrt(unlinked.sum(0) + 20),
    }


def _measure_gaps(
    anchors: CandidatePairs, texts: list[EncodedText], lengths: list[Floats]
) -> Floats:
    """Return `compute_gap_mismatches` for the confident links `anchors`."""
    counts = np.diff(np.searchsorted(anchors.source, texts[0].offsets))
    offsets = compute_offsets(counts + 2)
    inner = concatenate_ranges(offsets[:-1] + 1, counts)
    positions = np.zeros((2, offsets[-1]))
    for side, text in enumerate(texts):
        before = np.concatenate([[0], np.cumsum(lengths[side], dtype=np.float64)])
        positions[side, inner] = before[anchors[side]] - np.repeat(
            before[text.offsets[:-1]], counts
        )
        positions[side, offsets[1:] - 1] = np.diff(before[text.offsets])
    return kernels.compute_gap_mismatches(positions[0], positions[1], offsets)
