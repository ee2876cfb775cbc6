"""Penalties on the log likelihood ratio of a pair, to reject sentences that only share a topic.

Articles on one topic share names and frequent words, so some of their sentences score above chance.
Translations score far higher still. Each paired token is therefore penalised by a fraction of the
mean token score of the training beads. In a small corpus the parameters overfit even unrelated
text, so there each sentence is penalised instead.
"""

from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.scoring.bead_lexicon import BeadLexicon
from corpusbuild.alignment.scoring.beads import SHAPES, Beads, Cells
from corpusbuild.alignment.scoring.corpus import CorpusSide
from corpusbuild.alignment.scoring.lexical_model import LexicalModel
from corpusbuild.alignment.sentences.hyperparameters import SentenceHyperparameters
from corpusbuild.numeric.jit import Floats

_MAX_SAMPLE_BEADS = 4000


class MatchPenalty(NamedTuple):
    """In units of log likelihood."""

    per_token: float  # half on each side
    per_monotone_sentence: float
    per_unordered_sentence: float

    def compute_row_penalties(
        self, source: CorpusSide, target: CorpusSide, lexicon: BeadLexicon
    ) -> tuple[Floats, Floats]:
        """Return the token penalty of each row of each side."""
        return (
            self.per_token / 2 * lexicon.source.weight * source.text.lengths,
            self.per_token / 2 * lexicon.target.weight * target.text.lengths,
        )


def estimate_penalty(
    sides: tuple[CorpusSide, CorpusSide],
    lexicon: BeadLexicon,
    beads: Beads,
    hparams: SentenceHyperparameters,
) -> MatchPenalty:
    """Estimate the penalties from the `beads` that trained `lexicon`."""
    size = np.minimum(sides[0].sizes, sides[1].sizes).sum()
    weight = float(hparams.small_corpus_sentences / (size + hparams.small_corpus_sentences))
    beads, per_token = beads.take(beads.shape == 0), 0.0
    if len(beads.score):
        mean_score = _compute_mean_token_score(*sides, lexicon, beads, hparams)
        floor = hparams.min_token_penalty * (1 - weight)
        per_token = max(hparams.token_penalty_fraction * mean_score, floor)
    monotone, unordered = hparams.monotone_sentence_penalty, hparams.unordered_sentence_penalty
    return MatchPenalty(per_token, monotone * weight, unordered * weight)


def _compute_mean_token_score(
    source: CorpusSide,
    target: CorpusSide,
    lexicon: BeadLexicon,
    beads: Beads,
    hparams: SentenceHyperparameters,
) -> float:
    """Score the 1-1 `beads` of an evenly spaced sample of the documents."""
    stride = len(beads.score) // _MAX_SAMPLE_BEADS + 1
    masks = [side.documents % stride == 0 for side in (source, target)]
    beads = beads.take(masks[0][beads.source]).subsample(_MAX_SAMPLE_BEADS)
    rows, columns = (np.cumsum(mask)[b] - 1 for mask, b in zip(masks, beads[:2], strict=True))
    source, target = source.take(np.flatnonzero(masks[0])), target.take(np.flatnonzero(masks[1]))
    cells = Cells(np.searchsorted(rows, np.arange(source.row_count + 1)), columns)
    scores = np.zeros((len(rows), 1), np.float32)
    LexicalModel(source, target, lexicon, hparams).add_scores(cells, SHAPES[:1], scores)
    weights = MatchPenalty(1, 0, 0).compute_row_penalties(source, target, lexicon)
    return float(scores.sum() / (weights[0][rows].sum() + weights[1][columns].sum() + 100))
