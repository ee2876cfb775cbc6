import numpy as np

from corpusbuild.text.boundaries import insert_boundaries
from corpusbuild.translation.features.translation_memory import TranslationMemory
from corpusbuild.translation.hyperparameters import MemoryHyperparameters
from tests.translation.helpers import VOCABULARY_SIZE, encode_rows


def test_score_labels_weights_neighbors_by_cosine(ambiguous_corpus):
    text, model = ambiguous_corpus
    settings = MemoryHyperparameters(neighbor_count=600)
    rows, query = text[1:].reshape(-1, 4)[:, :3], [2, 4, 6]
    present = np.array([np.isin(np.arange(VOCABULARY_SIZE), row) for row in (*rows, query)])
    vectors = present * np.log(601 / np.maximum(present[:-1].sum(axis=0), 1))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    votes = np.bincount(
        model.labels[1::4], (vectors[:-1] @ vectors[-1]) ** settings.cosine_exponent
    )
    votes += settings.vote_pseudocount * model.priors

    scores = TranslationMemory(text, model, settings).score_labels(
        insert_boundaries(encode_rows([query]))
    )
    np.testing.assert_allclose(np.exp(scores[1, :3]) * model.priors, votes / votes.sum(), 1e-3)
    assert not scores[2:].any()
