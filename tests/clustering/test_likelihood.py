import numpy as np
import pytest

from clustering.counts import count_sentences
from clustering.likelihood import compute_perplexity


def test_compute_perplexity_equals_known_value():
    # Each sentence costs one even choice of word, over three events with its end.
    counts = count_sentences(["a x", "b x"])
    assert counts.words == ["", "x", "a", "b"]
    assert compute_perplexity(counts, np.array([0, 2, 3, 3])) == pytest.approx(2 ** (1 / 3))
