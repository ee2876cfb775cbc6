import numpy as np
from hypothesis import given

from corpusbuild.numeric.ragged import rank_within_groups
from tests.numeric.generators import draw_pairs, seeds


@given(seeds)
def test_is_in_and_group_ranks_match_a_reference(rng):
    pairs, others = draw_pairs(rng), draw_pairs(rng).transposed
    listed = set(zip(*others, strict=True))
    assert pairs.is_in(others).tolist() == [pair in listed for pair in zip(*pairs, strict=True)]
    order = rng.permutation(pairs.size)
    actual = rank_within_groups(pairs.source, order)
    for at, item in enumerate(order):
        assert actual[item] == np.sum(pairs.source[order[:at]] == pairs.source[item])
