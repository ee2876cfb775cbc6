"""The JSON file of the document classifier's weights, with their inputs and provenance."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from corpusbuild.alignment.documents.classifier.calibration import list_input_names
from corpusbuild.alignment.documents.classifier.network import DocumentClassifier, Perceptron
from corpusbuild.core.errors import InputError
from corpusbuild.formats.io.output import open_output

_FORMAT_VERSION = 1
_NETWORK_KEYS = ("pairwise", "calibrator")


def save_classifier(
    path: Path, classifier: DocumentClassifier, provenance: Mapping[str, Any]
) -> None:
    """Write `classifier`, and the `provenance` of its training data, with one input a line."""
    stored: dict[str, Any] = {"version": _FORMAT_VERSION, "provenance": provenance}
    for key, network in zip(_NETWORK_KEYS, classifier, strict=True):
        stored[key] = {"inputs": network.inputs, "biases": network.biases, "units": network.units}
    with open_output(path) as file:
        file.write(json.dumps(stored).replace('], "', '],\n"').replace('}, "', '},\n"') + "\n")


def load_classifier(path: Path) -> DocumentClassifier:
    """Read the weights, and check that they were fitted for exactly the current features."""
    stored = json.loads(path.read_text("utf-8"))
    if stored.get("version") != _FORMAT_VERSION:
        raise InputError(f"expected classifier weights of version {_FORMAT_VERSION}", path)
    networks = [stored[key] for key in _NETWORK_KEYS]
    for network, names in zip(networks, list_input_names(), strict=True):
        if differing := sorted(network["inputs"].keys() ^ names):
            problem = f"the weights and the features differ in the inputs {', '.join(differing)}"
            raise InputError(f"{problem}; fit the weights again", path)
    return DocumentClassifier(*(Perceptron(n["inputs"], n["biases"], n["units"]) for n in networks))
