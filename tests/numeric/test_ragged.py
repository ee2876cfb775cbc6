import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.numeric.ragged import compute_row_indices, concatenate_ranges, rank_within_groups


@given(st.lists(st.tuples(st.integers(0, 50), st.integers(0, 5))))
def test_ranges_and_row_indices_match_python_loops(ranges):
    starts, lengths = np.array(ranges, np.int64).reshape(-1, 2).T
    expected = [(row, start + k) for row, (start, size) in enumerate(ranges) for k in range(size)]
    actual = zip(compute_row_indices(lengths), concatenate_ranges(starts, lengths), strict=True)
    assert list(actual) == expected


@given(st.lists(st.integers(0, 4), min_size=1), st.randoms())
def test_rank_within_groups_counts_earlier_members(groups, random):
    order = random.sample(range(len(groups)), len(groups))
    ranks = rank_within_groups(np.array(groups), np.array(order))
    for position, index in enumerate(order):
        assert ranks[index] == sum(groups[other] == groups[index] for other in order[:position])
