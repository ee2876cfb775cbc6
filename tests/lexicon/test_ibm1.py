import math
from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.lexicon.ibm1 import (
    Ibm1Config,
    compute_cell_posteriors,
    compute_expected_counts,
    train_ibm1,
)
from corpusbuild.lexicon.translation_table import build_grid
from corpusbuild.text.vocabulary import Vocabulary

sentences = st.lists(st.sampled_from("abcdef"), min_size=1, max_size=5)
bitexts = st.lists(st.tuples(sentences, sentences), min_size=1, max_size=6)


def index_bitext(bitext):
    source, target = Vocabulary(), Vocabulary()
    texts = source.encode(s for s, _ in bitext), target.encode(t for _, t in bitext)
    return list(source), list(target), *build_grid(*texts, len(source), len(target))


def train_reference_ibm1(bitext, iterations, null, diagonal):
    table = defaultdict(lambda: 1.0)
    for _ in range(iterations):
        counts, totals = defaultdict(float), defaultdict(float)
        for source, target in bitext:
            for j, word in enumerate(target):
                positions = [(i + 0.5) / len(source) for i in range(len(source))]
                priors = [math.exp(-diagonal * abs(x - (j + 0.5) / len(target))) for x in positions]
                scores = [(None, null * table[None, word])] + [
                    (s, (1 - null) * n / sum(priors) * table[s, word])
                    for s, n in zip(source, priors, strict=True)
                ]
                for given_word, score in scores:
                    counts[given_word, word] += score / sum(value for _, value in scores)
                    totals[given_word] += score / sum(value for _, value in scores)
        table = {key: count / totals[key[0]] for key, count in counts.items()}
    return table


@given(bitexts, st.sampled_from([0.0, 3.0]))
def test_train_ibm1_equals_reference_em_in_both_directions(bitext, diagonal):
    source, target, pairs, grid = index_bitext(bitext)
    table = train_ibm1(pairs, grid, 3, Ibm1Config(0.1, diagonal))
    forward = train_reference_ibm1(bitext, 3, 0.1, diagonal)
    backward = train_reference_ibm1([(t, s) for s, t in bitext], 3, 0.1, diagonal)
    assert len(pairs.targets) == sum(key[0] is not None for key in forward)
    for entry, (s, t) in enumerate(zip(pairs.sources, pairs.targets, strict=True)):
        assert table.forward[entry] == pytest.approx(forward[source[s], target[t]], abs=1e-4)
        assert table.backward[entry] == pytest.approx(backward[target[t], source[s]], abs=1e-4)


@given(bitexts, st.booleans())
def test_cell_posteriors_sum_to_the_counts(bitext, use_agreement):
    _, _, pairs, grid = index_bitext(bitext)
    config = Ibm1Config(use_agreement=use_agreement)
    table = train_ibm1(pairs, grid, 2, config)
    counts = compute_expected_counts(pairs, grid, table, config)
    for cells, total in zip(compute_cell_posteriors(grid, table, config), counts[:2], strict=True):
        np.testing.assert_allclose(np.bincount(grid.entries, cells), total, atol=1e-4)
