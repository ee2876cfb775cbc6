"""The E-step of two HMM word aligners (Vogel et al., 1996), one per direction.

A chain's states are the positions of one side, and it emits the other side's words. Jump
probabilities depend on the class of the word that is left (Och and Ney, 2003). A NULL emission
keeps the state. Forward-backward runs with beam pruning, which leaves a few states per word.
"""

from typing import NamedTuple

import numpy as np

from corpusbuild.lexicon.translation_table import CooccurrenceGrid, TranslationTable
from corpusbuild.numeric.jit import Floats, Ints, as_int, unmanaged_kernel

MAX_WORDS = 250  # on a side of a pair that is aligned
MAX_JUMP = 8  # jumps of this width or more are one bucket
_BEAM_THRESHOLD = 1e-3  # states with a smaller fraction of the forward mass are pruned
_MIN_POSTERIOR = 0.02  # a link is reported if its two posteriors sum to more
_BUCKETS = np.clip(np.arange(-MAX_WORDS, MAX_WORDS + 1), -MAX_JUMP, MAX_JUMP) + MAX_JUMP


class JumpModel(NamedTuple):
    """One chain's transitions. Class 0 is the start of the sentence."""

    classes: Ints  # by word
    weights: Floats  # (classes, MAX_WORDS + jump)
    cumulative: Floats  # of `weights`, to normalise them for any sentence length
    null_probability: float


class _Chain(NamedTuple):
    """One chain's buffers and results. State 0 precedes the first word."""

    emissions: Floats  # [emitted word * states + state - 1]
    posteriors: Floats  # indexed like `emissions`
    active: Ints  # [step, rank]: the unpruned states
    mass: Floats  # [step, rank]: their forward probabilities
    sizes: Ints  # [step]
    totals: Floats  # [step]: the step's scaling factor
    state_class: Ints
    state_scale: Floats
    row: Floats
    beta: Floats  # [step % 2, state]
    jump_counts: Floats
    unaligned: Floats  # per emitted word of the shard
    best: Ints  # per emitted word of the shard: the position that it is linked to, or -1


class LinkPosteriors(NamedTuple):
    """The E-step's result on a shard of pairs. Tuples are (forward, backward)."""

    cells: Ints  # indices into `grid.entries` of the links that either chain finds likely
    posteriors: Floats  # (cells, direction)
    jump_counts: tuple[Floats, Floats]  # (classes, jump buckets)
    unaligned: tuple[Floats, Floats]  # by emitted word: the posterior of NULL
    best: tuple[Ints, Ints]  # by emitted word: its most probable link, or -1


def create_initial_jump_counts(class_count: int) -> Floats:
    """Return (class_count, jump buckets) counts that prefer the next word."""
    return np.tile(0.5 ** np.abs(np.arange(-MAX_JUMP, MAX_JUMP + 1) - 1.0), (class_count, 1))


def estimate_jumps(
    classes: Ints,
    counts: Floats,
    pseudocount: float,
    uniform_weight: float,
    null_probability: float,
) -> JumpModel:
    """The M-step: smooth each class towards the average class, then towards uniform jumps."""
    average = counts.sum(axis=0) + 1e-9
    smoothed = counts + pseudocount * average / average.sum()
    smoothed /= smoothed.sum(axis=1, keepdims=True)
    smoothed = (1 - uniform_weight) * smoothed + uniform_weight / smoothed.shape[1]
    smoothed[:, [0, -1]] /= MAX_JUMP  # about that many positions are in an outer bucket
    weights = np.ascontiguousarray(smoothed[:, _BUCKETS])
    return JumpModel(classes, weights.astype("f4"), np.cumsum(weights, axis=1), null_probability)


def run_e_step(
    rows: range,
    grid: CooccurrenceGrid,
    table: TranslationTable,
    forward: JumpModel,
    backward: JumpModel,
) -> LinkPosteriors:
    """Run forward-backward in both directions on the pairs `rows` of `grid`."""
    first, second = (
        _allocate_chain(jumps, text.offsets[rows.stop] - text.offsets[rows.start])
        for jumps, text in ((forward, grid.target), (backward, grid.source))
    )
    capacity = grid.cells[rows.stop] - grid.cells[rows.start]
    cells, posteriors = np.empty(capacity, np.int64), np.empty((capacity, 2), np.float32)
    count = _run_e_step(
        rows.start, rows.stop, grid, table, forward, backward, first, second, cells, posteriors
    )
    starts = np.searchsorted(_BUCKETS, np.arange(2 * MAX_JUMP + 1))
    return LinkPosteriors(
        cells[:count].copy(),
        posteriors[:count].copy(),
        (
            np.add.reduceat(first.jump_counts, starts, 1),
            np.add.reduceat(second.jump_counts, starts, 1),
        ),
        (first.unaligned, second.unaligned),
        (first.best, second.best),
    )


def _allocate_chain(jumps: JumpModel, words: int) -> _Chain:
    size = MAX_WORDS + 1
    return _Chain(
        emissions=np.empty(size * size, np.float32),
        posteriors=np.empty(size * size, np.float32),
        active=np.empty((size, size), np.int32),
        mass=np.empty((size, size)),
        sizes=np.empty(size, np.int32),
        totals=np.empty(size),
        state_class=np.zeros(size, np.int32),
        state_scale=np.empty(size),
        row=np.empty(size, np.float32),
        beta=np.empty((2, size)),
        jump_counts=np.zeros(jumps.weights.shape),
        unaligned=np.empty(words, np.float32),
        best=np.empty(words, np.int32),
    )


@unmanaged_kernel
def _run_e_step(
    start: int,
    stop: int,
    grid: CooccurrenceGrid,
    table: TranslationTable,
    forward_jumps: JumpModel,
    backward_jumps: JumpModel,
    forward: _Chain,
    backward: _Chain,
    link_cells: Ints,
    posteriors: Floats,
) -> int:
    count = source_offset = target_offset = as_int(0)
    for pair in range(start, stop):
        source = grid.source.words[grid.source.offsets[pair] : grid.source.offsets[pair + 1]]
        target = grid.target.words[grid.target.offsets[pair] : grid.target.offsets[pair + 1]]
        cells = grid.entries[grid.cells[pair] : grid.cells[pair + 1]]
        n, m = len(source), len(target)
        for i in range(n):
            for j in range(m):
                entry = np.uint32(cells[np.uint32(i * m + j)])
                forward.emissions[np.uint32(j * n + i)] = table.forward[entry]
                backward.emissions[np.uint32(i * m + j)] = table.backward[entry]
        _run_forward(source, target, table.forward_null, forward_jumps, forward)
        _run_backward(source, target, table.forward_null, forward_jumps, forward)
        _run_forward(target, source, table.backward_null, backward_jumps, backward)
        _run_backward(target, source, table.backward_null, backward_jumps, backward)
        _select_best_links(n, m, forward, target_offset)
        _select_best_links(m, n, backward, source_offset)
        for i in range(n):
            for j in range(m):
                first = forward.posteriors[np.uint32(j * n + i)]
                second = backward.posteriors[np.uint32(i * m + j)]
                if first + second > _MIN_POSTERIOR:
                    link_cells[count] = grid.cells[pair] + i * m + j
                    posteriors[count, 0], posteriors[count, 1] = first, second
                    count += 1
        source_offset += n
        target_offset += m
    return count


@unmanaged_kernel
def _run_forward(
    states: Ints, emitted: Ints, null: Floats, jumps: JumpModel, chain: _Chain
) -> None:
    n, row = len(states), chain.row
    for state in range(n + 1):
        word_class = jumps.classes[states[state - 1]] if state else 0
        before = MAX_WORDS - state
        reachable = jumps.cumulative[word_class, before + n] - jumps.cumulative[word_class, before]
        chain.state_class[state], chain.state_scale[state] = (
            word_class,
            (1 - jumps.null_probability) / reachable,
        )
    chain.active[0, 0], chain.mass[0, 0], chain.sizes[0] = 0, 1.0, 1
    arrived = row[1:]
    for step in range(len(emitted)):
        for state in range(n + 1):
            row[state] = 0
        for rank in range(chain.sizes[step]):
            state = chain.active[step, rank]
            outgoing = np.float32(chain.mass[step, rank] * chain.state_scale[state])
            weights = jumps.weights[chain.state_class[state], MAX_WORDS + 1 - state :]
            for i in range(n):
                arrived[i] += outgoing * weights[i]
        emissions = chain.emissions[step * n :]
        for i in range(n):
            arrived[i] *= emissions[i]
        stay = jumps.null_probability * null[emitted[step]]
        for rank in range(chain.sizes[step]):
            row[chain.active[step, rank]] += chain.mass[step, rank] * stay
        total = 0.0
        for state in range(n + 1):
            total += row[state]
        size = 0
        for state in range(n + 1):
            if row[state] > _BEAM_THRESHOLD * total:
                chain.active[step + 1, size] = state
                chain.mass[step + 1, size] = row[state] / total
                size += 1
        chain.sizes[step + 1], chain.totals[step] = size, total


@unmanaged_kernel
def _run_backward(
    states: Ints, emitted: Ints, null: Floats, jumps: JumpModel, chain: _Chain
) -> None:
    """Fill in the posteriors and count the jumps, over the unpruned states."""
    n, m = len(states), len(emitted)
    for cell in range(n * m):
        chain.posteriors[cell] = 0
    final_mass = 0.0
    for rank in range(chain.sizes[m]):
        final_mass += chain.mass[m, rank]
    for rank in range(chain.sizes[m]):
        chain.beta[m % 2, rank] = 1 / final_mass
    for step in range(m - 1, -1, -1):
        later, scale = chain.beta[(step + 1) % 2], 1 / chain.totals[step]
        emissions, posteriors = chain.emissions[step * n :], chain.posteriors[step * n :]
        for rank in range(chain.sizes[step]):
            state, mass = chain.active[step, rank], chain.mass[step, rank]
            word_class, leaving = chain.state_class[state], chain.state_scale[state] * scale
            beta = 0.0
            for next_rank in range(chain.sizes[step + 1]):
                reached = chain.active[step + 1, next_rank]
                if reached == state:
                    beta += jumps.null_probability * null[emitted[step]] * scale * later[next_rank]
                if reached:
                    jump, i = np.uint32(MAX_WORDS + reached - state), np.uint32(reached - 1)
                    flow = (
                        leaving * jumps.weights[word_class, jump] * emissions[i] * later[next_rank]
                    )
                    beta += flow
                    posteriors[i] += mass * flow
                    chain.jump_counts[word_class, jump] += mass * flow
            chain.beta[step % 2, rank] = beta


@unmanaged_kernel
def _select_best_links(n: int, m: int, chain: _Chain, offset: int) -> None:
    """Select each emitted word's most probable link, unless NULL is more probable."""
    for j in range(m):
        best, best_posterior, linked = -1, 0.0, 0.0
        for rank in range(chain.sizes[j + 1]):
            i = chain.active[j + 1, rank] - 1
            if i >= 0:
                posterior = chain.posteriors[j * n + i]
                linked += posterior
                if posterior > best_posterior:
                    best, best_posterior = i, posterior
        chain.best[offset + j] = best if best_posterior > 1 - linked else -1
        chain.unaligned[offset + j] = max(1 - linked, 0.0)
