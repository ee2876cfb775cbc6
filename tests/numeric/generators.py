"""Seeded random inputs for property-based tests."""

import numpy as np
from hypothesis import strategies as st

from corpusbuild.numeric.candidate_pairs import CandidatePairs

seeds = st.integers(0, 10**6).map(np.random.default_rng)


def draw_sparse(rng, columns=15):
    shape = rng.integers(1, 40), columns
    return (rng.random(shape) * (rng.random(shape) < 0.3)).astype(np.float32)


def draw_pairs(rng, sources=6, targets=6):
    size = rng.integers(1, 40)
    return CandidatePairs.from_indices(
        rng.integers(sources, size=size), rng.integers(targets, size=size)
    )
