import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from clustering.linkage import apply_merges, compute_average_linkage
from tests.clustering.reference import compute_scipy_linkage, is_same_partition


@pytest.mark.parametrize("size", [2, 3, 20, 90])
def test_average_linkage_equals_scipy(size):
    similarity = squareform(np.random.default_rng(size).random(size * (size - 1) // 2))
    expected = compute_scipy_linkage(similarity)
    merges = compute_average_linkage(similarity.copy())
    np.testing.assert_allclose([merge.height for merge in merges], expected[:, 2])
    for done, clusters in enumerate(hierarchy.cut_tree(expected).T):
        assert is_same_partition(apply_merges(merges[:done], size), clusters)


def test_average_linkage_handles_ties():
    merges = compute_average_linkage(np.full((40, 40), 0.1, np.float32))
    for done in range(40):
        assert len(set(apply_merges(merges[:done], 40))) == 40 - done
        absorbed = {merge.absorbed for merge in merges[:done]}
        assert not absorbed & {merge.kept for merge in merges[done:]}
