import numpy as np
import pytest

from clustering.counts import count_sentences
from clustering.lin_similarity import LinSimilarity, find_nearest_words
from tests.clustering.reference import compute_reference_lin


@pytest.mark.parametrize("context_words", [10, 1000])
def test_lin_similarity_equals_reference(zipf_sentences, context_words):
    counts = count_sentences(zipf_sentences)
    ids = np.arange(1, len(counts.words), dtype=np.int32)
    expected = compute_reference_lin(
        zipf_sentences, counts.words[1:], counts.words[: context_words + 1]
    )
    actual = LinSimilarity(counts, context_words).compute_matrix(ids, ids[::-1].copy())
    np.testing.assert_allclose(actual, expected[:, ::-1], atol=1e-5)


def test_find_nearest_words_ranks_other_words_by_similarity(zipf_sentences):
    counts = count_sentences(zipf_sentences)
    row = compute_reference_lin(zipf_sentences, counts.words[1:], set(counts.words))[4]
    [actual] = find_nearest_words(counts, [5], top=3, min_count=1)
    assert list(actual) == list(1 + np.argsort(-row)[1:4])
    assert find_nearest_words(counts, [5], top=3, min_count=10**6) == [{}]
