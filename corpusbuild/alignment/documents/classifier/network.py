"""The classifier: two multilayer perceptrons, each with one tanh layer and a skip connection."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from corpusbuild.numeric.jit import Floats

_BLOCK_PAIRS = 8192  # their inputs stay in the processor's cache


class Perceptron(NamedTuple):
    """Log odds from named inputs: a linear term plus a weighted sum of hidden units."""

    inputs: dict[str, list[float]]  # by name: the linear weight, then one for each hidden unit
    biases: list[float]  # in the same order
    units: list[float]  # the output weight of each hidden unit

    def predict(self, inputs: Mapping[str, Floats]) -> Floats:
        weights = np.array([self.inputs[name] for name in inputs], np.float32).T
        biases, units = np.array(self.biases, np.float32), np.array(self.units, np.float32)
        log_odds = np.empty(len(next(iter(inputs.values()))), np.float32)
        for start in range(0, len(log_odds), _BLOCK_PAIRS):
            block = slice(start, start + _BLOCK_PAIRS)
            sums = weights @ np.array([row[block] for row in inputs.values()], np.float32)
            sums += biases[:, None]
            log_odds[block] = sums[0] + units @ np.tanh(sums[1:])
        return log_odds


class DocumentClassifier(NamedTuple):
    """A stacked classifier: `calibrator` sees the log odds of `pairwise` for all candidates."""

    pairwise: Perceptron
    calibrator: Perceptron
