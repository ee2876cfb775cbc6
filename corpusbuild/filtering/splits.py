"""Training, dev and test splits without overlap, drawn from a stream spooled to disk."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256
from itertools import batched, chain, compress, islice
from typing import IO

import numpy as np
from numpy.typing import NDArray

from corpusbuild.core.errors import InputError
from corpusbuild.filtering.overlap import OverlapIndex, hash_overlap_key
from corpusbuild.filtering.rejection_log import CheckedPair, RejectionLog
from corpusbuild.filtering.spool import PairSpool

TRAINING_SPLIT = "corpus"

_BATCH_SIZE = 2000


class DatasetSplits:
    """Spools `pairs` to `spool_file`, and draws held-out splits of the given `sizes`.

    A held-out pair has two non-blank sides, satisfies `is_eligible(source, target)` and overlaps
    no other held-out pair. Pairs without variants are drawn first, as they cost no training pair.
    """

    def __init__(
        self,
        pairs: Iterable[CheckedPair],
        spool_file: IO[bytes],
        sizes: dict[str, int],
        seed: int,
        is_eligible: Callable[[str, str], bool],
    ):
        self._spool, self._sizes = PairSpool(spool_file), sizes
        hashes = array("q")
        for batch in batched(pairs, _BATCH_SIZE):
            self._spool.append(batch)
            if sizes:
                hashes.extend(hash_overlap_key(side) for pair in batch for side in pair[:2])
        self.pair_count = self._spool.pair_count
        self._hashes = np.asarray(hashes).reshape(-1, 2)
        self._training_mask = np.ones(self.pair_count, bool)
        self._held_out: dict[str, dict[int, CheckedPair]] = {}  # by split and index
        if sizes and self.pair_count:
            selected = iter(self._draw_held_out(seed, is_eligible).items())
            for split, size in sizes.items():
                self._held_out[split] = dict(sorted(islice(selected, size)))
                self._training_mask[list(self._held_out[split])] = False

    def read(self, split: str) -> Iterator[CheckedPair]:
        """Stream the pairs of `split` in their original order. Read one split at a time."""
        if split == TRAINING_SPLIT:
            return self._read_masked(self._training_mask)
        return iter(self._held_out[split].values())

    def compute_digest(self, split: str) -> str:
        """Return a digest of the sentences of a held-out `split`, the same in every format."""
        return sha256(self._hashes[list(self._held_out[split])].astype("<i8").tobytes()).hexdigest()

    def remove_overlap(self, rejections: RejectionLog) -> None:
        """Drop the training pairs that overlap a held-out pair, and record them."""
        if not self._held_out:
            return
        overlap_index = OverlapIndex(
            side for split in self._held_out for pair in self.read(split) for side in pair[:2]
        )
        indices = np.flatnonzero(self._training_mask)
        for index, pair in zip(indices, self.read(TRAINING_SPLIT), strict=True):
            if overlap_index.has_overlap(pair.source, pair.target):
                self._training_mask[index] = False
                rejections.record(pair, "held_out")
        if not self._training_mask.any():
            raise self._make_size_error()

    def _make_size_error(self) -> InputError:
        return InputError(
            f"--dev and --test take {sum(self._sizes.values()):,} translated pairs, which leaves "
            f"none of the {self.pair_count:,} kept pairs for training; sentences that differ only "
            "in case, punctuation or digits count as one"
        )

    def _read_masked(self, mask: NDArray[np.bool_]) -> Iterator[CheckedPair]:
        return compress(chain.from_iterable(self._spool.read_batches()), mask.tobytes())

    def _draw_held_out(
        self, seed: int, is_eligible: Callable[[str, str], bool]
    ) -> dict[int, CheckedPair]:
        """Return the held-out pairs by index, in the order drawn."""
        size = sum(self._sizes.values())
        has_variant = np.zeros(self.pair_count, bool)
        for side in self._hashes.T:
            _, inverse, counts = np.unique(side, return_inverse=True, return_counts=True)
            has_variant |= counts[inverse] > 1
        order = np.random.default_rng(seed).permutation(self.pair_count)
        order = order[np.argsort(has_variant[order], kind="stable")]
        order = order[self._hashes[order].all(axis=1)]
        for side in (0, 1):  # one candidate for each key
            order = order[np.sort(np.unique(self._hashes[order, side], return_index=True)[1])]
        candidate_count = 2 * size
        while True:
            mask = np.zeros(self.pair_count, bool)
            mask[order[:candidate_count]] = True
            pairs = dict(zip(np.flatnonzero(mask).tolist(), self._read_masked(mask), strict=True))
            indices = [i for i in order[:candidate_count].tolist() if is_eligible(*pairs[i][:2])]
            disjoint = _select_disjoint([pairs[index] for index in indices])
            if len(disjoint) >= size:
                return {indices[i]: pairs[indices[i]] for i in disjoint[:size]}
            if candidate_count >= len(order):
                raise self._make_size_error()
            candidate_count *= 4


def _select_disjoint(pairs: list[CheckedPair]) -> list[int]:
    """Greedily select the positions of `pairs` that overlap no earlier selected pair."""
    overlap_index = OverlapIndex(side for pair in pairs for side in pair[:2])
    conflicts = defaultdict(set)
    for position, pair in enumerate(pairs):
        for text_id in overlap_index.find_overlaps(pair.source, pair.target):
            conflicts[max(position, text_id // 2)].add(min(position, text_id // 2))
    selected: set[int] = set()
    for position in range(len(pairs)):
        if selected.isdisjoint(conflicts[position]):
            selected.add(position)
    return sorted(selected)
