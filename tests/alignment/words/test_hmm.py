from itertools import product

import numpy as np
import pytest

from corpusbuild.alignment.words import hmm
from corpusbuild.lexicon.translation_table import TranslationTable, build_grid
from tests.translation.helpers import (
    VOCABULARY_SIZE,
    encode_rows,
)


def enumerate_posteriors(states, emissions, null, jumps):
    """[emitted word, position], by listing every alignment."""
    posteriors, total = np.zeros(emissions.shape), 0.0
    for path in product(range(len(states) + 1), repeat=len(null)):
        probability, at = 1.0, 0
        for step, state in enumerate(path):
            weights = jumps.weights[jumps.classes[states[at - 1]] if at else 0]
            reachable = weights[hmm.MAX_WORDS + 1 - at :][: len(states)]
            if state:
                move = (1 - jumps.null_probability) * reachable[state - 1] / reachable.sum()
                probability, at = probability * move * emissions[step, state - 1], state
            else:
                probability *= jumps.null_probability * null[step]
        total += probability
        for step, state in enumerate(path):
            posteriors[step, state - 1] += probability * (state > 0)
    return posteriors / total


@pytest.mark.parametrize("seed", range(5))
def test_e_step_posteriors_equal_exhaustive_enumeration(seed):
    random = np.random.default_rng(seed)
    source, target = [2, 3, 4], [2, 3, 4, 5]
    _, grid = build_grid(
        encode_rows([source]), encode_rows([target]), VOCABULARY_SIZE, VOCABULARY_SIZE
    )
    table = TranslationTable(
        *(
            random.uniform(0.1, 1, n).astype(np.float32)
            for n in (12, 12, VOCABULARY_SIZE, VOCABULARY_SIZE)
        )
    )
    jumps = [
        hmm.estimate_jumps(random.integers(1, 3, VOCABULARY_SIZE, np.int32), counts, 50, 0.1, 0.2)
        for counts in random.uniform(0, 100, (2, 3, 2 * hmm.MAX_JUMP + 1))
    ]
    cells = grid.entries.reshape(3, 4)
    forward = enumerate_posteriors(
        source, table.forward[cells].T, table.forward_null[target], jumps[0]
    )
    backward = enumerate_posteriors(
        target, table.backward[cells], table.backward_null[source], jumps[1]
    )

    actual = hmm.run_e_step(range(1), grid, table, *jumps)
    posteriors = np.zeros((12, 2))
    posteriors[actual.cells] = actual.posteriors
    expected = np.column_stack([forward.T.ravel(), backward.ravel()])
    np.testing.assert_allclose(posteriors, expected, atol=0.02)  # smaller values are pruned
    np.testing.assert_allclose(posteriors[actual.cells], expected[actual.cells], atol=5e-3)
    np.testing.assert_allclose(actual.unaligned[0], 1 - forward.sum(axis=1), atol=5e-3)
