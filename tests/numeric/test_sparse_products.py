import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from corpusbuild.numeric.sparse_products import multiply_pruned
from tests.numeric.generators import draw_sparse, seeds

DAMPINGS = {"none": lambda values: values, "sqrt": np.sqrt, "log1p": np.log1p}


@given(seeds, st.integers(1, 45), st.sampled_from(list(DAMPINGS)))
def test_multiply_pruned_keeps_the_largest_of_the_dense_product(rng, limit, damping):
    left, right = draw_sparse(rng), draw_sparse(rng).T
    weights = rng.random(right.shape[1]) + 0.1
    expected = DAMPINGS[damping](left @ right) * weights
    actual = multiply_pruned(csr_array(left), csr_array(right), limit, damping, weights).toarray()
    for row, products in zip(actual, expected, strict=True):
        assert np.count_nonzero(row) == min(limit, np.count_nonzero(products))
        assert row[row > 0] == pytest.approx(products[row > 0], abs=1e-5)
        assert products[row == 0].max(initial=0) <= 1.07 * row[row > 0].min(initial=np.inf)
