import numpy as np
import pytest

from corpusbuild.alignment.words.backoff_lexicon import BackoffLexicon, LinkCounts, SideStatistics
from corpusbuild.alignment.words.hyperparameters import WordAlignmentHyperparameters
from corpusbuild.lexicon.translation_table import WordPairs
from corpusbuild.numeric.sparse_rows import build_csr


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("own_weight", [0, 1])
def test_compute_table_equals_dense_interpolation(seed, own_weight):
    rng, words = np.random.default_rng(seed), (["ab", "ac", "d", "e"], ["x", "yz", "yw", "v"])
    sides = [SideStatistics(w, rng.integers(1, 3, 4), rng.integers(2, 9, 4)) for w in words]
    links = rng.random((4, 4), np.float32)
    own, pairs = own_weight * links / 2, WordPairs(np.arange(0, 17, 4), np.tile(range(4), 4), 4)
    keys = [[side.classes, [w[0] for w in side.words], side.words] for side in sides]
    expected = np.ones((4, 4))
    for level in zip(*keys, strict=True):
        source, target = (np.array([[a == b for a in k] for b in k]) for k in level)
        totals = source @ links.sum(1) - own_weight * links.sum(1) / sides[0].frequencies
        unigrams = target @ sides[1].frequencies / sides[1].frequencies.sum()
        expected = ((source @ links @ target - own) / unigrams + 2 * expected) / (
            totals[:, None] + 2
        )

    values = WordAlignmentHyperparameters(affix_lengths=(1,), backoff_pseudocount=2.0)
    counts = LinkCounts(build_csr(links.ravel(), pairs.targets, pairs.starts, 4), *np.ones((2, 4)))
    lexicon = BackoffLexicon(tuple(sides), pairs, values)
    table = lexicon.compute_table(counts, own.ravel() if own_weight else None)
    np.testing.assert_allclose(table.forward, expected.ravel(), rtol=1e-4)
