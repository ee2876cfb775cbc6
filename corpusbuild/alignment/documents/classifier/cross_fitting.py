"""A cross-fitted IBM Model 1 lexicon, trained on pseudo-labelled document pairs.

The pairs are divided into folds, and a document is translated by the lexicon that was trained
without its fold. Leave-one-out is not enough: EM spreads a pair's counts to the other pairs.
"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from corpusbuild.alignment.documents.classifier.term_matrices import TermMatrices
from corpusbuild.alignment.documents.hyperparameters import DocumentHyperparameters
from corpusbuild.core.parallel import Workers
from corpusbuild.lexicon.ibm1 import Ibm1Config, compute_expected_counts
from corpusbuild.lexicon.translation_table import (
    CooccurrenceGrid,
    TranslationTable,
    WordPairs,
    build_grid,
    estimate_probabilities,
)
from corpusbuild.numeric import sparse_rows, tfidf
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.ragged import compute_offsets
from corpusbuild.numeric.sparse_rows import stack_rows
from corpusbuild.text.vocabulary import EncodedText

_IBM1_CONFIG = Ibm1Config(null_probability=0.2, use_agreement=True)
_FIELD_COUNT = 3  # training rows per document: text, opening and title
_MIN_FOLDS, _MAX_FOLDS, _MAX_CELLS_IN_ALL_FOLDS = 3, 6, 4_000_000
_ROW_LIMITS = (200, 140, 100, 70, 50, 42, 36, 30, 26)  # the first that fits the cell budget is used


class CrossFittedLexicon(NamedTuple):
    """Translation probabilities in one direction, with one table for each fold of documents."""

    folds: Ints  # (documents,)
    tables: Sequence[csr_array]  # (words, words of the other language)

    @property
    def minimum_table(self) -> csr_array:
        """The translations that depend on no single fold."""
        return reduce(csr_array.minimum, self.tables)


def shift_columns(counts: csr_array, folds: Ints, fold_count: int) -> csr_array:
    """Move each row of `counts` to the columns that match its fold in the stacked tables."""
    shifts = np.repeat(folds.astype(np.int32) * counts.shape[1], np.diff(counts.indptr))
    arrays = counts.data, counts.indices + shifts, counts.indptr
    return sparse_rows.build_csr(*arrays, counts.shape[1] * fold_count)


class _TrainingGrid(NamedTuple):
    """Word pairs below `min_cooccurrences` share the last entry, which belongs to no real word."""

    word_pairs: WordPairs
    grid: CooccurrenceGrid
    prior: Floats  # per entry
    fold_offsets: Ints  # into the rows of the grid
    seed_counts: list[Ints]  # per side and word: the occurrences that a seed link explained


def train_lexicons(
    stems: Sequence[TermMatrices],
    pairs: CandidatePairs,
    seed_links: csr_array,
    params: DocumentHyperparameters,
    workers: Workers,
) -> list[CrossFittedLexicon]:
    """Train the source-to-target and the target-to-source lexicon on one-to-one `pairs`."""
    if not pairs.size:
        empty = csr_array(seed_links.shape, dtype=np.float32)
        return [
            CrossFittedLexicon(np.zeros(side.document_count, np.int32), [table])
            for side, table in zip(stems, (empty, empty.T.tocsr()), strict=True)
        ]
    left, right, seed_counts = build_training_rows(stems, pairs, seed_links, params)
    cell_count = int(np.diff(left.indptr).astype(np.int64) @ np.diff(right.indptr))
    fold_count = int(np.clip(_MAX_CELLS_IN_ALL_FOLDS // (cell_count + 1), _MIN_FOLDS, _MAX_FOLDS))
    folds = [np.arange(side.document_count) % fold_count for side in stems]
    folds[0][pairs.source] = folds[1][pairs.target] = np.arange(pairs.size) % fold_count
    row_folds = np.tile(folds[0][pairs.source], _FIELD_COUNT)
    order = np.argsort(row_folds, kind="stable")
    offsets = np.searchsorted(row_folds[order], np.arange(fold_count + 1))
    indexed = _index_cooccurrences(left[order], right[order], seed_links, params.min_cooccurrences)
    training = _TrainingGrid(*indexed, offsets, seed_counts)
    tables = workers.map(_train_without_fold, range(fold_count), training, params, threads=True)
    return list(map(CrossFittedLexicon, folds, zip(*tables, strict=True), strict=True))


def build_training_rows(
    stems: Sequence[TermMatrices],
    pairs: CandidatePairs,
    seed_links: csr_array,
    params: DocumentHyperparameters,
) -> tuple[csr_array, csr_array, list[Ints]]:
    """Return each side's rows for the texts, openings and titles of `pairs`, and `seed_counts`.

    Rows keep their words of highest TF-IDF, so that the cost does not depend on document length.
    """
    left, right = (
        tfidf.apply_tfidf(stack_rows(x[rows] for x in (s.counts, s.openings, s.titles)), s.idf)
        for s, rows in zip(stems, pairs, strict=True)
    )
    certain = sparse_rows.filter_values(seed_links, seed_links.data >= params.certain_link_weight)
    (left, left_counts), (right, right_counts) = (
        _remove_linked_words(left, right @ certain.T.tocsr(), params.min_cooccurrences),
        _remove_linked_words(right, left @ certain, params.min_cooccurrences),
    )
    max_cells = max(params.cells_per_training_pair * pairs.size, params.min_training_cells)
    lengths = [np.diff(side.indptr).astype(np.int64) for side in (left, right)]
    is_text = np.arange(left.shape[0]) < pairs.size
    for limit in _ROW_LIMITS:
        limits = np.where(is_text, limit, limit // 2)
        if np.minimum(lengths[0], limits) @ np.minimum(lengths[1], limits) <= max_cells:
            break
    parts = (slice(pairs.size), limit), (slice(pairs.size, None), limit // 2)
    left, right = (
        stack_rows(sparse_rows.keep_largest(side[rows], count) for rows, count in parts)
        for side in (left, right)
    )
    return left, right, [left_counts, right_counts]


def _remove_linked_words(
    rows: csr_array, linked: csr_array, min_frequency: int
) -> tuple[csr_array, Ints]:
    """Return `rows` without `linked` and rare words, and how often each word was linked."""
    linked = rows.multiply(sparse_rows.binarize(linked))
    rows = rows - linked
    keep_mask = tfidf.count_document_frequencies(rows)[rows.indices] >= min_frequency
    return sparse_rows.filter_values(rows, keep_mask), tfidf.count_document_frequencies(linked)


def _index_cooccurrences(
    left: csr_array, right: csr_array, seed_links: csr_array, min_count: int
) -> tuple[WordPairs, CooccurrenceGrid, Floats]:
    texts = [EncodedText(side.indices, side.indptr.astype(np.int64)) for side in (left, right)]
    all_pairs, grid = build_grid(texts[0], texts[1], left.shape[1], right.shape[1])
    counts = np.bincount(grid.entries, minlength=len(all_pairs.targets))
    frequent = np.flatnonzero(counts >= min_count)
    new_entries = np.full(len(counts), len(frequent), np.int32)
    new_entries[frequent] = np.arange(len(frequent))
    pairs = WordPairs(
        np.append(np.searchsorted(frequent, all_pairs.starts), len(frequent) + 1),
        np.append(all_pairs.targets[frequent], np.int32(right.shape[1])),
        right.shape[1] + 1,
    )
    prior = np.append(sparse_rows.get_values(seed_links, pairs.sources[:-1], pairs.targets[:-1]), 0)
    return pairs, grid._replace(entries=new_entries[grid.entries]), prior.astype(np.float32)


def _train_without_fold(
    fold: int, training: _TrainingGrid, params: DocumentHyperparameters
) -> tuple[csr_array, csr_array]:
    word_pairs, grid, prior, fold_offsets, seed_counts = training
    start, stop = fold_offsets[fold : fold + 2].tolist()
    rows = np.r_[:start, stop : fold_offsets[-1]]
    entries = np.delete(grid.entries, slice(grid.cells[start], grid.cells[stop]))
    cells = compute_offsets(np.diff(grid.cells)[rows])
    grid = CooccurrenceGrid(grid.source.take(rows), grid.target.take(rows), cells, entries)
    joint = np.bincount(entries, minlength=len(prior))
    joint[joint < params.min_cooccurrences] = joint[-1] = 0
    words = word_pairs.sources, word_pairs.targets
    marginals = [
        np.bincount(text.words, minlength=len(counts) + 1)
        for text, counts in zip((grid.source, grid.target), seed_counts, strict=True)
    ]
    # One EM step from the squared Ochiai coefficient is enough; more steps do worse.
    association = joint**2 / ((marginals[0] + 1)[words[0]] * (marginals[1] + 1)[words[1]])
    initial = (joint * association**params.association_exponent + prior * (joint > 0)).astype("f4")
    null_counts = (side.astype(np.float32) for side in marginals[::-1])
    table = estimate_probabilities(word_pairs, TranslationTable(initial, initial, *null_counts))
    counts = compute_expected_counts(word_pairs, grid, table, _IBM1_CONFIG)

    def normalize(given: int, other: int) -> csr_array:
        totals = marginals[given] + np.append(seed_counts[given], 0) + params.word_pseudocount
        probabilities = counts.forward / totals[words[given]]
        mask = (probabilities >= params.min_translation_probability) & (joint > 0)
        shape = len(seed_counts[given]), len(seed_counts[other])
        coordinates = words[given][mask], words[other][mask]
        return sparse_rows.build_from_coordinates(probabilities[mask], *coordinates, shape)

    return normalize(0, 1), normalize(1, 0)
