"""Beads as arrays, and the cells of the alignment matrix in which they may start."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpusbuild.numeric.jit import Bools, Floats, Ints
from corpusbuild.numeric.ragged import compute_offsets, compute_row_indices, concatenate_ranges

# Source and target sentence counts. The first search, in a wide band, uses only the first few.
SHAPES = np.array(
    [
        (1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (1, 4), (4, 1), (2, 3), (3, 2),
        (1, 5), (5, 1), (3, 3), (2, 4), (4, 2), (1, 6), (6, 1),
    ]
)  # fmt: skip
MAX_SPAN = int(SHAPES.max())
LOG_ZERO = -1e30  # the score of an impossible bead


class Beads(NamedTuple):
    """Two-sided beads, by their first rows. Each array is (beads,)."""

    source: Ints
    target: Ints
    shape: Ints  # an index into SHAPES
    score: Floats

    @property
    def source_size(self) -> Ints:
        return SHAPES[self.shape, 0]

    @property
    def target_size(self) -> Ints:
        return SHAPES[self.shape, 1]

    @property
    def source_stop(self) -> Ints:
        return self.source + self.source_size

    @property
    def target_stop(self) -> Ints:
        return self.target + self.target_size

    def take(self, selection: Ints | Bools) -> Beads:
        return Beads._make(array[selection] for array in self)

    def subsample(self, max_count: int) -> Beads:
        """Return at most `max_count` evenly spaced beads."""
        return self.take(np.arange(0, len(self.score), len(self.score) // max_count + 1))

    def shift(self, source_offset: int, target_offset: int) -> Beads:
        return self._replace(source=self.source + source_offset, target=self.target + target_offset)


NO_BEADS = Beads(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))


def merge_beads(parts: Sequence[Beads]) -> Beads:
    """Concatenate `parts`, and sort by source row."""
    beads = Beads(*map(np.concatenate, zip(NO_BEADS, *parts, strict=True)))
    return beads.take(np.argsort(beads.source, kind="stable"))


class Cells(NamedTuple):
    """A CSR pattern: source row `i` meets the target rows `columns[offsets[i]:offsets[i + 1]]`.

    In a band, each row's columns are consecutive.
    """

    offsets: Ints
    columns: Ints

    @property
    def rows(self) -> Ints:
        return compute_row_indices(np.diff(self.offsets)).astype(np.int64)


def build_cells(starts: Ints, stops: Ints) -> Cells:
    """Return the cells in which row `i` has the columns from `starts[i]` up to `stops[i]`."""
    return Cells(compute_offsets(stops - starts), concatenate_ranges(starts, stops - starts))
