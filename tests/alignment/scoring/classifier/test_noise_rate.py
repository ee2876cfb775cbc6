import numpy as np
import pytest

from corpusbuild.alignment.scoring.classifier.hyperparameters import ClassifierHyperparameters
from corpusbuild.alignment.scoring.classifier.noise_rate import (
    compute_prior_log_odds,
    estimate_noise_rate,
)


@pytest.mark.parametrize("rate", [0.0, 0.1, 0.7])
def test_estimate_noise_rate_recovers_a_gaussian_mixture(rate):
    random = np.random.default_rng(1)
    values = random.normal(np.where(random.random(5000) < rate, -1, 1))
    assert estimate_noise_rate(2 * values) == pytest.approx(rate, abs=0.03)


def test_prior_log_odds_fall_as_noise_rises():
    odds = [compute_prior_log_odds(r, ClassifierHyperparameters()) for r in (0.01, 0.1, 0.2, 0.9)]
    assert odds == sorted(odds, reverse=True) and odds[0] > 4 and odds[-1] > -1
