"""URL and file name matching (Resnik and Smith, 2003), as a likelihood ratio and never as proof.

How often true pairs have equal names is estimated from pairs that the text alone supports. Ids that
are only row numbers therefore count for nothing.
"""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.documents.candidates import DocumentTask
from corpusbuild.alignment.documents.classifier.neighbor_scores import compute_neighbor_scores
from corpusbuild.core.languages import Language
from corpusbuild.core.parallel import Workers
from corpusbuild.core.records import Document
from corpusbuild.formats.collections.language_markers import strip_language_markers
from corpusbuild.numeric import sparse_rows
from corpusbuild.numeric.candidate_pairs import NO_CANDIDATES, CandidatePairs
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.top_k import VectorSpace, split_rows

_MAX_DOCUMENTS_PER_NAME = 2  # a side; more share a generic link, such as the home page
_MIN_ANCHOR_RATIO = 1.2  # of a pair's cosine to its best competitor's
_PRIOR_PAIRS = 2
# A name counts not at all below, and fully above, these fractions of the median such pair's cosine.
_SUPPORT_RANGE, _MIN_MEDIAN_COSINE = (0.2, 0.45), 0.1
_MAX_AGREEMENT = 0.9
_MIN_ODDS = 2.0  # weaker evidence than this is ignored
_MIN_COLLECTION_SIZE = 20  # a few documents could have had many other names
_SECONDS_PER_DOCUMENT = 2e-5


class NameMatches(NamedTuple):
    """The `pairs` with equal names, and the log odds for them and for their documents' others."""

    pairs: CandidatePairs = NO_CANDIDATES
    match_log_odds: Floats = np.zeros(0)  # for each of `pairs`
    conflict_log_odds: float = 0.0

    def score_pairs(self, pairs: CandidatePairs) -> Floats:
        has_match = np.logical_or(*map(np.isin, pairs, self.pairs, strict=True))
        log_odds, mask = has_match * self.conflict_log_odds, pairs.is_in(self.pairs)
        log_odds[mask] = self.match_log_odds[np.searchsorted(self.pairs.keys, pairs.keys[mask])]
        return log_odds


def match_names(
    task: DocumentTask, ngrams: VectorSpace, candidates: CandidatePairs, workers: Workers
) -> NameMatches:
    """Match ids, URLs and hreflang links. The `candidates` were retrieved by their `ngrams`."""
    sides = []
    for documents in task[:2]:
        scaled = workers.scale_to(len(documents) * _SECONDS_PER_DOCUMENT)
        shards = scaled.map(_hash_names, split_rows(len(documents)), documents, task.languages)
        sides.append(np.concatenate(list(shards), axis=1))
    names, name_ids = np.unique(np.append(sides[0][1], sides[1][1]), return_inverse=True)
    by_name = []
    for side, ids, documents in zip(
        sides, np.split(name_ids, [sides[0].shape[1]]), task[:2], strict=True
    ):
        mask, shape = np.bincount(ids)[ids] <= _MAX_DOCUMENTS_PER_NAME, (len(documents), len(names))
        weights = side[2, mask] + 1e-3
        by_name.append(sparse_rows.build_from_coordinates(weights, side[0, mask], ids[mask], shape))
    shared = by_name[0] @ by_name[1].T.tocsr()
    pairs = CandidatePairs.from_indices(sparse_rows.get_row_indices(shared), shared.indices)
    if not pairs.size:
        return NameMatches()
    size, cosines = max(shared.shape), ngrams.compute_similarities(candidates, workers)
    competitors = compute_neighbor_scores(candidates, cosines).best
    anchors = candidates.take(cosines > _MIN_ANCHOR_RATIO * competitors)
    trial_count = np.count_nonzero(np.logical_or(*map(np.isin, anchors, pairs, strict=True)))
    prior = task.params.name_agreement_prior * np.mean(shared.data >= 1)
    chance_hits = trial_count / size
    hit_count = max(anchors.is_in(pairs).sum() - chance_hits - 2 * np.sqrt(chance_hits), 0)
    agreement = min(
        (hit_count + prior * _PRIOR_PAIRS) / (trial_count + _PRIOR_PAIRS), _MAX_AGREEMENT
    )
    odds = agreement * max(size, _MIN_COLLECTION_SIZE) + 1 - agreement
    if odds < _MIN_ODDS:
        return NameMatches()
    cosines = ngrams.compute_similarities(pairs, workers)
    support = np.interp(
        cosines / max(float(np.median(cosines)), _MIN_MEDIAN_COSINE), _SUPPORT_RANGE, (0, 1)
    )
    log_odds = min(np.log(odds), task.params.max_name_log_odds)
    return NameMatches(pairs, np.asarray(log_odds * support), np.log1p(-agreement))


def _hash_names(rows: slice, documents: Sequence[Document], languages: Sequence[Language]) -> Ints:
    """Return (3, names): the document index, the name's hash, and whether it has any letter."""
    entries = []
    for index, document in enumerate(documents[rows], rows.start):
        names = filter(None, (document.id, document.url, *document.alternates))
        for name in sorted({strip_language_markers(name, languages).casefold() for name in names}):
            digest = hashlib.sha256(name.encode(errors="replace")).digest()[:7]
            entries.append((index, int.from_bytes(digest), any(map(str.isalpha, name))))
    return np.array(entries, np.int64).reshape(-1, 3).T
