"""Top-k search by sparse dot product over an inverted index. No all-pairs matrix is built."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from corpusbuild.core.parallel import Workers
from corpusbuild.numeric import sparse_rows
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Floats
from corpusbuild.numeric.shards import release_pages, store_rows
from corpusbuild.numeric.sparse_products import count_products, multiply_pruned, multiply_top_k

_BLOCK_ROWS = 2048
_BLOCK_PAIRS = 1 << 17
# Query pruning: a query keeps its highest-impact terms until their posting lists reach a budget,
# which grows with the index between these bounds. Search time is therefore linear at scale.
_MAX_POSTINGS = 20_000
_POSTINGS_PER_ROW = 0.5
_MIN_POSTINGS = 3_000
_MAX_EXACT_K = 32  # above it, nearly equal scores at the boundary are not ordered


class VectorSpace(NamedTuple):
    """Both sides as sparse vectors. The similarity of a pair is the dot product of its rows."""

    source: csr_array
    target: csr_array

    def compute_similarities(self, pairs: CandidatePairs, workers: Workers) -> Floats:
        blocks = [pairs.take(block) for block in split_pairs(pairs.size)]
        return np.concatenate(list(workers.map(_compare_block, blocks, self, threads=True)))

    def search(self, k: int, workers: Workers, budget_scale: float = 1.0) -> CandidatePairs:
        """Return the approximate `k` nearest neighbours of each source and of each target."""
        forward = find_nearest_pairs(self.source, self.target, k, workers, budget_scale)
        backward = find_nearest_pairs(self.target, self.source, k, workers, budget_scale)
        return forward.union(backward.transposed)


def _compare_block(pairs: CandidatePairs, space: VectorSpace) -> Floats:
    return sparse_rows.multiply_row_pairs(*space, *pairs)


def find_nearest_pairs(
    queries: csr_array, items: csr_array, k: int, workers: Workers, budget_scale: float = 1.0
) -> CandidatePairs:
    """Return the result of `search_top_k` as (query, item) pairs."""
    scores = search_top_k(queries, items, k, workers, budget_scale)
    return CandidatePairs.from_indices(sparse_rows.get_row_indices(scores), scores.indices)


def search_top_k(
    queries: csr_array, items: csr_array, k: int, workers: Workers, budget_scale: float = 1.0
) -> csr_array:
    """Return up to `k` dot products per query, as a (queries, items) matrix.

    Products count only the terms that survive query pruning, whose budget `budget_scale` scales.
    """
    if not queries.nnz or not items.nnz:
        return csr_array((queries.shape[0], items.shape[0]), dtype=np.float32)
    index = store_rows([items.T.tocsr()], workers)
    release_pages()
    budget = np.clip(_POSTINGS_PER_ROW * items.shape[0], _MIN_POSTINGS, _MAX_POSTINGS)
    return map_rows(_search_block, queries, index, k, budget_scale * budget, workers=workers)


def split_rows(row_count: int) -> list[slice]:
    """Return ranges of rows that each make one parallel task. There is at least one."""
    return [slice(start, start + _BLOCK_ROWS) for start in range(0, max(row_count, 1), _BLOCK_ROWS)]


def split_pairs(pair_count: int) -> list[slice]:
    """Return ranges of pairs that each make one parallel task. There is at least one."""
    starts = range(0, max(pair_count, 1), _BLOCK_PAIRS)
    return [slice(start, start + _BLOCK_PAIRS) for start in starts]


def split_row_blocks(matrix: csr_array) -> list[slice]:
    return split_rows(matrix.shape[0])


def map_rows(
    function: Callable[..., csr_array], matrix: csr_array, *shared: Any, workers: Workers
) -> csr_array:
    """Stack `function(block, *shared)` over the row blocks of `matrix`, in the store if any."""
    blocks = split_row_blocks(matrix)
    if len(blocks) == 1:
        return function(matrix, *shared)
    results = workers.map(_apply_to_block, blocks, function, matrix, *shared, threads=True)
    return store_rows(results, workers)


def _apply_to_block(
    rows: slice, function: Callable[..., csr_array], matrix: csr_array, *shared: Any
) -> csr_array:
    return function(sparse_rows.slice_rows(matrix, rows), *shared)


def _search_block(queries: csr_array, index: csr_array, k: int, budget: float) -> csr_array:
    postings = count_products(queries, index)
    impacts = queries.data / np.sqrt(postings + 1, dtype="f4")
    pruned = sparse_rows.prune_to_budget(queries, impacts, postings, budget)
    return (multiply_top_k if k <= _MAX_EXACT_K else multiply_pruned)(pruned, index, k)
