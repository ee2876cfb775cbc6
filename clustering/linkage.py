"""Average-linkage agglomerative clustering by the nearest-neighbour chain algorithm.

SciPy has the same algorithm, but importing it takes longer than clustering a small text, and it
needs the matrix in double precision and a copy of it.
"""

from typing import NamedTuple

import numpy as np

from clustering.arrays import Floats, Ints


class ClusterMerge(NamedTuple):
    """The cluster of item `absorbed` merges into that of item `kept`, at a dendrogram `height`."""

    kept: int
    absorbed: int
    height: float


def compute_average_linkage(similarity: Floats) -> list[ClusterMerge]:
    """Return the merges of all items by increasing height, which is 1 - average similarity.

    `similarity` is symmetric, (items, items), and is overwritten.
    """
    np.fill_diagonal(similarity, -np.inf)
    sizes, heights = [1] * len(similarity), [0.0] * len(similarity)
    merges: list[ClusterMerge] = []
    chain = [0]  # item 0 is never absorbed
    while len(merges) < len(sizes) - 1:
        row = similarity[chain[-1]]
        nearest = int(row.argmax())
        if len(chain) == 1 or row[nearest] > row[chain[-2]]:
            chain.append(nearest)
            continue
        a, b = sorted((chain.pop(), chain.pop()))
        # Among ties, rounding could put a cluster below its own children.
        heights[a] = max(1 - float(similarity[a, b]), heights[a], heights[b])
        merges.append(ClusterMerge(a, b, heights[a]))
        average = (sizes[a] * similarity[a] + sizes[b] * similarity[b]) / (sizes[a] + sizes[b])
        similarity[a] = similarity[:, a] = average
        similarity[:, b] = -np.inf
        sizes[a] += sizes[b]
        chain = chain or [0]
    return sorted(merges, key=lambda merge: merge.height)


def apply_merges(merges: list[ClusterMerge], item_count: int) -> Ints:
    """Return each item's cluster after `merges`, numbered from 0 in order of their roots."""
    roots = np.arange(item_count)
    for merge in merges:
        roots[merge.absorbed] = merge.kept
    while not np.array_equal(ancestors := roots[roots], roots):
        roots = ancestors
    return np.unique(roots, return_inverse=True)[1].astype(np.int32)
