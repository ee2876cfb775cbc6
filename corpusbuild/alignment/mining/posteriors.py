"""The probability that a candidate is a translation: a local false discovery rate, fitted by EM.

After a one-to-one matching, the candidates that lost are known to be false. The best two that
share a sentence with a match show how high a false score gets there, and the gaps between them
give the scale of false scores in this text. The prior is the fraction of sentences that have a
translation. Document relations and embedding margins add naive Bayes evidence.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from corpusbuild.alignment.mining.context import RELATIONS
from corpusbuild.alignment.mining.hyperparameters import MiningHyperparameters
from corpusbuild.numeric.bipartite_matching import argsort_descending, match_greedily
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.ragged import rank_within_groups

_EM_ITERATIONS = 24
_MATCHING_INTERVAL = 8  # EM iterations
_INITIAL_RATE = 0.2
_MATCHED_PSEUDOCOUNT, _UNMATCHED_PSEUDOCOUNT = 1.0, 3.0  # sentences
_MISSING_SCORE = -8.0  # of a competitor that does not exist
_SCALE_PSEUDOCOUNT = 10  # gaps of 1
_RELATION_PSEUDOCOUNT = 5.0
_MAX_RELATION_RATIO = 2.5
# The separation of true from false embedding margins, in standard deviations of the false ones.
_INITIAL_SEPARATION, _MAX_SEPARATION, _SEPARATION_PSEUDOCOUNT = 2.0, 6.0, 5.0
_MIN_MARGIN_DEVIATION = 0.02


class MatchFeatures(NamedTuple):
    """Candidate pairs and their evidence. Each array has shape (pairs,)."""

    pairs: CandidatePairs
    scores: Floats  # of the classifier
    margins: Floats  # of retrieval
    relations: Ints | None = None
    embedding_margins: Floats | None = None


def estimate_posteriors(
    candidates: MatchFeatures,
    sentence_count: int,
    max_matches: int,
    hyperparameters: MiningHyperparameters,
) -> tuple[Ints, Floats]:
    """Return the indices of the best `max_matches` matches, and their descending probabilities.

    `sentence_count` is that of the smaller side.
    """
    pairs, scores, margins, relations, embedding_margins = candidates
    own = hyperparameters.score_weight * scores + hyperparameters.margin_weight * margins
    rate, scale, context_ratios = _INITIAL_RATE, 1.0, np.zeros(pairs.size)
    for iteration in range(_EM_ITERATIONS):
        if iteration % _MATCHING_INTERVAL == 0:
            all_matches = match_greedily(pairs, argsort_descending(own / scale + context_ratios))
            matches = all_matches[:max_matches]
            competitors = _find_competitor_scores(pairs, scores, all_matches)[:max_matches]
            gaps = competitors[:, 0] - competitors[:, 1]
            scale = (gaps.sum() + _SCALE_PSEUDOCOUNT) / (len(gaps) + _SCALE_PSEUDOCOUNT)
            scale = max(scale, hyperparameters.min_scale)
            levels = np.maximum(competitors, hyperparameters.min_competitor_score)
            ratios = (own[matches] - levels @ hyperparameters.competitor_weights) / scale
            # Beating the competitors is not enough: the classifier must find evidence too.
            ratios = np.minimum(
                ratios + hyperparameters.bias, scores[matches] + hyperparameters.max_excess
            )
        log_odds = ratios + context_ratios[matches] + logit(rate)
        posteriors = expit(log_odds)
        rate = (posteriors.sum() + _MATCHED_PSEUDOCOUNT) / (
            sentence_count + _MATCHED_PSEUDOCOUNT + _UNMATCHED_PSEUDOCOUNT
        )
        context_ratios = np.zeros(pairs.size)
        if relations is not None:
            context_ratios += _weigh_relations(relations[matches], posteriors)[relations]
        if embedding_margins is not None and pairs.size:
            context_ratios += _weigh_margins(embedding_margins, matches, posteriors)
    order = argsort_descending(log_odds)
    return matches[order], posteriors[order]


def _find_competitor_scores(pairs: CandidatePairs, scores: Floats, matches: Ints) -> Floats:
    """Return the two highest scores of the unmatched pairs beside each match: (matches, 2)."""
    is_unmatched = np.ones(pairs.size, np.bool_)
    is_unmatched[matches] = False
    losers = np.flatnonzero(is_unmatched)
    order, columns = argsort_descending(scores[losers]), []
    for sentences in pairs:
        ranks = rank_within_groups(sentences[losers], order)
        best = np.full((sentences.max(initial=0) + 1, 2), _MISSING_SCORE)
        best[sentences[losers[ranks < 2]], ranks[ranks < 2]] = scores[losers[ranks < 2]]
        columns.append(best[sentences[matches]])
    return np.maximum(-np.sort(-np.hstack(columns))[:, :2], _MISSING_SCORE)


def _weigh_relations(relations: Ints, posteriors: Floats) -> Floats:
    """Return the log-likelihood ratio of each of RELATIONS, between true and false matches."""
    overall = (np.bincount(relations, minlength=len(RELATIONS)) + 1) / (
        len(relations) + len(RELATIONS)
    )
    true, false = (
        (np.bincount(relations, weights, len(RELATIONS)) + _RELATION_PSEUDOCOUNT * overall)
        / (weights.sum() + _RELATION_PSEUDOCOUNT)
        for weights in (posteriors, 1 - posteriors)
    )
    return np.clip(np.log(true / false), -_MAX_RELATION_RATIO, _MAX_RELATION_RATIO)


def _weigh_margins(margins: Floats, matches: Ints, posteriors: Floats) -> Floats:
    """Return the log ratio of two Gaussians of equal variance, for true and false matches."""
    false_weights = np.full(len(margins), 1 / len(margins))  # unmatched candidates as the prior
    false_weights[matches] = 1 - posteriors + 1e-9
    mean = np.average(margins, weights=false_weights)
    deviation = np.sqrt(np.average((margins - mean) ** 2, weights=false_weights))
    z_scores = (margins - mean) / max(deviation, _MIN_MARGIN_DEVIATION)
    total = posteriors @ z_scores[matches] + _SEPARATION_PSEUDOCOUNT * _INITIAL_SEPARATION
    separation = np.clip(total / (posteriors.sum() + _SEPARATION_PSEUDOCOUNT), 0, _MAX_SEPARATION)
    return separation * (z_scores - separation / 2)
