"""The geometry of the charts, which the templates draw as SVG. Positions are in percent."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from corpusbuild.classes.result import ClassResult, WordClass
from corpusbuild.evaluation.result import Estimate
from corpusbuild.experiment.result import CurvePoint


class Dendrogram(NamedTuple):
    """A dendrogram that grows leftwards from its leaves, which are one unit apart."""

    leaves: list[WordClass]  # from the top
    path: str  # SVG path data
    lowest: float  # the heights at the right and the left edge
    highest: float


def layout_dendrogram(result: ClassResult) -> Dendrogram:
    merges, size = result.dendrogram, len(result.classes)
    order, stack = [], [size + len(merges) - 1]
    while stack:
        node = stack.pop()
        if node < size:
            order.append(node)
        else:
            stack += [merges[node - size].right, merges[node - size].left]
    lowest, highest = (merges[0].height, merges[-1].height) if merges else (0.0, 0.0)
    coordinates = {leaf: (100.0, row + 0.5) for row, leaf in enumerate(order)}
    strokes = []
    for node, merge in enumerate(merges, size):
        x = 95 - 94 * (merge.height - lowest) / (highest - lowest or 1)
        (x1, y1), (x2, y2) = coordinates[merge.left], coordinates[merge.right]
        strokes.append(f"M{x1:.1f} {y1:.2f}H{x:.1f}V{y2:.2f}H{x2:.1f}")
        coordinates[node] = x, (y1 + y2) / 2
    return Dendrogram([result.classes[leaf] for leaf in order], "".join(strokes), lowest, highest)


class ChartAxis(NamedTuple):
    """A scale that holds some intervals, with a margin."""

    low: float
    high: float

    def to_percent(self, value: float) -> float:
        return round(100 * (value - self.low) / (self.high - self.low), 2)

    def get_ticks(self, tick_count: int = 5) -> list[float]:
        step = (self.high - self.low) / (tick_count - 1)
        return [self.low + step * tick for tick in range(tick_count)]


def fit_axis(estimates: Sequence[Estimate]) -> ChartAxis:
    low = min(min(estimate.low, estimate.value) for estimate in estimates)
    high = max(max(estimate.high, estimate.value) for estimate in estimates)
    margin = 0.04 * (high - low) or 1
    return ChartAxis(max(low - margin, 0), high + margin)


class CurveLayout(NamedTuple):
    """Learning curves, with a logarithmic axis of training size."""

    paths: list[str]  # SVG path data of each curve: its line, and its error bars
    size_ticks: list[int]  # evenly spaced from the left edge to the right
    bleu_axis: ChartAxis


def layout_curves(curves: Mapping[str, Sequence[CurvePoint]]) -> CurveLayout:
    all_points = [point for points in curves.values() for point in points]
    bleu_axis = fit_axis([point.bleu for point in all_points])
    log_sizes = [math.log(point.training_pairs) for point in all_points]
    size_axis = ChartAxis(min(log_sizes), max(max(log_sizes), min(log_sizes) + 1e-9))
    paths = []
    for points in curves.values():
        vertices, bars = [], []
        for training_pairs, bleu in points:
            x = size_axis.to_percent(math.log(training_pairs))
            y, low, high = (
                100 - bleu_axis.to_percent(v) for v in (bleu.value, bleu.low, bleu.high)
            )
            vertices.append(f"{x} {y:.2f}")
            bars.append(f"M{x} {low:.2f}m-.7 0h1.4m-.7 0V{high:.2f}m-.7 0h1.4")
        paths.append(f"M{'L'.join(vertices)}{''.join(bars)}")
    ticks = size_axis.get_ticks(max(map(len, curves.values())))
    return CurveLayout(paths, [round(math.exp(tick)) for tick in ticks], bleu_axis)


def dots(points: Sequence[Sequence[int]], width: int, height: int) -> str:
    """SVG path data with a dot for each (source, target) sentence number."""
    return "".join(
        f"M{100 * (x + 0.5) / width:.1f} {100 * (y + 0.5) / height:.1f}h0" for x, y in points
    )
