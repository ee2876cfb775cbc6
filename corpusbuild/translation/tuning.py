"""Tuning of the feature weights by k-best batch MIRA (Cherry and Foster, 2012)."""

from collections.abc import Sequence
from itertools import batched, chain
from typing import NamedTuple

import numpy as np

from corpusbuild.core.parallel import Workers
from corpusbuild.core.progress import track_progress
from corpusbuild.numeric.jit import Floats, Ints, unmanaged_kernel
from corpusbuild.numeric.ragged import compute_offsets
from corpusbuild.text.vocabulary import EncodedText
from corpusbuild.translation.decoder.decoding import DecoderInput, decode
from corpusbuild.translation.hyperparameters import TuningHyperparameters
from corpusbuild.translation.model import BATCH_SIZE, TranslationModel, prepare_batch
from corpusbuild.translation.sentence_bleu import (
    ORDER,
    compute_bleu,
    compute_reference_statistics,
    select_mbr_hypothesis,
)


class _ScoredNbest(NamedTuple):
    features: Floats  # (hypotheses, features)
    statistics: Floats  # (hypotheses, BLEU statistics)
    mbr_index: int  # the hypothesis that `TranslationModel.translate` outputs


def tune_weights(
    model: TranslationModel,
    sources: Sequence[list[str]],
    references: EncodedText,
    rng: np.random.Generator,
    workers: Workers,
) -> dict[str, float]:
    """Alternate decoding and MIRA. Return `model.weights` unless the BLEU gain is large enough."""
    tuning = model.hyperparameters.tuning
    inputs = workers.map(prepare_batch, batched(sources, BATCH_SIZE), model, threads=True)
    reference_batches = batched(map(references.get_row, range(references.row_count)), BATCH_SIZE)
    batches = list(zip((batch for batch, _ in inputs), reference_batches, strict=True))
    initial = weights = np.array(list(model.weights.values()))
    history: list[list[_ScoredNbest]] = []
    for iteration in track_progress(range(tuning.iterations + 1), "Tuning"):
        decoded = workers.map(_decode_batch, batches, weights, model, threads=True)
        history.append(list(chain.from_iterable(decoded)))
        if iteration < tuning.iterations:
            weights = _optimize(history, weights, rng, tuning)
        if iteration == tuning.iterations - 1:
            total = len(sources) + tuning.shrinkage_pseudocount
            weights = initial + (weights - initial) * len(sources) / total
    gain = compute_bleu(_sum_statistics(history[-1])) - compute_bleu(_sum_statistics(history[0]))
    if gain <= tuning.overfitting_gain * max(1 / len(sources) - 1 / tuning.max_pairs, 0):
        return model.weights
    return dict(zip(model.weights, weights.tolist(), strict=True))


def _decode_batch(
    batch: tuple[DecoderInput, Sequence[Ints]], weights: Floats, model: TranslationModel
) -> list[_ScoredNbest]:
    nbest_lists = decode(batch[0], weights, model.limits, model.hyperparameters.nbest_size)
    return [
        _ScoredNbest(
            nbest.features,
            compute_reference_statistics(nbest.text, reference),
            select_mbr_hypothesis(nbest, model.hyperparameters.mbr_scale),
        )
        for nbest, reference in zip(nbest_lists, batch[1], strict=True)
    ]


def _sum_statistics(nbest_lists: list[_ScoredNbest]) -> Floats:
    return np.sum([nbest.statistics[nbest.mbr_index] for nbest in nbest_lists], 0, np.float64)


def _optimize(
    history: list[list[_ScoredNbest]],
    weights: Floats,
    rng: np.random.Generator,
    tuning: TuningHyperparameters,
) -> Floats:
    """Return MIRA's averaged weights on the merged n-best lists of all iterations."""
    merged = list(zip(*history, strict=True))
    features = np.concatenate([nbest.features for lists in merged for nbest in lists])
    statistics = np.concatenate([nbest.statistics for lists in merged for nbest in lists])
    offsets = compute_offsets(np.array([sum(len(n.features) for n in lists) for lists in merged]))
    order = np.concatenate([rng.permutation(len(merged)) for _ in range(tuning.epochs)])
    totals = _sum_statistics(history[-1])
    # MIRA tracks the 1-best hypotheses, whose length differs from that of the MBR hypotheses.
    one_best_length = sum(nbest.statistics[0, ORDER] for nbest in history[-1])
    statistics[:, -1] *= (one_best_length + 1) / (totals[ORDER] + 1)
    background = (totals + 1) / len(merged) / (1 - tuning.background_decay)
    average, gradient = np.zeros_like(weights), np.empty_like(totals)
    state = weights.copy(), average, background, gradient
    _run_mira(features, statistics, offsets, order, tuning.max_step, tuning.background_decay, state)
    return average


@unmanaged_kernel
def _run_mira(
    features: Floats,
    statistics: Floats,
    offsets: Ints,
    order: Ints,
    max_step: float,
    decay: float,
    state: tuple[Floats, Floats, Floats, Floats],
) -> None:
    """For each sentence in `order`, update towards the hope and away from the fear hypothesis."""
    weights, average, background, gradient = state
    for sentence in order:
        _compute_bleu_gradient(background, gradient)
        best = hope = fear = 0
        best_score = hope_score = fear_score = -np.inf
        hope_gain = fear_gain = 0.0
        for row in range(offsets[sentence], offsets[sentence + 1]):
            score = gain = 0.0
            for feature in range(len(weights)):
                score += weights[feature] * features[row, feature]
            for statistic in range(2 * ORDER):
                gain += gradient[statistic] * statistics[row, statistic]
            if score > best_score:
                best, best_score = row, score
            if score + gain > hope_score:
                hope, hope_score, hope_gain = row, score + gain, gain
            if score - gain > fear_score:
                fear, fear_score, fear_gain = row, score - gain, gain
        loss, squared_norm = hope_gain - fear_gain, 1e-9
        for feature in range(len(weights)):
            difference = features[hope, feature] - features[fear, feature]
            loss -= weights[feature] * difference
            squared_norm += difference * difference
        step = min(max_step, max(loss, 0.0) / squared_norm)
        for feature in range(len(weights)):
            weights[feature] += step * (features[hope, feature] - features[fear, feature])
            average[feature] += weights[feature] / len(order)
        for statistic in range(len(background)):
            background[statistic] = decay * background[statistic] + statistics[best, statistic]


@unmanaged_kernel
def _compute_bleu_gradient(totals: Floats, gradient: Floats) -> None:
    """Write the gradient of BLEU times the reference length with respect to `totals`."""
    output_length, reference_length = totals[ORDER] + 1, totals[2 * ORDER]
    log_bleu = min(1 - reference_length / output_length, 0.0)
    for n in range(ORDER):
        log_bleu += np.log((totals[n] + 1) / (totals[ORDER + n] + 1)) / ORDER
    scale = np.exp(log_bleu) * reference_length
    for n in range(ORDER):
        gradient[n] = scale / ORDER / (totals[n] + 1)
        gradient[ORDER + n] = -scale / ORDER / (totals[ORDER + n] + 1)
    if output_length < reference_length:
        gradient[ORDER] += scale * reference_length / output_length**2
