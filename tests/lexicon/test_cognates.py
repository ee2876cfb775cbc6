import numpy as np
import pytest

from corpusbuild.lexicon.cognates import compute_cognate_similarities


def test_cognate_similarities_ignore_case_and_zero_unrelated_words():
    sources, targets = np.array([0, 0, 0]), np.array([0, 1, 2])
    similarities = compute_cognate_similarities(["Bank"], ["bank", "banco", "x"], sources, targets)
    assert similarities == pytest.approx([1, 2 * 3 / 9, 0])
