import numpy as np

from corpusbuild.alignment.words.aligner import WordAlignment


def test_decode_grows_only_to_adjacent_words_of_the_same_pair():
    first = [[0.9, 0.4, 0.4, 0.1], [0, 0, 0, 0.4], [0.4, 0, 0, 0.9]]
    probabilities = np.array([*np.ravel(first), 0.4], np.float32)
    offsets = np.array([0, 3, 4]), np.array([0, 4, 5])
    alignment = WordAlignment(*offsets, np.arange(13), probabilities, best=None)
    assert alignment.decode("posterior", 0.6).get_row(0) == [(0, 0), (2, 3)]
    links = alignment.decode("posterior", 0.6, 0.5)
    assert links.get_row(0) == [(0, 0), (0, 1), (0, 2), (1, 3), (2, 3)]
    assert links.get_row(1) == []
    np.testing.assert_allclose(alignment.get_probabilities(links), [0.9, 0.4, 0.4, 0.4, 0.9])
