"""A beta-binomial test of number agreement, which detects documents that only share a template.

Reports of two floods, or of two months' prices, have the same wording but different numbers.
Converted units and calendars look the same to this test, so in a document that is well aligned it
only applies to the beads whose numbers differ.
"""

import math

import numpy as np

from corpusbuild.alignment.scoring.beads import Beads
from corpusbuild.alignment.scoring.copy_detection import count_overlap
from corpusbuild.alignment.scoring.corpus import CorpusSide
from corpusbuild.alignment.scoring.hyperparameters import ScoringHyperparameters
from corpusbuild.numeric.jit import Bools, Floats

AGREEING, CONFLICTING, ONE_SIDED = range(3)


def count_numbers(
    source: CorpusSide, target: CorpusSide, beads: Beads, hparams: ScoringHyperparameters
) -> tuple[Floats, Bools]:
    """Count the AGREEING, CONFLICTING and ONE_SIDED numbers of `beads`: (documents, 3).

    Also return which beads have a number that the other side lacks.
    """
    totals, common = count_overlap(source, target, beads, -1)
    conflicts = np.minimum((totals - common).min(0), hparams.max_conflicts_per_bead)
    kinds = common.min(0), conflicts, (totals.min(0) == 0) & (totals.max(0) > 0)
    documents = source.documents[beads.source]
    counts = np.stack([np.bincount(documents, kind, len(source.sizes)) for kind in kinds], 1)
    return counts, (totals > common).any(0)


def compute_template_posteriors(
    counts: Floats,
    pair_counts: Floats,
    corpus_counts: Floats,
    prior: float,
    hparams: ScoringHyperparameters,
) -> Floats:
    """Return the probability that each document pair shares its wording but not its facts.

    `counts` comes from `count_numbers`, and `corpus_counts` is its sum over the corpus.
    """
    agreeing, conflicting, one_sided = counts.T
    pseudocount, concentration = hparams.one_sided_pseudocount, hparams.one_sided_concentration
    fraction = corpus_counts[ONE_SIDED] + hparams.initial_one_sided_fraction * pseudocount
    fraction /= corpus_counts.sum() + pseudocount

    def compute_log_likelihood(conflict_beta: tuple[float, float], mean: float) -> Floats:
        one_sided_beta = concentration * mean, concentration * (1 - mean)
        conflict_term = _score_beta_binomial(conflicting, agreeing, *conflict_beta)
        paired = agreeing + conflicting
        return conflict_term + _score_beta_binomial(one_sided, paired, *one_sided_beta)

    template_fraction = max(fraction, hparams.template_one_sided_fraction)
    log_odds = compute_log_likelihood(hparams.template_conflict_beta, template_fraction)
    log_odds -= compute_log_likelihood(hparams.translation_conflict_beta, fraction)
    log_odds += math.log(prior / (1 - prior)) - hparams.template_pair_penalty * pair_counts
    return (conflicting > 0) * np.exp(-np.logaddexp(0, -log_odds))


def _score_beta_binomial(successes: Floats, failures: Floats, a: float, b: float) -> Floats:
    return _compute_log_beta(a + successes, b + failures) - _compute_log_beta(a, b)


@np.vectorize  # scipy.special takes longer to import than this takes to run
def _compute_log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
