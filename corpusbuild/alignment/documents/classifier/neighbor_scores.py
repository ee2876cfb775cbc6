"""Scores of each candidate's competitors, for margins as in CSLS (Conneau et al., 2018)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Floats, Ints, kernel

_NEIGHBOR_COUNT = 4


class NeighborScores(NamedTuple):
    """A pair's competitors are the other candidates of its two documents. Shapes are (pairs,)."""

    mean: Floats  # of the best competitors on both sides: high around a hub
    best: Floats  # the higher of the source's and the target's best competitor
    other_best: Floats  # the lower of those two


def find_top_scores(pairs: CandidatePairs, scores: Floats, floor: float) -> list[Floats]:
    """Return each side's (documents + 1, 5) highest `scores`, padded with `floor`.

    The last row stands for every later document, which has no candidate.
    """
    scores, tables = np.ascontiguousarray(scores, np.float32), []
    for documents in pairs:
        top = np.full((documents.max(initial=0) + 2, _NEIGHBOR_COUNT + 1), floor, np.float32)
        _insert_scores(np.ascontiguousarray(documents, np.int32), scores, top)
        tables.append(top)
    return tables


def look_up_neighbors(
    pairs: CandidatePairs, scores: Floats, top_scores: Sequence[Floats]
) -> NeighborScores:
    """Summarise the competitors of `pairs`, which may be any of those behind `top_scores`."""
    scores = np.ascontiguousarray(scores, np.float32)
    sums, best = np.zeros(pairs.size, np.float32), np.empty((2, pairs.size), np.float32)
    for documents, top, side_best in zip(pairs, top_scores, best, strict=True):
        rows = np.minimum(documents, len(top) - 1, dtype=np.int32)
        _exclude_own_score(rows, scores, top, sums, side_best)
    return NeighborScores(sums / (2 * _NEIGHBOR_COUNT), np.maximum(*best), np.minimum(*best))


def compute_neighbor_scores(
    pairs: CandidatePairs, scores: Floats, floor: float = 0.0
) -> NeighborScores:
    """Summarise the competitors' `scores`. Lower or missing competitors count as `floor`."""
    return look_up_neighbors(pairs, scores, find_top_scores(pairs, scores, floor))


@kernel
def _insert_scores(documents: Ints, scores: Floats, top: Floats) -> None:
    for pair in range(len(scores)):
        document, score = np.uint32(documents[pair]), scores[pair]
        for rank in range(_NEIGHBOR_COUNT + 1):
            previous = top[document, rank]
            top[document, rank], score = max(previous, score), min(previous, score)


@kernel
def _exclude_own_score(
    documents: Ints, scores: Floats, top: Floats, sums: Floats, best: Floats
) -> None:
    for pair in range(len(scores)):
        document, score = np.uint32(documents[pair]), scores[pair]
        total = -max(score, top[document, _NEIGHBOR_COUNT])
        for rank in range(_NEIGHBOR_COUNT + 1):
            total += top[document, rank]
        sums[pair] += total
        best[pair] = top[document, 1] if score >= top[document, 0] else top[document, 0]
