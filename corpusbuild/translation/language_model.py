"""Interpolated modified Kneser-Ney n-gram models (Chen and Goodman, 1998), equal to lmplz's."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpusbuild.numeric.jit import Floats, Ints, as_int, unmanaged_kernel
from corpusbuild.numeric.keys import factorize_keys, pack_keys
from corpusbuild.numeric.ragged import compute_offsets
from corpusbuild.text.boundaries import BOUNDARY

FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)  # those of lmplz --discount_fallback
# Model archives store these field names.
NODE = np.dtype(
    [
        ("children", np.int32),  # the first child; the next node's value ends the range
        ("suffix", np.int32),  # this n-gram without its first token; -1 for a unigram
        ("probability", np.float32),  # natural logarithms
        ("backoff", np.float32),
    ]
)


class NgramModels(NamedTuple):
    """The tries of one or more models. Unigram `t` of model `k` is the node `roots[k] + t`.

    The unigram `BOUNDARY` is </s> when it is predicted, and <s> as a context.
    """

    nodes: np.ndarray
    tokens: Ints  # each node's last token, ascending among siblings
    roots: Ints


def estimate_lm(text: Ints, vocabulary_size: int, order: int) -> tuple[NgramModels, bool]:
    """Return a model of `text`, which has boundaries, and whether it used `FALLBACK_DISCOUNTS`."""
    levels = _count_ngrams(text, vocabulary_size, order)
    starts = compute_offsets(np.array([len(level.tokens) for level in levels]))
    nodes = np.zeros(starts[-1] + 1, NODE)
    nodes["children"] = starts[-1]
    # The base distribution is uniform over the observed words and <unk>.
    probabilities = np.array([1 / (np.count_nonzero(levels[0].counts) + 1)])
    used_fallback = False
    for n, level in enumerate(levels):
        estimated = _estimate_discounts(level.counts)
        used_fallback |= estimated is None
        discounts = np.array([0, *(estimated or FALLBACK_DISCOUNTS)])[np.minimum(level.counts, 3)]
        context_count = len(probabilities)
        totals = np.bincount(level.contexts, level.counts, context_count)
        discounted_mass = np.bincount(level.contexts, discounts, context_count)
        backoff = np.divide(discounted_mass, totals, out=np.ones(context_count), where=totals > 0)
        probabilities = backoff[level.contexts] * probabilities[level.suffixes]
        probabilities += (level.counts - discounts) / totals[level.contexts]
        level_nodes = nodes[starts[n] : starts[n + 1]]
        level_nodes["probability"] = np.log(probabilities)
        level_nodes["suffix"] = starts[n - 1] + level.suffixes if n else -1
        if n:
            parents = nodes[starts[n - 1] : starts[n]]
            parents["backoff"] = np.log(backoff)
            child_counts = np.bincount(level.contexts, minlength=context_count)
            parents["children"] = starts[n] + compute_offsets(child_counts)[:-1]
    tokens = np.concatenate([*(level.tokens for level in levels), [0]], dtype=np.int32)
    return NgramModels(nodes, tokens, np.zeros(1, np.int64)), used_fallback


def merge_lms(models: Sequence[NgramModels]) -> NgramModels:
    """Concatenate the tries of `models`, so that one kernel serves any number of them."""
    starts = compute_offsets(np.array([len(model.nodes) for model in models]))
    nodes = np.concatenate([model.nodes for model in models])
    for start, stop in zip(starts[1:-1].tolist(), starts[2:].tolist(), strict=True):
        trie = nodes[start:stop]
        trie["children"] += start
        trie["suffix"][trie["suffix"] >= 0] += start
    return NgramModels(nodes, np.concatenate([model.tokens for model in models]), starts[:-1])


@unmanaged_kernel
def score_token(lms: NgramModels, model: int, state: int, token: int) -> tuple[float, int]:
    """Return log p(`token` | the n-gram node `state`) and the next state. -1 is no context."""
    nodes, score, match = lms.nodes, 0.0, lms.roots[model] + token
    while state >= 0:
        node = nodes[np.uint64(state)]
        low = as_int(node.children)
        size = nodes[np.uint64(state + 1)].children - low
        while size > 1:
            half = size >> 1
            low += half if lms.tokens[np.uint64(low + half)] <= token else 0
            size -= half
        if size and lms.tokens[np.uint64(low)] == token:
            match = low
            break
        score += node.backoff
        state = node.suffix
    node = nodes[np.uint64(match)]
    has_children = node.children < nodes[np.uint64(match + 1)].children
    return score + node.probability, match if has_children else node.suffix


@unmanaged_kernel
def score_phrases(lms: NgramModels, tokens: Ints, offsets: Ints, scores: Floats) -> None:
    """Add to `scores[row, model]` the log probability of each row of `tokens`, without context."""
    for row in range(len(offsets) - 1):
        for model in range(len(lms.roots)):
            state = as_int(-1)
            for position in range(offsets[row], offsets[row + 1]):
                score, state = score_token(lms, model, state, as_int(tokens[position, model]))
                scores[row, model] += score


class _NgramLevel(NamedTuple):
    """The n-grams of one order, sorted by context and token. Ids are relative to a level."""

    tokens: Ints
    contexts: Ints
    suffixes: Ints
    counts: Ints


def _count_ngrams(text: Ints, vocabulary_size: int, order: int) -> list[_NgramLevel]:
    """Use raw counts for the highest order and after <s>, and continuation counts elsewhere."""
    zeros = np.zeros(vocabulary_size, np.int32)
    levels = [_NgramLevel(np.arange(vocabulary_size, dtype=np.int32), zeros, zeros, zeros.copy())]
    is_initial = np.zeros(vocabulary_size, np.bool_)
    ngram_at = text.copy()  # the id of the current level's n-gram that ends at each position
    positions = np.arange(1, len(text), dtype=np.int32)
    for length in range(2, order + 1):
        contexts = ngram_at[positions - 1]
        ids, first = factorize_keys(pack_keys(contexts, text[positions]))
        counts, ends = np.bincount(ids).astype(np.int32), positions[first]
        level = _NgramLevel(text[ends], contexts[first], ngram_at[ends], counts)
        lower = levels[-1].counts
        lower[~is_initial] = np.bincount(level.suffixes, minlength=len(lower))[~is_initial]
        is_initial = level.contexts == BOUNDARY if length == 2 else is_initial[level.contexts]
        levels.append(level)
        ngram_at[positions] = ids
        positions = positions[text[positions] != BOUNDARY] + 1
        if not len(positions):
            break
    return levels


def _estimate_discounts(counts: Ints) -> tuple[float, ...] | None:
    """Return D1, D2 and D3+ from the counts of counts, or None where they are undefined."""
    n: Floats = np.bincount(np.minimum(counts, 5), minlength=6).astype(np.float64)
    if not n[1:4].all():
        return None
    y = n[1] / (n[1] + 2 * n[2])
    discounts = tuple(k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3))
    return discounts if min(discounts) > 0 else None
