"""Phrase-based stack decoding with cube pruning (Huang and Chiang, 2007) and recombination.

Stack `c` holds the hypotheses that cover `c` source words. Each earlier hypothesis and uncovered
span is a cube row of options, best first, and a heap merges the rows by estimated score. Only
popped items are scored by the language models. Time is linear in the sentence length.
"""

import numpy as np

from corpusbuild.numeric.jit import Bools, Floats, Ints, as_int, unmanaged_kernel
from corpusbuild.numeric.keys import HASH_MULTIPLIER
from corpusbuild.text.boundaries import BOUNDARY
from corpusbuild.translation.decoder.search_graph import (
    ScoredOptions,
    SearchGraph,
    SearchLimits,
    pop_heap,
    push_heap,
)
from corpusbuild.translation.language_model import NgramModels, score_token
from corpusbuild.translation.phrase_table.extraction import DISCONTINUOUS, MONOTONE, SWAP


@unmanaged_kernel
def search_sentence(
    spans: Ints,
    walls: Bools,
    label_scores: Floats,
    options: ScoredOptions,
    lms: NgramModels,
    limits: SearchLimits,
    graph: SearchGraph,
) -> int:
    """Fill `graph` and return the best complete hypothesis; the others are recombined with it.

    `spans[start, length - 1]` is a phrase id or -1. `label_scores[position, label]` is added for
    each source word. No phrase is reordered across a position in `walls`.
    """
    _estimate_future_costs(spans, options, graph)
    root = graph.hypotheses[0]
    root.score, root.future, root.coverage, root.output_hash = 0.0, graph.suffix_costs[0], 0, 0
    root.first_gap, root.start, root.stop, root.recombined = 0, -1, 0, -1
    for model in range(len(lms.roots)):
        graph.lm_states[0, model] = lms.roots[model] + BOUNDARY
    graph.stacks[0, 0], graph.stack_sizes[0] = 0, 1
    count, heap = as_int(1), graph.heap
    for stack in range(1, len(spans) + 1):
        size = _push_cube_rows(stack, spans, walls, options, limits, graph)
        for slot in range(len(graph.state_table)):
            graph.state_table[slot] = -1
        threshold, max_count = heap[0].priority - limits.beam_threshold, count + limits.pop_limit
        while size and count < max_count and heap[0].priority >= threshold:
            item = heap[0].item
            row = graph.cube_rows[item]
            size = pop_heap(heap, size)
            _expand(row, count, stack == len(spans), label_scores, options, lms, graph)
            _recombine(count, graph)
            count += 1
            row.rank += 1
            if row.rank < row.rank_stop:
                size = push_heap(heap, size, row.base + options.estimates[row.rank], item)
        _prune_stack(stack, options, limits, graph)
    return graph.stacks[len(spans), 0]


@unmanaged_kernel
def _estimate_future_costs(spans: Ints, options: ScoredOptions, graph: SearchGraph) -> None:
    """Only the last gap can exceed the distortion limit, so inner gaps need no wider table."""
    gaps, suffixes = graph.gap_costs, graph.suffix_costs
    suffixes[len(spans)] = gaps[len(spans), 0] = 0.0
    for start in range(len(spans) - 1, -1, -1):
        max_width = min(gaps.shape[1] - 1, len(spans) - start)
        suffixes[start], gaps[start, 0] = -np.inf, 0.0
        for width in range(1, max_width + 1):
            gaps[start, width] = -np.inf
        for length in range(1, spans.shape[1] + 1):
            if spans[start, length - 1] >= 0:
                best = options.estimates[options.phrase_offsets[spans[start, length - 1]]]
                suffixes[start] = max(suffixes[start], best + suffixes[start + length])
                for width in range(length, max_width + 1):
                    remainder = gaps[start + length, width - length]
                    gaps[start, width] = max(gaps[start, width], best + remainder)


@unmanaged_kernel
def _push_cube_rows(
    stack: int,
    spans: Ints,
    walls: Bools,
    options: ScoredOptions,
    limits: SearchLimits,
    graph: SearchGraph,
) -> int:
    """Push each (hypothesis, span) that reaches `stack`, and return the size of the heap."""
    size, best, limit, gaps = as_int(0), -np.inf, limits.distortion_limit, graph.gap_costs
    for length in range(1, min(spans.shape[1], stack) + 1):
        for index in range(graph.stack_sizes[stack - length]):
            previous = graph.stacks[stack - length, index]
            parent = graph.hypotheses[previous]
            first_gap, gap = parent.first_gap, parent.first_gap
            # A phrase that skips the first gap must end close enough to jump back to it.
            for start in range(first_gap, min(first_gap + max(limit - length, 0) + 1, len(spans))):
                last = min(start + length, len(spans)) - 1
                if start > first_gap and (walls[start - 1] or walls[start] or walls[last]):
                    break
                coverage = parent.coverage >> (start - first_gap)
                if coverage & 1:
                    gap = start + 1
                phrase, jump = spans[start, length - 1], abs(start - parent.stop)
                if phrase < 0 or coverage & ((1 << length) - 1) or jump > limit:
                    continue
                stop = start + length
                future = parent.future + gaps[gap, start - gap]
                if coverage:
                    gap_stop = stop
                    while not coverage >> (gap_stop - start) & 1:
                        gap_stop += 1
                    future += gaps[stop, gap_stop - stop] - gaps[gap, gap_stop - gap]
                else:
                    future += graph.suffix_costs[stop] - graph.suffix_costs[gap]
                orientation = MONOTONE if jump == 0 else DISCONTINUOUS
                if stop == parent.start:
                    orientation = SWAP
                return_jump = stop - first_gap if start > first_gap else 0
                base = parent.score + future - options.distortion_weight * (jump + return_jump)
                if previous:
                    base += options.reordering[parent.option, 3 + orientation]
                rank = options.phrase_offsets[phrase]
                base += options.reordering[options.ranked[rank], orientation]
                priority = base + options.estimates[rank]
                if priority >= best - limits.beam_threshold:
                    best = max(best, priority)
                    row = graph.cube_rows[size]
                    row.base, row.future, row.previous, row.start = base, future, previous, start
                    row.stop, row.orientation = stop, orientation
                    row.rank, row.rank_stop = rank, options.phrase_offsets[phrase + 1]
                    size = push_heap(graph.heap, size, priority, size)
    return size


@unmanaged_kernel
def _expand(
    row: np.record,
    index: int,
    is_complete: bool,
    label_scores: Floats,
    options: ScoredOptions,
    lms: NgramModels,
    graph: SearchGraph,
) -> None:
    """Create hypothesis `index` from the current option of `row`."""
    parent, new = graph.hypotheses[row.previous], graph.hypotheses[index]
    option = options.ranked[row.rank]
    new.previous, new.option, new.future = row.previous, option, row.future
    new.start, new.stop, new.jump = row.start, row.stop, abs(row.start - parent.stop)
    gap = as_int(parent.first_gap)
    coverage = parent.coverage | ((1 << (row.stop - row.start)) - 1) << (row.start - gap)
    while coverage & 1:
        gap, coverage = gap + 1, coverage >> 1
    new.first_gap, new.coverage, new.orientation = gap, coverage, row.orientation
    score = parent.score + options.scores[option] - options.distortion_weight * new.jump
    for position in range(row.start, row.stop):
        score += label_scores[position, options.labels[option, position - row.start]]
    score += options.reordering[option, row.orientation]
    if row.previous:
        score += options.reordering[parent.option, 3 + row.orientation]
    start, stop = options.word_offsets[option], options.word_offsets[option + 1]
    output_hash = parent.output_hash
    for position in range(start, stop):
        output_hash = (output_hash ^ output_hash >> 29 ^ options.words[position]) * HASH_MULTIPLIER
    # The phrase's start is part of the state only while a swap with it is possible.
    state = (coverage << 32 | row.stop << 16 | max(row.start - gap, 0)) * HASH_MULTIPLIER
    for model in range(len(lms.roots)):
        lm_state, total = as_int(graph.lm_states[row.previous, model]), 0.0
        for position in range(start, stop + is_complete):
            token = options.lm_tokens[position, model] if position < stop else BOUNDARY
            log_probability, lm_state = score_token(lms, model, lm_state, as_int(token))
            total += log_probability
        graph.lm_states[index, model], graph.lm_scores[index, model] = lm_state, total
        score += options.lm_weights[model] * total
        state = (state ^ state >> 29 ^ lm_state) * HASH_MULTIPLIER
    new.score, new.output_hash, new.state = score, output_hash, 0 if is_complete else state


@unmanaged_kernel
def _recombine(index: int, graph: SearchGraph) -> None:
    """Insert hypothesis `index` into the sorted list of its state, keeping each output once."""
    hypotheses, table = graph.hypotheses, graph.state_table
    new, mask = hypotheses[index], len(table) - 1
    slot = new.state >> 40 & mask
    while table[slot] >= 0 and hypotheses[table[slot]].state != new.state:
        slot = (slot + 1) & mask
    better, worse = -1, table[slot]
    while worse >= 0 and hypotheses[worse].score >= new.score:
        if hypotheses[worse].output_hash == new.output_hash:
            return
        better, worse = worse, hypotheses[worse].recombined
    if better < 0:
        table[slot] = index
    else:
        hypotheses[better].recombined = index
    new.recombined, better = worse, index
    while worse >= 0 and hypotheses[worse].output_hash != new.output_hash:
        better, worse = worse, hypotheses[worse].recombined
    if worse >= 0:
        hypotheses[better].recombined = hypotheses[worse].recombined


@unmanaged_kernel
def _prune_stack(
    stack: int, options: ScoredOptions, limits: SearchLimits, graph: SearchGraph
) -> None:
    """Apply histogram and threshold pruning to the best hypothesis of each state."""
    size, heap = as_int(0), graph.heap
    for index in graph.state_table:
        if index >= 0:
            best = graph.hypotheses[index]
            return_cost = options.distortion_weight * abs(best.stop - best.first_gap)
            size = push_heap(heap, size, best.score + best.future - return_cost, as_int(index))
    threshold, count = heap[0].priority - limits.beam_threshold, 0
    while size and count < limits.beam_size and heap[0].priority >= threshold:
        graph.stacks[stack, count] = heap[0].item
        size = pop_heap(heap, size)
        count += 1
    graph.stack_sizes[stack] = count
