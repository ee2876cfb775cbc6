import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.alignment.scoring.beads import build_cells
from corpusbuild.alignment.scoring.corpus import encode_side
from corpusbuild.alignment.sentences.search.unordered_matching import compute_matching_posteriors
from tests.alignment.synthetic_bitext import HPARAMS


@given(st.lists(st.floats(-6, 6), min_size=2, max_size=6))
def test_matching_posteriors_are_exact_for_one_sentence(scores):
    count = len(scores)
    source, target = encode_side([[["a"]]])[0], encode_side([[["b"] * count]])[0]
    cells = build_cells(np.zeros(2, int), np.array([count, 0]))
    matching = compute_matching_posteriors(
        source, target, cells, np.array(scores), HPARAMS.paired_fractions
    )
    for fraction, posteriors in zip(HPARAMS.paired_fractions, matching.posteriors, strict=True):
        odds = np.exp(scores) * fraction / (1 - fraction) / (count - fraction)
        np.testing.assert_allclose(posteriors, odds / (1 + odds.sum()), atol=1e-6)
