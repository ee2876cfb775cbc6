"""TF-IDF weighting of term-frequency matrices, with a row per document."""

import numpy as np
from scipy.sparse import csr_array

from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.sparse_rows import replace_values, sum_rows


def count_document_frequencies(counts: csr_array) -> Ints:
    """Return the number of rows that have each column."""
    return np.bincount(counts.indices, minlength=counts.shape[1])


def compute_idf(document_frequencies: Ints | Floats, document_count: int) -> Floats:
    """Return inverse document frequencies, which are positive even for a single document."""
    return np.log((document_count + 1) / np.maximum(document_frequencies, 1)).astype(np.float32)


def apply_tfidf(counts: csr_array, idf: Floats) -> csr_array:
    """Return `log(1 + counts) * idf`."""
    return replace_values(counts, np.log1p(counts.data) * idf[counts.indices])


def normalize_rows(matrix: csr_array, padding: Floats | float = 0.0) -> csr_array:
    """L2-normalise each row. `padding` adds to the squared norm, which shrinks very short rows."""
    norms = np.sqrt(sum_rows(matrix, matrix.data**2) + np.asarray(padding + 1e-12, np.float32))
    return replace_values(matrix, matrix.data / np.repeat(norms, np.diff(matrix.indptr)))
