"""Greedy one-to-one assignment of scored candidates, and the selection of the output rows."""

from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.documents.candidates import ScoredCandidates
from corpusbuild.alignment.documents.collection import IndexedJudgements
from corpusbuild.alignment.documents.options import DocumentOptions
from corpusbuild.formats.judgements import Level
from corpusbuild.numeric.bipartite_matching import argsort_descending, match_greedily
from corpusbuild.numeric.jit import Bools, Floats, Ints
from corpusbuild.numeric.ragged import rank_within_groups


class Assignment(NamedTuple):
    """The decisions on the candidates. The first four arrays have shape (pairs,)."""

    scores: Floats
    levels: Ints
    is_accepted: Bools
    is_judged: Bools
    threshold: float
    rows: Ints  # the candidates to write, in order
    best_per_source: Ints  # each source's accepted or else best candidate, by descending score


def assign_pairs(
    scored: ScoredCandidates, judgements: IndexedJudgements, options: DocumentOptions
) -> Assignment:
    """Accept pairs by descending score while both documents are unmatched; `judgements` win."""
    pairs = scored.pairs
    forced, forbidden = pairs.is_in(judgements.forced), pairs.is_in(judgements.forbidden)
    scores = np.where(forced, scored.scores.max(initial=1), np.where(forbidden, 0, scored.scores))
    threshold = scored.threshold if options.min_score is None else options.min_score
    order = argsort_descending(forced, scores, *scored.tie_breaks)
    allowed = order[~forbidden[order]]
    accepted = forced.copy()
    if options.pigeonhole:
        # A document in a forced pair is matched, however many such pairs it has.
        is_matched = np.logical_or(*map(np.isin, pairs, judgements.forced, strict=True))
        accepted[match_greedily(pairs, allowed[~is_matched[allowed]])] = True
    else:
        accepted[_take_first_per_group(pairs.source, allowed, 1)] = True
    accepted &= forced | (scores >= threshold)

    levels = np.where(forced, np.minimum(scored.levels, Level.FAIRLY), scored.levels)
    levels[forbidden] = Level.UNRELATED
    for pair, level in judgements.levels.items():
        levels[pairs.find_index(*pair)] = level

    ranked = allowed[np.argsort(~accepted[allowed], kind="stable")]
    if options.top:
        if options.method == "hapax" and options.pigeonhole:
            # The pigeonhole principle: a target is listed only for the source that won it.
            ranked = ranked[(accepted | ~np.isin(pairs.target, pairs.target[accepted]))[ranked]]
        rows = _take_first_per_group(pairs.source, ranked, options.top)
        rows = rows[np.argsort(pairs.source[rows], kind="stable")]
    elif options.min_level:
        rows = order[levels[order] <= Level[options.min_level.upper()]]
        rows = rows[np.argsort(levels[rows], kind="stable")]
    else:
        rows = order[accepted[order]]
    best = _take_first_per_group(pairs.source, ranked, 1)
    return Assignment(scores, levels, accepted, forced | forbidden, threshold, rows, best)


def _take_first_per_group(groups: Ints, order: Ints, count: int) -> Ints:
    return order[rank_within_groups(groups[order], np.arange(len(order))) < count]
