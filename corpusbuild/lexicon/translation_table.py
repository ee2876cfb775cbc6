"""The sparse lexical translation table (t-table) of IBM models, and the M-step of EM."""

from typing import NamedTuple

import numpy as np

from corpusbuild.numeric.jit import Floats, Ints, kernel
from corpusbuild.numeric.ragged import compute_offsets, compute_row_indices
from corpusbuild.text.vocabulary import EncodedText


class WordPairs(NamedTuple):
    """The source and target words that co-occur in a bitext, as compressed sparse rows.

    Source word `s` has the entries from `starts[s]` up to `starts[s + 1]`, sorted by target.
    """

    starts: Ints  # int64
    targets: Ints  # int32
    target_vocabulary_size: int

    @property
    def source_vocabulary_size(self) -> int:
        return len(self.starts) - 1

    @property
    def sources(self) -> Ints:
        return compute_row_indices(np.diff(self.starts))


class CooccurrenceGrid(NamedTuple):
    """A bitext with the table entry of each alignment cell, so that EM needs no look-ups.

    Source position `i` and target position `j` of pair `p`, whose target has `m` words, have
    the entry `entries[cells[p] + i * m + j]`.
    """

    source: EncodedText
    target: EncodedText
    cells: Ints  # int64
    entries: Ints  # int32


class TranslationTable(NamedTuple):
    """Probabilities or expected counts, for each entry of `WordPairs` and each direction."""

    forward: Floats  # p(target | source)
    backward: Floats  # p(source | target)
    forward_null: Floats  # p(target | NULL), per target word
    backward_null: Floats  # p(source | NULL), per source word


def build_grid(
    source: EncodedText, target: EncodedText, source_words: int, target_words: int
) -> tuple[WordPairs, CooccurrenceGrid]:
    """Index the co-occurrences of a bitext with vocabulary sizes `source_words`, `target_words`.

    The grid takes four bytes per cell, so callers must bound the sentence lengths.
    """
    cells = compute_offsets(source.lengths * target.lengths)
    entries = np.empty(cells[-1], np.int32)
    order = np.argsort(source.words, kind="stable")
    bounds = np.searchsorted(source.words[order], np.arange(source_words + 1))
    pair = np.repeat(np.arange(source.row_count), source.lengths)[order]
    first_cell = cells[pair] + (order - source.offsets[pair]) * target.lengths[pair]
    starts = np.zeros(source_words + 1, np.int64)
    # An upper bound on the entries; pages that are never written take no memory.
    targets = np.empty(min(len(entries), source_words * target_words), np.int32)
    _list_targets(bounds, pair, target.words, target.offsets, target_words, starts, targets)
    pairs = WordPairs(starts, targets[: starts[-1]].copy(), target_words)
    _sort_rows(pairs.starts, pairs.targets, target_words)
    _assign_entries(bounds, pair, first_cell, target.words, target.offsets, pairs, entries)
    return pairs, CooccurrenceGrid(source, target, cells, entries)


@kernel
def _list_targets(
    bounds: Ints, pair: Ints, words: Ints, offsets: Ints, size: int, starts: Ints, targets: Ints
) -> None:
    last_source = np.full(size, -1, np.int32)
    entry_count = 0
    for source in range(len(bounds) - 1):
        for occurrence in range(bounds[source], bounds[source + 1]):
            for position in range(offsets[pair[occurrence]], offsets[pair[occurrence] + 1]):
                if last_source[words[position]] != source:
                    last_source[words[position]] = source
                    targets[entry_count] = words[position]
                    entry_count += 1
        starts[source + 1] = entry_count


def _sort_rows(starts: Ints, targets: Ints, size: int) -> None:
    base = np.repeat(np.arange(len(starts) - 1, dtype=np.int64) * size, np.diff(starts))
    keys = base + targets
    keys.sort()
    targets[:] = keys - base


@kernel
def _assign_entries(
    bounds: Ints,
    pair: Ints,
    first_cell: Ints,
    words: Ints,
    offsets: Ints,
    pairs: WordPairs,
    entries: Ints,
) -> None:
    entry_by_target = np.zeros(pairs.target_vocabulary_size, np.int32)
    for source in range(len(bounds) - 1):
        for entry in range(pairs.starts[source], pairs.starts[source + 1]):
            entry_by_target[pairs.targets[entry]] = entry
        for occurrence in range(bounds[source], bounds[source + 1]):
            start = offsets[pair[occurrence]]
            for j in range(offsets[pair[occurrence] + 1] - start):
                entries[first_cell[occurrence] + j] = entry_by_target[words[start + j]]


def create_table(pairs: WordPairs, value: float) -> TranslationTable:
    """Return a table filled with `value`: 0 to accumulate counts, or 1 to initialise EM."""
    sizes = (
        len(pairs.targets),
        len(pairs.targets),
        pairs.target_vocabulary_size,
        pairs.source_vocabulary_size,
    )
    return TranslationTable(*(np.full(size, value, np.float32) for size in sizes))


def estimate_probabilities(
    pairs: WordPairs, counts: TranslationTable, prior: Floats | float = 0.0, discount: float = 0.0
) -> TranslationTable:
    """M-step: normalise `counts`, plus `prior` pseudo-counts per entry, into probabilities.

    `discount` is a sparse prior. A count c becomes c * c / (c + discount), which is close to
    c - discount when c is large and falls quickly when it is small, as in variational Bayes.
    """
    return TranslationTable(
        _normalize_counts(counts.forward + prior, pairs.sources, discount),
        _normalize_counts(counts.backward + prior, pairs.targets, discount),
        _normalize_counts(counts.forward_null, np.zeros(len(counts.forward_null), "i4"), 0.0),
        _normalize_counts(counts.backward_null, np.zeros(len(counts.backward_null), "i4"), 0.0),
    )


_MIN_PROBABILITY = 1e-9  # avoids zero probabilities, and denormal products


@kernel
def _normalize_counts(counts: Floats, conditions: Ints, discount: float) -> Floats:
    totals = np.zeros(conditions.max() + 1 if len(conditions) else 0)
    for entry in range(len(counts)):
        totals[conditions[entry]] += counts[entry]
    probabilities = np.empty(len(counts), np.float32)
    for entry in range(len(counts)):
        count, total = counts[entry] + 1e-30, totals[conditions[entry]] + _MIN_PROBABILITY
        discounted = count * count / (count + discount)
        probabilities[entry] = max(discounted / total, _MIN_PROBABILITY)
    return probabilities
