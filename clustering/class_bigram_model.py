"""A class bigram model (Brown et al., 1992) with word moves and greedy class merging."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from clustering.arrays import Floats, Ints
from clustering.counts import CorpusCounts
from clustering.exchange import (
    AS_FIRST,
    AS_SECOND,
    FEATURES,
    TYPES,
    add_merge_gains,
    count_class_bigrams,
    exchange_words,
)
from clustering.likelihood import sum_n_log_n
from clustering.linkage import ClusterMerge
from clustering.settings import FIRST_CLASS
from clustering.sparse import group_by_row

_EMPTY = np.empty(0, np.float32)
_SIMD_WIDTH = 16  # a table width that is a multiple of this leaves kernels no scalar remainder


def pad_width(class_end: int) -> int:
    return -(-class_end // _SIMD_WIDTH) * _SIMD_WIDTH


class WordFeatures(NamedTuple):
    """Counts of (word, feature) pairs, as three int32 arrays of equal length.

    The objective gains `weight` times n log n of each feature's count in each class. A conditional
    model p(feature | class) also needs the class's total, as one feature of the opposite weight.
    """

    word_ids: Ints
    feature_ids: Ints  # from 0
    counts: Ints
    weight: float


class ClassBigramModel:
    """The class of each word id, and the count table that `clustering.exchange` describes.

    No class from `FIRST_CLASS` to `class_end` is empty. The classes below them never change.
    """

    def __init__(
        self, counts: CorpusCounts, class_ids: Ints, features: Sequence[WordFeatures] = ()
    ):
        first, second, bigram_counts = counts.bigrams
        self.successors = group_by_row(first, second, bigram_counts, len(class_ids))
        self.predecessors = group_by_row(second, first, bigram_counts, len(class_ids))
        sizes = [int(group.feature_ids.max()) + 1 for group in features]
        entries = [
            (group.word_ids, group.feature_ids + offset, group.counts)
            for group, offset in zip(features, np.cumsum([0, *sizes]).tolist(), strict=False)
        ]
        word_ids, ids, values = np.hstack([np.empty((3, 0), np.int32), *entries], dtype=np.int32)
        self.features = group_by_row(word_ids, ids, values, len(class_ids))
        self.feature_weights = np.repeat([group.weight for group in features], sizes)
        self.margins = np.zeros(len(class_ids), np.float32)
        self.set_classes(class_ids)

    def set_classes(self, class_ids: Ints) -> None:
        """Assign every word its entry of `class_ids`, and recount the table."""
        self.class_ids = class_ids.astype(np.int32)
        self.class_end = int(class_ids.max()) + 1
        width = pad_width(self.class_end)
        marginal_weights = [1] * (2 * width) + [-1, -1, 0]
        self.weights = np.concatenate([marginal_weights, self.feature_weights], dtype=np.float32)
        self.table = np.zeros((len(self.weights), width), np.int32)
        self.bigrams, transposed, self.marginals = np.split(self.table, [width, 2 * width])
        count_class_bigrams(self.successors, self.class_ids, self.bigrams)
        transposed[:] = self.bigrams.T
        self.marginals[AS_FIRST] = self.bigrams.sum(axis=1)
        self.marginals[AS_SECOND] = self.bigrams.sum(axis=0)
        self.marginals[TYPES] = np.bincount(class_ids, minlength=width)
        starts, feature_ids, counts = self.features
        cells = feature_ids * width + np.repeat(self.class_ids, np.diff(starts))
        np.add.at(self.marginals[FEATURES:].ravel(), cells, counts)

    def compute_objective(self) -> float:
        """Return the log likelihood up to a constant, plus that of the weighted features."""
        features = self.marginals[FEATURES:]
        return (
            sum_n_log_n(self.bigrams)
            - sum_n_log_n(self.marginals[[AS_FIRST, AS_SECOND]])
            + sum(
                weight * sum_n_log_n(features[self.feature_weights == weight])
                for weight in np.unique(self.feature_weights).tolist()
            )
        )

    def sweep(self, word_ids: Ints, temperatures: Floats = _EMPTY, noise: Floats = _EMPTY) -> None:
        """Move each of `word_ids`, in order, to its best class; see `exchange_words`."""
        counts = self.predecessors, self.successors, self.features, self.table, self.weights
        exchange_words(
            word_ids, *counts, self.class_end, self.class_ids, self.margins, temperatures, noise
        )

    def compute_merge_losses(self, k: int) -> Floats:
        """Return the objective's loss if class `k` merged with each class; inf where it cannot."""
        gains = np.where(self.marginals[TYPES] > 0, np.float32(0), np.float32(-np.inf))
        gains[:FIRST_CLASS] = gains[k] = -np.inf
        add_merge_gains(self.table, self.weights, k, gains)
        return -gains

    def merge_classes(self, class_end: int) -> list[ClusterMerge]:
        """Merge greedily down to `class_end`, and renumber. Returns the merges and their losses."""
        # Lazy greedy selection: a merge changes the other classes' minimum losses little, so one
        # is recomputed only when its cached value is the lowest.
        min_losses = np.full(self.class_end, -np.inf)
        min_losses[:FIRST_CLASS] = np.inf
        roots = np.arange(self.class_end)
        merges: list[ClusterMerge] = []
        while len(merges) < self.class_end - class_end:
            k = int(min_losses.argmin())
            losses = self.compute_merge_losses(k)
            min_losses[k] = losses.min()
            if min_losses[k] > min_losses.min():
                continue
            root, absorbed = sorted((k, int(losses.argmin())))
            merges.append(ClusterMerge(root, absorbed, float(min_losses[k])))
            for table in self.bigrams, self.table[len(self.bigrams) :], self.table.T:
                table[root] += table[absorbed]
                table[absorbed] = 0
            roots[roots == absorbed] = root
            min_losses[root], min_losses[absorbed] = -np.inf, np.inf
        self.set_classes(np.unique(roots, return_inverse=True)[1][self.class_ids])
        return merges
