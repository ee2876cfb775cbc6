import numpy as np
import pytest
from scipy.cluster import hierarchy

from clustering import ClusteringError, cluster_sentences, ewsb
from tests.clustering.reference import (
    compute_reference_lin,
    compute_scipy_linkage,
    is_same_partition,
)


def test_ewsb_on_all_words_equals_reference_linkage(zipf_sentences):
    actual = cluster_sentences(zipf_sentences, 8, "ewsb", merge_words=0)
    words = list(actual.classes)
    expected = compute_scipy_linkage(compute_reference_lin(zipf_sentences, words, {"", *words}))
    assert is_same_partition(list(actual.classes.values()), hierarchy.cut_tree(expected, 8).ravel())
    heights = [merge.height for merge in actual.dendrogram()]
    np.testing.assert_allclose(heights, expected[-7:, 2], atol=1e-5)


def test_ewsb_assigns_unmerged_words_by_average_similarity(zipf_sentences):
    actual = cluster_sentences(zipf_sentences, 5, "ewsb", merge_words=30).classes
    words, classes = list(actual), np.array(list(actual.values()))
    similarity = compute_reference_lin(zipf_sentences, words, {"", *words[:100]})[30:, :30]
    averages = [similarity[:, classes[:30] == k].mean(axis=1) for k in range(2, 7)]
    assert (classes[30:] == 2 + np.argmax(averages, axis=0)).all()


def test_ewsb_rejects_matrix_larger_than_memory():
    with pytest.raises(ClusteringError, match="merge fewer words"):
        ewsb._check_memory(10**7)
