import numpy as np

from corpusbuild.text.boundaries import insert_boundaries
from corpusbuild.translation.features.lexical_selection import score_labels
from tests.translation.helpers import encode_rows


def test_score_labels_uses_the_context(ambiguous_corpus):
    _, model = ambiguous_corpus
    scores = score_labels(model, insert_boundaries(encode_rows([[2, 3], [2, 4]])))
    probabilities = np.exp(scores[[1, 4], :3]) * model.priors
    np.testing.assert_allclose(probabilities, [[0, 1, 0], [0, 0, 1]], atol=0.05)
