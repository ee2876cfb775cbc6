"""Weighted logistic regression by Newton's method, with a Gaussian prior and sign constraints."""

import numpy as np
from scipy.linalg import solve_triangular
from scipy.optimize import lsq_linear
from scipy.special import expit, log_expit

from corpusbuild.numeric.jit import Bools, Floats

_MAX_ITERATIONS = 12
_MAX_STEP_HALVINGS = 10
_TOLERANCE = 1e-3  # relative decrease of the loss


def fit_logistic_regression(
    features: Floats,
    labels: Bools,
    weights: Floats,
    prior: Floats,
    l2_penalty: Floats | float,
    unconstrained_count: int | None = None,
) -> Floats:
    """Return the coefficients that minimise the log loss plus `l2_penalty / 2 * |w - prior|²`.

    `features` is (examples, coefficients). Coefficients from index `unconstrained_count` on are
    non-negative; by default, none is constrained.
    """
    signs, weights = np.where(labels, 1, -1).astype(np.float32), weights.astype(np.float32)
    lower_bounds = np.zeros(len(prior))
    lower_bounds[:unconstrained_count] = -np.inf

    def evaluate(coefficients: Floats) -> tuple[float, Floats]:
        margins = signs * (features @ coefficients.astype(np.float32))
        penalty = (l2_penalty * (coefficients - prior) ** 2).sum() / 2
        return penalty - (weights * log_expit(margins)).sum(dtype=np.float64), expit(-margins)

    coefficients = prior.astype(np.float64)
    loss, errors = evaluate(coefficients)
    for _ in range(_MAX_ITERATIONS):
        descent = (weights * signs * errors) @ features - l2_penalty * (coefficients - prior)
        scaled = features * np.sqrt(weights * errors * (1 - errors))[:, None]
        factor = np.linalg.cholesky(scaled.T @ scaled + l2_penalty * np.eye(len(prior)))
        target = solve_triangular(factor, descent, lower=True)
        step = lsq_linear(factor.T, target, (lower_bounds - coefficients, np.inf), "bvls").x
        for _ in range(_MAX_STEP_HALVINGS):
            new_loss, errors = evaluate(coefficients + step)
            if new_loss <= loss:
                break
            step /= 2
        coefficients, decrease, loss = coefficients + step, loss - new_loss, new_loss
        if decrease <= _TOLERANCE * loss:
            break
    return coefficients.astype(np.float32)
