"""Mixture proportion estimation by EM (Saerens et al., 2002), and the prior that it implies."""

import numpy as np
from scipy.special import expit, logit, logsumexp

from corpusbuild.alignment.scoring.classifier.hyperparameters import ClassifierHyperparameters
from corpusbuild.numeric.jit import Floats

# By NOISE_TYPES. Estimated per corpus, they go to the mildest type, and the ranking suffers.
_MIXTURE_WEIGHTS = np.array([0.1, 0.15, 0.25, 0.35, 0.08, 0.07])
_EM_ITERATIONS = 30
# The Beta prior, in pairs. It decides for a corpus of a few pairs.
_CLEAN_PSEUDOCOUNT, _NOISE_PSEUDOCOUNT = 10.0, 1.0


def combine_noise_types(likelihood_ratios: Floats) -> Floats:
    """Return the log-likelihood ratio against a fixed mixture of the noise types.

    `likelihood_ratios` is (pairs, noise types): log p(pair | translation) - log p(pair | type).
    """

    return -logsumexp(-likelihood_ratios.astype(np.float64), axis=1, b=_MIXTURE_WEIGHTS)


def estimate_noise_rate(likelihood_ratios: Floats) -> float:
    """Return the fraction of noise among pairs with these results of `combine_noise_types`."""
    total = len(likelihood_ratios) + _CLEAN_PSEUDOCOUNT + _NOISE_PSEUDOCOUNT
    rate = 0.25
    for _ in range(_EM_ITERATIONS):
        rate = (expit(logit(rate) - likelihood_ratios).sum() + _NOISE_PSEUDOCOUNT) / total
    return float(rate)


def compute_prior_log_odds(noise_rate: float, hyperparameters: ClassifierHyperparameters) -> float:
    """Return the prior log odds of a translation, from the estimated `noise_rate`.

    Free translations resemble the mildest negatives, so clean text has an estimate of a few per
    cent. A rate of that size is shrunk. A larger one is scaled up, because the noise among the
    positives of training makes the estimate a lower bound.
    """
    rate = noise_rate**3 / (noise_rate**2 + hyperparameters.clean_noise_rate**2)
    rate *= hyperparameters.noise_rate_scale
    return -float(
        logit(np.clip(rate, hyperparameters.min_noise_prior, hyperparameters.max_noise_prior))
    )
