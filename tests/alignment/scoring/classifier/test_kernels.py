import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import LCSseq

from corpusbuild.alignment.scoring.classifier import kernels
from corpusbuild.alignment.scoring.classifier.vocabulary import pack_spelling_keys
from corpusbuild.numeric.sparse_rows import build_from_coordinates, get_arrays

UNIT_COUNT, PROBABILITY = 6, 1e-9
units = st.lists(st.integers(0, UNIT_COUNT - 1), min_size=1, max_size=6)
keys = st.text("abc", min_size=3, max_size=8)


def build_side(words, spellings, probability):
    size = len(spellings)
    return kernels.TokenArrays(
        np.array(words, np.int32),
        np.array([0, len(words)]),
        np.arange(size, dtype=np.int32).reshape(-1, 1),
        np.full((size, 1), probability, np.float32),
        *pack_spelling_keys(spellings),
        np.ones(size, np.bool_),
    )


def find_links(source, target, strengths):
    rows, columns = np.nonzero(strengths)
    table = build_from_coordinates(strengths[rows, columns], rows, columns, strengths.shape)
    links = kernels.TokenLinks(*np.empty((2, 64), np.int32), np.empty((64, 5), np.float32))
    count = kernels.find_links(
        source, target, np.zeros(1, np.int64), get_arrays(table), UNIT_COUNT, links
    )
    return {(i, j): values for i, j, values in zip(*(a[:count] for a in links), strict=True)}


def compute_reference_priors(ratios):
    """Return p(state of each step | the other steps), with an explicit transition matrix."""
    steps, states = ratios.shape

    def weigh_jump(jump):
        local = (
            kernels._FORWARD_JUMP * 0.5 ** (jump - 1)
            if jump > 0
            else kernels._BACKWARD_JUMP * 0.5**-jump
        )
        return local + kernels._UNIFORM_JUMP / states

    transitions = np.array([[weigh_jump(b - a) for b in range(states)] for a in range(states)])
    forward = [np.array([weigh_jump(state + 1) for state in range(states)])]
    backward = [np.array([weigh_jump(states - state) for state in range(states)])]
    for step in range(steps - 1):
        forward.append(forward[-1] * (1 + ratios[step]) @ transitions)
        backward.insert(0, transitions @ (backward[0] * (1 + ratios[-1 - step])))
    priors = np.array(forward) * backward
    return priors / priors.sum(1, keepdims=True)


@given(units, units, st.integers(0, 100))
def test_find_links_equals_dense_look_up_and_reference_hmm(source, target, seed):
    random = np.random.default_rng(seed)
    strengths = random.uniform(0.1, 1, (UNIT_COUNT, UNIT_COUNT)) * random.integers(
        0, 2, (UNIT_COUNT, UNIT_COUNT)
    )
    links = find_links(
        *(build_side(s, [""] * UNIT_COUNT, 0.01) for s in (source, target)), strengths
    )
    ratios = strengths[np.ix_(source, target)] / 0.01
    source_priors, target_priors = map(compute_reference_priors, (ratios, ratios.T))
    assert set(links) == set(zip(*np.nonzero(ratios), strict=True))
    for (i, j), values in links.items():
        expected = ratios[i, j], 0, ratios[i, j] * 0.01, source_priors[i, j], target_priors[j, i]
        assert values == pytest.approx(expected, rel=1e-3)


@given(keys, keys)
def test_spelling_ratio_follows_the_longest_common_subsequence(left, right):
    links = find_links(
        *(build_side([0], [key], PROBABILITY) for key in (left, right)), np.zeros((1, UNIT_COUNT))
    )
    common, (shorter, longer) = LCSseq.similarity(left, right), sorted(map(len, (left, right)))
    log_ratio = kernels._MATCH * common + kernels._MISMATCH * (shorter - common)
    log_ratio += kernels._EXCESS * (longer - shorter) + kernels._INITIAL * (left[0] != right[0])
    expected = [kernels._COGNATE_PRIOR * math.exp(log_ratio)] if log_ratio > 3 else []
    assert [values[kernels.SPELLING_RATIO] for values in links.values()] == pytest.approx(
        expected, rel=1e-3
    )


@given(keys, keys)
def test_trigram_coverage_counts_shared_trigrams(left, right):
    coverage = kernels.compute_trigram_coverage(
        build_side([0], [left], 1), build_side([0], [right], 1)
    )
    assert coverage[0] == sum(left[start : start + 3] in right for start in range(len(left) - 2))


@given(st.lists(st.integers(-5, 5), max_size=8))
def test_min_span_sums_equal_brute_force(values):
    bounds = range(len(values) + 1)
    result = kernels.compute_min_span_sums(np.array(values, np.float32), np.array([0, len(values)]))
    assert result[0] == min(sum(values[start:stop]) for start in bounds for stop in bounds)


def test_gap_mismatch_ignores_a_crossing_anchor_and_finds_an_insertion():
    sources, targets = np.array([[0, 10, 15, 20, 30, 40.0], [0, 10, 95, 20, 90, 100]])
    result = kernels.compute_gap_mismatches(sources, targets, np.array([0, 6]))
    assert result[0] == pytest.approx((70 - 10) / math.sqrt(70 + 10 + 20))
