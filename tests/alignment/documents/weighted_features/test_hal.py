from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.alignment.documents.weighted_features import hal
from corpusbuild.core.parallel import SERIAL
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.text.vocabulary import Vocabulary


def compute_reference_hal(words, weights):
    cells = Counter()
    for at, word in enumerate(words):
        for distance, other in enumerate(words[at + 1 : at + 1 + hal.WINDOW]):
            if word != other:
                scale = (weights[word] * weights[other]) ** 0.5
                cells[frozenset([word, other])] += (hal.WINDOW - distance) * scale
    return cells


TEXTS = st.lists(st.lists(st.sampled_from("abcdefg"), max_size=30), min_size=1, max_size=3)


@given(TEXTS, TEXTS)
def test_hal_cosines_match_a_reference(sources, targets):
    vocabulary = Vocabulary()
    texts = vocabulary.encode(sources), vocabulary.encode(targets)
    weights = {word: 1 + number / 2 for word, number in vocabulary.items()}
    pairs = CandidatePairs.from_indices(*np.indices((len(sources), len(targets))).reshape(2, -1))
    expected = []
    for source, target in zip(*pairs, strict=True):
        left, right = (
            compute_reference_hal(sources[source], weights),
            compute_reference_hal(targets[target], weights),
        )
        norms = np.linalg.norm(list(left.values())) * np.linalg.norm(list(right.values()))
        expected.append(sum(left[cell] * right[cell] for cell in left) / (norms or 1))
    actual = hal.compute_hal_cosines(
        *texts, np.array(list(weights.values()), np.float32), pairs, SERIAL
    )
    assert actual.tolist() == pytest.approx(expected, abs=1e-5)
