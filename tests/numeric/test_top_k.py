import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from corpusbuild.core.parallel import SERIAL
from corpusbuild.numeric.top_k import VectorSpace, search_top_k
from tests.numeric.generators import draw_pairs, draw_sparse, seeds


@given(seeds, st.integers(1, 12))
def test_search_top_k_finds_the_highest_products(rng, count):
    left, right = draw_sparse(rng), draw_sparse(rng)
    actual = search_top_k(csr_array(left), csr_array(right), count, SERIAL).toarray()
    for row, products in zip(actual, left @ right.T, strict=True):
        assert row[row > 0] == pytest.approx(products[row > 0], rel=1e-5)
        assert np.sort(row)[-count:] == pytest.approx(np.sort(products)[-count:], rel=1e-5)


@given(seeds)
def test_compute_similarities_equals_dense_products(rng):
    left, right = draw_sparse(rng), draw_sparse(rng)
    pairs = draw_pairs(rng, len(left), len(right))
    pairs = pairs.take(rng.permutation(pairs.size))
    actual = VectorSpace(csr_array(left), csr_array(right)).compute_similarities(pairs, SERIAL)
    assert actual == pytest.approx((left @ right.T)[pairs], rel=1e-5)
