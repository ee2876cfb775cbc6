"""The cosine of two documents' Hyperspace Analogue to Language matrices (Lund and Burgess, 1996).

A document's matrix has a cell for each two terms. It gains `WINDOW + 1 - distance` whenever they
stand within `WINDOW` terms. Malay puts a modifier after its noun and English before, so the matrix
is symmetric. Matrices are many times larger than their texts, so only one is held at a time.
"""

import numpy as np

from corpusbuild.core.parallel import Workers
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Floats, Ints, kernel
from corpusbuild.text.vocabulary import EncodedText

WINDOW = 10
_MAX_TERMS = 4000  # of a document, from its start

_BLOCK_PAIRS = 1 << 15


def compute_hal_cosines(
    source: EncodedText,
    target: EncodedText,
    weights: Floats,
    pairs: CandidatePairs,
    workers: Workers,
) -> Floats:
    """Return a cosine per pair. A cell is scaled by the root of its two terms' `weights`."""

    def multiply(left: EncodedText, right: EncodedText, selected: CandidatePairs) -> Floats:
        starts = range(0, max(selected.size, 1), _BLOCK_PAIRS)
        shared = left, right, weights, selected
        return np.concatenate(list(workers.map(_multiply_block, starts, *shared, threads=True)))

    squares = []
    for text, rows in zip((source, target), pairs, strict=True):
        indices = np.arange(text.row_count)
        squares.append(multiply(text, text, CandidatePairs(indices, indices))[rows])
    return multiply(source, target, pairs) / np.sqrt(squares[0] * squares[1]).clip(1e-12)


def _multiply_block(
    start: int, left: EncodedText, right: EncodedText, weights: Floats, pairs: CandidatePairs
) -> Floats:
    rows, columns = (np.array(side[start : start + _BLOCK_PAIRS], np.int32) for side in pairs)
    products = np.zeros(len(rows))
    longest = min(int(left.lengths.max()), _MAX_TERMS)
    local_ids = np.full(len(weights), -1, np.int32)
    cells = np.zeros(longest**2, np.float32)
    shared_terms = np.empty((2, _MAX_TERMS), np.int32)
    _multiply(*left, *right, weights, rows, columns, local_ids, cells, shared_terms, products)
    return products


@kernel
def _multiply(
    left: Ints,
    left_offsets: Ints,
    right: Ints,
    right_offsets: Ints,
    weights: Floats,
    rows: Ints,
    columns: Ints,
    local_ids: Ints,
    cells: Floats,
    shared_terms: Ints,
    products: Floats,
) -> None:
    """Fill `products`. `local_ids` indexes the left document's terms in its matrix `cells`."""
    size = 0
    for pair in range(len(rows)):
        first = left_offsets[rows[pair]]
        last = min(left_offsets[rows[pair] + 1], first + _MAX_TERMS)
        if pair == 0 or rows[pair - 1] != rows[pair]:
            size = 0
            for position in range(first, last):
                if local_ids[left[position]] < 0:
                    local_ids[left[position]] = size
                    size += 1
            for position in range(size * size):
                cells[position] = 0
            for position in range(first, last):
                for neighbor in range(max(first, position - WINDOW), position):
                    term, other = left[position], left[neighbor]
                    if term != other:
                        value = (
                            (WINDOW + 1 - (position - neighbor)) * weights[term] * weights[other]
                        )
                        cells[local_ids[term] * size + local_ids[other]] += value
                        cells[local_ids[other] * size + local_ids[term]] += value
        # Only the terms that the left document has too can add to the product.
        start, shared_count, total = right_offsets[columns[pair]], 0, 0.0
        for position in range(min(right_offsets[columns[pair] + 1] - start, _MAX_TERMS)):
            local_id = local_ids[right[start + position]]
            if local_id >= 0:
                earlier = shared_count - 1
                while earlier >= 0 and position - shared_terms[0, earlier] <= WINDOW:
                    proximity = WINDOW + 1 - (position - shared_terms[0, earlier])
                    total += proximity * cells[local_id * size + shared_terms[1, earlier]]
                    earlier -= 1
                shared_terms[0, shared_count], shared_terms[1, shared_count] = position, local_id
                shared_count += 1
        products[pair] = total
        if pair + 1 == len(rows) or rows[pair + 1] != rows[pair]:
            for position in range(first, last):
                local_ids[left[position]] = -1
