import itertools
import math

import numpy as np
import pytest

from corpusbuild.alignment.scoring.bead_lexicon import discount_counts, train_lexicon
from corpusbuild.alignment.scoring.beads import LOG_ZERO, SHAPES
from corpusbuild.alignment.scoring.lexical_model import LexicalModel
from tests.alignment.synthetic_bitext import (
    HPARAMS,
    SyntheticBitext,
    build_corpus,
    build_diagonal,
    build_full_band,
    fits_document,
)


def score_words(corpus, lexicon, shapes):
    rows, columns = corpus.source.row_count, corpus.target.row_count
    cells = build_full_band(rows, columns)
    scores = np.where(fits_document(cells, shapes), 0, LOG_ZERO).astype(np.float32)
    lexical = LexicalModel(corpus.source, corpus.target, lexicon, HPARAMS)
    lexical.add_scores(cells, shapes, scores)
    return scores.reshape(rows, columns, -1), (lexical.source, lexical.target)


def test_add_scores_matches_reference_formula():
    bitext = SyntheticBitext()
    corpus = build_corpus(bitext.generate_pairs(60))
    lexicon = train_lexicon(corpus, build_diagonal(50), HPARAMS)  # the last ten are held out
    uniform = HPARAMS.uniform_position_weight
    entries = zip(lexicon.pairs.sources, lexicon.pairs.targets, strict=True)
    both = np.stack([lexicon.forward_seeds, lexicon.backward_seeds], 1)
    counts = dict(
        zip(entries, both + discount_counts(lexicon.counts, HPARAMS.discount)[:, None], strict=True)
    )
    scores, (source, target) = score_words(corpus, lexicon, SHAPES[:6])
    for i, j, shape in itertools.product([50, 53], [50, 52], range(6)):
        a, b = SHAPES[shape]
        left, right = range(*source.offsets[[i, i + a]]), range(*target.offsets[[j, j + b]])
        scale = (
            HPARAMS.distortion_scale
            * (20 / min(len(left), len(right))) ** HPARAMS.distortion_exponent
        )
        forward, backward = np.zeros(len(left)), np.zeros(len(right))
        for (x, p), (y, q) in itertools.product(enumerate(left), enumerate(right)):
            apart = abs((x + 0.5) / len(left) - (y + 0.5) / len(right))
            near = (1 + scale) / (2 * scale) * math.exp(-apart / scale)
            count = counts.get((source.words[p], target.words[q]), np.zeros(2))
            count = count * (uniform + (1 - uniform) * near)
            forward[x] += count[0] * source.scale[p] * target.inverse_unigram[q] / len(right)
            backward[y] += count[1] * target.scale[q] * source.inverse_unigram[p] / len(left)
        reference = source.weight * (
            np.log1p(forward).sum() + np.diff(source.unlinked_sums)[i : i + a].sum()
        )
        reference += target.weight * (
            np.log1p(backward).sum() + np.diff(target.unlinked_sums)[j : j + b].sum()
        )
        assert scores[i, j, shape] == pytest.approx(
            reference, 0.02, 0.1
        )  # the decay is from a table


@pytest.mark.parametrize("repeats", [1, 3])
def test_add_scores_leaves_out_own_counts(repeats):
    bitext = SyntheticBitext()
    odd = "Qqqa qqqb qqqc qqqa qqqb qqqc", "Ֆֆֆա ֆֆֆբ ֆֆֆգ ֆֆֆա ֆֆֆբ ֆֆֆգ"
    corpus = build_corpus([odd] * repeats + bitext.generate_pairs(80))
    scores, _ = score_words(
        corpus, train_lexicon(corpus, build_diagonal(80 + repeats), HPARAMS), SHAPES[:1]
    )
    own = scores[:, :, 0].diagonal()[:-1]
    assert own[0] < 0.5
    assert np.median(own) > 5
