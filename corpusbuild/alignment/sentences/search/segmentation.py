"""Joint segmentation and alignment: a banded Viterbi search over candidate boundaries.

One side of a document pair is a fixed list of reference sentences. The other is a list of segments,
and each bead joins up to `MAX_REFERENCES` reference sentences to a run of them.
"""

from typing import NamedTuple

import numpy as np

from corpusbuild.numeric.jit import Bools, Floats, Ints, kernel
from corpusbuild.numeric.sparse_rows import CsrArrays

MAX_REFERENCES = 3
_LOG_ZERO = -1e30


class SegmentLattice(NamedTuple):
    """All documents, concatenated. Position `j` is the gap before segment `j`."""

    reference_ends: Floats  # (references + 1,) cumulative length, in the other side's characters
    reference_term_counts: Ints  # (references,)
    is_reference_paragraph_start: Bools  # (references + 1,)
    segment_ends: Floats  # (segments + 1,) cumulative length
    terms: Ints  # of all segments
    term_offsets: Ints  # (segments + 1,)
    is_paragraph_start: Bools  # (segments + 1,)
    band_centers: Ints  # (references + 1,) the position expected at each reference's start


class SegmentationCosts(NamedTuple):
    """Log-domain scores and limits of the search."""

    length_variance: float  # per character
    lexical_smoothing: float  # a term scores log(1 + this * its likelihood ratio)
    term_penalty: float  # about a term's mean score against an unrelated reference
    merge_penalty: float  # for each reference sentence of a bead after the first
    omission_penalty: float
    paragraph_bonus: float  # for a bead that ends a paragraph on both sides
    band_width: int  # positions on each side of the band's centre
    beam_width: float


@kernel
def search_segmentation(
    lattice: SegmentLattice,
    boundary_scores: Floats,
    next_default: Ints,
    ratios: CsrArrays,
    dense_ratios: Floats,
    costs: SegmentationCosts,
    bounds: Ints,
) -> Ints:
    """Return the (reference, position) states of one block's best path, in order: (states, 2).

    `bounds` has its first and last reference and its first and last position. `boundary_scores` and
    `next_default` are (segments + 1,); omitted text is cut at the default boundaries. Row `i`
    of `ratios` sums P(term | word) / P(term) over the words of reference `i`. `dense_ratios` is a
    zeroed work array, (terms,).
    """
    first_row, last_row, first, last = bounds[0], bounds[1], bounds[2], bounds[3]
    row_count, width = last_row - first_row + 1, min(2 * costs.band_width, last - first) + 1
    starts = np.empty(row_count, np.int64)
    for row in range(row_count):
        center = lattice.band_centers[first_row + row] if row < row_count - 1 else last
        starts[row] = max(first, min(center - costs.band_width, last + 1 - width)) if row else first
    scores = np.full((row_count, width), _LOG_ZERO, np.float32)
    row_steps = np.zeros((row_count, width), np.int8)
    previous = np.zeros((row_count, width), np.int32)
    lexical = np.zeros(last - first + 2)  # cumulative over segments
    values, columns, offsets = ratios
    ends, scores[0, 0] = lattice.segment_ends, 0
    mean_length = (ends[last] - ends[first] + 1) / row_count
    for row in range(row_count):
        start, reference = starts[row], first_row + row
        threshold = scores[row].max() - costs.beam_width
        low, high = last, first
        for column in range(width):  # omit segments, or this reference
            score, position = scores[row, column], start + column
            if score <= _LOG_ZERO or (score < threshold and row < row_count - 1):
                continue
            low, high = min(low, position), position
            stop = next_default[position]
            gain = max(boundary_scores[stop], 0) - costs.omission_penalty
            if (
                position < last
                and stop - start < width
                and score + gain > scores[row, stop - start]
            ):
                scores[row, stop - start] = score + gain
                row_steps[row, stop - start], previous[row, stop - start] = 0, position
            if row < row_count - 1:  # skipping to the band's edge keeps the path connected
                target = min(max(position - starts[row + 1], 0), width - 1)
                skipped = abs(target + starts[row + 1] - position)
                score -= costs.omission_penalty * (1 + skipped)
                if score > scores[row + 1, target]:
                    scores[row + 1, target] = score
                    row_steps[row + 1, target], previous[row + 1, target] = 1, position
        term_count, size_limit = 1, min(MAX_REFERENCES, row_count - 1 - row)
        for size in range(1, size_limit + 1):
            for entry in range(offsets[reference + size - 1], offsets[reference + size]):
                dense_ratios[columns[entry]] += values[entry]
            term_count += lattice.reference_term_counts[reference + size - 1]
            expected = lattice.reference_ends[reference + size] - lattice.reference_ends[reference]
            variance = costs.length_variance * (expected + 20)
            reach = 6 * np.sqrt(variance)
            next_start = starts[row + size]
            limit = min(next_start + width - 1, last)
            lexical[low - first], scale = 0, costs.lexical_smoothing / term_count
            for position in range(low, limit):
                if ends[position] - ends[high] > expected + reach:
                    limit = position
                    break
                total = 0.0
                for index in range(
                    lattice.term_offsets[position], lattice.term_offsets[position + 1]
                ):
                    total -= costs.term_penalty
                    if dense_ratios[lattice.terms[index]] > 0:
                        total += np.log1p(scale * dense_ratios[lattice.terms[index]])
                lexical[position + 1 - first] = lexical[position - first] + total
            # Student's t with 4 degrees of freedom, against an exponential sentence length.
            constant = np.log(0.375 * mean_length / np.sqrt(variance)) + 1
            constant -= costs.merge_penalty * (size - 1)
            bonus = costs.paragraph_bonus * lattice.is_reference_paragraph_start[reference + size]
            for position in range(low, high + 1):
                score = scores[row, position - start]
                if score < threshold:
                    continue
                for stop in range(max(position + 1, next_start), limit + 1):
                    error = ends[stop] - ends[position] - expected
                    if error > reach:
                        break
                    total = (
                        score
                        + constant
                        + boundary_scores[stop]
                        + bonus * lattice.is_paragraph_start[stop]
                    )
                    total += lexical[stop - first] - lexical[position - first]
                    if total > scores[row + size, stop - next_start]:
                        total -= 2.5 * np.log1p(error * error / (4 * variance))
                    if total > scores[row + size, stop - next_start]:
                        scores[row + size, stop - next_start] = total
                        row_steps[row + size, stop - next_start] = size
                        previous[row + size, stop - next_start] = position
        for entry in range(offsets[reference], offsets[reference + size_limit]):
            dense_ratios[columns[entry]] = 0
    path = np.empty((row_count + last - first + 1, 2), np.int64)
    row, position, index = row_count - 1, last, len(path) - 1
    path[index, 0], path[index, 1] = last_row, last
    while row > 0 or position > first:
        column = position - starts[row]
        if scores[row, column] <= _LOG_ZERO:  # the band excludes every path
            return path[:0]
        row, position, index = row - row_steps[row, column], previous[row, column], index - 1
        path[index, 0], path[index, 1] = first_row + row, position
    return path[index:]
