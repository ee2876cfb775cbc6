"""Detection of line offsets between the sides of a bitext, by maximum-subarray search.

Pairing source row i with target row i + offset has a log-likelihood ratio, translation against
chance, from a length model (Gale and Church, 1993) and from shared numbers and names. A line
offset is a run of rows in which one offset outscores both chance and offset 0.
"""

import math
import zlib
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

Floats = NDArray[np.floating]

_ANCHOR = regex.compile(r"\d+|(?<=\w )\p{Lu}\w{2}")  # numbers, and the prefixes of names


class LineOffsetHyperparameters(NamedTuple):
    max_offset: int = 10
    max_runs: int = 10
    outlier_probability: float = 0.05  # of a true pair whose lengths are uninformative
    # The variance of a true pair's log length ratio is base + per_character / length.
    base_variance: float = 0.015
    variance_per_character: float = 2.0
    # Log-likelihood ratios of two rows that both have anchors.
    shared_anchor_score: float = 1.2
    disjoint_anchor_score: float = -0.7
    significance_margin: float = 2.0  # added to the Bonferroni threshold over rows and offsets


class RowFeatures(NamedTuple):
    """One side of a bitext. Both arrays have shape (rows,)."""

    lengths: NDArray[np.int64]  # in characters
    anchors: NDArray[np.uint64]  # from `hash_anchors`


class OffsetRun(NamedTuple):
    """Source rows `start` to `stop`, counted from 0, match the target rows `offset` later."""

    start: int
    stop: int
    offset: int


def hash_anchors(text: str) -> int:
    """Return a 64-bit Bloom filter, with one hash function, of the numbers and names in `text`."""
    bits = 0
    for anchor in _ANCHOR.findall(text):
        bits |= 1 << zlib.crc32(anchor.encode()) % 64
    return bits


class _OffsetScorer:
    def __init__(
        self, source: RowFeatures, target: RowFeatures, parameters: LineOffsetHyperparameters
    ):
        self.source, self.target, self.parameters = source, target, parameters
        self.x, self.y = (np.log1p(side.lengths, dtype=np.float32) for side in (source, target))
        # The marginal medians and variance do not depend on the offset.
        x_median, y_median = (np.median(logs[logs > 0]) for logs in (self.x, self.y))
        self.expected = self.x + (y_median - x_median)
        characters = np.exp(self.x + max(y_median - x_median, 0))
        self.variance = parameters.base_variance + parameters.variance_per_character / characters
        marginal_variance = max(float(self.y[self.y > 0].var()), parameters.base_variance)
        self.marginal = _compute_log_density(self.y - y_median, np.float32(marginal_variance))

    def score(self, offset: int) -> Floats:
        """Return each source row's log-likelihood ratio with the target row `offset` later."""
        parameters, scores = self.parameters, np.zeros(len(self.x), np.float32)
        start = max(0, -offset)
        stop = max(start, min(len(self.x), len(self.y) - offset))
        rows, shifted = slice(start, stop), slice(start + offset, stop + offset)
        density = _compute_log_density(self.y[shifted] - self.expected[rows], self.variance[rows])
        outlier = parameters.outlier_probability
        ratio = np.log((1 - outlier) * np.exp(density - self.marginal[shifted]) + outlier)
        source_bits, target_bits = self.source.anchors[rows], self.target.anchors[shifted]
        ratio += ((source_bits > 0) & (target_bits > 0)) * np.where(
            source_bits & target_bits,
            parameters.shared_anchor_score,
            parameters.disjoint_anchor_score,
        )
        # Two blank lines match, but are uninformative.
        scores[rows] = np.where((self.x[rows] > 0) | (self.y[shifted] > 0), ratio, 0)
        return scores


def _compute_log_density(deviation: Floats, variance: Floats | np.floating) -> Floats:
    """The Laplace log density, whose heavy tails limit the influence of one outlier."""
    scale = np.sqrt(variance / 2)
    return -np.abs(deviation) / scale - np.log(2 * scale)


def _find_maximum_subarray(gains: Floats) -> tuple[float, int, int]:
    """Return the sum, start and stop of the slice of `gains` with the greatest sum."""
    totals = np.concatenate([[0], np.cumsum(gains, dtype=np.float64)])
    stop = int(np.argmax(totals - np.minimum.accumulate(totals)))
    start = stop - int(np.argmin(totals[stop::-1]))
    return float(totals[stop] - totals[start]), start, stop


def find_line_offsets(
    source: RowFeatures, target: RowFeatures, parameters: LineOffsetHyperparameters | None = None
) -> list[OffsetRun]:
    """Greedily select the significant, disjoint runs with a nonzero offset, in row order."""
    if not source.lengths.any() or not target.lengths.any():
        return []
    parameters = parameters or LineOffsetHyperparameters()
    scorer, row_count = _OffsetScorer(source, target, parameters), len(source.lengths)
    near_offsets = range(-parameters.max_offset, parameters.max_offset + 1)
    offsets = sorted({*near_offsets, len(target.lengths) - row_count} - {0}, key=abs)
    baseline = np.maximum(scorer.score(0), 0)
    threshold = math.log(row_count * len(offsets)) + parameters.significance_margin
    runs: list[OffsetRun] = []
    while offsets and len(runs) < parameters.max_runs:
        best = {k: _find_maximum_subarray(scorer.score(k) - baseline) for k in offsets}
        offsets = [offset for offset in offsets if best[offset][0] > threshold]
        if offsets:
            offset = max(offsets, key=lambda offset: best[offset][0])
            runs.append(OffsetRun(*best[offset][1:], offset))
            baseline[runs[-1].start : runs[-1].stop] = threshold * 2  # blocks overlapping runs
    return _refine_starts(sorted(runs), scorer)


def _refine_starts(runs: list[OffsetRun], scorer: _OffsetScorer) -> list[OffsetRun]:
    """Move each start to its maximum-likelihood change point, and merge adjacent equal runs."""
    refined: list[OffsetRun] = []
    unshifted = scorer.score(0)
    for run in runs:
        previous = refined[-1] if refined else OffsetRun(0, 0, 0)
        first = max(previous.stop - 1, 0)
        gains = scorer.score(run.offset)[first : run.stop] - unshifted[first : run.stop]
        start = first + int(np.argmin(np.concatenate([[0], np.cumsum(gains)])))
        if run.offset == previous.offset and start <= previous.stop + scorer.parameters.max_offset:
            refined[-1] = previous._replace(stop=run.stop)
        else:
            refined.append(run._replace(start=start))
    return refined
