"""Extended word similarity based (EWSB) clustering (Putra and Sujaini): average-linkage
agglomerative clustering over Lin's similarity.

Over a whole vocabulary, rare words remain singleton clusters, while nearly all tokens fall into
one. So by default only the most frequent words are merged and serve as contexts, and every other
word is assigned to the cluster of highest average similarity.
"""

import os

import numpy as np

from clustering.arrays import Ints
from clustering.counts import CorpusCounts
from clustering.errors import ClusteringError
from clustering.hyperparameters import ClusteringHyperparameters
from clustering.lin_similarity import LinSimilarity
from clustering.linkage import ClusterMerge, apply_merges, compute_average_linkage


def _check_memory(merged_count: int) -> None:
    size = merged_count**2 * np.dtype(np.float32).itemsize
    if hasattr(os, "sysconf") and size > os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"):
        raise ClusteringError(
            f"merging {merged_count:,} words needs {size / 1e9:,.0f} GB, more than this machine "
            "has; merge fewer words"
        )


def _assign_to_nearest_cluster(
    similarity: LinSimilarity, merged_ids: Ints, clusters: Ints, word_ids: Ints
) -> Ints:
    """Return the cluster of highest average similarity for each of `word_ids`.

    `clusters` holds the cluster of each of `merged_ids`.
    """
    sizes, members = np.bincount(clusters), merged_ids[np.argsort(clusters, kind="stable")]
    nearest, is_unrelated = np.empty(len(word_ids), np.int32), np.empty(len(word_ids), bool)
    for rows, block in similarity.iter_blocks(word_ids, members):
        average = np.add.reduceat(block, sizes.cumsum() - sizes, axis=1) / sizes.astype(np.float32)
        nearest[rows], is_unrelated[rows] = average.argmax(axis=1), ~block.any(axis=1)
    # A word with no context in common is rare, so it gets the majority cluster of the others.
    nearest[is_unrelated] = np.bincount(nearest[~is_unrelated], minlength=1).argmax()
    return nearest


def cluster_by_ewsb(
    counts: CorpusCounts,
    word_count: int,
    cluster_count: int,
    merge_words: int | None,
    hyperparameters: ClusteringHyperparameters,
) -> tuple[Ints, list[ClusterMerge]]:
    """Cluster the `word_count` most frequent words, merging `merge_words` of them (0: all).

    Returns each word's cluster, from 0, and the remaining merges, between those clusters.
    """
    if merge_words is None:
        frequent_count = counts.count_frequent_words(hyperparameters.min_merged_word_count)
        merge_words = min(hyperparameters.merged_words_per_class * cluster_count, frequent_count)
    elif merge_words == 0:
        merge_words = word_count
    merged_count = min(max(merge_words, cluster_count), word_count)
    _check_memory(merged_count)
    merged_ids, other_ids = np.split(np.arange(1, word_count + 1, dtype=np.int32), [merged_count])
    similarity = LinSimilarity(counts, max(merged_count, hyperparameters.min_context_words))
    merges = compute_average_linkage(similarity.compute_matrix(merged_ids, merged_ids))
    applied_count = merged_count - cluster_count
    clusters = apply_merges(merges[:applied_count], merged_count)
    labels = clusters.tolist()
    tree = [ClusterMerge(labels[a], labels[b], height) for a, b, height in merges[applied_count:]]
    assigned = _assign_to_nearest_cluster(similarity, merged_ids, clusters, other_ids)
    return np.concatenate([clusters, assigned]), tree
