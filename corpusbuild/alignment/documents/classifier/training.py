"""Supervised training of the document classifier, by Adam (Kingma and Ba, 2015) on log loss.

Features depend on self-training, and so on a classifier. A cold start collects the first examples
with `build_bootstrap_classifier`, whose few weights are fixed here.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from corpusbuild.alignment.documents.candidates import DocumentTask
from corpusbuild.alignment.documents.classifier import calibration
from corpusbuild.alignment.documents.classifier.network import DocumentClassifier, Perceptron
from corpusbuild.alignment.documents.classifier.representations import StaticRepresentations
from corpusbuild.alignment.documents.classifier.self_training import run_self_training
from corpusbuild.alignment.documents.options import DocumentOptions
from corpusbuild.core.parallel import SERIAL
from corpusbuild.numeric.jit import Bools, Floats, Ints

_BOOTSTRAP_BIAS = -3.0
_BOOTSTRAP_WEIGHTS = {
    "text_ngrams_margin": 12.0,
    "text_ngrams_lead": 0.5,
    "translation_margin": 12.0,
    "translation_lead": 0.5,
    "topic_margin": 6.0,
    "title_ngrams_margin": 3.0,
}
_DECIMALS = 4


@dataclass(frozen=True, kw_only=True)
class ClassifierFitHyperparameters:
    """With no hidden units, both networks are plain logistic regression."""

    pairwise_units: int = 20
    calibrator_units: int = 6
    ensemble_size: int = 2
    steps: int = 6000
    batch_size: int = 512
    learning_rate: float = 0.01
    weight_decay: float = 1e-5
    first_round_weight: float = 0.25
    max_easy_probability: float = 0.003  # such negatives are many, so a weighted sample will do
    easy_sampling_rate: float = 0.05
    seed: int = 1


class TrainingExample(NamedTuple):
    """The candidates of one round of one task. The arrays have shape (pairs,)."""

    data: calibration.ClassifierInput
    is_correct: Bools
    probabilities: Floats  # under the classifier that collected them
    is_final: bool


def build_bootstrap_classifier() -> DocumentClassifier:
    """Return a linear classifier on a few margins, calibrated by belief propagation alone."""
    pairwise, calibrator = calibration.list_input_names()
    return DocumentClassifier(
        Perceptron({x: [_BOOTSTRAP_WEIGHTS.get(x, 0)] for x in pairwise}, [_BOOTSTRAP_BIAS], []),
        Perceptron({name: [float(name == "posterior")] for name in calibrator}, [0], []),
    )


def collect_examples(
    task: DocumentTask,
    gold: Collection[tuple[str, str]],
    options: DocumentOptions,
    classifier: DocumentClassifier,
) -> Iterator[TrainingExample]:
    """Self-train on `task`, and label the first and the last round by the `gold` id pairs."""
    static = StaticRepresentations(task, options, SERIAL)
    sources, targets = ([document.id for document in side] for side in task[:2])
    for current in run_self_training(static, classifier, options.rounds):
        if len(indices := current.representatives) and (current.is_final or not current.number):
            pairs = zip(*(x.tolist() for x in current.features.pairs.take(indices)), strict=True)
            is_correct = np.array([(sources[i], targets[j]) in gold for i, j in pairs])
            probabilities = current.probabilities[indices].astype(np.float32)
            yield TrainingExample(
                current.classifier_input, is_correct, probabilities, current.is_final
            )


def fit_classifier(
    examples: Sequence[TrainingExample], params: ClassifierFitHyperparameters
) -> DocumentClassifier:
    """Fit the pairwise network, and then the calibrator on its outputs."""

    def build_pairwise(example: TrainingExample) -> tuple[Ints, Mapping[str, Floats]]:
        top_scores = calibration.find_top_similarities(example.data.features)
        indices = np.arange(len(example.is_correct))
        return indices, calibration.build_pairwise_inputs(example.data, top_scores, slice(None))

    def build_calibrator(example: TrainingExample) -> tuple[Ints, Mapping[str, Floats]]:
        log_odds = calibration.predict_log_odds(example.data, pairwise, SERIAL)
        return calibration.build_calibrator_inputs(example.data, log_odds)

    pairwise = _fit_ensemble(examples, build_pairwise, params.pairwise_units, params)
    calibrator = _fit_ensemble(examples, build_calibrator, params.calibrator_units, params)
    return DocumentClassifier(pairwise, calibrator)


def _fit_ensemble(
    examples: Sequence[TrainingExample],
    build_inputs: Callable[[TrainingExample], tuple[Ints, Mapping[str, Floats]]],
    unit_count: int,
    params: ClassifierFitHyperparameters,
) -> Perceptron:
    """Return one network whose log odds are the mean of several fits from different starts."""
    rng, blocks = np.random.default_rng(params.seed), []
    for example in examples:
        indices, inputs = build_inputs(example)
        is_correct = example.is_correct[indices]
        is_hard = is_correct | (example.probabilities[indices] > params.max_easy_probability)
        rates = np.where(is_hard, 1, params.easy_sampling_rate)
        mask = rng.random(len(rates)) < rates
        weight = 1 if example.is_final else params.first_round_weight
        weight *= min(1, (min(example.data.sizes) / 100) ** -0.1)  # large tasks must not dominate
        columns = is_correct, weight / rates, *inputs.values()
        blocks.append(np.array([values[mask] for values in columns], np.float32).T)
    table = np.concatenate(blocks)
    labels, weights, rows = table[:, 0], table[:, 1] / table[:, 1].mean(), table[:, 2:]
    mean, deviation = rows.mean(axis=0, dtype=float), rows.std(axis=0, dtype=float) + 1e-3
    design = np.column_stack([(rows - mean) / deviation, np.ones(len(rows))]).astype(np.float32)
    size = params.ensemble_size if unit_count else 1
    members = [_run_adam(design, labels, weights, unit_count, params, rng) for _ in range(size)]
    linear = np.mean([first[:, :1] for first, _ in members], axis=0)
    first = np.hstack([linear, *(first[:, 1:] for first, _ in members)]).astype(float)
    units = np.concatenate([second for _, second in members], dtype=float) / size
    scaled = first[:-1] / deviation[:, None]
    by_name, biases, unit_weights = (
        values.round(_DECIMALS).tolist() for values in (scaled, first[-1] - mean @ scaled, units)
    )
    return Perceptron(dict(zip(inputs, by_name, strict=True)), biases, unit_weights)


def _run_adam(
    design: Floats,
    labels: Floats,
    weights: Floats,
    unit_count: int,
    params: ClassifierFitHyperparameters,
    rng: np.random.Generator,
) -> tuple[Floats, Floats]:
    """Return the first layer (inputs, 1 + units), whose column 0 is linear, and the second."""
    flat = rng.normal(0, 0.1, design.shape[1] * (unit_count + 1) + unit_count).astype(np.float32)
    first, second = np.split(flat, [len(flat) - unit_count])
    first = first.reshape(design.shape[1], -1)
    momentum, variance = np.zeros((2, len(flat)), np.float32)
    for step in range(1, params.steps + 1):
        batch = rng.integers(len(design), size=params.batch_size)
        rows = design[batch]
        sums = rows @ first
        hidden = np.tanh(sums[:, 1:])
        errors = weights[batch] * (expit(sums[:, 0] + hidden @ second) - labels[batch]) / len(batch)
        deltas = np.column_stack([errors, np.outer(errors, second) * (1 - hidden**2)])
        gradient = np.append(rows.T @ deltas, errors @ hidden) + params.weight_decay * flat
        momentum += 0.1 * (gradient - momentum)
        variance += 0.001 * (gradient**2 - variance)
        rate = params.learning_rate * (1 - step / params.steps) / (1 - 0.9**step)
        flat -= rate * momentum / (np.sqrt(variance / (1 - 0.999**step)) + 1e-8)
    return first, second
