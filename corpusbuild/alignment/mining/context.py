"""Sentence metadata features for mining: document, date and embedding."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from corpusbuild.alignment.scoring.encoder import compute_mean_embedding, normalize_embeddings
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.sparse_rows import get_values

UNRELATED, CLOSE_DATES, PAIRED_DOCUMENTS = RELATIONS = range(3)

_BLOCK_CELLS = 1 << 24


class DocumentContext(NamedTuple):
    """The documents of both sides, by index."""

    documents: tuple[Ints, Ints]  # by sentence
    days: tuple[Floats, Floats]  # by document: the date's ordinal, or NaN
    pairs: csr_array  # (source documents, target documents): 1 for a known pair

    def classify_relations(self, pairs: CandidatePairs, close_days: int) -> Ints:
        """Return which of RELATIONS holds between the documents of each sentence pair."""
        source, target = self.documents[0][pairs.source], self.documents[1][pairs.target]
        is_close = np.abs(self.days[0][source] - self.days[1][target]) <= close_days
        is_paired = get_values(self.pairs, source, target) > 0
        return np.select([is_paired, is_close], [PAIRED_DOCUMENTS, CLOSE_DATES], UNRELATED)


class EmbeddingSpace:
    """Exact nearest-neighbour search over centred sentence embeddings, in blocks of rows."""

    def __init__(self, vectors: list[Floats], neighbor_count: int):
        self._vectors = [
            normalize_embeddings(side - compute_mean_embedding(side)) for side in vectors
        ]
        (targets, self._source_means), (sources, self._target_means) = (
            _search(self._vectors[side], self._vectors[1 - side], neighbor_count) for side in (0, 1)
        )
        self.nearest_pairs = CandidatePairs.from_indices(
            np.append(np.arange(len(targets)), sources), np.append(targets, np.arange(len(sources)))
        )

    def compute_margins(self, pairs: CandidatePairs) -> Floats:
        """Return each pair's cosine minus the mean cosine of its sentences' nearest neighbours."""
        sources, targets = self._vectors
        blocks = np.array_split(
            np.arange(pairs.size), pairs.size * sources.shape[1] // _BLOCK_CELLS + 1
        )
        cosines = [
            np.vecdot(sources[pairs.source[rows]], targets[pairs.target[rows]]) for rows in blocks
        ]
        means = self._source_means[pairs.source] + self._target_means[pairs.target]
        return np.concatenate(cosines) - means / 2


def _search(queries: Floats, items: Floats, neighbor_count: int) -> tuple[Ints, Floats]:
    """Return each query's nearest item, and the mean cosine of its `neighbor_count` nearest."""
    nearest, means, count = [], [], min(neighbor_count, len(items))
    for block in np.array_split(queries, len(queries) * len(items) // _BLOCK_CELLS + 1):
        cosines = block @ items.T
        nearest.append(cosines.argmax(1))
        means.append(np.partition(cosines, -count)[:, -count:].sum(1) / neighbor_count)
    return np.concatenate(nearest), np.concatenate(means)
