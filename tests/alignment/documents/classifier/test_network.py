import numpy as np
import pytest

from corpusbuild.alignment.documents.classifier.network import Perceptron


def test_perceptron_adds_linear_term_and_hidden_units():
    network = Perceptron({"b": [1, 2], "a": [3, -1]}, [0.5, 0], [4])
    a, b = np.random.default_rng(1).random((2, 20_000))
    expected = b + 3 * a + 0.5 + 4 * np.tanh(2 * b - a)
    assert network.predict({"a": a, "b": b}) == pytest.approx(expected, abs=1e-5)
