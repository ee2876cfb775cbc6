"""Row operations on compressed sparse row (CSR) matrices of float32 values and int32 indices."""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array, vstack

from corpusbuild.numeric.jit import Bools, Floats, Ints, kernel
from corpusbuild.numeric.ragged import compute_row_indices

CsrArrays = tuple[Floats, Ints, Ints]  # values, column indices, row offsets

_PRIORITY_BITS = 15


def build_csr(values: Floats, columns: Ints, offsets: Ints, column_count: int) -> csr_array:
    """Build a matrix with the one set of dtypes that the kernels are compiled for."""
    arrays = (
        np.asarray(values, np.float32),
        np.asarray(columns, np.int32),
        np.asarray(offsets, np.int32),
    )
    return csr_array(arrays, shape=(len(offsets) - 1, column_count))


def build_from_coordinates(
    values: Floats, rows: Ints, columns: Ints, shape: tuple[int, int]
) -> csr_array:
    """Build a matrix from entries in any order. Repeated coordinates are summed."""
    summed = csr_array((np.asarray(values, np.float32), (rows, columns)), shape=shape)
    return build_csr(summed.data, summed.indices, summed.indptr, shape[1])


def stack_rows(blocks: Iterable[csr_array]) -> csr_array:
    return vstack(list(blocks), format="csr")


def slice_rows(matrix: csr_array, rows: slice) -> csr_array:
    """Return `matrix[rows]` for consecutive `rows`, without SciPy's scan of the entries."""
    offsets = matrix.indptr[rows.start : rows.stop + 1]
    entries = slice(offsets[0], offsets[-1])
    arrays = matrix.data[entries], matrix.indices[entries], offsets - offsets[0]
    return build_csr(*arrays, matrix.shape[1])


def encode_one_hot(ids: Ints, column_count: int) -> csr_array:
    """Return a matrix whose row `i` has a 1 in column `ids[i]`."""
    return build_csr(np.ones(len(ids)), ids, np.arange(len(ids) + 1), column_count)


def count_terms(
    text: tuple[Ints, Ints], vocabulary_size: int, weights: Floats | float = 1.0
) -> csr_array:
    """Return the term frequencies of `text` (term ids, row offsets), with a weight per token."""
    term_ids, offsets = text
    counts = build_csr(np.full(len(term_ids), weights), term_ids.copy(), offsets, vocabulary_size)
    counts.sum_duplicates()
    return counts


def get_row_indices(matrix: csr_array) -> Ints:
    """Return the row of each stored value."""
    return compute_row_indices(np.diff(matrix.indptr))


def get_columns(matrix: csr_array, row: int) -> list[int]:
    return matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]].tolist()


def get_values(matrix: csr_array, rows: Ints, columns: Ints) -> Floats:
    """Return `matrix[rows[i], columns[i]]`, which is zero where nothing is stored."""
    return np.asarray(matrix[rows, columns]) if len(rows) and matrix.nnz else np.zeros(len(rows))


def get_arrays(matrix: csr_array) -> CsrArrays:
    """Return the arrays of `matrix` in the dtypes that the kernels take."""
    columns, offsets = np.asarray(matrix.indices, np.int32), np.asarray(matrix.indptr, np.int32)
    return np.asarray(matrix.data, np.float32), columns, offsets


def replace_values(matrix: csr_array, values: Floats) -> csr_array:
    return build_csr(values, matrix.indices, matrix.indptr, matrix.shape[1])


def binarize(matrix: csr_array) -> csr_array:
    return replace_values(matrix, np.ones(matrix.nnz, np.float32))


def filter_values(matrix: csr_array, keep_mask: Bools) -> csr_array:
    """Keep the stored values where `keep_mask`, of shape (nnz,), is true."""
    indices = np.flatnonzero(keep_mask)
    offsets = np.searchsorted(indices, matrix.indptr)
    return build_csr(matrix.data[indices], matrix.indices[indices], offsets, matrix.shape[1])


def sum_rows(matrix: csr_array, values: Floats) -> Floats:
    """Sum `values`, one per stored entry of `matrix`, within each row."""
    sums, is_filled = np.zeros(matrix.shape[0], np.float32), np.diff(matrix.indptr) > 0
    sums[is_filled] = np.add.reduceat(np.asarray(values, np.float32), matrix.indptr[:-1][is_filled])
    return sums


def keep_largest(matrix: csr_array, count: int) -> csr_array:
    """Keep the `count` largest values of each row."""
    if np.diff(matrix.indptr).max(initial=0) <= count:
        return matrix
    return prune_to_budget(matrix, matrix.data, np.ones(matrix.nnz, np.int32), count)


def prune_to_budget(
    matrix: csr_array, priorities: Floats, costs: Floats | Ints, budget: float
) -> csr_array:
    """Keep each row's values by descending priority (>= 0) until their costs reach `budget`."""
    # Non-negative floats sort as their bits do, and the leading bits are precise enough.
    levels = np.asarray(priorities, np.float32).view(np.int32) >> (31 - _PRIORITY_BITS)
    keep_mask = np.empty(matrix.nnz, np.bool_)
    offsets = get_arrays(matrix)[2]
    _mark_within_budget(offsets, levels, np.asarray(costs, np.int32), int(budget), keep_mask)
    return filter_values(matrix, keep_mask)


@kernel
def _mark_within_budget(
    offsets: Ints, levels: Ints, costs: Ints, budget: int, keep_mask: Bools
) -> None:
    for row in range(len(offsets) - 1):
        start, stop = np.uint32(offsets[row]), np.uint32(offsets[row + 1])
        # Bisect for the lowest level above which all entries fit, at a total of `used_budget`.
        low, high, used_budget = 0, 1 << _PRIORITY_BITS, 0
        while low < high:
            middle, cost = (low + high) // 2, 0
            for entry in range(start, stop):
                cost += costs[entry] * (levels[entry] > middle)
            if cost < budget:
                high, used_budget = middle, cost
            else:
                low = middle + 1
        for entry in range(start, stop):
            level = levels[entry]
            keep_mask[entry] = level > high or (level == high and used_budget < budget)
            if level == high:
                used_budget += costs[entry]


def multiply_row_pairs(left: csr_array, right: csr_array, rows: Ints, columns: Ints) -> Floats:
    """Return the dot products of `left[rows[i]]` and `right[columns[i]]`; sort by `rows` first."""
    products = np.empty(len(rows), np.float32)
    rows, columns = np.array(rows, np.int32), np.array(columns, np.int32)
    dense_row = np.zeros(left.shape[1], np.float32)
    _multiply_row_pairs(get_arrays(left), get_arrays(right), rows, columns, dense_row, products)
    return products


@kernel
def _multiply_row_pairs(
    left: CsrArrays, right: CsrArrays, rows: Ints, columns: Ints, dense: Floats, products: Floats
) -> None:
    left_values, left_columns, left_offsets = left
    right_values, right_columns, right_offsets = right
    for pair in range(len(rows)):
        row = rows[pair]
        if pair == 0 or rows[pair - 1] != row:
            for entry in range(left_offsets[row], left_offsets[row + 1]):
                dense[left_columns[entry]] = left_values[entry]
        total = 0.0
        # Unsigned indices skip the check for negative ones in this innermost loop.
        start, stop = right_offsets[columns[pair]], right_offsets[columns[pair] + 1]
        for entry in range(np.uint32(start), np.uint32(stop)):
            total += dense[np.uint32(right_columns[entry])] * right_values[entry]
        products[pair] = total
        if pair + 1 == len(rows) or rows[pair + 1] != row:
            for entry in range(left_offsets[row], left_offsets[row + 1]):
                dense[left_columns[entry]] = 0
