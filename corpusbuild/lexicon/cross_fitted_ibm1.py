"""IBM Model 1 with alignment by agreement, trained for all folds of a cross-fit in one pass.

Each table entry holds one count per fold, side by side, so that K models cost little more than
one. Both directions share the counts: p(t | s) = c(s, t) / n(s) and p(s | t) = c(s, t) / n(t).
"""

from typing import NamedTuple

import numpy as np

from corpusbuild.lexicon.ibm1 import Ibm1Config
from corpusbuild.lexicon.translation_table import CooccurrenceGrid, WordPairs
from corpusbuild.numeric.jit import Floats, Ints, kernel
from corpusbuild.numeric.ragged import sum_by_index

FOLD_COUNT = 8

_INITIAL_PRIOR_SCALE = 20.0  # how far `prior` raises an entry above the uniform start


class FoldCounts(NamedTuple):
    """Weighted counts of the pairs outside each fold. Each array has FOLD_COUNT columns."""

    links: Floats  # c(s, t), by entry
    source: Floats  # n(s), by source word
    target: Floats


def train_cross_fitted_ibm1(
    pairs: WordPairs,
    grid: CooccurrenceGrid,
    folds: Ints,
    weights: Floats,
    iterations: int,
    config: Ibm1Config,
    prior: Floats,
    discount: float,
) -> FoldCounts:
    """Return the expected counts of the last of `iterations` E-steps.

    Sentence pair `i` counts with `weights[i]` in every model but `folds[i]`. `prior` and `discount`
    are those of `estimate_probabilities`. The last counts include neither.
    """
    fold_weights = (weights[:, None] * (folds[:, None] != np.arange(FOLD_COUNT))).astype(np.float32)
    sizes = pairs.source_vocabulary_size, pairs.target_vocabulary_size
    word_counts, null_masses = [], []
    for text, size in zip((grid.source, grid.target), sizes, strict=True):
        columns = [
            sum_by_index(text.words, np.repeat(w, text.lengths), size) for w in fold_weights.T
        ]
        counts = np.stack(columns, axis=1, dtype=np.float32)
        word_counts.append(counts)
        null_odds = config.null_probability / (1 - config.null_probability)
        null_masses.append(null_odds * (counts + 1e-3) / (counts.sum(0) + 1))
    prior = prior.astype(np.float32)
    table = np.repeat(1 + _INITIAL_PRIOR_SCALE * prior[:, None], FOLD_COUNT, axis=1)
    links, scales = np.zeros_like(table), [np.ones_like(counts) for counts in word_counts]
    for iteration in range(iterations):
        if iteration:
            _move_discounted_counts(links, prior, discount, table)
            scales = [1 / (counts + 1e-3) for counts in word_counts]
        by_word = scales[0], scales[1], null_masses[0], null_masses[1]
        _add_counts(grid, fold_weights, table, *by_word, config.diagonal_tension, links)
    return FoldCounts(links, *word_counts)


@kernel
def _move_discounted_counts(links: Floats, prior: Floats, discount: float, table: Floats) -> None:
    """M-step: write the smoothed `links` to `table`, and clear them."""
    for entry in range(len(prior)):
        for fold in range(FOLD_COUNT):
            count = links[entry, fold] + prior[entry] + np.float32(1e-6)
            table[entry, fold] = count * count / (count + np.float32(discount))
            links[entry, fold] = 0


@kernel
def _add_counts(
    grid: CooccurrenceGrid,
    fold_weights: Floats,
    table: Floats,
    source_scales: Floats,
    target_scales: Floats,
    source_null: Floats,
    target_null: Floats,
    diagonal_tension: float,
    links: Floats,
) -> None:
    """E-step. The geometric mean of both posteriors is the cell times a row and a column factor."""
    for pair in range(len(fold_weights)):
        source = grid.source.words[grid.source.offsets[pair] : grid.source.offsets[pair + 1]]
        target = grid.target.words[grid.target.offsets[pair] : grid.target.offsets[pair + 1]]
        entries = grid.entries[grid.cells[pair] : grid.cells[pair + 1]]
        n, m = len(source), len(target)
        cells = np.empty((n, m * FOLD_COUNT), np.float32)
        columns = np.zeros(m * FOLD_COUNT, np.float32)
        rows = np.zeros((n, FOLD_COUNT), np.float32)
        growth = np.empty(m, np.float32)
        for j in range(m):
            growth[j] = np.exp(diagonal_tension * (j + 0.5) / m)
        for i in range(n):
            decay, word = (
                np.float32(np.exp(-diagonal_tension * (i + 0.5) / n)),
                np.uint32(source[i]),
            )
            for j in range(np.uint32(m)):
                link_prior = min(decay * growth[j], np.float32(1) / (decay * growth[j]))
                entry, other = np.uint32(entries[np.uint32(i * m + j)]), np.uint32(target[j])
                for fold in range(FOLD_COUNT):
                    cell, index = link_prior * table[entry, fold], np.uint32(j * FOLD_COUNT + fold)
                    cells[i, index] = cell
                    columns[index] += cell * source_scales[word, fold]
                    rows[i, fold] += cell * target_scales[other, fold]
        for j in range(m):
            for fold in range(FOLD_COUNT):
                total = columns[j * FOLD_COUNT + fold] + n * target_null[target[j], fold]
                factor = np.sqrt(target_scales[target[j], fold] / total)
                columns[j * FOLD_COUNT + fold] = fold_weights[pair, fold] * factor
        for i in range(n):
            for fold in range(FOLD_COUNT):
                total = rows[i, fold] + m * source_null[source[i], fold]
                rows[i, fold] = np.sqrt(source_scales[source[i], fold] / total)
            for j in range(np.uint32(m)):
                entry = np.uint32(entries[np.uint32(i * m + j)])
                for fold in range(FOLD_COUNT):
                    index = np.uint32(j * FOLD_COUNT + fold)
                    links[entry, fold] += cells[i, index] * rows[i, fold] * columns[index]
