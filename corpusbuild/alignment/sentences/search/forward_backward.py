"""Forward-backward for a pair HMM in a band, and minimum Bayes risk (MBR) decoding.

A path advances by two-sided beads, by single omissions, or through an affine gap: a long stretch
that one side lacks, which is costly to open and cheap to extend.
"""

from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.scoring.beads import LOG_ZERO, Beads, Cells
from corpusbuild.alignment.sentences.hyperparameters import SentenceHyperparameters
from corpusbuild.numeric.jit import Floats, Ints, kernel

PAIRED, SOURCE_OMITTED, TARGET_OMITTED, SOURCE_GAP, TARGET_GAP = range(5)
STATE_COUNT = 5

_LOG_EPSILON = -25.0


def estimate_transitions(
    counts: Floats | None, is_warmup: bool, hparams: SentenceHyperparameters
) -> Floats:
    """Return the transition probabilities from their expected `counts`: (state, next state)."""
    first, repeat = hparams.initial_omission_probability, hparams.initial_repeat_probability
    prior = np.array([[0, first, first], [0, repeat, first], [0, first, repeat]])
    prior[:, PAIRED] = 1 - prior.sum(1)
    table = hparams.transition_pseudocount * prior + (0 if counts is None else counts[:3, :3])
    table /= table.sum(1, keepdims=True)
    omissions = table[:, 1:]
    omissions *= np.minimum(hparams.max_omission_probability / omissions.sum(1, keepdims=True), 1)
    table[:, PAIRED] = 1 - omissions.sum(1)
    transitions = np.zeros((STATE_COUNT, STATE_COUNT))
    transitions[:3, :3] = table
    transitions[:3, 3:] = transitions[TARGET_GAP, SOURCE_GAP] = hparams.gap_open_probability
    transitions[3:, PAIRED] = transitions[SOURCE_GAP, TARGET_GAP] = hparams.gap_close_probability
    extend = hparams.warmup_gap_extend_probability if is_warmup else hparams.gap_extend_probability
    transitions[SOURCE_GAP, SOURCE_GAP] = transitions[TARGET_GAP, TARGET_GAP] = extend
    return transitions


class BeadLattice(NamedTuple):
    band: Cells
    shapes: Ints
    starts: Ints  # of the documents' source rows
    scores: Floats  # (cell, shape); LOG_ZERO where the bead would leave its document
    source_omitted: Floats  # likelihood ratio per row
    target_omitted: Floats
    transitions: Floats


class LatticePosteriors(NamedTuple):
    """Posterior probabilities, given that the documents are parallel."""

    log_ratios: Floats  # per document, the log likelihood ratio
    beads: Floats  # (cell, shape)
    source: Floats  # (row, 2): omitted singly, and in a gap
    target: Floats
    transitions: Floats  # (document, state, state)


def run_forward_backward(lattice: BeadLattice) -> LatticePosteriors:
    cells, documents = len(lattice.scores), len(lattice.starts) - 1
    expected = LatticePosteriors(
        np.zeros(documents),
        np.zeros_like(lattice.scores),
        np.zeros((len(lattice.source_omitted), 2)),
        np.zeros((len(lattice.target_omitted), 2)),
        np.zeros((documents, STATE_COUNT, STATE_COUNT)),
    )
    scales, alphas = np.full(cells, LOG_ZERO), np.zeros((cells, STATE_COUNT), np.float32)
    _run_forward(lattice, scales, alphas, expected.log_ratios)
    _run_backward(
        lattice, scales, alphas, np.full(cells, LOG_ZERO), np.zeros_like(alphas), expected
    )
    return expected


@kernel
def _find_cell(offsets: Ints, columns: Ints, row: int, column: int) -> int:
    """Return the cell's index, or -1 outside the band."""
    cell = offsets[row] + column - columns[offsets[row]]
    return cell if offsets[row] <= cell < offsets[row + 1] else -1


@kernel
def _run_forward(lattice: BeadLattice, scales: Floats, alphas: Floats, log_ratios: Floats) -> None:
    """Scaled forward pass: alpha is `exp(scale) * weight`, and `exp(scale)` continues to a pair."""
    (offsets, columns), shapes, transitions = lattice.band, lattice.shapes, lattice.transitions
    source_omitted, target_omitted = lattice.source_omitted, lattice.target_omitted
    terms, mass = np.empty(len(shapes)), np.empty(STATE_COUNT)
    for document in range(len(log_ratios)):
        top, stop = lattice.starts[document], lattice.starts[document + 1]
        scales[offsets[top]], alphas[offsets[top], PAIRED] = (
            np.log(transitions[0, 0]),
            1 / transitions[0, 0],
        )
        for row in range(top, stop):
            for cell in range(offsets[row] + (row == top), offsets[row + 1]):
                column = columns[cell]
                above = _find_cell(offsets, columns, row - 1, column) if row > top else -1
                left = cell - 1 if cell > offsets[row] else -1
                best = max(
                    scales[above] if above >= 0 else LOG_ZERO,
                    scales[left] if left >= 0 else LOG_ZERO,
                )
                for shape in range(len(shapes)):
                    terms[shape], a, b = LOG_ZERO, shapes[shape, 0], shapes[shape, 1]
                    if row - a >= top:
                        start = _find_cell(offsets, columns, row - a, column - b)
                        if start >= 0:
                            terms[shape] = scales[start] + lattice.scores[start, shape]
                            best = max(best, terms[shape])
                for state in range(STATE_COUNT):
                    mass[state] = 0.0
                for shape in range(len(shapes)):
                    if terms[shape] - best > _LOG_EPSILON:
                        mass[PAIRED] += np.exp(terms[shape] - best)
                for side in range(2):
                    start = left if side else above
                    if start >= 0:
                        rescale = np.exp(scales[start] - best)
                        ratio = target_omitted[column - 1] if side else source_omitted[row - 1]
                        for state in range(STATE_COUNT):
                            alpha = rescale * alphas[start, state]
                            omitted, gap = SOURCE_OMITTED + side, SOURCE_GAP + side
                            mass[omitted] += alpha * transitions[state, omitted] * ratio
                            mass[gap] += alpha * transitions[state, gap]
                norm = 1e-300
                for state in range(STATE_COUNT):
                    norm += mass[state] * transitions[state, PAIRED]
                scales[cell] = best + np.log(norm)
                for state in range(STATE_COUNT):
                    alphas[cell, state] = mass[state] / norm
        last, total = offsets[stop] - 1, 0.0
        for state in range(STATE_COUNT):
            total += alphas[last, state]
        log_ratios[document] = scales[last] + np.log(total)


@kernel
def _run_backward(
    lattice: BeadLattice,
    scales: Floats,
    alphas: Floats,
    beta_scales: Floats,
    betas: Floats,
    expected: LatticePosteriors,
) -> None:
    """Scaled backward pass: beta is `exp(beta_scale) * beta`, with `beta` 1 after a pair."""
    (offsets, columns), shapes, transitions = lattice.band, lattice.shapes, lattice.transitions
    source_omitted, target_omitted = lattice.source_omitted, lattice.target_omitted
    terms, steps = np.empty(len(shapes)), np.empty(STATE_COUNT)
    for document in range(len(expected.log_ratios)):
        top, stop = lattice.starts[document], lattice.starts[document + 1]
        beta_scales[offsets[stop] - 1] = 0.0
        for state in range(STATE_COUNT):
            betas[offsets[stop] - 1, state] = 1.0
        for row in range(stop - 1, top - 1, -1):
            for cell in range(offsets[row + 1] - 1 - (row == stop - 1), offsets[row] - 1, -1):
                column = columns[cell]
                below = _find_cell(offsets, columns, row + 1, column) if row + 1 < stop else -1
                right = cell + 1 if cell + 1 < offsets[row + 1] else -1
                best = max(
                    beta_scales[below] if below >= 0 else LOG_ZERO,
                    beta_scales[right] if right >= 0 else LOG_ZERO,
                )
                for shape in range(len(shapes)):
                    terms[shape], a, b = LOG_ZERO, shapes[shape, 0], shapes[shape, 1]
                    if lattice.scores[cell, shape] > LOG_ZERO:
                        end = _find_cell(offsets, columns, row + a, column + b)
                        if end >= 0:
                            terms[shape] = beta_scales[end] + lattice.scores[cell, shape]
                            best = max(best, terms[shape])
                occupancy = scales[cell] + best - expected.log_ratios[document]
                occupancy = np.exp(occupancy) if occupancy > 2 * _LOG_EPSILON else 0.0
                for state in range(STATE_COUNT):
                    steps[state] = 0.0
                for shape in range(len(shapes)):
                    if terms[shape] - best > _LOG_EPSILON:
                        term = np.exp(terms[shape] - best)
                        steps[PAIRED] += term
                        expected.beads[cell, shape] = occupancy * term
                for side in range(2):
                    end = right if side else below
                    if end >= 0:
                        rescale = np.exp(beta_scales[end] - best)
                        ratio = target_omitted[column] if side else source_omitted[row]
                        omitted, gap = SOURCE_OMITTED + side, SOURCE_GAP + side
                        steps[omitted] = rescale * betas[end, omitted] * ratio
                        steps[gap] = rescale * betas[end, gap]
                norm = 1e-300
                for state in range(STATE_COUNT):
                    total = 0.0
                    for step in range(STATE_COUNT):
                        total += transitions[state, step] * steps[step]
                    if state == PAIRED:
                        norm += total
                    betas[cell, state] = total / norm
                beta_scales[cell] = best + np.log(norm)
                for step in range(STATE_COUNT if occupancy else 0):
                    total = 0.0
                    for state in range(STATE_COUNT):
                        count = (
                            occupancy * alphas[cell, state] * transitions[state, step] * steps[step]
                        )
                        expected.transitions[document, state, step] += count
                        total += count
                    if step in (SOURCE_OMITTED, SOURCE_GAP):
                        expected.source[row, step // SOURCE_GAP] += total
                    elif step != PAIRED:
                        expected.target[column, step // SOURCE_GAP] += total


def decode_mbr_path(
    lattice: BeadLattice, expected: LatticePosteriors, hparams: SentenceHyperparameters
) -> Beads:
    """Return the two-sided beads of the path of maximum expected gain, with their posteriors."""
    cost, sides = hparams.bead_cost, (expected.source, expected.target)
    source_gains, target_gains = (hparams.omission_weight * (side.sum(1) - cost) for side in sides)
    path_shapes = np.full(len(expected.source), -1)
    columns = np.zeros(len(path_shapes), np.int64)
    _trace_best_path(
        lattice, expected.beads, cost, source_gains, target_gains, path_shapes, columns
    )
    rows = np.flatnonzero(path_shapes >= 0)
    band = lattice.band
    cells = band.offsets[rows] + columns[rows] - band.columns[band.offsets[rows]]
    scores = np.minimum(expected.beads[cells, path_shapes[rows]], 1).astype(np.float64)
    return Beads(rows, columns[rows], path_shapes[rows], scores)


@kernel
def _trace_best_path(
    lattice: BeadLattice,
    posteriors: Floats,
    cost: float,
    source_gains: Floats,
    target_gains: Floats,
    path_shapes: Ints,
    path_columns: Ints,
) -> None:
    (offsets, columns), shapes = lattice.band, lattice.shapes
    gains, backpointers = np.zeros(len(columns)), np.zeros(len(columns), np.int64)
    down, across = -1, -2
    for document in range(len(lattice.starts) - 1):
        top, stop = lattice.starts[document], lattice.starts[document + 1]
        for row in range(stop - 1, top - 1, -1):
            for cell in range(offsets[row + 1] - 1 - (row == stop - 1), offsets[row] - 1, -1):
                column, best, step = columns[cell], LOG_ZERO, down
                below = _find_cell(offsets, columns, row + 1, column) if row + 1 < stop else -1
                if below >= 0:
                    best = gains[below] + source_gains[row]
                if cell + 1 < offsets[row + 1] and gains[cell + 1] + target_gains[column] > best:
                    best, step = gains[cell + 1] + target_gains[column], across
                for shape in range(len(shapes)):
                    if posteriors[cell, shape] > 1e-3:
                        end = _find_cell(
                            offsets, columns, row + shapes[shape, 0], column + shapes[shape, 1]
                        )
                        if gains[end] + posteriors[cell, shape] - cost > best:
                            best, step = gains[end] + posteriors[cell, shape] - cost, shape
                gains[cell], backpointers[cell] = best, step
        row, column = top, columns[offsets[top]]
        while row < stop - 1:
            step = backpointers[_find_cell(offsets, columns, row, column)]
            if step >= 0:
                path_shapes[row], path_columns[row] = step, column
                row, column = row + shapes[step, 0], column + shapes[step, 1]
            elif step == down:
                row += 1
            else:
                column += 1
