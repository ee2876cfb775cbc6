"""The search band around a guide path. It is wide where the guide is sparse."""

import numpy as np

from corpusbuild.alignment.scoring.beads import Beads, Cells, build_cells
from corpusbuild.alignment.scoring.corpus import CorpusSide
from corpusbuild.alignment.sentences.hyperparameters import SentenceHyperparameters
from corpusbuild.numeric.jit import Bools, Ints

_ROW_PADDING = 2


def build_band(
    source: CorpusSide,
    target: CorpusSide,
    guide: Beads,
    margins: Ints,
    hparams: SentenceHyperparameters,
) -> Cells:
    """Return the band around `guide`, widened by `margins` columns in each source row."""
    corners = [np.concatenate([side.starts[:-1], side.starts[1:] - 1]) for side in (source, target)]
    rows, columns = (
        np.sort(np.append(corners[0], guide.source)),
        np.sort(np.append(corners[1], guide.target)),
    )
    row = np.arange(source.row_count)
    after = np.minimum(np.searchsorted(rows, row, "right"), len(rows) - 1)
    top, bottom, left, right = rows[after - 1], rows[after], columns[after - 1], columns[after]
    # Between two points of the guide, one side may have extra text at any position, so the band
    # spans the diagonals through both points.
    slope = np.clip(target.row_count / source.row_count, 0.7, 1.4)
    early = np.clip(left + (row - top) * slope, left, right)
    late = np.clip(right - (bottom - row) * slope, left, right)
    diagonal = left + (right - left) * (row - top) / np.maximum(bottom - top, 1)
    drift = hparams.band_drift * np.sqrt(np.maximum(np.minimum(bottom - top, right - left) - 1, 0))
    drift = np.minimum(drift, hparams.max_band_drift) + margins
    below = diagonal - np.minimum(early, late) + drift
    above = np.maximum(early, late) - diagonal + drift
    max_cells = hparams.band_cells_per_row * source.row_count + hparams.band_extra_cells
    limit = float(max(below.max(), above.max()))
    while (np.minimum(below, limit) + np.minimum(above, limit)).sum() > max_cells:
        limit *= 0.8
    low = np.round(diagonal - np.minimum(below, limit)).astype(np.int64)
    high = np.round(diagonal + np.minimum(above, limit)).astype(np.int64) + 1
    return _connect_rows(source, target, low, high)


def _connect_rows(source: CorpusSide, target: CorpusSide, low: Ints, high: Ints) -> Cells:
    """Make both edges monotone, clip them to their document, and connect consecutive rows."""
    row, documents = np.arange(source.row_count), source.documents
    top, bottom = source.starts[documents], source.starts[documents + 1] - 1
    left, right = target.starts[documents], target.starts[documents + 1]
    low = np.where(row == top, left, np.clip(low, left, right - 1))
    high = np.where(row == bottom, right, np.clip(high, left + 1, right))
    low, high = np.minimum.accumulate(low[::-1])[::-1], np.maximum.accumulate(high)
    return build_cells(
        low[np.maximum(row - _ROW_PADDING, top)],
        high[np.minimum(row + _ROW_PADDING, bottom)],
    )


def is_on_edge(source: CorpusSide, target: CorpusSide, band: Cells, beads: Beads) -> Bools:
    """Return which `beads` start or end on an edge of `band` inside their document."""
    documents = source.documents[beads.source]
    left, right = target.starts[documents], target.starts[documents + 1] - 1
    mask = np.zeros(len(documents), bool)
    for rows, columns in (beads.source, beads.target), (beads.source_stop, beads.target_stop):
        mask |= (columns == band.columns[band.offsets[rows]]) & (columns > left)
        mask |= (columns == band.columns[band.offsets[rows + 1] - 1]) & (columns < right)
    return mask
