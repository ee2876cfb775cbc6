"""The length model of Gale and Church (1993), with bead priors and punctuation features.

Lengths are compared by their square roots, under Student's t. The variance of a translation's
length grows in proportion to the length, so on that scale it is constant. Every score is a log
likelihood ratio against the same sentences being unrelated.
"""

from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.scoring.beads import LOG_ZERO, SHAPES, Beads, Cells
from corpusbuild.alignment.scoring.corpus import CorpusSide
from corpusbuild.alignment.scoring.hyperparameters import ScoringHyperparameters
from corpusbuild.numeric.jit import Floats, Ints, kernel


class SideLengthModel(NamedTuple):
    """The marginal distributions of one side."""

    mean_length: float
    sizes: Floats  # (sentence count, 2): mean and deviation of a span's root length
    interior_scores: Floats  # (feature, category) of a sentence that does not end its bead
    omission_scores: Floats  # (feature, category)


class LengthModel(NamedTuple):
    source: SideLengthModel
    target: SideLengthModel
    ratio: float  # target characters per source character
    spread: float  # scale of the difference in root length
    shape_priors: Floats  # per shape of two-sided bead
    sizes: Floats  # (shape, 2): mean and deviation of a bead's root length
    boundary_scores: Floats  # (feature, source category, target category) of the last sentences
    row_ratios: Floats  # the local `ratio` of each source row
    document_log_priors: Floats  # (document, shape)
    hparams: ScoringHyperparameters

    def take(self, documents: Ints, rows: Ints | slice) -> LengthModel:
        log_priors = self.document_log_priors[documents]
        return self._replace(row_ratios=self.row_ratios[rows], document_log_priors=log_priors)

    @property
    def variance(self) -> float:
        """Of the target length, per source character, as Gale and Church state it."""
        return float(4 * self.spread**2 * self.target.mean_length * self.ratio)


class _Spans(NamedTuple):
    """One side's spans. `roots` and `scores` are (first row, sentence count)."""

    roots: Floats
    scores: Floats  # the terms that do not depend on the other side
    features: Ints
    remaining: Ints


def score_features(side: CorpusSide, table: Floats) -> Floats:
    """Sum each row's entries in `table`, which is (feature, category)."""
    return table[np.arange(len(table)), side.features].sum(1)


def compute_length_deviations(
    source: CorpusSide, target: CorpusSide, model: LengthModel, beads: Beads
) -> Floats:
    """Return how far the root lengths of each of `beads` differ, on the scale of `model.spread`."""
    unit, growth = model.target.mean_length, model.hparams.spread_growth
    x = source.length_sums[beads.source_stop] - source.length_sums[beads.source]
    y = target.length_sums[beads.target_stop] - target.length_sums[beads.target]
    x, y = np.sqrt(x * model.row_ratios[beads.source] / unit), np.sqrt(y / unit)
    return np.abs(y - x) / (1 - growth + growth * (x + y) / 2)


def _score_spans(
    side: CorpusSide, model: SideLengthModel, stretch: Floats, max_span: int, freedom: float
) -> _Spans:
    rows, length_sums = np.arange(side.row_count)[:, None], side.length_sums
    stops = np.minimum(rows + np.arange(max_span + 1), side.row_count)
    roots = np.sqrt((length_sums[stops] - length_sums[rows]) / model.mean_length)
    interior = np.concatenate([[0], np.cumsum(score_features(side, model.interior_scores))])
    mean, scale = model.sizes[: max_span + 1].T
    # Student's t without its constant, which cancels in a ratio of two densities to two.
    marginal = -(freedom + 1) / 2 * np.log1p(((roots - mean) / scale) ** 2 / freedom)
    scores = interior[stops - 1] - interior[rows] - (marginal - np.log(scale) - np.log(stretch))
    return _Spans(roots * stretch, scores, side.features, side.remaining)


def score_lengths(
    source: CorpusSide, target: CorpusSide, model: LengthModel, cells: Cells, shapes: Ints = SHAPES
) -> Floats:
    """Return the float32 score of each bead: (cells, shapes). An impossible bead gets LOG_ZERO."""
    hparams, max_span = model.hparams, int(shapes.max())
    freedom = hparams.degrees_of_freedom
    stretch = np.sqrt(model.row_ratios * model.source.mean_length / model.target.mean_length)
    left = _score_spans(source, model.source, stretch[:, None], max_span, freedom)
    right = _score_spans(target, model.target, np.ones(1), max_span, freedom)
    scores = np.full((len(cells.columns), len(shapes)), LOG_ZERO, np.float32)
    priors = model.document_log_priors - np.log(model.sizes[:, 1] * model.spread)
    scalars = model.spread, hparams.spread_growth, freedom, hparams.pruning_threshold
    tables = priors, model.sizes, model.boundary_scores
    _fill_scores(cells, shapes, left, right, source.documents, tables, scalars, scores)
    return scores


@kernel
def _fill_scores(
    cells: Cells,
    shapes: Ints,
    source: _Spans,
    target: _Spans,
    documents: Ints,
    tables: tuple[Floats, Floats, Floats],
    scalars: tuple[float, float, float, float],
    scores: Floats,
) -> None:
    priors, sizes, boundary_scores = tables
    spread, growth, freedom, pruning_threshold = scalars
    for row in range(len(documents)):
        for cell in range(cells.offsets[row], cells.offsets[row + 1]):
            column = cells.columns[cell]
            for shape in range(len(shapes)):
                a, b = shapes[shape, 0], shapes[shape, 1]
                if a > source.remaining[row] or b > target.remaining[column]:
                    continue
                if shape:  # the bead must end in the band
                    low, high = cells.offsets[row + a], cells.offsets[row + a + 1]
                    if not 0 <= column + b - cells.columns[low] < high - low:
                        continue
                x, y = source.roots[row, a], target.roots[column, b]
                size = (x + y) / 2
                widening = 1 - growth + growth * size
                delta = (y - x) / (spread * widening)
                size_delta = (size - sizes[shape, 0]) / sizes[shape, 1]
                tails = (1 + delta * delta / freedom) * (1 + size_delta * size_delta / freedom)
                score = -(freedom + 1) / 2 * np.log(tails) - np.log(widening)
                prior = priors[documents[row], shape]
                score += prior + source.scores[row, a] + target.scores[column, b]
                if shape > 2 and score < pruning_threshold:
                    continue
                for feature in range(len(boundary_scores)):
                    left = source.features[row + a - 1, feature]
                    score += boundary_scores[
                        feature, left, target.features[column + b - 1, feature]
                    ]
                scores[cell, shape] = score
