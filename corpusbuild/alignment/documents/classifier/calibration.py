"""Match probabilities: margin features, belief propagation over matchings, and calibration."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from corpusbuild.alignment.documents.classifier.features import FEATURES, FeatureTable
from corpusbuild.alignment.documents.classifier.neighbor_scores import (
    compute_neighbor_scores,
    find_top_scores,
    look_up_neighbors,
)
from corpusbuild.alignment.documents.classifier.network import Perceptron
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.numeric.bipartite_matching import compute_match_posteriors
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Bools, Floats, Ints
from corpusbuild.numeric.shards import store_array
from corpusbuild.numeric.top_k import split_pairs

# These constants define the classifier's inputs, so changing one needs a new fit of the weights.
_LEAD_SCALE = 0.02  # leads between near-identical documents are this small, so they are log-scaled
_MIN_LOG_ODDS, _MAX_LOG_ODDS = -8.0, 15.0
_CALIBRATOR_CONTEXT = ("length", "name_titles", "brevity", "reliability", "has_titles")
_CALIBRATOR_SIMILARITIES = ("text_ngrams", "translation", "topic", "title_edit")
_CALIBRATOR_COLUMNS = (*_CALIBRATOR_CONTEXT, "text_ngrams", "translation", "completeness")
_MIN_AVAILABLE_PROBABILITY, _MIN_LIKELY_PROBABILITY = 0.1, 0.2
_MIN_QUARTILE_RANGE = 0.05
_QUARTILE_PSEUDOCOUNT = 2.0  # the quartiles count half when they rest on this many pairs

TopScores = dict[str, list[Floats]]  # `find_top_scores` by feature name


class ClassifierInput(NamedTuple):
    """The candidates to classify, with one for each pair of near-duplicate groups."""

    features: FeatureTable
    is_forced: Bools
    sizes: tuple[int, int]  # documents on each side


def predict_probabilities(
    data: ClassifierInput, log_odds: Floats, calibrator: Perceptron
) -> Floats:
    """Calibrate the pairwise `log_odds`. The probabilities of one document sum to at most 1."""
    selected, inputs = build_calibrator_inputs(data, log_odds)
    probabilities = np.zeros(len(log_odds))
    probabilities[selected] = expit(calibrator.predict(inputs))
    probabilities[data.is_forced] = 1
    for side in data.features.pairs:
        probabilities /= np.maximum(np.bincount(side, probabilities), 1)[side]
    return np.where(data.is_forced, 1, probabilities)


def predict_log_odds(data: ClassifierInput, pairwise: Perceptron, workers: Workers) -> Floats:
    shared = data, find_top_similarities(data.features, workers), pairwise
    blocks = workers.map(_predict_block, split_pairs(len(data.is_forced)), *shared, threads=True)
    return np.concatenate(list(blocks))


def _predict_block(
    block: slice, data: ClassifierInput, top_scores: TopScores, pairwise: Perceptron
) -> Floats:
    return pairwise.predict(build_pairwise_inputs(data, top_scores, block))


def find_top_similarities(
    features: FeatureTable, workers: Workers = SERIAL, keep_mask: Bools | bool = True
) -> TopScores:
    """Return the highest square roots of each similarity, among the pairs in `keep_mask`."""
    return {
        name: [
            store_array(top, workers) for top in _find_top_roots(features.pairs, values * keep_mask)
        ]
        for name, values in features.select("similarity").items()
    }


def build_pairwise_inputs(
    data: ClassifierInput, top_scores: TopScores, selection: Ints | slice
) -> dict[str, Floats]:
    """Return the inputs of the candidates in `selection`: context, sizes and margins."""
    features = data.features.take(selection)
    inputs = features.select("context") | _build_size_inputs(data.sizes, features.pairs.size)
    for name, values in features.select("similarity").items():
        inputs |= _compute_margins(name, values, features.pairs, top_scores[name])
    return inputs


def _find_top_roots(pairs: CandidatePairs, similarities: Floats) -> list[Floats]:
    return [np.sqrt(top + 0.01) for top in find_top_scores(pairs, similarities, 0)]


def _compute_margins(
    name: str, similarities: Floats, pairs: CandidatePairs, top_roots: list[Floats]
) -> dict[str, Floats]:
    """Return the square root, its CSLS margin, and its lead over the best competitor."""
    values = np.sqrt(similarities + 0.01, dtype=np.float32)
    neighbors = look_up_neighbors(pairs, values, top_roots)
    lead = np.arcsinh((values - neighbors.best) / _LEAD_SCALE)
    return {name: values, f"{name}_margin": values - neighbors.mean, f"{name}_lead": lead}


def _build_size_inputs(sizes: tuple[int, int], pair_count: int) -> dict[str, Floats]:
    """Return the inverse square roots of the collection sizes: among few, a margin means little."""
    return {
        name: np.broadcast_to(np.float32(size**-0.5), pair_count)
        for name, size in zip(("min_size", "max_size"), sorted(sizes), strict=True)
    }


def build_calibrator_inputs(
    data: ClassifierInput, text_log_odds: Floats
) -> tuple[Ints, dict[str, Floats]]:
    """Relate the pairwise log odds to the competitors' and to those of the likely pairs.

    Returns the indices of the candidates that are plausible enough to calibrate, and their inputs.
    """
    log_odds = np.minimum(text_log_odds + data.features.log_odds, _MAX_LOG_ODDS)
    log_odds[data.is_forced] = _MAX_LOG_ODDS
    selected = np.flatnonzero(log_odds >= min(_MIN_LOG_ODDS, log_odds.max()))
    pairs, log_odds = data.features.pairs.take(selected), log_odds[selected]
    columns = {name: data.features.columns[name][selected] for name in _CALIBRATOR_COLUMNS}
    neighbors = compute_neighbor_scores(pairs, log_odds, _MIN_LOG_ODDS)
    posteriors = compute_match_posteriors(pairs, log_odds)
    overlap = (posteriors.sum() + 0.3) / (min(data.sizes) + 1)
    text_log_odds = np.minimum(text_log_odds[selected], _MAX_LOG_ODDS)
    return selected, {
        "log_odds": log_odds,
        "lead": np.arcsinh(log_odds - neighbors.best),
        "other_lead": np.arcsinh(log_odds - neighbors.other_best),
        "posterior": logit(np.clip(posteriors, 1e-5, 1 - 1e-4)).astype(np.float32),
        "overlap": np.broadcast_to(np.log(overlap, dtype=np.float32), pairs.size),
        **_build_size_inputs(data.sizes, pairs.size),
        **{name: columns[name] for name in _CALIBRATOR_CONTEXT},
        **_compare_with_available_pairs(data, selected, posteriors),
        **_compare_with_likely_pairs(columns, text_log_odds, posteriors),
    }


def _compare_with_available_pairs(
    data: ClassifierInput, selected: Ints, posteriors: Floats
) -> dict[str, Floats]:
    """Compute margins again, over the competitors whose documents are not matched elsewhere."""
    pairs, own = data.features.pairs, np.zeros(len(data.is_forced), np.float32)
    own[selected] = posteriors
    is_available = np.ones(pairs.size, np.bool_)
    for side in pairs:
        is_available &= 1 + own - np.bincount(side, own)[side] > _MIN_AVAILABLE_PROBABILITY
    mask, available = is_available[selected], pairs.take(is_available)
    inputs = {"is_available": mask.astype(np.float32)}
    for name in _CALIBRATOR_SIMILARITIES:
        values = data.features.columns[name]
        top = _find_top_roots(available, values[is_available])
        margins = _compute_margins(name, values[selected], pairs.take(selected), top)
        inputs |= {key: margin * mask for key, margin in margins.items()}
    return inputs


def _compare_with_likely_pairs(
    columns: dict[str, Floats], log_odds: Floats, posteriors: Floats
) -> dict[str, Floats]:
    """Standardise scores by the posterior-weighted quartiles of the likely pairs.

    Where those are all translations, a pair that only shares a topic falls far below them.
    """
    likely = np.flatnonzero(posteriors >= np.minimum(_MIN_LIKELY_PROBABILITY, posteriors.max()))
    weight = float(posteriors.sum() / (posteriors.sum() + _QUARTILE_PSEUDOCOUNT))
    inputs = {}
    for name, values in {
        "log_odds": log_odds / 10,
        "lexical": np.log(columns["text_ngrams"] + columns["translation"] + 0.1),
        "translation": np.log(columns["translation"] + 0.05),
        "completeness": np.log(columns["completeness"]),
    }.items():
        low, median, high = np.quantile(
            values[likely], (0.25, 0.5, 0.75), weights=posteriors[likely], method="inverted_cdf"
        ).tolist()
        inputs[f"{name}_deviation"] = weight * (values - median)
        shortfall = np.minimum(values - low, 0) / (high - low + _MIN_QUARTILE_RANGE)
        inputs[f"{name}_shortfall"] = weight * np.arcsinh(shortfall)
    return inputs


def list_input_names() -> list[list[str]]:
    """Return the inputs that the pairwise network and the calibrator get from today's features."""
    pairs = CandidatePairs(*np.zeros((2, 1), np.int32))
    features = FeatureTable(pairs, dict.fromkeys(FEATURES, ones := np.ones(1, np.float32)))
    data = ClassifierInput(features, np.zeros(1, np.bool_), (1, 1))
    pairwise = build_pairwise_inputs(data, find_top_similarities(features), slice(None))
    return [list(pairwise), list(build_calibrator_inputs(data, ones)[1])]


def select_threshold(probabilities: Floats) -> float:
    """Return the F1-optimal threshold for the `probabilities` of a one-to-one matching.

    It is half the best expected F1. Where that F1 is poor, a lower threshold would mostly add
    wrong pairs, so the threshold returns to one half.
    """
    f1 = compute_expected_f1(probabilities)
    return round(min(max(f1 / 2, 1.2 - f1), 0.5), 2)


def compute_expected_f1(probabilities: Floats) -> float:
    """Return the expected F1 at the best threshold, for calibrated `probabilities`."""
    hits = np.cumsum(-np.sort(-probabilities))
    return float((2 * hits / (np.arange(1, len(hits) + 1) + probabilities.sum())).max(initial=0))
