"""Cross-language explicit semantic analysis (CL-ESA), with the pseudo-labelled pairs as concepts.

A document is its monolingual similarity to each anchor pair. Two articles on butter may have no
word in the lexicon, yet both resemble the pairs on cream and cheese.
"""

import math

import numpy as np
from scipy.sparse import csr_array

from corpusbuild.alignment.documents.hyperparameters import DocumentHyperparameters
from corpusbuild.core.parallel import Workers
from corpusbuild.numeric import tfidf
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Floats
from corpusbuild.numeric.ragged import concatenate_ranges
from corpusbuild.numeric.sparse_rows import replace_values
from corpusbuild.numeric.top_k import VectorSpace, map_rows, search_top_k


def build_topic_vectors(
    vectors: VectorSpace, anchors: CandidatePairs, params: DocumentHyperparameters, workers: Workers
) -> VectorSpace:
    """Return unit (documents, anchors) vectors from each side's monolingual `vectors`."""
    if not anchors.size:
        return VectorSpace(*(csr_array((rows.shape[0], 1), dtype=np.float32) for rows in vectors))
    anchors = anchors.take(np.arange(0, anchors.size, math.ceil(anchors.size / params.max_anchors)))
    k = min(anchors.size // params.anchors_per_neighbor + 2, params.max_anchor_neighbors)
    sides = []
    for rows, indices in zip(vectors, anchors, strict=True):
        count = min(k, params.get_row_limit(rows.shape[0]) // 2)
        neighbors = search_top_k(rows, rows[indices], count, workers, params.topic_budget_scale)
        own = concatenate_ranges(neighbors.indptr[indices], np.diff(neighbors.indptr)[indices])
        own_anchors = np.repeat(np.arange(anchors.size), np.diff(neighbors.indptr)[indices])
        neighbors.data[own[neighbors.indices[own] == own_anchors]] = 0  # leave-one-out
        hubness = np.ones(neighbors.shape[0], np.float32) @ neighbors
        sides.append(map_rows(_discount_hubs, neighbors, hubness, workers=workers))
    return VectorSpace(*sides)


def _discount_hubs(neighbors: csr_array, hubness: Floats) -> csr_array:
    values = neighbors.data / np.sqrt(hubness + 1)[neighbors.indices]
    return tfidf.normalize_rows(replace_values(neighbors, values))
