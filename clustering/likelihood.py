"""The perplexity of a text under a class bigram model (Brown et al., 1992): mkcls's criterion."""

import numpy as np

from clustering.counts import CorpusCounts, sum_by_id


def sum_n_log_n(counts: np.ndarray) -> float:
    """Sum n log n over the `counts` n."""
    counts = counts[counts > 0].astype(np.float64)
    return float((counts * np.log(counts)).sum())


def compute_perplexity(counts: CorpusCounts, class_ids: np.ndarray) -> float:
    """Return the perplexity per token and sentence end. `class_ids` is indexed by word id."""
    first, second, bigram_counts = counts.bigrams
    width = int(class_ids.max()) + 1
    cells = class_ids.astype(np.int64)[first] * width + class_ids[second]
    size = width**2
    if size > len(cells):  # a class file may have as many classes as words
        cells, size = np.unique(cells, return_inverse=True)[1], len(cells)
    log_likelihood = (
        sum_n_log_n(sum_by_id(cells, bigram_counts, size))
        - sum_n_log_n(sum_by_id(class_ids[first], bigram_counts, width))
        - sum_n_log_n(sum_by_id(class_ids[second], bigram_counts, width))
        + sum_n_log_n(sum_by_id(second, bigram_counts, len(class_ids)))
    )
    return float(np.exp(-log_likelihood / bigram_counts.sum()))
