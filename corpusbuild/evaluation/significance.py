"""Paired bootstrap resampling (Koehn, 2004), a paired t-test, and Holm's (1979) correction."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
lazy from scipy.special import stdtr

from corpusbuild.evaluation.metrics import ScoreArray, Statistics, compute_bleu, compute_chrf
from corpusbuild.evaluation.result import Estimate

SIGNIFICANCE_LEVEL = 0.05

_MAX_BLOCK_DRAWS = 1_000_000  # sentences times resamples held in memory
_TOLERANCE = 1e-9  # scores closer than this differ only by rounding


class BootstrapScores(NamedTuple):
    """One system's score on each fold, and each resample's deviation from it."""

    folds: ScoreArray  # (folds,), the mean of the runs
    deviations: ScoreArray  # (resamples, folds), centred on 0
    run_deviation: float | None = None

    def subtract(self, other: BootstrapScores) -> BootstrapScores:
        return BootstrapScores(self.folds - other.folds, self.deviations - other.deviations)

    def estimate(self, folds: slice = slice(None), floor: float = 0) -> Estimate:
        """Return the mean of `folds` with its confidence interval, clipped to [`floor`, 100]."""
        value = self.folds[folds].mean()
        # Symmetric like the test below, so a gain's interval excludes 0 when the test passes.
        errors = np.abs(self.deviations[:, folds].mean(axis=1))
        half_width = np.quantile(errors, 1 - SIGNIFICANCE_LEVEL)
        low, high = np.clip([value - half_width, value + half_width], floor, 100)
        return Estimate(round_score(value), round_score(low), round_score(high))


def round_score(value: float) -> float:
    """Drop the last digits, which differ between processors. Adding 0 removes a minus zero."""
    return round(float(value), 6) + 0.0


def bootstrap_scores(
    systems: Sequence[Statistics],
    folds: Sequence[slice],
    resamples: int,
    seed: int,
    document_ids: NDArray[np.integer] | None = None,
) -> list[tuple[BootstrapScores, BootstrapScores]]:
    """Bootstrap BLEU and chrF from each system's (runs, sentences, statistics) array.

    Resampling is stratified by fold, and paired: every system gets the same sentences. With
    `document_ids`, (sentences,), whole documents are resampled; each fold must have at least two.
    """
    runs = np.concatenate(systems)
    rng = np.random.default_rng(seed)
    scores = np.empty((2, len(runs), 1 + resamples, len(folds)))  # sample 0 is the text itself
    unit_counts = np.empty(len(folds))
    for index, fold in enumerate(folds):
        counts = runs[:, fold].astype(np.float64)
        if document_ids is not None:
            order = np.argsort(document_ids[fold], kind="stable")
            starts = np.unique(document_ids[fold][order], return_index=True)[1]
            counts = np.add.reduceat(counts[:, order], starts, axis=1)
        unit_counts[index] = counts.shape[1]
        weights = _draw_weights(counts.shape[1], resamples, rng)
        sums = np.concatenate([block @ counts for block in weights], axis=1)
        scores[..., index] = compute_bleu(sums), compute_chrf(sums)
    if document_ids is not None:
        # The bootstrap underestimates the variance of a few documents. Bessel's correction and
        # the tails of Student's t restore the nominal false positive rate.
        resampled, degrees = scores[:, :, 1:], int(unit_counts.sum()) - len(folds)
        resampled -= resampled.mean(axis=2, keepdims=True)
        resampled *= np.sqrt(unit_counts / (unit_counts - 1)) * _draw_t_scales(
            degrees, resamples, rng
        )
    ends = np.cumsum([len(counts) for counts in systems])[:-1]
    return [
        (_average_runs(bleus, rng), _average_runs(chrfs, rng))
        for bleus, chrfs in np.split(scores, ends, axis=1)
    ]


def _draw_weights(units: int, resamples: int, rng: np.random.Generator) -> Iterator[ScoreArray]:
    """Yield a row of ones, then (resamples, units) multinomial counts in blocks of rows."""
    yield np.ones((1, units))
    block = max(1, _MAX_BLOCK_DRAWS // units)
    for start in range(0, resamples, block):
        rows = min(block, resamples - start)
        draws = rng.integers(units, size=(rows, units))
        draws += units * np.arange(rows)[:, None]
        yield np.bincount(draws.ravel(), minlength=draws.size).reshape(rows, -1).astype(np.float64)


def _draw_t_scales(degrees: int, resamples: int, rng: np.random.Generator) -> ScoreArray:
    """Draw the factors that turn normal deviates into Student's t: (resamples, 1)."""
    return np.sqrt(degrees / rng.chisquare(degrees, (resamples, 1)))


def _average_runs(scores: ScoreArray, rng: np.random.Generator) -> BootstrapScores:
    """Average (runs, samples, folds) `scores` over the runs, and add the mean's sampling error."""
    runs, _, folds = scores.shape
    observed, resampled = scores[:, 0], scores[:, 1:].mean(axis=0)
    deviations = resampled - resampled.mean(axis=0)
    if runs == 1:
        return BootstrapScores(observed[0], deviations)
    # A few runs are too few to resample. Their variance is pooled over the folds, and the error is
    # drawn from Student's t, which allows for that variance being an estimate.
    run_deviation = round_score(np.sqrt(observed.var(axis=0, ddof=1).mean()))
    scale = _draw_t_scales(folds * (runs - 1), len(deviations), rng)
    deviations += run_deviation / np.sqrt(runs) * scale * rng.standard_normal(deviations.shape)
    return BootstrapScores(observed.mean(axis=0), deviations, run_deviation)


def _compute_tail_probability(null_gains: ScoreArray, gain: BootstrapScores) -> float:
    extreme_count = np.sum(null_gains >= abs(gain.folds.mean()) - _TOLERANCE)
    return round_score((1 + extreme_count) / (1 + len(null_gains)))


def compute_bootstrap_p(gain: BootstrapScores) -> float:
    """Return the two-sided p-value of the mean `gain`, by the shift method."""
    return _compute_tail_probability(np.abs(gain.deviations.mean(axis=1)), gain)


def compute_sacrebleu_p(gain: BootstrapScores) -> float:
    """Return the p-value of `sacrebleu --paired-bs`, which centres the absolute gains.

    That makes it one-sided. Identical outputs get 1, where sacrebleu gives its minimum.
    """
    absolute_gains = np.abs(gain.folds.mean() + gain.deviations.mean(axis=1))
    return _compute_tail_probability(absolute_gains - absolute_gains.mean(), gain)


def adjust_by_holm(p_values: Sequence[float]) -> list[float]:
    """Return step-down adjusted `p_values`, which control the family-wise error rate."""
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(np.sort(p_values) * np.arange(len(order), 0, -1))
    return [round_score(min(p, 1)) for p in adjusted]


def compute_t_test_p(gains: ScoreArray) -> float | None:
    """Return the two-sided p-value of the per-fold `gains`, or None for a single fold."""
    if len(gains) < 2:
        return None
    size, error = abs(gains.mean()), gains.std(ddof=1) / np.sqrt(len(gains))
    if error < _TOLERANCE:
        return float(size < _TOLERANCE)
    return round_score(2 * stdtr(len(gains) - 1, -size / error))
