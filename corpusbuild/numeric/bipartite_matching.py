"""One-to-one bipartite matching: greedy assignment, and marginals by belief propagation."""

import numpy as np

from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Bools, Floats, Ints, kernel

_LOG_ODDS_RANGE = (-30.0, 20.0)  # keeps the sums of messages exact enough in float64


def argsort_descending(*keys: Floats | Ints | Bools) -> Ints:
    """Sort by descending first key. Later keys, then the lower index, break ties."""
    return np.lexsort([-np.asarray(key, np.float64) for key in reversed(keys)])


def match_greedily(pairs: CandidatePairs, order: Ints) -> Ints:
    """Visit `pairs` in `order`, and return the indices of those with both nodes still unmatched."""
    sources, targets = (np.asarray(side[order], np.int32) for side in pairs)
    matched = [np.zeros(side.max(initial=0) + 1, np.bool_) for side in (sources, targets)]
    keep_mask = np.zeros(len(order), np.bool_)
    _mark_matches(sources, targets, matched[0], matched[1], keep_mask)
    return order[keep_mask]


@kernel
def _mark_matches(
    sources: Ints, targets: Ints, source_matched: Bools, target_matched: Bools, keep_mask: Bools
) -> None:
    for pair in range(len(sources)):
        if not (source_matched[sources[pair]] or target_matched[targets[pair]]):
            keep_mask[pair] = source_matched[sources[pair]] = target_matched[targets[pair]] = True


def propagate_beliefs(
    pairs: CandidatePairs, odds: Floats, iterations: int
) -> tuple[Floats, Floats]:
    """Run sum-product belief propagation over matchings (Williams and Lau, 2014).

    `odds` weighs each pair against leaving both of its nodes unmatched. Returns the source and the
    target messages, each (pairs,): the probability that no other pair takes that node. A pair's
    posterior odds are `odds` times both messages.
    """
    sides = [np.asarray(side, np.intp) for side in pairs]
    previous = latest = np.ones(pairs.size)
    for nodes in sides * iterations:
        incoming = odds * latest
        previous, latest = latest, 1 / (1 + (np.bincount(nodes, incoming)[nodes] - incoming))
    return previous, latest


def compute_match_posteriors(
    pairs: CandidatePairs, log_odds: Floats, iterations: int = 8
) -> Floats:
    """Return each pair's marginal probability, given that no node is matched twice."""
    odds = np.exp(np.clip(log_odds, *_LOG_ODDS_RANGE), dtype=np.float64)
    source_messages, target_messages = propagate_beliefs(pairs, odds, iterations)
    posterior_odds = odds * source_messages * target_messages
    return posterior_odds / (1 + posterior_odds)
