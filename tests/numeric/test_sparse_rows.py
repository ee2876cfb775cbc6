import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from corpusbuild.numeric import sparse_rows
from tests.numeric.generators import draw_sparse, seeds


@given(seeds, st.integers(1, 8))
def test_keep_largest_keeps_the_largest_values(rng, limit):
    dense = np.ceil(draw_sparse(rng) * 9)
    retained = sparse_rows.keep_largest(csr_array(dense), limit).toarray()
    expected = np.sort(dense)
    expected[:, :-limit] = 0
    assert np.array_equal(np.sort(retained), expected)
