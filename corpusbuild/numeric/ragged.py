"""Ragged arrays: rows of unequal length, stored as one flat array and their offsets."""

import numpy as np

from corpusbuild.numeric.jit import Floats, Ints


def compute_offsets(lengths: Ints) -> Ints:
    """Return the int64 start of each row of `lengths`, then the end of the last: (rows + 1,)."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def concatenate_ranges(starts: Ints, lengths: Ints) -> Ints:
    """Concatenate `range(starts[i], starts[i] + lengths[i])` over all `i`."""
    offsets = compute_offsets(lengths)
    return np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])


def compute_row_indices(lengths: Ints) -> Ints:
    """Return the int32 row index of each element: (lengths.sum(),)."""
    return np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)


def sum_by_index(indices: Ints, values: Floats, size: int) -> Floats:
    """Sum `values` by their `indices`: (size,).

    The result is float64 even for empty input, so that kernels are not compiled a second time.
    """
    return np.asarray(np.bincount(indices, values, size), np.float64)


def rank_within_groups(groups: Ints, order: Ints) -> Ints:
    """Return each element's rank in its group, from 0, when elements are sorted by `order`."""
    grouped = order[np.argsort(groups[order], kind="stable")]
    ranks = np.empty(len(groups), np.int32)
    ranks[grouped] = np.arange(len(groups)) - compute_offsets(np.bincount(groups))[groups[grouped]]
    return ranks
