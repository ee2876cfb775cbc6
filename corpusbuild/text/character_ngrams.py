"""A naive Bayes model of hashed character n-grams, trained on the two sides of one corpus.

It needs no pretrained model, so it serves the languages that an identifier lacks or confuses.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpusbuild.text.scripts import encode_code_points

_ORDERS = 4
_HASH_BITS = 18
_HASH_MULTIPLIER = np.uint32(0x9E3779B1)
_SPACE = 32
_FREQUENT_NGRAMS = 1000
PSEUDOCOUNT = 2.0  # large enough that the names in one sentence pair have little weight


class HashedNgrams(NamedTuple):
    """The n-grams of a batch of texts. Every run of non-letters counts as one space."""

    buckets: NDArray[np.uint32]  # (orders, characters): the n-gram that ends at each character
    starts: NDArray[np.int64]  # (texts,)

    @classmethod
    def from_texts(cls, texts: Sequence[str]) -> HashedNgrams:
        code_points, starts = encode_code_points([" " + text.lower() for text in texts])
        # Outside ASCII, only the General Punctuation block counts as non-letters.
        is_letter = (code_points - 97 < 26) | ((code_points > 191) & (code_points >> 7 != 0x40))
        keep_mask = is_letter | np.roll(is_letter, 1)
        keep_mask[starts] = True
        characters = np.where(is_letter, code_points, _SPACE)[keep_mask]
        starts = np.cumsum(keep_mask)[starts] - 1
        buckets = np.empty((_ORDERS, len(characters)), np.uint32)
        hashes = np.zeros_like(characters)
        for order in range(_ORDERS):
            hashes = np.roll(hashes, 1)
            hashes[starts] = 0  # no n-gram spans two texts
            hashes = (hashes + characters) * _HASH_MULTIPLIER
            buckets[order] = hashes >> (32 - _HASH_BITS)
        return cls(buckets, starts)

    @property
    def lengths(self) -> NDArray[np.int64]:
        return np.diff(self.starts, append=self.buckets.shape[1])

    def count_buckets(self, text_mask: NDArray[np.bool_] | None = None) -> NDArray[np.int64]:
        """Return the frequency of each bucket in the texts of `text_mask`, by default in all."""
        columns = slice(None) if text_mask is None else np.repeat(text_mask, self.lengths)
        return np.bincount(self.buckets[:, columns].ravel(), minlength=1 << _HASH_BITS)

    def average_weights(self, weights: NDArray[np.float32]) -> NDArray[np.float64]:
        """Return the mean of `weights` (buckets,) over the n-grams of each text: (texts,)."""
        sums = np.add.reduceat(weights.take(self.buckets).sum(axis=0), self.starts, dtype=float)
        return sums / (_ORDERS * self.lengths)


def compute_log_ratios(
    source_counts: NDArray[np.int64], target_counts: NDArray[np.int64]
) -> NDArray[np.float32]:
    """Return the smoothed log of P(n-gram | source) / P(n-gram | target): (buckets,)."""
    totals = [int(counts.sum()) or 1 for counts in (source_counts, target_counts)]
    floor = PSEUDOCOUNT / min(totals)
    ratios = (source_counts / totals[0] + floor) / (target_counts / totals[1] + floor)
    return np.log(ratios, dtype=np.float32)


def compute_divergence(source_counts: NDArray[np.int64], target_counts: NDArray[np.int64]) -> float:
    """Return the Jeffreys divergence of two samples' frequent n-grams, in nats per n-gram.

    Rare n-grams reflect topic and sample size more than language, so they are left out.
    """
    source, target = (counts / (counts.sum() or 1) for counts in (source_counts, target_counts))
    frequent = np.argpartition(source + target, -_FREQUENT_NGRAMS)[-_FREQUENT_NGRAMS:]
    log_ratios = compute_log_ratios(source_counts, target_counts)[frequent]
    mass = (source + target)[frequent].sum() / 2
    return float((source - target)[frequent] @ log_ratios / max(mass, 1e-9))
