import numpy as np

from corpusbuild.alignment.mining.context import PAIRED_DOCUMENTS
from corpusbuild.alignment.mining.hyperparameters import MiningHyperparameters
from corpusbuild.alignment.mining.posteriors import MatchFeatures, estimate_posteriors
from corpusbuild.numeric.candidate_pairs import CandidatePairs

SIZE = 200


def estimate_diagonal(scores, relations=None):
    """Return the posteriors of the pairs (i, i), whose competitors score 0 and -1."""
    rows = np.arange(SIZE)
    pairs = CandidatePairs(np.tile(rows, 3), np.concatenate([(rows + k) % SIZE for k in range(3)]))
    all_scores = np.concatenate([scores, np.repeat([0, -1], SIZE)])
    relations = None if relations is None else np.append(relations, np.zeros(2 * SIZE, int))
    candidates = MatchFeatures(pairs, all_scores, np.zeros(pairs.size), relations)
    matches, posteriors = estimate_posteriors(candidates, SIZE, SIZE, MiningHyperparameters())
    return posteriors[np.argsort(matches)]


def test_threshold_rises_where_translations_are_rare():
    dense, sparse = (estimate_diagonal(np.append(3, np.full(SIZE - 1, s)))[0] for s in (12, 0.1))
    assert dense > 0.9 and sparse < 0.1


def test_document_pairs_are_a_prior_and_not_a_gate():
    scores = np.concatenate([[4, 4, 15], np.full(60, 15), np.full(SIZE - 63, 0.1)])
    is_paired = np.concatenate([[1, 0, 0], np.ones(60, int), np.zeros(SIZE - 63, int)])
    doubtful_inside, doubtful_outside, certain_outside = estimate_diagonal(
        scores, is_paired * PAIRED_DOCUMENTS
    )[:3]
    assert doubtful_inside > 0.5 > doubtful_outside and certain_outside > 0.95
