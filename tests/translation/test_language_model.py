import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.text.boundaries import BOUNDARY, insert_boundaries
from corpusbuild.translation.language_model import estimate_lm
from tests.translation.helpers import (
    SENTENCES,
    TEXTS,
    VOCABULARY_SIZE,
    compute_log_probabilities,
    encode_rows,
)


@given(TEXTS, SENTENCES, st.integers(2, 5))
def test_estimate_lm_is_normalized_on_any_text(rows, history, order):
    lm, _ = estimate_lm(insert_boundaries(encode_rows(rows)), VOCABULARY_SIZE, order)
    words = sorted({0, 1}.union(*rows))
    history = [BOUNDARY, *history]
    before, *after = compute_log_probabilities(lm, [history, *([*history, word] for word in words)])
    assert np.exp(np.array(after) - before).sum() == pytest.approx(1, abs=1e-4)
