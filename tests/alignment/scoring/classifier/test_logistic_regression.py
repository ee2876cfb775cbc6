import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from corpusbuild.alignment.scoring.classifier.logistic_regression import fit_logistic_regression


@pytest.mark.parametrize("unconstrained_count", [None, 1])
def test_logistic_regression_equals_a_general_optimizer(unconstrained_count):
    random = np.random.default_rng(1)
    features, weights, prior = random.normal(size=(300, 3)), random.random(300), np.full(3, 0.5)
    labels = random.random(300) < expit(features @ [-1, 2, -1])

    def compute_loss(w):
        return ((w - prior) ** 2).sum() - weights @ log_expit(
            np.where(labels, 1, -1) * (features @ w)
        )

    bounds = [(None, None)] + [(0 if unconstrained_count else None, None)] * 2
    result = fit_logistic_regression(features, labels, weights, prior, 2.0, unconstrained_count)
    assert result == pytest.approx(minimize(compute_loss, prior, bounds=bounds).x, abs=0.01)
