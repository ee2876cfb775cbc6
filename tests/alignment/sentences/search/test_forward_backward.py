import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.alignment.scoring.beads import LOG_ZERO, SHAPES
from corpusbuild.alignment.sentences.search.forward_backward import (
    PAIRED,
    BeadLattice,
    decode_mbr_path,
    estimate_transitions,
    run_forward_backward,
)
from tests.alignment.synthetic_bitext import (
    HPARAMS,
    build_full_band,
    fits_document,
)


def enumerate_paths(lattice, n, m, i=0, j=0, state=PAIRED):
    """Every way to the end: its weight, and its steps as (i, j, shape or -state)."""
    if (i, j) == (n, m):
        yield 1.0, ()
        return
    steps = [
        (a, b, PAIRED, math.exp(lattice.scores[i * (m + 1) + j, shape]), shape)
        for shape, (a, b) in enumerate(lattice.shapes)
    ]
    steps += [(1, 0, 1, lattice.source_omitted[i], -1), (0, 1, 2, lattice.target_omitted[j], -2)]
    steps += [(1, 0, 3, 1.0, -3), (0, 1, 4, 1.0, -4)]
    for a, b, following, weight, name in steps:
        if i + a <= n and j + b <= m and lattice.transitions[state, following]:
            for rest, later in enumerate_paths(lattice, n, m, i + a, j + b, following):
                yield lattice.transitions[state, following] * weight * rest, ((i, j, name), *later)


def build_random_lattice(n, m, seed):
    random, shapes = np.random.default_rng(seed), SHAPES[:6]
    scores = random.normal(-2, 3, ((n + 1) * (m + 1), len(shapes))).astype(np.float32)
    omitted = (random.uniform(0.5, 2, size + 1) for size in (n, m))
    band = build_full_band(n + 1, m + 1)
    scores[~fits_document(band, shapes)] = LOG_ZERO
    return BeadLattice(
        band,
        shapes,
        np.array([0, n + 1]),
        scores,
        *omitted,
        estimate_transitions(None, False, HPARAMS),
    )


@given(st.integers(0, 3), st.integers(0, 3), st.integers(0, 99))
def test_forward_backward_equals_the_sum_over_all_paths(n, m, seed):
    lattice = build_random_lattice(n, m, seed)
    predicted = list(enumerate_paths(lattice, n, m))
    total = sum(weight for weight, _ in predicted)
    beads, source, target = (
        np.zeros(lattice.scores.shape),
        np.zeros((n + 1, 2)),
        np.zeros((m + 1, 2)),
    )
    for weight, steps in predicted:
        for i, j, name in steps:
            if name >= 0:
                beads[i * (m + 1) + j, name] += weight / total
            elif name in (-1, -3):
                source[i, int(name == -3)] += weight / total
            else:
                target[j, int(name == -4)] += weight / total
    expected = run_forward_backward(lattice)
    assert expected.log_ratios[0] == pytest.approx(math.log(total), abs=1e-4)
    for actual, reference in (
        (expected.beads, beads),
        (expected.source, source),
        (expected.target, target),
    ):
        np.testing.assert_allclose(actual, reference, atol=1e-4)


@given(st.integers(1, 6), st.integers(1, 6), st.integers(0, 99))
def test_mbr_path_is_monotone_and_has_every_likely_bead(n, m, seed):
    lattice = build_random_lattice(n, m, seed)
    expected = run_forward_backward(lattice)
    path = decode_mbr_path(lattice, expected, HPARAMS)
    assert (path.source[1:] >= path.source_stop[:-1]).all()
    assert (path.target[1:] >= path.target_stop[:-1]).all()
    np.testing.assert_allclose(path.score[path.score > 0.8], expected.beads[expected.beads > 0.8])
