"""A sparse set of (source, target) index pairs: the edges of a bipartite graph."""

from typing import NamedTuple

import numpy as np

from corpusbuild.numeric.jit import Bools, Ints
from corpusbuild.numeric.keys import is_in_sorted, pack_keys


class CandidatePairs(NamedTuple):
    """Index pairs. `from_indices` sorts and deduplicates them."""

    source: Ints  # int32
    target: Ints

    @classmethod
    def from_indices(cls, source: Ints, target: Ints) -> CandidatePairs:
        keys = np.sort(cls(source, target).keys)
        keys = keys[np.diff(keys, prepend=-1) > 0]
        return cls((keys >> 32).astype(np.int32), keys.astype(np.int32))

    @property
    def keys(self) -> Ints:
        return pack_keys(self.source, np.asarray(self.target, np.int64))

    @property
    def size(self) -> int:
        return len(self.source)

    @property
    def transposed(self) -> CandidatePairs:
        """The same pairs with their sides exchanged, and so no longer sorted."""
        return CandidatePairs(self.target, self.source)

    def take(self, selection: Ints | Bools | slice) -> CandidatePairs:
        return CandidatePairs(self.source[selection], self.target[selection])

    def union(self, *others: CandidatePairs) -> CandidatePairs:
        return CandidatePairs.from_indices(*map(np.concatenate, zip(self, *others, strict=True)))

    def find_index(self, source: int, target: int) -> int:
        """Return the index of a pair that is in this sorted set."""
        start, stop = np.searchsorted(self.source, np.array([source, source + 1], np.int32))
        return int(start + np.searchsorted(self.target[start:stop], target))

    def is_in(self, others: CandidatePairs) -> Bools:
        """Return which of these pairs are in `others`, which need not be sorted."""
        return is_in_sorted(self.keys, np.sort(others.keys))


NO_CANDIDATES = CandidatePairs(np.zeros(0, np.int32), np.zeros(0, np.int32))
