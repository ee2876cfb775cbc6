"""Anchors: inverted-index retrieval of sentences by rare words, and collinear chaining."""

import numpy as np

from corpusbuild.alignment.scoring.bead_lexicon import BeadLexicon
from corpusbuild.alignment.scoring.beads import Beads
from corpusbuild.alignment.scoring.corpus import CorpusSide
from corpusbuild.alignment.sentences.hyperparameters import SentenceHyperparameters
from corpusbuild.numeric.jit import Floats, Ints, kernel

_MAX_POSTINGS = 24  # visited per word, the nearest to the diagonal
_CHAIN_LOOKBACK = 48  # anchors
_CORNER_GAIN = 1e4  # forces the chain through each document's corners


def compute_entry_weights(lexicon: BeadLexicon) -> Floats:
    """Return the fraction of its more frequent word's occurrences that each entry accounts for."""
    sources, targets = lexicon.pairs.sources, lexicon.pairs.targets
    seeds = np.minimum(lexicon.forward_seeds, lexicon.backward_seeds)
    occurrences = np.maximum(
        lexicon.source.occurrences[sources], lexicon.target.occurrences[targets]
    )
    # One count is subtracted, so that a wrong bead of the previous round does not retrieve itself.
    return (np.maximum(lexicon.counts - 1, 0) + seeds) / (np.maximum(occurrences, 1) + seeds)


def find_anchors(
    source: CorpusSide,
    target: CorpusSide,
    lexicon: BeadLexicon,
    count: int,
    hparams: SentenceHyperparameters,
) -> Beads:
    """Return each source sentence's top `count` sentences of its target document, by IDF.

    A score of 1 is about the weight of one word that occurs once in the document.
    """
    sources, targets = lexicon.pairs.sources, lexicon.pairs.targets
    fractions = compute_entry_weights(lexicon)
    is_strong = fractions > hparams.min_anchor_entry_fraction
    starts = np.searchsorted(
        sources[is_strong], np.arange(lexicon.pairs.source_vocabulary_size + 1)
    )
    rows = np.repeat(np.arange(target.row_count), target.text.lengths)
    postings = np.sort(target.text.words.astype(np.int64) * target.row_count + rows)
    bounds = np.searchsorted(
        postings, np.arange(lexicon.pairs.target_vocabulary_size + 1) * target.row_count
    )
    top_rows, weights = np.full((source.row_count, count), -1), np.zeros((source.row_count, count))
    _search_postings(
        *source.text, source.starts, target.starts, starts, targets[is_strong],
        fractions[is_strong], bounds, postings % target.row_count,
        hparams.max_anchor_word_frequency, top_rows, weights,
    )  # fmt: skip
    selected = top_rows >= 0
    return Beads(
        np.nonzero(selected)[0],
        top_rows[selected],
        np.zeros(selected.sum(), int),
        weights[selected],
    )


@kernel
def _bisect_left(values: Ints, low: int, high: int, value: int) -> int:
    while low < high:
        middle = (low + high) // 2
        if values[middle] < value:
            low = middle + 1
        else:
            high = middle
    return low


@kernel
def _search_postings(
    words: Ints,
    offsets: Ints,
    source_starts: Ints,
    target_starts: Ints,
    starts: Ints,
    translations: Ints,
    fractions: Floats,
    bounds: Ints,
    postings: Ints,
    max_frequency: float,
    top_rows: Ints,
    weights: Floats,
) -> None:
    sums, touched = np.zeros(target_starts[-1]), np.zeros(target_starts[-1], np.int64)
    for document in range(len(source_starts) - 1):
        top, left = source_starts[document], target_starts[document]
        n, m = source_starts[document + 1] - top, target_starts[document + 1] - left
        for row in range(top, top + n):
            diagonal, count = left + (row - top) * m // n, 0
            for position in range(offsets[row], offsets[row + 1]):
                for entry in range(starts[words[position]], starts[words[position] + 1]):
                    low, high = bounds[translations[entry]], bounds[translations[entry] + 1]
                    low = _bisect_left(postings, low, high, left)
                    high = _bisect_left(postings, low, high, left + m)
                    if not 0 < high - low <= 2 + max_frequency * m:
                        continue
                    weight = fractions[entry] * np.log((m + 1) / (high - low)) / np.log(m + 1)
                    nearest = _bisect_left(postings, low, high, diagonal) - _MAX_POSTINGS // 2
                    low = max(low, min(nearest, high - _MAX_POSTINGS))
                    for posting in range(low, min(high, low + _MAX_POSTINGS)):
                        if sums[postings[posting]] == 0:
                            touched[count] = postings[posting]
                            count += 1
                        sums[postings[posting]] += max(weight, 1e-3)
            for item in range(count):
                column = touched[item]
                weight = sums[column] * (1 - 0.01 * abs(column - diagonal) / m)
                sums[column] = 0.0
                for rank in range(top_rows.shape[1]):
                    if weight > weights[row, rank]:
                        weight, weights[row, rank] = weights[row, rank], weight
                        column, top_rows[row, rank] = top_rows[row, rank], column


def chain_anchors(
    source: CorpusSide, target: CorpusSide, anchors: Beads, hparams: SentenceHyperparameters
) -> Beads:
    """Return the monotone chain of highest gain, which excludes isolated `anchors`."""
    corners = [np.concatenate([side.starts[:-1], side.starts[1:] - 1]) for side in (source, target)]
    rows, columns = np.append(corners[0], anchors.source), np.append(corners[1], anchors.target)
    gains = np.append(
        np.full(len(corners[0]), _CORNER_GAIN),
        np.minimum(2 * anchors.score, hparams.max_anchor_gain),
    )
    order = np.lexsort((columns, rows))
    slope = float(np.clip(target.row_count / source.row_count, 0.7, 1.4))
    keep_mask = np.zeros(len(order), np.int64)
    _mark_best_chain(
        rows[order],
        columns[order],
        gains[order],
        slope,
        hparams.anchor_jump_cost,
        target.row_count,
        keep_mask,
    )
    selected = order[keep_mask > 0] - len(corners[0])
    return anchors.take(selected[selected >= 0])


@kernel
def _mark_best_chain(
    rows: Ints,
    columns: Ints,
    gains: Floats,
    slope: float,
    jump_cost: float,
    width: int,
    keep_mask: Ints,
) -> None:
    totals, previous = np.zeros(len(rows)), np.full(len(rows), -1)
    best_chains = np.zeros(width + 1, np.int64)  # a Fenwick tree of prefix maxima by column
    totals[0] = gains[0]
    for anchor in range(1, len(rows)):
        best, node = 0, columns[anchor] + 1
        while node > 0:
            if totals[best_chains[node]] > totals[best]:
                best = best_chains[node]
            node -= node & -node
        total = totals[best] - jump_cost
        for other in range(max(anchor - _CHAIN_LOOKBACK, 0), anchor):
            row_step, column_step = rows[anchor] - rows[other], columns[anchor] - columns[other]
            if column_step >= 0:
                cost = (column_step - slope * row_step) ** 2 / (row_step + 1)
                if totals[other] - cost > total:
                    best, total = other, totals[other] - cost
        totals[anchor], previous[anchor] = total + gains[anchor], best
        node = columns[anchor] + 1
        while node <= width:
            if totals[anchor] > totals[best_chains[node]]:
                best_chains[node] = anchor
            node += node & -node
    anchor = len(rows) - 1
    while anchor >= 0:
        keep_mask[anchor] = 1
        anchor = previous[anchor]
