"""The data structures of the stack decoder: scored options, hypotheses and a binary max-heap."""

from typing import NamedTuple

import numpy as np

from corpusbuild.numeric.jit import Floats, Ints, unmanaged_kernel

HYPOTHESIS = np.dtype(
    [
        ("score", np.float64),
        ("future", np.float64),  # the future cost estimate of the uncovered words
        ("coverage", np.int64),  # bit k: source word `first_gap + k` is covered
        ("state", np.int64),  # the recombination key: a hash of all that later scores depend on
        ("output_hash", np.int64),
        ("first_gap", np.int32),  # the first uncovered source word
        ("start", np.int32),  # of the last source phrase
        ("stop", np.int32),
        ("option", np.int32),
        ("previous", np.int32),
        ("recombined", np.int32),  # the next best hypothesis with the same state, or -1
        ("orientation", np.int32),
        ("jump", np.int32),
    ]
)
# A hypothesis and an uncovered span, with a cursor over the span's sorted options.
CUBE_ROW = np.dtype(
    [
        ("base", np.float64),  # the priority, without the option's estimate
        ("future", np.float64),
        ("previous", np.int32),
        ("start", np.int32),
        ("stop", np.int32),
        ("rank", np.int32),
        ("rank_stop", np.int32),
        ("orientation", np.int32),
    ]
)
HEAP_ITEM = np.dtype([("priority", np.float64), ("item", np.int64)])


class ScoredOptions(NamedTuple):
    """Translation options under one weight vector."""

    ranked: Ints  # option ids by phrase, then by descending estimate
    phrase_offsets: Ints  # into `ranked`
    estimates: Floats  # by rank: the score with context-free LM scores
    scores: Floats  # by option, without the LMs
    reordering: Floats  # (options, 6)
    word_offsets: Ints  # by option
    words: Ints
    lm_tokens: Ints  # (words, LMs)
    labels: Ints  # (options, source words): lexical selection labels
    lm_weights: Floats
    distortion_weight: float


class SearchLimits(NamedTuple):
    pop_limit: int  # hypotheses scored per stack
    beam_size: int  # hypotheses expanded per stack
    distortion_limit: int
    beam_threshold: float  # the largest score difference from the best hypothesis of a stack


class SearchGraph(NamedTuple):
    """The hypotheses of one sentence, and the buffers of the search."""

    hypotheses: np.ndarray
    lm_states: Ints  # (hypotheses, LMs)
    lm_scores: Floats  # (hypotheses, LMs): of the last phrase
    stacks: Ints  # (covered word count, rank)
    stack_sizes: Ints
    gap_costs: Floats  # (start, length): the future cost of an inner gap
    suffix_costs: Floats  # (start,): the future cost up to the end of the sentence
    cube_rows: np.ndarray
    heap: np.ndarray
    state_table: Ints  # a hash table of the best hypothesis of each state


def allocate_graph(
    max_length: int, max_phrase_length: int, lm_count: int, limits: SearchLimits
) -> SearchGraph:
    """Allocate buffers for sentences of up to `max_length` words."""
    capacity = max_length * limits.pop_limit + 1
    row_count = limits.beam_size * max_phrase_length * (limits.distortion_limit + 1)
    return SearchGraph(
        np.empty(capacity, HYPOTHESIS),
        np.empty((capacity, lm_count), np.int32),
        np.empty((capacity, lm_count), np.float32),
        np.empty((max_length + 1, limits.beam_size), np.int32),
        np.empty(max_length + 1, np.int32),
        np.empty((max_length + 1, limits.distortion_limit + 1)),
        np.empty(max_length + 1),
        np.empty(row_count, CUBE_ROW),
        np.empty(max(row_count, limits.pop_limit), HEAP_ITEM),
        np.empty(2 << limits.pop_limit.bit_length(), np.int32),
    )


@unmanaged_kernel
def push_heap(heap: np.ndarray, size: int, priority: float, item: int) -> int:
    """Insert `item` into `heap[:size]`, and return the new size."""
    node = size
    while node and heap[(node - 1) >> 1].priority < priority:
        heap[node] = heap[(node - 1) >> 1]
        node = (node - 1) >> 1
    heap[node].priority, heap[node].item = priority, item
    return size + 1


@unmanaged_kernel
def pop_heap(heap: np.ndarray, size: int) -> int:
    """Remove `heap[0]`, and return the new size."""
    size -= 1
    node, child = 0, 1
    while child < size:
        child += child + 1 < size and heap[child + 1].priority > heap[child].priority
        if heap[child].priority <= heap[size].priority:
            break
        heap[node] = heap[child]
        node, child = child, 2 * child + 1
    heap[node] = heap[size]
    return size
