"""Bead scores from subtitle times, after synchronising the two clocks (Tiedemann, 2008).

Two files of one film differ by an offset, a frame rate and cuts. The offset is therefore a running
median over confident beads. The remaining differences of start and end times follow Student's t.
"""

import numpy as np

from corpusbuild.alignment.scoring.beads import LOG_ZERO, Beads, Cells
from corpusbuild.alignment.scoring.corpus import CorpusSide
from corpusbuild.alignment.scoring.hyperparameters import ScoringHyperparameters
from corpusbuild.numeric.jit import Floats, Ints


def synchronize_times(
    source: CorpusSide, target: CorpusSide, beads: Beads, hparams: ScoringHyperparameters
) -> tuple[Floats, float]:
    """Return `source.times` on the target's clock, and the scale of the differences in seconds.

    A document gets NaN if it has too few timed `beads`, or if their times do not correspond.
    """
    times, residuals = np.full_like(source.times, np.nan), [np.array([hparams.min_time_scale])]
    offsets = target.times[beads.target, 0] - source.times[beads.source, 0]
    rows, offsets = beads.source[~np.isnan(offsets)], offsets[~np.isnan(offsets)]
    bounds, radius = np.searchsorted(rows, source.starts), hparams.time_window
    for document in np.flatnonzero(np.diff(bounds) > radius):
        timed = slice(*bounds[document : document + 2])
        padded = np.pad(offsets[timed], radius, "reflect")
        medians = np.median(np.lib.stride_tricks.sliding_window_view(padded, 2 * radius + 1), 1)
        errors = np.abs(offsets[timed] - medians)
        if np.median(errors) < hparams.max_time_scale:
            members = np.arange(*source.starts[document : document + 2])
            times[members] = (
                source.times[members] + np.interp(members, rows[timed], medians)[:, None]
            )
            residuals.append(errors)
    scale = hparams.time_scale_factor * float(np.median(np.concatenate(residuals)))
    return times, max(scale, hparams.min_time_scale)


def add_time_scores(
    cells: Cells,
    shapes: Ints,
    sides: tuple[CorpusSide, CorpusSide],
    scale: float,
    hparams: ScoringHyperparameters,
    scores: Floats,
) -> None:
    """Add to the possible beads of `scores`: (cells, shapes). The sides are synchronised."""
    indices, shape = np.nonzero(scores > LOG_ZERO)
    rows, columns = cells.rows[indices], cells.columns[indices]
    source, target, freedom = sides[0].times, sides[1].times, hparams.time_degrees_of_freedom
    differences = np.array(
        [
            source[rows, 0] - target[columns, 0],
            source[rows + shapes[shape, 0] - 1, 1] - target[columns + shapes[shape, 1] - 1, 1],
        ]
    )
    log_densities = -(freedom + 1) / 2 * np.log1p((differences / scale) ** 2 / freedom)
    ratios = log_densities.sum(0) + 2 * np.log(hparams.background_seconds / scale)
    scores[indices, shape] += np.nan_to_num(ratios)
