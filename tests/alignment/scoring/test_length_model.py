import itertools
import math

import numpy as np
import pytest
from scipy import stats

from corpusbuild.alignment.scoring.beads import LOG_ZERO, SHAPES
from corpusbuild.alignment.scoring.length_estimation import initialize_length_model
from corpusbuild.alignment.scoring.length_model import score_lengths
from tests.alignment.synthetic_bitext import (
    HPARAMS,
    SyntheticBitext,
    build_corpus,
    build_full_band,
)


def test_score_lengths_equals_ratio_of_student_densities():
    bitext = SyntheticBitext()
    corpus = build_corpus(bitext.generate_pairs(6))
    model = initialize_length_model(corpus.source, corpus.target, 1.0, HPARAMS)
    scores = score_lengths(corpus.source, corpus.target, model, build_full_band(7, 7), SHAPES[:3])
    stretch = math.sqrt(model.row_ratios[0] * model.source.mean_length / model.target.mean_length)
    density = stats.t(6).logpdf
    for i, j, shape in itertools.product(range(7), range(7), range(3)):
        a, b = SHAPES[shape]
        if max(i + a, j + b) > 6:
            assert scores[i * 7 + j, shape] == np.float32(LOG_ZERO)
            continue
        x = math.sqrt(corpus.source.lengths[i : i + a].sum() / model.source.mean_length)
        y = math.sqrt(corpus.target.lengths[j : j + b].sum() / model.target.mean_length)
        size = (x * stretch + y) / 2
        together = [
            (y - x * stretch, 0, model.spread * (1 + size) / 2),
            (size, *model.sizes[shape]),
        ]
        apart = [(x, *model.source.sizes[a]), (y, *model.target.sizes[b])]
        actual, marginal = (
            sum(density((value - mean) / scale) - math.log(scale) for value, mean, scale in terms)
            for terms in (together, apart)
        )
        reference = math.log(model.shape_priors[shape] * stretch) + actual - marginal
        assert scores[i * 7 + j, shape] == pytest.approx(reference, abs=1e-4)
