"""Discriminative lexical selection: a feed-forward network over hashed source context features.

A label is one of a source word's frequent translations: the first and last target word that it
is linked to. The network has one ReLU layer over the neighbouring words, their classes and the
sentence as a bag of words, and its logits are added to the labels' log priors. The transliterator
uses the same model on characters.
"""

from typing import NamedTuple

import numpy as np

from corpusbuild.numeric.jit import Floats, Ints, as_int, unmanaged_kernel
from corpusbuild.numeric.keys import HASH_MULTIPLIER, factorize_keys, pack_keys
from corpusbuild.numeric.ragged import compute_offsets, compute_row_indices, concatenate_ranges
from corpusbuild.text.boundaries import BOUNDARY
from corpusbuild.translation.hyperparameters import LexicalSelectionHyperparameters

# Saved models depend on these constants.
MAX_LABELS = 12  # per word; label 0 stands for all rare translations
_WORD_OFFSETS = (-2, -1, 0, 1, 2, 3)
_CLASS_OFFSETS = (-3, -2, -1, 0, 1, 2, 3)
_BAG_RADIUS = 20
_BAG_TEMPLATE = len(_WORD_OFFSETS) + len(_CLASS_OFFSETS)
_MAX_TEMPLATES = 32  # a word or class has a separate embedding in each feature template
_MAX_LOGIT = 20.0


class SelectionModel(NamedTuple):
    """Input features and labels are hashed to the rows of one embedding table."""

    embeddings: Floats  # (hash rows, hidden size)
    classes: Ints  # (source words,)
    label_offsets: Ints  # by source word; a word with one frequent translation has no labels
    priors: Floats  # (labels,): relative frequencies
    label_rows: Ints  # (labels, 3): the embeddings of its first word, last word and class
    labels: Ints  # (training positions,): the observed label, relative to `label_offsets`


class _Activations(NamedTuple):
    """The buffers of one example."""

    inputs: Ints  # embedding rows
    input_weights: Floats
    hidden: Floats
    outputs: Floats  # (labels, hidden size)
    gradient: Floats
    rng_state: Ints  # of dropout


def train_selection_model(
    text: Ints,
    translations: tuple[Ints, Ints],
    classes: tuple[Ints, Ints],
    seed: int,
    hyperparameters: LexicalSelectionHyperparameters,
) -> SelectionModel:
    """Train by SGD on `text`, which has boundaries.

    `translations` holds the first and the last linked word of each position, and `classes` the
    source and the target word classes.
    """
    rng, word_count = np.random.default_rng(seed), len(classes[0])
    row_count = 1 << (hyperparameters.hash_rows_per_word * word_count).bit_length()
    row_count = np.clip(row_count, *hyperparameters.hash_row_bounds).item()
    embeddings = rng.random((row_count, hyperparameters.hidden_size), np.float32) - 0.5
    embeddings *= hyperparameters.initialization_range
    labels = _build_labels(text, *translations, word_count, classes[1], row_count)
    model = SelectionModel(embeddings, classes[0], *labels)
    examples = np.flatnonzero(np.diff(model.label_offsets)[text])
    limit, epochs = hyperparameters.max_examples_per_epoch, range(hyperparameters.epochs)
    order = np.concatenate([rng.permutation(examples)[:limit] for _ in epochs])
    rates = np.linspace(hyperparameters.learning_rate, 0, len(order), dtype=np.float32)
    buffers = _allocate_activations(model), np.empty(MAX_LABELS, np.float32)
    _run_sgd(model, text, order, rates, hyperparameters.dropout, *buffers)
    return model


def score_labels(model: SelectionModel, text: Ints) -> Floats:
    """Return log p(label | context) - log p(label): (positions, MAX_LABELS).

    `text` has boundaries, and `UNKNOWN` for out-of-vocabulary words.
    """
    scores = np.zeros((len(text), MAX_LABELS), np.float32)
    _score_text(model, text, _allocate_activations(model), scores)
    return scores


def _allocate_activations(model: SelectionModel) -> _Activations:
    input_count, size = _BAG_TEMPLATE + 2 * _BAG_RADIUS, model.embeddings.shape[1]
    floats = (np.empty(shape, "f4") for shape in (input_count, size, (MAX_LABELS, size), size))
    return _Activations._make([np.empty(input_count, np.int64), *floats, np.ones(1, np.int64)])


def _build_labels(
    text: Ints, first: Ints, last: Ints, word_count: int, target_classes: Ints, row_count: int
) -> tuple[Ints, Floats, Ints, Ints]:
    """Return the last four fields of `SelectionModel`. A label occurs at least twice."""
    ids, examples = factorize_keys(pack_keys(text, factorize_keys(pack_keys(first, last))[0]))
    counts, words = np.bincount(ids), text[examples]

    sizes = np.minimum(np.bincount(words[counts > 1], minlength=word_count), MAX_LABELS - 1)
    sizes[sizes < 2] = 0
    word_starts = compute_offsets(np.bincount(words, minlength=word_count))[:-1]
    frequent = np.lexsort((-counts, words))[concatenate_ranges(word_starts, sizes)]
    label_of = np.zeros(len(counts), np.int8)
    label_of[frequent] = concatenate_ranges(np.ones_like(sizes), sizes)
    offsets = compute_offsets(sizes + (sizes > 0))
    labels, has_labels = offsets[words] + label_of, sizes[words] > 0

    priors = np.bincount(labels[has_labels], counts[has_labels], offsets[-1]) + 0.5
    label_words = compute_row_indices(np.diff(offsets))
    priors /= np.bincount(label_words, priors)[label_words]
    parts, positions = np.full((offsets[-1], 3), -1, np.int64), examples[frequent]
    parts[labels[frequent]] = np.column_stack(
        [first[positions], last[positions], target_classes[first[positions]]]
    )
    keys = parts * _MAX_TEMPLATES + _BAG_TEMPLATE + 1 + np.arange(3)
    label_rows = keys * HASH_MULTIPLIER >> 32 & row_count - 1
    return offsets, priors.astype(np.float32), label_rows, label_of[ids]


@unmanaged_kernel
def _score_text(model: SelectionModel, text: Ints, buffers: _Activations, scores: Floats) -> None:
    for position in range(len(text)):
        if model.label_offsets[text[position]] < model.label_offsets[text[position] + 1]:
            count = _extract_features(model, text, position, buffers)
            _run_forward(model, text[position], count, buffers, scores[position])


@unmanaged_kernel
def _run_sgd(
    model: SelectionModel,
    text: Ints,
    positions: Ints,
    rates: Floats,
    dropout: float,
    buffers: _Activations,
    scores: Floats,
) -> None:
    inputs, weights, gradient = buffers.inputs, buffers.input_weights, buffers.gradient
    for example in range(len(positions)):
        position, count = positions[example], as_int(0)
        for k in range(_extract_features(model, text, position, buffers)):
            buffers.rng_state[0] = buffers.rng_state[0] * HASH_MULTIPLIER + 1
            if buffers.rng_state[0] >> 40 & 1023 >= dropout * 1024:
                inputs[count], weights[count] = inputs[k], weights[k] / (1 - dropout)
                count += 1
        _run_forward(model, text[position], count, buffers, scores)
        for unit in range(len(gradient)):
            gradient[unit] = 0
        first = model.label_offsets[text[position]]
        for label in range(model.label_offsets[text[position] + 1] - first):
            probability = model.priors[first + label] * np.exp(scores[label])
            step = np.float32(rates[example] * ((label == model.labels[position]) - probability))
            _add_scaled(gradient, step, buffers.outputs[label])
            for row in model.label_rows[first + label]:
                _add_scaled(model.embeddings[row], step, buffers.hidden)
        for unit in range(len(gradient)):
            gradient[unit] *= buffers.hidden[unit] > 0
        for k in range(count):
            _add_scaled(model.embeddings[inputs[k]], weights[k], gradient)


@unmanaged_kernel
def _extract_features(
    model: SelectionModel, text: Ints, position: int, buffers: _Activations
) -> int:
    """Write the hashed features of `position` and their weights, and return their number."""
    start = stop = position
    while text[start] != BOUNDARY and position - start < _BAG_RADIUS:
        start -= 1
    while text[stop] != BOUNDARY and stop - position < _BAG_RADIUS:
        stop += 1
    inputs, count = buffers.inputs, 0
    for offset in _WORD_OFFSETS:
        inputs[count] = text[min(max(position + offset, start), stop)] * _MAX_TEMPLATES + count
        count += 1
    for offset in _CLASS_OFFSETS:
        word = text[min(max(position + offset, start), stop)]
        inputs[count] = model.classes[word] * _MAX_TEMPLATES + count
        count += 1
    for other in range(start + 1, stop):
        inputs[count] = text[other] * _MAX_TEMPLATES + _BAG_TEMPLATE
        count += 1
    bag_weight = 1 / np.sqrt(stop - start)
    for k in range(count):
        inputs[k] = inputs[k] * HASH_MULTIPLIER >> 32 & len(model.embeddings) - 1
        buffers.input_weights[k] = 1.0 if k < _BAG_TEMPLATE else bag_weight
    return count


@unmanaged_kernel
def _run_forward(
    model: SelectionModel, word: int, input_count: int, buffers: _Activations, scores: Floats
) -> None:
    """Write the log ratio of posterior to prior for each label of `word`."""
    embeddings, hidden = model.embeddings, buffers.hidden
    for unit in range(len(hidden)):
        hidden[unit] = 0
    for k in range(input_count):
        _add_scaled(hidden, buffers.input_weights[k], embeddings[buffers.inputs[k]])
    for unit in range(len(hidden)):
        hidden[unit] = np.maximum(hidden[unit], np.float32(0))
    offset, total = model.label_offsets[word], 0.0
    label_count = model.label_offsets[word + 1] - offset
    for label in range(label_count):
        rows, output = model.label_rows[offset + label], buffers.outputs[label]
        first, last, word_class = embeddings[rows[0]], embeddings[rows[1]], embeddings[rows[2]]
        for unit in range(len(hidden)):
            output[unit] = first[unit] + last[unit] + word_class[unit]
        logit = np.float32(0)
        for unit in range(len(hidden)):
            logit += hidden[unit] * output[unit]
        scores[label] = min(max(float(logit), -_MAX_LOGIT), _MAX_LOGIT)
        total += model.priors[offset + label] * np.exp(scores[label])
    for label in range(label_count):
        scores[label] -= np.log(total)


@unmanaged_kernel
def _add_scaled(total: Floats, factor: float | np.float32, vector: Floats) -> None:
    for unit in range(len(total)):
        total[unit] += factor * vector[unit]
