"""Adaptation of the pairwise log odds to one collection, by target-decoy self-training.

As in Percolator (Käll et al., 2007), a logistic regression separates likely pairs from decoys, and
the likely pairs are then selected again. A decoy is a candidate of a document whose confident match
was removed: a certain negative, with the margins that an unmatched document's candidates have.
"""

import math

import numpy as np
from scipy.special import expit

from corpusbuild.alignment.documents.classifier import calibration
from corpusbuild.alignment.documents.classifier.calibration import ClassifierInput
from corpusbuild.alignment.documents.classifier.network import DocumentClassifier, Perceptron
from corpusbuild.alignment.documents.hyperparameters import DocumentHyperparameters
from corpusbuild.core.parallel import Workers
from corpusbuild.numeric.bipartite_matching import compute_match_posteriors
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.shards import ArrayWriter, release_pages
from corpusbuild.numeric.top_k import split_pairs

_MIN_LOG_ODDS = -7.0  # less plausible candidates are neither trained on nor changed
_FORCED_LOG_ODDS = 40.0
_CONFIDENT_PROBABILITY = 0.9
_MAX_DECOY_DOCUMENTS, _MAX_POSITIVES = 8000, 10_000
_MIN_DECOY_WEIGHT = 0.1
_NEWTON_STEPS = 4


def adapt_probabilities(
    data: ClassifierInput,
    log_odds: Floats,
    probabilities: Floats,
    classifier: DocumentClassifier,
    params: DocumentHyperparameters,
    workers: Workers,
) -> Floats:
    """Return `probabilities` after a linear correction of the pairwise `log_odds` behind them.

    With too few confident pairs, they are returned unchanged.
    """
    pairs, pairwise = data.features.pairs, classifier.pairwise
    confident = pairs.take(probabilities > _CONFIDENT_PROBABILITY)
    if confident.size < params.min_adaptation_pairs:
        return probabilities
    # Each pass removes one document from at most half of the confident pairs.
    stride = max(4, 2 * math.ceil(confident.size / _MAX_DECOY_DOCUMENTS))
    passes = [
        [confident.take(slice(start + side, None, stride)) for side in (0, 1)]
        for start in ((0, 2) if confident.size <= _MAX_DECOY_DOCUMENTS else (0,))
    ]
    decoys = np.vstack([_generate_decoys(data, left, right, pairwise) for left, right in passes])
    if not len(decoys):
        return probabilities
    # A wrong pair needs an unmatched document on each side, so the smaller side decides.
    unmatched_count = 2 * (min(data.sizes) - float(probabilities.sum()))
    decoy_count = sum(side.size for removed in passes for side in removed)
    decoy_weight = max(params.decoy_weight * unmatched_count / decoy_count, _MIN_DECOY_WEIGHT)

    side_log_odds = data.features.log_odds + data.is_forced * _FORCED_LOG_ODDS
    selected = np.flatnonzero(log_odds + side_log_odds > _MIN_LOG_ODDS)
    top_scores, writer = (
        calibration.find_top_similarities(data.features),
        ArrayWriter("f4", workers),
    )
    for block in split_pairs(len(selected)):
        writer.append(_build_rows(data, top_scores, selected[block], pairwise))
    rows, pairs = writer.finish().reshape(len(selected), -1), pairs.take(selected)
    release_pages()
    sample = rows[:: len(rows) // _MAX_POSITIVES + 1]
    penalties = params.adaptation_penalty * (sample.var(axis=0, dtype=float) + 1e-4)
    posteriors, adapted = probabilities[selected], log_odds[selected]
    for _ in range(params.adaptation_iterations):
        positives = np.flatnonzero(posteriors > 0.5)
        positives = positives[:: (step := len(positives) // _MAX_POSITIVES + 1)]
        labels = np.repeat([1, 0], [len(positives), len(decoys)])
        row_weights = np.append(posteriors[positives], np.full(len(decoys), decoy_weight / step))
        design = np.vstack([rows[positives], decoys], dtype=float)
        weights = _fit_logistic(design, labels, row_weights, penalties)
        adapted = rows @ weights.astype(np.float32)
        posteriors = compute_match_posteriors(pairs, adapted + side_log_odds[selected])
    log_odds = log_odds.copy()
    log_odds[selected] = adapted
    # The calibrator was fitted on other collections, and the posteriors on this one's decoys.
    calibrated = calibration.predict_probabilities(data, log_odds, classifier.calibrator)
    calibrated[selected] += params.posterior_weight * (posteriors - calibrated[selected])
    # Where the two models nearly agree, the change is mostly noise, and so is shrunk.
    change = np.where(data.is_forced, 1, calibrated) - probabilities
    disagreement = np.square(change).sum() / probabilities.sum() / params.full_adaptation_distance
    return probabilities + change * np.clip(disagreement, params.min_adaptation_weight, 1)


def _generate_decoys(
    data: ClassifierInput,
    without_target: CandidatePairs,
    without_source: CandidatePairs,
    pairwise: Perceptron,
) -> Floats:
    """Remove one document of each given pair, and return the rows of the other's candidates."""
    source, target = data.features.pairs
    is_removed = np.isin(target, without_target.target) | np.isin(source, without_source.source)
    is_decoy = np.isin(source, without_target.source) | np.isin(target, without_source.target)
    top_scores = calibration.find_top_similarities(data.features, keep_mask=~is_removed)
    rows = _build_rows(data, top_scores, np.flatnonzero(is_decoy & ~is_removed), pairwise)
    release_pages()
    return rows[rows[:, 0] > _MIN_LOG_ODDS]


def _build_rows(
    data: ClassifierInput, top_scores: calibration.TopScores, indices: Ints, pairwise: Perceptron
) -> Floats:
    """Return (indices, 2 + inputs): the log odds of `pairwise`, its inputs, and a constant."""
    inputs = calibration.build_pairwise_inputs(data, top_scores, indices)
    return np.array([pairwise.predict(inputs), *inputs.values(), np.ones(len(indices))], "f4").T


def _fit_logistic(design: Floats, labels: Ints, row_weights: Floats, penalties: Floats) -> Floats:
    """Return logistic regression weights by Newton's method, with an L2 penalty for each.

    The penalties pull towards weight 1 on column 0, which leaves the log odds unchanged. The
    last column is the intercept.
    """
    mean = np.append(design[:, :-1].mean(axis=0), 0)
    centered, change = design - mean, np.zeros(design.shape[1])
    penalties = np.append(penalties[:-1], 1)
    for _ in range(_NEWTON_STEPS):
        predicted = expit(design[:, 0] + centered @ change)
        gradient = centered.T @ (row_weights * (labels - predicted)) - penalties * change
        scaled = centered * np.sqrt(row_weights * predicted * (1 - predicted))[:, None]
        change += np.linalg.solve(scaled.T @ scaled + np.diag(penalties), gradient)
    change[-1] -= mean @ change
    change[0] += 1
    return change
