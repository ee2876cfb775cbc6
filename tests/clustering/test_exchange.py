import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clustering import exchange


@given(st.integers(0, 2**31), st.integers(1, 2**31), st.integers(0, 31), st.integers(0, 31))
def test_compute_delta_approximates_n_log_n_difference(n, added, n_shift, added_shift):
    n, added = n >> n_shift, max(added >> added_shift, 1)
    exact = (n + added) * math.log(n + added) - n * math.log(max(n, 1))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(exchange, "_approximate_log", exchange._approximate_log.py_func)
        actual = exchange._compute_delta.py_func(np.float32(n), np.float32(added))
    assert actual == pytest.approx(exact, abs=0.005 * added)
