"""Decoding of a batch: score the translation options, search, and extract n-best lists."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corpusbuild.numeric.jit import Bools, Floats, Ints
from corpusbuild.numeric.ragged import compute_offsets
from corpusbuild.text.vocabulary import EncodedText, concatenate_texts
from corpusbuild.translation.decoder.beam_search import search_sentence
from corpusbuild.translation.decoder.nbest import (
    REORDERING_FEATURE_COUNT,
    allocate_paths,
    find_paths,
    read_paths,
)
from corpusbuild.translation.decoder.search_graph import ScoredOptions, SearchLimits, allocate_graph
from corpusbuild.translation.language_model import NgramModels, score_phrases


class TranslationOptions(NamedTuple):
    """Candidate translations of source phrases, one per row."""

    phrase: Ints  # the source phrase id
    text: EncodedText
    lm_tokens: Ints  # (words of `text`, LMs)
    features: Floats  # float32 (options, features)
    reordering: Floats  # float32 (options, 6): log probabilities
    labels: Ints  # int8 (options, source words): lexical selection labels


def concatenate_options(parts: Sequence[TranslationOptions]) -> TranslationOptions:
    return TranslationOptions(
        np.concatenate([part.phrase for part in parts]),
        concatenate_texts([part.text for part in parts]),
        np.concatenate([part.lm_tokens for part in parts], dtype=np.int32),
        np.concatenate([part.features for part in parts], dtype=np.float32),
        np.concatenate([part.reordering for part in parts], dtype=np.float32),
        np.concatenate([part.labels for part in parts], dtype=np.int8),
    )


class NbestList(NamedTuple):
    """Distinct translations of one sentence, by descending score."""

    text: EncodedText
    features: Floats
    scores: Floats


class DecoderInput(NamedTuple):
    """A batch of non-empty sentences, with all that is independent of the weights."""

    spans: Ints  # int32 (positions, length - 1): a phrase id or -1; every single word has an id
    label_scores: Floats  # float32 (positions, labels, lexical selection models)
    offsets: Ints  # of the sentences
    options: TranslationOptions
    lms: NgramModels
    walls: Bools | None = None  # (positions,): words that no reordering may cross


def decode(
    batch: DecoderInput, weights: Floats, limits: SearchLimits, nbest_size: int
) -> Iterator[NbestList]:
    """Yield up to `nbest_size` distinct translations of each sentence of `batch`."""
    options, lms = batch.options, batch.lms
    sizes = [options.features.shape[1], REORDERING_FEATURE_COUNT, batch.label_scores.shape[2]]
    option_weights, order_weights, label_weights, lm_weights = np.split(weights, np.cumsum(sizes))
    scored = _score_options(options, lms, option_weights, order_weights, lm_weights)
    label_scores = np.einsum("psm,m->ps", batch.label_scores, label_weights)
    max_length = int(np.diff(batch.offsets).max(initial=0))
    graph = allocate_graph(max_length, batch.spans.shape[1], len(lms.roots), limits)
    paths = allocate_paths(max_length, nbest_size)
    arrays = options.text, options.features, options.reordering, options.labels
    walls = np.zeros(len(batch.spans), bool) if batch.walls is None else batch.walls
    for start, stop in pairwise(batch.offsets.tolist()):
        rows = slice(start, stop)
        best = search_sentence(
            batch.spans[rows], walls[rows], label_scores[rows], scored, lms, limits, graph
        )
        count, word_count = find_paths(best, graph, options.text, paths)
        text = EncodedText(np.empty(word_count, np.int32), np.zeros(count + 1, np.int64))
        features = np.zeros((count, len(weights)), np.float32)
        read_paths(graph, paths, *arrays, batch.label_scores[rows], text, features)
        yield NbestList(text, features, paths.scores[paths.distinct[:count]])


def _score_options(
    options: TranslationOptions,
    lms: NgramModels,
    option_weights: Floats,
    order_weights: Floats,
    lm_weights: Floats,
) -> ScoredOptions:
    lm_scores = np.zeros((len(options.phrase), len(lms.roots)))
    score_phrases(lms, options.lm_tokens, options.text.offsets, lm_scores)
    # Not a BLAS product, whose rounding would depend on a row's index in the batch.
    scores = np.einsum("cf,f->c", options.features, option_weights)
    estimates = scores + np.einsum("cm,m->c", lm_scores, lm_weights)
    ranked = np.lexsort((-estimates, options.phrase))
    return ScoredOptions(
        ranked,
        compute_offsets(np.bincount(options.phrase)),
        estimates[ranked],
        scores,
        options.reordering * order_weights[1:].astype(np.float32),
        options.text.offsets,
        options.text.words,
        options.lm_tokens,
        options.labels,
        lm_weights,
        float(order_weights[0]),
    )
