import numpy as np
import pytest
from hypothesis import given

from corpusbuild.alignment.documents.classifier.neighbor_scores import compute_neighbor_scores
from tests.numeric.generators import draw_pairs, seeds


@given(seeds)
def test_neighbor_scores_match_a_reference(rng):
    pairs = draw_pairs(rng)
    scores = rng.integers(0, 9, pairs.size) / 8
    actual = compute_neighbor_scores(pairs, scores)
    for item in range(pairs.size):
        competitors = [
            sorted([*scores[(side == side[item]) & (np.arange(pairs.size) != item)], 0, 0, 0, 0])
            for side in pairs
        ]
        assert actual.mean[item] == pytest.approx(np.mean([side[-4:] for side in competitors]))
        assert [actual.other_best[item], actual.best[item]] == sorted(
            side[-1] for side in competitors
        )
