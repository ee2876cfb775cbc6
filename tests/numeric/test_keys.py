import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.numeric.keys import factorize_keys, is_in_sorted

KEYS = st.lists(st.integers(0, 20), min_size=1).map(np.array)


@given(KEYS)
def test_factorize_keys_equals_numpy_unique(keys):
    _, first_indices, ranks = np.unique(keys, return_index=True, return_inverse=True)
    assert [part.tolist() for part in factorize_keys(keys)] == [
        ranks.tolist(),
        first_indices.tolist(),
    ]


@given(KEYS, KEYS)
def test_is_in_sorted_equals_numpy_isin(keys, others):
    assert (is_in_sorted(keys, np.sort(others)) == np.isin(keys, others)).all()
