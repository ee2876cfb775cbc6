"""Sparse matrix products (Gustavson, 1978) that prune each row as soon as it is computed."""

from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from corpusbuild.numeric.jit import Floats, Ints, inlined, kernel
from corpusbuild.numeric.sparse_rows import CsrArrays, build_csr, filter_values, get_arrays

_DAMPINGS = ("none", "sqrt", "log1p")
_LEVEL_SHIFT = 19  # leaves a float32's exponent and 4 bits: values within 6% share a level


def multiply_top_k(queries: csr_array, index: csr_array, k: int) -> csr_array:
    """Return `queries @ index` with the `k` largest positive values of each row, in heap order."""
    item_count = index.shape[1]
    top_items = np.zeros((queries.shape[0], min(k, item_count)), np.int32)
    top_scores = np.zeros(top_items.shape, np.float32)
    buffers = _allocate_buffers(index)
    _select_top_k(get_arrays(queries), get_arrays(index), *buffers, top_items, top_scores)
    offsets = np.arange(len(top_items) + 1) * top_items.shape[1]
    scores = build_csr(top_scores.ravel(), top_items.ravel(), offsets, item_count)
    return filter_values(scores, scores.data > 0)


def multiply_pruned(
    left: csr_array,
    right: csr_array,
    limit: int,
    damping: Literal["none", "sqrt", "log1p"] = "none",
    column_weights: Floats | None = None,
) -> csr_array:
    """Return `damping(left @ right) * column_weights`, with at most `limit` values a row.

    All values must be positive. Pruning keeps the largest, except that it does not order values
    within 6% of each other. For a large `limit` it is several times faster than `multiply_top_k`.
    """
    weights = np.asarray(() if column_weights is None else column_weights, np.float32)
    capacity = min(limit * left.shape[0], count_products(left, right).sum()) + 1
    product = (
        np.empty(capacity, np.float32),
        np.empty(capacity, np.int32),
        np.zeros(left.shape[0] + 1, np.int32),
    )
    totals, touched = _allocate_buffers(right)
    arrays = get_arrays(left), get_arrays(right), totals, touched
    _multiply_pruned(*arrays, limit, _DAMPINGS.index(damping), weights, product)
    return build_csr(*product, right.shape[1])


def count_products(left: csr_array, right: csr_array) -> Ints:
    """Return the number of multiplications for each stored value of `left`."""
    return right.indptr[left.indices + 1] - right.indptr[left.indices]


def _allocate_buffers(right: csr_array) -> tuple[Floats, Ints]:
    """Return a dense accumulator, and capacity for its columns. Unused pages cost no memory."""
    return np.zeros(right.shape[1], np.float32), np.empty(right.shape[1] + 1, np.int32)


@inlined
def _accumulate_row(
    left: CsrArrays, right: CsrArrays, row: int, totals: Floats, touched: Ints
) -> int:
    """Add one row of the product to `totals`, list its columns in `touched`, and count them."""
    weights, terms, left_offsets = left
    values, columns, offsets = right
    count, max_count = np.uint64(0), np.uint64(len(totals))
    for entry in range(left_offsets[row], left_offsets[row + 1]):
        weight, term = weights[entry], terms[entry]
        # Unsigned indices skip the check for negative ones, and nothing here branches.
        for posting in range(np.uint32(offsets[term]), np.uint32(offsets[term + 1])):
            column = np.uint32(columns[posting])
            previous = totals[column]
            totals[column] = total = previous + weight * values[posting]
            touched[count] = column
            count = min(count + np.uint64((previous == 0) & (total != 0)), max_count)
    return np.int64(count)  # type: ignore[return-value]


@kernel
def _select_top_k(
    queries: CsrArrays,
    index: CsrArrays,
    totals: Floats,
    touched: Ints,
    top_items: Ints,
    top_scores: Floats,
) -> None:
    """Accumulate scores term at a time, then select with a min-heap per query."""
    k = top_items.shape[1]
    for query in range(len(top_items)):
        heap, heap_items, minimum = top_scores[query], top_items[query], np.float32(0)
        for position in range(_accumulate_row(queries, index, query, totals, touched)):
            item = np.uint32(touched[position])
            total, totals[item] = totals[item], 0
            if total > minimum:
                node, child = np.uint32(0), np.uint32(1)
                while child < k:
                    right = np.uint32(min(child + 1, k - 1))
                    child = right if heap[right] < heap[child] else child
                    if heap[child] >= total:
                        break
                    heap[node], heap_items[node] = heap[child], heap_items[child]
                    node, child = child, np.uint32(2 * child + 1)
                heap[node], heap_items[node] = total, item
                minimum = heap[0]


@kernel
def _multiply_pruned(
    left: CsrArrays,
    right: CsrArrays,
    totals: Floats,
    touched: Ints,
    limit: int,
    damping: int,
    weights: Floats,
    product: CsrArrays,
) -> None:
    """Fill `product`. A histogram of the values' leading bits gives each row's threshold."""
    values, columns, offsets = product
    row_values = np.empty(len(touched), np.float32)
    bits, histogram = row_values.view(np.uint32), np.zeros(1 << (32 - _LEVEL_SHIFT), np.int32)
    size = 0
    for row in range(len(offsets) - 1):
        count = _accumulate_row(left, right, row, totals, touched)
        for position in range(count):
            column = np.uint32(touched[position])
            total, totals[column] = totals[column], 0
            if damping:
                total = np.sqrt(total) if damping == 1 else np.log(np.float32(1) + total)
            row_values[position] = total * weights[column] if len(weights) else total
        threshold, tie_count = np.int64(-1), 0
        if count > limit:
            for position in range(count):
                level = np.int64(bits[position] >> _LEVEL_SHIFT)
                histogram[level] += 1
                threshold = max(threshold, level)
            tie_count = limit
            while histogram[threshold] < tie_count:
                tie_count -= histogram[threshold]
                threshold -= 1
        for position in range(count):
            level = np.int64(bits[position] >> _LEVEL_SHIFT)
            histogram[level] = 0
            is_tie = (level == threshold) & (tie_count > 0)
            values[size], columns[size] = row_values[position], touched[position]
            size += (level > threshold) | is_tie
            tie_count -= is_tie
        offsets[row + 1] = size
