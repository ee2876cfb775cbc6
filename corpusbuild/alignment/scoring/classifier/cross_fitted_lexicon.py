"""A K-fold cross-fitted translation lexicon: one IBM Model 1 per held-out fold and stem length.

A pair is scored with the tables of the fold that holds it, which were trained without it and
without any pair that has the same source.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from corpusbuild.alignment.scoring.classifier.hyperparameters import ClassifierHyperparameters
from corpusbuild.lexicon.cognates import compute_cognate_similarities
from corpusbuild.lexicon.cross_fitted_ibm1 import FOLD_COUNT, train_cross_fitted_ibm1
from corpusbuild.lexicon.ibm1 import Ibm1Config
from corpusbuild.lexicon.translation_table import build_grid
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.keys import factorize_keys, is_in_sorted
from corpusbuild.numeric.sparse_rows import build_from_coordinates
from corpusbuild.text.vocabulary import EncodedText

NO_FOLD = -1  # of a training pair that every fold learns from, such as a dictionary entry


class FoldLexicons(NamedTuple):
    """Link strengths: the geometric mean of p(target | source) and p(source | target), smoothed."""

    strengths: csr_array  # (folds * source units, target units)
    source_statistics: Floats  # (folds, source units, 2): training count and strongest link
    target_statistics: Floats
    source_hashes: Ints  # of the training sentences, sorted
    target_hashes: Ints
    target_folds: Ints  # the fold of each of `target_hashes`

    def assign_sentence_folds(self, hashes: Ints, side: int) -> Ints:
        """Return, for each sentence of `side`, a fold whose tables were trained without it."""
        folds = hashes % FOLD_COUNT
        if side:
            mask = is_in_sorted(hashes, self.target_hashes)
            folds[mask] = self.target_folds[np.searchsorted(self.target_hashes, hashes[mask])]
        return folds

    def assign_folds(self, source_hashes: Ints, target_hashes: Ints) -> Ints:
        """Return each pair's fold: its source's if that was trained on, else its target's."""
        is_trained = is_in_sorted(source_hashes, self.source_hashes)
        return np.where(
            is_trained, source_hashes % FOLD_COUNT, self.assign_sentence_folds(target_hashes, 1)
        )


class LexiconSide(NamedTuple):
    """One language of the training pairs."""

    text: EncodedText  # of word ids
    hashes: Ints  # by row
    units: Ints  # (word ids, levels)
    keys: list[str]  # the spelling key of each word id
    unit_count: int


def train_lexicon(
    source: LexiconSide,
    target: LexiconSide,
    folds: Ints,
    weights: Floats,
    hyperparameters: ClassifierHyperparameters,
) -> FoldLexicons:
    """Train on the row-aligned `source` and `target`; `folds` and `weights` have shape (rows,)."""
    sizes = source.unit_count, target.unit_count
    statistics = [np.zeros((FOLD_COUNT, size, 2), np.float32) for size in sizes]
    entries: list[tuple[Floats, Ints, Ints]] = [
        (np.zeros(0, np.float32), np.zeros(0, np.int64), np.zeros(0, np.int64))
    ]
    for level in range(source.units.shape[1] if len(weights) else 0):
        links = _train_level(source, target, level, folds, weights, hyperparameters, statistics)
        strengths, link_folds, sources, targets = links
        entries.append((strengths, link_folds * sizes[0] + sources, targets))
        for side, units in enumerate((sources, targets)):
            np.maximum.at(
                statistics[side].reshape(-1), 2 * (link_folds * sizes[side] + units) + 1, strengths
            )
    statistics[0][:, -1] = statistics[1][:, -1] = 0
    values, rows, columns = map(np.concatenate, zip(*entries, strict=True))
    held_out = np.flatnonzero(folds != NO_FOLD)
    held_out = held_out[np.argsort(target.hashes[held_out], kind="stable")]
    return FoldLexicons(
        build_from_coordinates(values, rows, columns, (FOLD_COUNT * sizes[0], sizes[1])),
        statistics[0],
        statistics[1],
        np.sort(source.hashes[held_out]),
        target.hashes[held_out],
        folds[held_out],
    )


def _encode_level(side: LexiconSide, level: int) -> tuple[EncodedText, Ints, list[str]]:
    """Return the text with dense ids of its units at `level`, and each one's unit and spelling."""
    units = side.units[side.text.words, level]
    ids, first_tokens = factorize_keys(units)
    keys = [side.keys[word] for word in side.text.words[first_tokens].tolist()]
    return EncodedText(ids, side.text.offsets), units[first_tokens].astype(np.int64), keys


def _train_level(
    source: LexiconSide,
    target: LexiconSide,
    level: int,
    folds: Ints,
    weights: Floats,
    hyperparameters: ClassifierHyperparameters,
    statistics: list[Floats],
) -> tuple[Floats, Ints, Ints, Ints]:
    """Return each link's strength, fold, source and target unit; write counts to `statistics`."""
    source_text, source_units, source_keys = _encode_level(source, level)
    target_text, target_units, target_keys = _encode_level(target, level)
    pairs, grid = build_grid(source_text, target_text, len(source_units), len(target_units))
    similarities = compute_cognate_similarities(
        source_keys, target_keys, pairs.sources, pairs.targets
    )
    counts = train_cross_fitted_ibm1(
        pairs,
        grid,
        folds,
        weights,
        hyperparameters.em_iterations,
        Ibm1Config(hyperparameters.null_probability, hyperparameters.diagonal_tension),
        hyperparameters.cognate_pseudocount * np.maximum(2.5 * similarities - 1.5, 0),
        hyperparameters.em_discount,
    )
    statistics[0][:, source_units, 0] = counts.source.T
    statistics[1][:, target_units, 0] = counts.target.T
    cells = np.flatnonzero(counts.links > hyperparameters.min_link_count)
    entries, link_folds = np.divmod(cells, FOLD_COUNT)
    sources, targets = pairs.sources[entries], pairs.targets[entries]
    source_counts = counts.source[sources, link_folds] + hyperparameters.frequency_pseudocount
    target_counts = counts.target[targets, link_folds] + hyperparameters.frequency_pseudocount
    strengths = counts.links.take(cells) / np.sqrt(source_counts * target_counts)
    sources, targets = source_units[sources], target_units[targets]
    # A dictionary entry can have the unknown unit.
    mask = (sources < source.unit_count - 1) & (targets < target.unit_count - 1)
    mask &= strengths > hyperparameters.min_link_strength
    return strengths[mask], link_folds[mask], sources[mask], targets[mask]
