"""Lin's (1998) distributional similarity between words, on which EWSB clusters.

A context is a relation and a word, such as "the next word is `of`". Its weight for a word is their
positive pointwise mutual information (PPMI). The similarity of two words is

    the PPMI of both in their common contexts / the PPMI of both in all their contexts.
"""

from collections.abc import Iterator

import numpy as np

from clustering.arrays import Floats, Ints
from clustering.counts import CorpusCounts, sum_by_id
from clustering.jit import kernel
from clustering.sparse import CsrRows, group_by_row

_BLOCK_CELLS = 2**18  # similarities computed at once; they stay in the CPU cache


@kernel
def _add_common_ppmi(word_ids: Ints, contexts: CsrRows, postings: CsrRows, sums: Floats) -> None:
    """Add the similarity's numerator to `sums`: (word_ids, words of the inverted index)."""
    for row in range(len(word_ids)):
        word = word_ids[row]
        for i in range(contexts.starts[word], contexts.starts[word + 1]):
            context, ppmi = contexts.columns[i], contexts.values[i]
            start, end = postings.starts[context], postings.starts[context + 1]
            for j in range(np.uint64(start), np.uint64(end)):
                sums[row, np.uint32(postings.columns[j])] += ppmi + postings.values[j]


def _compute_ppmi(words: Ints, contexts: Ints, counts: Ints, size: int, last_id: int) -> CsrRows:
    """Return the (size, size) PPMI matrix of one relation, for contexts with ids to `last_id`."""
    word_totals, context_totals = sum_by_id(words, counts, size), sum_by_id(contexts, counts, size)
    mask = contexts <= last_id
    words, contexts = words[mask], contexts[mask]
    ratios = counts[mask].astype(np.float32) * np.float32(counts.sum())
    ratios /= word_totals.astype(np.float32)[words]
    ratios /= context_totals.astype(np.float32)[contexts]
    mask = ratios > 1
    return group_by_row(words[mask], contexts[mask], np.log(ratios[mask]), size)


class LinSimilarity:
    """The contexts of every word in four relations: the offsets -2, -1, +1 and +2."""

    def __init__(self, counts: CorpusCounts, context_words: int):
        """Contexts are the sentence boundary and the `context_words` most frequent words."""
        self.size = len(counts.words)
        self.relations = [
            _compute_ppmi(words, contexts, pair_counts, self.size, context_words)
            for first, second, pair_counts in (counts.bigrams, counts.skip_bigrams)
            for words, contexts in ((first, second), (second, first))
        ]
        self.ppmi_totals = np.zeros(self.size, np.float32)
        for starts, _, values in self.relations:
            self.ppmi_totals += np.diff(np.append(0, values.cumsum(dtype=np.float64))[starts])

    def _build_inverted_index(self, contexts: CsrRows, word_ids: Ints) -> CsrRows:
        """Return, for each context, the indices in `word_ids` of the words that have it."""
        starts = contexts.starts[word_ids]
        lengths = contexts.starts[word_ids + 1] - starts
        indices = np.repeat(np.arange(len(word_ids), dtype=np.int32), lengths)
        entries = np.arange(len(indices)) + (starts - lengths.cumsum() + lengths)[indices]
        return group_by_row(contexts.columns[entries], indices, contexts.values[entries], self.size)

    def iter_blocks(self, row_ids: Ints, column_ids: Ints) -> Iterator[tuple[slice, Floats]]:
        """Yield the similarity matrix of two lists of word ids, as row slices and their values."""
        indexes = [self._build_inverted_index(contexts, column_ids) for contexts in self.relations]
        column_totals = self.ppmi_totals[column_ids] + np.finfo(np.float32).tiny
        block_size = max(1, _BLOCK_CELLS // len(column_ids))
        for start in range(0, len(row_ids), block_size):
            rows = slice(start, start + block_size)
            block = np.zeros((len(row_ids[rows]), len(column_ids)), np.float32)
            for contexts, postings in zip(self.relations, indexes, strict=True):
                _add_common_ppmi(row_ids[rows], contexts, postings, block)
            block /= self.ppmi_totals[row_ids[rows], None] + column_totals
            yield rows, block

    def compute_matrix(self, row_ids: Ints, column_ids: Ints) -> Floats:
        """Return the similarities of two lists of word ids: (row_ids, column_ids)."""
        matrix = np.empty((len(row_ids), len(column_ids)), np.float32)
        for rows, block in self.iter_blocks(row_ids, column_ids):
            matrix[rows] = block
        return matrix


def find_nearest_words(
    counts: CorpusCounts, word_ids: list[int], top: int, min_count: int
) -> list[dict[int, float]]:
    """Map the `top` nearest neighbours of each of `word_ids` to their similarity, best first."""
    candidate_ids = np.arange(1, counts.count_frequent_words(min_count) + 1, dtype=np.int32)
    if not len(candidate_ids):
        return [{} for _ in word_ids]
    neighbors = []
    similarity = LinSimilarity(counts, context_words=len(counts.words))
    for rows, block in similarity.iter_blocks(np.array(word_ids, np.int32), candidate_ids):
        for word_id, row in zip(word_ids[rows], block, strict=True):
            row[candidate_ids == word_id] = 0
            best = np.argsort(-row, kind="stable")[:top]
            neighbors.append({int(candidate_ids[i]): float(row[i]) for i in best if row[i] > 0})
    return neighbors
