"""The classifier's weights that all words share, and their fit to synthetic negatives.

The initial weights in `initial_weights.json` come from clean bitexts and no human label
(`benchmarks/fit_classifier.py`). They are the mean of the Gaussian prior of every later fit.
"""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.scoring.classifier.features import (
    MATCH_FEATURES,
    PAIR_FEATURES,
    UNCONSTRAINED_FEATURE_COUNT,
    TokenFeatures,
)
from corpusbuild.alignment.scoring.classifier.logistic_regression import fit_logistic_regression
from corpusbuild.numeric.jit import Floats

INITIAL_WEIGHTS_FILE = files(__package__) / "initial_weights.json"

_MAX_TOKEN_EXAMPLES = 10_000  # per side and class


class ClassifierWeights(NamedTuple):
    """Both kinds of weights give log-likelihood ratios of a translation against a negative."""

    tokens: Floats  # (2 sides, MATCH_FEATURES, TYPE_FEATURES)
    pairs: Floats  # (NOISE_TYPES, PAIR_FEATURES)


@cache
def load_initial_weights() -> ClassifierWeights:
    stored = json.loads(INITIAL_WEIGHTS_FILE.read_text("utf-8"))
    tokens = [stored["tokens"][name] for name in MATCH_FEATURES]
    pairs = [stored["pairs"][name] for name in PAIR_FEATURES]
    return ClassifierWeights(np.array([tokens] * 2, np.float32), np.array(pairs, np.float32).T)


def fit_token_weights(
    tokens: Sequence[TokenFeatures], pair_weights: Sequence[Floats], prior: Floats, penalty: float
) -> Floats:
    """Fit the bilinear model that tells `tokens[0]`, of translations, from `tokens[1]`."""
    sample = slice(None, None, tokens[0].offsets[-1] // _MAX_TOKEN_EXAMPLES + 1)
    products = [
        (side.matches[:, None, sample] * side.types[:, sample]).reshape(prior.size, -1).T
        for side in tokens
    ]
    weights = [
        np.repeat(by_pair, np.diff(side.offsets))[sample]
        for side, by_pair in zip(tokens, pair_weights, strict=True)
    ]
    labels = np.repeat([True, False], list(map(len, weights)))
    arrays = np.concatenate(products), labels, np.concatenate(weights)
    return fit_logistic_regression(*arrays, prior.ravel(), penalty).reshape(prior.shape)


def fit_pair_weights(
    features: Sequence[Floats],
    example_weights: Sequence[Floats],
    prior: Floats,
    penalties: Floats | float,
) -> Floats:
    """Fit one noise type: `features[0]` are the positives, and `features[1]` the negatives.

    Both classes get the same total weight, so that the result is a likelihood ratio.
    """
    totals = [weights.sum() + 1e-9 for weights in example_weights]
    balanced = [w * min(totals) / total for w, total in zip(example_weights, totals, strict=True)]
    labels = np.repeat([True, False], list(map(len, features)))
    arrays = np.concatenate(features), labels, np.concatenate(balanced)
    return fit_logistic_regression(*arrays, prior, penalties, UNCONSTRAINED_FEATURE_COUNT)
