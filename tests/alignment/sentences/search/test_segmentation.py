from itertools import combinations, pairwise

import numpy as np
import pytest
from scipy.sparse import csr_array

from corpusbuild.alignment.sentences.search.segmentation import (
    SegmentationCosts,
    SegmentLattice,
    search_segmentation,
)
from corpusbuild.numeric.sparse_rows import get_arrays

# Merges and omissions are prohibitive, so every path is a choice of two cuts.
COSTS = SegmentationCosts(50.0, 0.3, 0.1, 1e4, 1e4, 0.0, 20, 1e3)


@pytest.mark.parametrize("seed", range(10))
def test_search_segmentation_matches_exhaustive_search(seed):
    rng = np.random.default_rng(seed)
    ends = np.append(0.0, rng.integers(5, 20, 9).cumsum())
    reference_ends = np.array([0, 0.3, 0.65, 1]) * ends[-1]
    terms, cut_scores = rng.integers(0, 6, 9, np.int32), rng.normal(size=10)
    ratios = rng.integers(0, 3, (3, 6)) * 10.0
    lattice = SegmentLattice(
        reference_ends,
        np.full(3, 4),
        np.zeros(4, bool),
        ends,
        terms,
        np.arange(10),
        np.zeros(10, bool),
        np.arange(4) * 3,
    )

    def score_path(positions):
        total = 0.0
        for row, (start, stop) in enumerate(pairwise(positions)):
            expected = reference_ends[row + 1] - reference_ends[row]
            squared_error = (ends[stop] - ends[start] - expected) ** 2
            total += cut_scores[stop] + np.log1p(0.3 * ratios[row, terms[start:stop]] / 5).sum()
            total -= 2.5 * np.log1p(squared_error / (4 * 50 * (expected + 20)))
        return total

    expected = max(([0, *cuts, 9] for cuts in combinations(range(1, 9), 2)), key=score_path)
    arguments = get_arrays(csr_array(ratios)), np.zeros(6), COSTS, np.array([0, 3, 0, 9])
    path = search_segmentation(lattice, cut_scores, np.full(10, 9), *arguments)
    assert path.tolist() == list(map(list, enumerate(expected)))
