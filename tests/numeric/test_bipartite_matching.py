import itertools

import numpy as np
import pytest
from hypothesis import given

from corpusbuild.numeric.bipartite_matching import (
    argsort_descending,
    compute_match_posteriors,
    match_greedily,
)
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from tests.numeric.generators import draw_pairs, seeds


@given(seeds)
def test_match_greedily_accepts_pairs_of_unmatched_nodes(rng):
    pairs = draw_pairs(rng)
    order, retained = argsort_descending(rng.random(pairs.size)), []
    for item in order:
        if all(side[item] not in side[retained] for side in pairs):
            retained.append(item)
    assert match_greedily(pairs, order).tolist() == retained


@given(seeds)
def test_match_posteriors_are_exact_on_a_tree(rng):
    pairs = CandidatePairs.from_indices(np.array([0, 0, 1, 1, 2]), np.array([0, 1, 1, 2, 2]))
    log_odds = rng.normal(0, 2, 5)
    matchings = np.array(
        [
            selected
            for selected in itertools.product([False, True], repeat=5)
            if all(len(set(side[list(selected)])) == sum(selected) for side in pairs)
        ]
    )
    weights = np.exp(matchings @ log_odds)
    assert compute_match_posteriors(pairs, log_odds) == pytest.approx(
        weights @ matchings / weights.sum()
    )
