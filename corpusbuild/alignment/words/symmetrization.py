"""Symmetrisation of two directional alignments by the heuristics of Moses's symal."""

from typing import NamedTuple

import numpy as np

from corpusbuild.numeric.jit import Bools, Ints, unmanaged_kernel
from corpusbuild.numeric.ragged import compute_offsets, concatenate_ranges

# (target step, source step), in the order in which Moses's symal tries them.
_NEIGHBOURS = ((-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1))


class WordLinks(NamedTuple):
    """Pair `p` owns the links from `offsets[p]` up to `offsets[p + 1]`, by target, then source."""

    source: Ints  # positions within the sentence
    target: Ints
    offsets: Ints

    def get_row(self, pair: int) -> list[tuple[int, int]]:
        row_slice = slice(self.offsets[pair], self.offsets[pair + 1])
        return list(
            zip(self.source[row_slice].tolist(), self.target[row_slice].tolist(), strict=True)
        )

    def take(self, pairs: Ints) -> WordLinks:
        lengths = np.diff(self.offsets)[pairs]
        indices = concatenate_ranges(self.offsets[pairs], lengths)
        return WordLinks(self.source[indices], self.target[indices], compute_offsets(lengths))


def symmetrize(
    of_target: Ints,
    of_source: Ints,
    source_offsets: Ints,
    target_offsets: Ints,
    heuristic: str = "grow-diag-final-and",
) -> WordLinks:
    """`of_target` gives each target word's source position or -1, and `of_source` the reverse.

    `heuristic` is a value of train-model.perl's `-alignment`.
    """
    if heuristic in ("srctotgt", "tgttosrc"):  # the union with an empty direction
        of_target = of_target if heuristic == "srctotgt" else np.full_like(of_target, -1)
        of_source = of_source if heuristic == "tgttosrc" else np.full_like(of_source, -1)
        heuristic = "union"
    steps = heuristic.split("-")
    neighbor_count = 8 if "diag" in steps else 4 * ("grow" in steps)
    min_unaligned = (
        0 if heuristic == "union" else 2 if "and" in steps else 1 if "final" in steps else 3
    )
    capacity = len(of_target) + len(of_source)
    source, target = np.empty((2, capacity), np.int16)
    links = WordLinks(source, target, np.zeros_like(source_offsets))
    size = max(np.diff(offsets).max(initial=0) for offsets in (source_offsets, target_offsets))
    buffers = np.zeros((size, size), np.bool_), np.zeros((2, size), np.bool_)
    directions = of_target, of_source, source_offsets, target_offsets
    _symmetrize(*directions, neighbor_count, min_unaligned, *buffers, links)
    count = links.offsets[-1]
    return WordLinks(links.source[:count].copy(), links.target[:count].copy(), links.offsets)


@unmanaged_kernel
def _symmetrize(
    all_of_target: Ints,
    all_of_source: Ints,
    source_offsets: Ints,
    target_offsets: Ints,
    neighbor_count: int,
    min_unaligned: int,
    matrix: Bools,
    is_aligned: Bools,
    links: WordLinks,
) -> None:
    """Intersect, grow, and finally add each link with at least `min_unaligned` unaligned words."""
    count, has_source, has_target = 0, is_aligned[0], is_aligned[1]
    for pair in range(len(source_offsets) - 1):
        of_source = all_of_source[source_offsets[pair] : source_offsets[pair + 1]]
        of_target = all_of_target[target_offsets[pair] : target_offsets[pair + 1]]
        for j, i in enumerate(of_target):
            if i >= 0 and of_source[i] == j:
                matrix[j, i] = has_source[j] = has_target[i] = True
        while _grow(of_target, of_source, neighbor_count, matrix, has_source, has_target):
            pass
        for j, i in enumerate(of_target):
            if i >= 0 and 2 - has_source[j] - has_target[i] >= min_unaligned:
                matrix[j, i] = has_source[j] = has_target[i] = True
        for i, j in enumerate(of_source):
            if j >= 0 and 2 - has_source[j] - has_target[i] >= min_unaligned:
                matrix[j, i] = has_source[j] = has_target[i] = True
        for j in range(len(of_target)):
            for i in range(len(of_source)):
                if matrix[j, i]:
                    links.source[count], links.target[count] = i, j
                    matrix[j, i] = has_source[j] = has_target[i] = False
                    count += 1
        links.offsets[pair + 1] = count


@unmanaged_kernel
def _grow(
    of_target: Ints,
    of_source: Ints,
    neighbor_count: int,
    matrix: Bools,
    has_source: Bools,
    has_target: Bools,
) -> bool:
    """Add the neighbouring links of the union that cover an unaligned word. Return if any did."""
    has_grown = False
    for row in range(len(of_target)):
        for column in range(len(of_source)):
            for neighbor in range(neighbor_count * matrix[row, column]):
                j, i = row + _NEIGHBOURS[neighbor][0], column + _NEIGHBOURS[neighbor][1]
                if (
                    0 <= j < len(of_target)
                    and 0 <= i < len(of_source)
                    and (of_target[j] == i or of_source[i] == j)
                    and not (has_source[j] and has_target[i])
                ):
                    matrix[j, i] = has_source[j] = has_target[i] = has_grown = True
    return has_grown
