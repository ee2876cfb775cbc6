"""IBM Model 1 (Brown et al., 1993), trained by EM in both directions at once.

Options add the diagonal prior of fast_align (Dyer et al., 2013) and alignment by agreement (Liang
et al., 2006).
"""

from functools import reduce
from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np

from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.lexicon.translation_table import (
    CooccurrenceGrid,
    TranslationTable,
    WordPairs,
    create_table,
    estimate_probabilities,
)
from corpusbuild.numeric.jit import Floats, kernel

_CELLS_PER_TASK = 2_000_000  # large, because each task returns a whole table


class Ibm1Config(NamedTuple):
    """Hyperparameters of the E-step's alignment distribution."""

    null_probability: float = 0.1  # prior probability that a word aligns to NULL
    diagonal_tension: float = 0.0  # fast_align's preference for equal relative positions
    use_agreement: bool = False  # count the geometric mean of both directions' posteriors


def train_ibm1(
    pairs: WordPairs,
    grid: CooccurrenceGrid,
    iterations: int,
    config: Ibm1Config,
    weights: Floats | None = None,
    prior: Floats | float = 0.0,
    discount: float = 0.0,
    workers: Workers = SERIAL,
) -> TranslationTable:
    """Run `iterations` of EM from a uniform table, and return the probabilities.

    `weights`, of shape (sentence pairs,), scales each pair's counts. `prior` and `discount` are
    those of `estimate_probabilities`.
    """
    table = create_table(pairs, 1.0)
    task_count = grid.cells[-1] // _CELLS_PER_TASK + 1
    bounds = [task * grid.source.row_count // task_count for task in range(task_count + 1)]
    shards = list(starmap(range, pairwise(bounds)))
    for _ in range(iterations):
        shared = pairs, grid, table, config, weights
        counts = workers.map(_count_shard, shards, *shared, threads=True)
        table = estimate_probabilities(pairs, reduce(_add_tables, counts), prior, discount)
    return table


def _count_shard(
    rows: range,
    pairs: WordPairs,
    grid: CooccurrenceGrid,
    table: TranslationTable,
    config: Ibm1Config,
    weights: Floats | None,
) -> TranslationTable:
    return compute_expected_counts(pairs, grid, table, config, weights, rows)


def _add_tables(first: TranslationTable, second: TranslationTable) -> TranslationTable:
    return TranslationTable(*map(np.add, first, second, strict=True))


def compute_expected_counts(
    pairs: WordPairs,
    grid: CooccurrenceGrid,
    table: TranslationTable,
    config: Ibm1Config,
    weights: Floats | None = None,
    rows: range | None = None,
) -> TranslationTable:
    """E-step: return the expected counts of the sentence pairs `rows` (default: all of `grid`)."""
    if weights is None:
        weights = np.ones(grid.source.row_count, np.float32)
    rows = range(grid.source.row_count) if rows is None else rows
    counts = create_table(pairs, 0.0)
    _add_counts(grid, table, config, weights.astype(np.float32), rows.start, rows.stop, counts)
    return counts


def compute_cell_posteriors(
    grid: CooccurrenceGrid, table: TranslationTable, config: Ibm1Config
) -> tuple[Floats, Floats]:
    """Return the forward and backward link posteriors, each (cells,), for leave-one-out scoring."""
    forward, backward = (np.empty(len(grid.entries), np.float32) for _ in range(2))
    _fill_posteriors(grid, table, config, forward, backward)
    return forward, backward


@kernel
def _fill_posteriors(
    grid: CooccurrenceGrid,
    table: TranslationTable,
    config: Ibm1Config,
    forward: Floats,
    backward: Floats,
) -> None:
    for pair in range(len(grid.cells) - 1):
        first_cell = grid.cells[pair]
        _infer_links(grid, table, config, pair, forward[first_cell:], backward[first_cell:])


@kernel
def _add_counts(
    grid: CooccurrenceGrid,
    table: TranslationTable,
    config: Ibm1Config,
    weights: Floats,
    start: int,
    stop: int,
    counts: TranslationTable,
) -> None:
    max_cells = 0
    for pair in range(start, stop):
        max_cells = max(max_cells, grid.cells[pair + 1] - grid.cells[pair])
    forward, backward = np.empty(max_cells, np.float32), np.empty(max_cells, np.float32)
    for pair in range(start, stop):
        weight, first_cell = weights[pair], grid.cells[pair]
        target_null, source_null = _infer_links(grid, table, config, pair, forward, backward)
        for cell in range(grid.cells[pair + 1] - first_cell):
            counts.forward[grid.entries[first_cell + cell]] += weight * forward[cell]
            counts.backward[grid.entries[first_cell + cell]] += weight * backward[cell]
        for j in range(len(target_null)):
            word = grid.target.words[grid.target.offsets[pair] + j]
            counts.forward_null[word] += weight * target_null[j]
        for i in range(len(source_null)):
            word = grid.source.words[grid.source.offsets[pair] + i]
            counts.backward_null[word] += weight * source_null[i]


@kernel
def _infer_links(
    grid: CooccurrenceGrid,
    table: TranslationTable,
    config: Ibm1Config,
    pair: int,
    forward: Floats,
    backward: Floats,
) -> tuple[Floats, Floats]:
    """Write the link posteriors of sentence pair `pair`, with `n` source and `m` target words.

    `forward` and `backward` receive (n * m,) values. Returns the NULL posteriors, (m,) and (n,).
    """
    source_start, target_start = grid.source.offsets[pair], grid.target.offsets[pair]
    n = grid.source.offsets[pair + 1] - source_start
    m = grid.target.offsets[pair + 1] - target_start
    first_cell = grid.cells[pair]
    # exp(-d * |x - y|) is the smaller of two ratios, so no cell needs an exponential of its own.
    growth = np.empty(m)
    for j in range(m):
        growth[j] = np.exp(config.diagonal_tension * (j + 0.5) / m)
    column_sums, column_prior = np.zeros(m), np.zeros(m)
    source_null, target_null = np.ones(n), np.ones(m)
    null_odds = config.null_probability / (1 - config.null_probability)
    for i in range(n):
        decay = np.exp(-config.diagonal_tension * (i + 0.5) / n)
        row_sum = row_prior = 0.0
        for j in range(m):
            link_prior = decay * growth[j]
            link_prior = min(link_prior, 1 / link_prior)
            cell, entry = i * m + j, grid.entries[first_cell + i * m + j]
            forward[cell] = link_prior * table.forward[entry]
            backward[cell] = link_prior * table.backward[entry]
            column_sums[j] += forward[cell]
            column_prior[j] += link_prior
            row_sum += backward[cell]
            row_prior += link_prior
        null_mass = null_odds * row_prior * table.backward_null[grid.source.words[source_start + i]]
        scale = 1 / (row_sum + null_mass + 1e-30)
        source_null[i] = null_mass * scale
        for j in range(m):
            backward[i * m + j] *= scale
    for j in range(m):
        word = grid.target.words[target_start + j]
        null_mass = null_odds * column_prior[j] * table.forward_null[word]
        column_sums[j] = 1 / (column_sums[j] + null_mass + 1e-30)
        target_null[j] = null_mass * column_sums[j]
    for i in range(n):
        for j in range(m):
            cell = i * m + j
            forward[cell] *= column_sums[j]
            if config.use_agreement:
                forward[cell] = backward[cell] = np.sqrt(forward[cell] * backward[cell])
    return target_null, source_null
