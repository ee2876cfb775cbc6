"""Near-duplicate detection by cosine similarity, so that versions of a document do not compete."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from corpusbuild.alignment.documents.hyperparameters import DocumentHyperparameters
from corpusbuild.core.parallel import Workers
from corpusbuild.numeric import sparse_rows
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Ints
from corpusbuild.numeric.top_k import VectorSpace, map_rows, search_top_k

_NEIGHBOR_COUNT = 4
_SEARCH_TERMS, _BUDGET_SCALE = 16, 0.1  # near-duplicates share even their rarest words


def group_near_duplicates(
    vectors: csr_array,
    title_hashes: Ints,
    excluded: Ints,
    params: DocumentHyperparameters,
    workers: Workers,
) -> Ints:
    """Return a group id per document, from unit `vectors`. Those in `excluded` are singletons."""
    rarest = map_rows(sparse_rows.keep_largest, vectors, _SEARCH_TERMS, workers=workers)
    neighbors = search_top_k(rarest, rarest, _NEIGHBOR_COUNT, workers, _BUDGET_SCALE)
    pairs = CandidatePairs(sparse_rows.get_row_indices(neighbors), neighbors.indices)
    pairs = pairs.take(pairs.source != pairs.target)
    cosines = params.duplicate_cosine_same_title, params.duplicate_cosine_other_title
    thresholds = np.where(title_hashes[pairs.source] == title_hashes[pairs.target], *cosines)
    is_near = VectorSpace(vectors, vectors).compute_similarities(pairs, workers) >= thresholds
    edges = pairs.take(is_near & ~np.isin(pairs, excluded).any(axis=0))
    shape = len(title_hashes), len(title_hashes)
    graph = sparse_rows.build_from_coordinates(np.ones(edges.size), *edges, shape)
    return connected_components(graph, directed=False)[1]
