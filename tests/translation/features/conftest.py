import numpy as np
import pytest

from corpusbuild.text.boundaries import insert_boundaries
from corpusbuild.translation.features.lexical_selection import train_selection_model
from corpusbuild.translation.hyperparameters import LexicalSelectionHyperparameters
from tests.translation.helpers import VOCABULARY_SIZE, encode_rows


@pytest.fixture(scope="module")
def ambiguous_corpus():
    """Word 2 becomes 2 in the sentences that hold word 3, and 3 in those that hold word 4."""
    text = insert_boundaries(encode_rows([[2, 3, 5], [2, 4, 5], [2, 3, 6]] * 200))
    linked = np.where((text == 2) & (np.roll(text, -1) == 4), 3, text)
    classes = np.ones(VOCABULARY_SIZE, np.int32)
    return text, train_selection_model(
        text, (linked, linked), (classes, classes), 0, LexicalSelectionHyperparameters()
    )
