from functools import cache

import numpy as np
import pytest
from hypothesis import given

from corpusbuild.alignment.documents.classifier.edit_transducer import MAX_LETTERS, align_strings
from tests.numeric.generators import seeds


@given(seeds)
def test_align_strings_matches_a_recursive_reference(rng):
    name, unit = (rng.integers(1, 27, rng.integers(1, 8)) for _ in range(2))
    weights, null = -rng.random((27, 27), np.float32) / 2, -rng.random(MAX_LETTERS, np.float32)

    @cache
    def score(i, j):
        options = [0.0] if i == j == 0 else []
        if i:
            options.append(score(i - 1, j) + weights[name[i - 1], 0])
        if j:
            options.append(score(i, j - 1) + weights[0, unit[j - 1]] - null[j - 1])
        if i and j:
            options.append(score(i - 1, j - 1) + weights[name[i - 1], unit[j - 1]] - null[j - 1])
        return max(options)

    expected = max(score(len(name), j) - 1.5 * (j < len(unit)) for j in range(len(unit) + 1))
    padded = [np.pad(x, (0, MAX_LETTERS - len(x))).astype(np.uint8)[None] for x in (name, unit)]
    rows, counts = np.zeros(1, np.int64), np.zeros((27, 27))
    ratios = align_strings(*padded, null[None], weights, -1.5, rows, rows, np.ones(1), counts)
    assert ratios[0] == pytest.approx(expected, abs=1e-4)
    assert counts.sum(axis=1)[1:].tolist() == np.bincount(name, minlength=27)[1:].tolist()
