"""Candidate blocking by date, because editions of one notice differ only in their digits."""

import numpy as np
from scipy.sparse import csr_array

from corpusbuild.core.parallel import Workers
from corpusbuild.numeric import sparse_rows
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Floats
from corpusbuild.numeric.top_k import VectorSpace

_TERMS_PER_DOCUMENT = 32  # the heaviest of each document
_HASH_BUCKETS = 4_194_301  # a prime; a collision only adds a candidate


def search_within_date_window(
    words: VectorSpace, days: tuple[Floats, Floats], window: int, k: int, workers: Workers
) -> CandidatePairs:
    """Return the `k` nearest neighbours among the documents about `window` days away or less."""
    source, target = (
        _hash_terms_with_dates(rows, side, window) for rows, side in zip(words, days, strict=True)
    )
    return VectorSpace(source, target).search(k, workers)


def _hash_terms_with_dates(rows: csr_array, days: Floats, window: int) -> csr_array:
    """Hash each term with its day, and with its period in two staggered grids.

    Two dates within `window` share a period in at least one grid.
    """
    rows = sparse_rows.keep_largest(
        sparse_rows.filter_values(rows, ~np.isnan(days)[sparse_rows.get_row_indices(rows)]),
        _TERMS_PER_DOCUMENT,
    )
    day = days[sparse_rows.get_row_indices(rows)].astype(np.int64)
    half = min(window, int(day.max(initial=0))) + 1
    periods = np.stack([day, day // (2 * half), (day + half) // (2 * half)], axis=1)
    grid_count = periods.shape[1]
    keys = (periods * grid_count + np.arange(grid_count)) * rows.shape[1] + rows.indices[:, None]
    values = np.repeat(rows.data, grid_count)
    return sparse_rows.build_csr(
        values, keys.ravel() % _HASH_BUCKETS, rows.indptr * grid_count, _HASH_BUCKETS
    )
