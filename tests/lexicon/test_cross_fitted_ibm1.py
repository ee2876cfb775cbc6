import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.lexicon.cross_fitted_ibm1 import FOLD_COUNT, train_cross_fitted_ibm1
from corpusbuild.lexicon.ibm1 import Ibm1Config
from corpusbuild.lexicon.translation_table import build_grid
from corpusbuild.numeric.ragged import compute_offsets
from corpusbuild.text.vocabulary import EncodedText

SIZE, NULL, TENSION, DISCOUNT = 5, 0.1, 2.0, 0.3
sentences = st.lists(st.integers(0, SIZE - 1), min_size=1, max_size=4)


def train_reference(bitext, iterations):
    """Return the dense link counts of one model that sees `bitext` and nothing else."""
    counts = [
        np.bincount([w for pair in bitext for w in pair[side]], minlength=SIZE) for side in (0, 1)
    ]
    null = [NULL / (1 - NULL) * (side + 1e-3) / (side.sum() + 1) for side in counts]
    forward = backward = np.ones((SIZE, SIZE))
    for _ in range(iterations):
        links = np.zeros((SIZE, SIZE))
        for source, target in bitext:
            x, y = ((np.arange(len(side)) + 0.5) / len(side) for side in (source, target))
            prior, cells = np.exp(-TENSION * abs(x[:, None] - y)), np.ix_(source, target)
            left, right = prior * forward[cells], prior * backward[cells]
            left /= left.sum(0) + len(source) * null[1][target]
            right /= (right.sum(1) + len(target) * null[0][source])[:, None]
            np.add.at(links, cells, np.sqrt(left * right))
        table = links**2 / (links + DISCOUNT)
        forward, backward = table / (counts[0][:, None] + 1e-3), table / (counts[1] + 1e-3)
    return links


@given(st.lists(st.tuples(sentences, sentences, st.integers(-1, 2)), min_size=1, max_size=6))
def test_each_fold_equals_a_model_trained_without_it(rows):
    sources, targets, folds = zip(*rows, strict=True)
    texts = [
        EncodedText(np.concatenate(side, dtype=np.int32), compute_offsets(list(map(len, side))))
        for side in (sources, targets)
    ]
    pairs, grid = build_grid(*texts, SIZE, SIZE)
    weights, prior = np.ones(len(rows)), np.zeros(len(pairs.targets))
    config = Ibm1Config(NULL, TENSION)
    counts = train_cross_fitted_ibm1(
        pairs, grid, np.array(folds), weights, 3, config, prior, DISCOUNT
    )
    for fold in 0, 1, FOLD_COUNT - 1:
        expected = train_reference([row[:2] for row in rows if row[2] != fold], 3)
        np.testing.assert_allclose(
            counts.links[:, fold], expected[pairs.sources, pairs.targets], atol=1e-3
        )
