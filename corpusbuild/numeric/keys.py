"""Integer keys: packing pairs into one int64, factorising and membership tests."""

import numpy as np

from corpusbuild.numeric.jit import Bools, Ints

HASH_MULTIPLIER = 0x2545F4914F6CDD1D  # odd, so that multiplying by it loses no bits


def pack_keys(first: Ints, second: Ints) -> Ints:
    """Pack two arrays of values in [0, 2**31) into int64 keys that sort as the pairs do."""
    return np.asarray(first, np.int64) << 32 | second


def factorize_keys(keys: Ints) -> tuple[Ints, Ints]:
    """Return each key's int32 rank among the distinct keys, and each rank's first index.

    Unlike `np.unique`, this needs no stable sort, which is several times slower.
    """
    order = np.argsort(keys)
    sorted_keys = keys[order]
    is_new = np.ones(len(keys), np.bool_)
    is_new[1:] = sorted_keys[1:] != sorted_keys[:-1]
    del sorted_keys
    ranks = np.empty(len(keys), np.int32)
    ranks[order] = np.cumsum(is_new, dtype=np.int32) - 1
    # The minimum index, because the order of equal keys depends on the processor.
    return ranks, np.minimum.reduceat(order, np.flatnonzero(is_new))


def is_in_sorted(keys: Ints, sorted_keys: Ints) -> Bools:
    """Return which of the non-negative `keys` occur in `sorted_keys`, by binary search."""
    return np.append(sorted_keys, -1)[np.searchsorted(sorted_keys, keys)] == keys
