"""A translation memory feature: k-nearest-neighbour voting on lexical selection labels.

Neighbours are training sentences, by the cosine of IDF-weighted word sets. They tend to have the
same topic and translator, and therefore the same synonyms and spellings.
"""

import numpy as np
from scipy.sparse import csr_array

from corpusbuild.numeric import sparse_rows, tfidf
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.ragged import concatenate_ranges
from corpusbuild.numeric.top_k import multiply_top_k
from corpusbuild.text.boundaries import BOUNDARY
from corpusbuild.translation.features.lexical_selection import MAX_LABELS, SelectionModel
from corpusbuild.translation.hyperparameters import MemoryHyperparameters


class TranslationMemory:
    """An inverted index of the source training `text`, which has boundaries."""

    def __init__(self, text: Ints, model: SelectionModel, hyperparameters: MemoryHyperparameters):
        self._model, self._hyperparameters = model, hyperparameters
        counts = _count_by_sentence(text, text, len(model.classes))
        frequencies = tfidf.count_document_frequencies(counts)
        self._idf = tfidf.compute_idf(frequencies, counts.shape[0])
        vectors = self._vectorize(counts)
        is_indexed = frequencies[vectors.indices] <= hyperparameters.max_document_frequency
        self._index = sparse_rows.filter_values(vectors, is_indexed).T.tocsr()
        # Words without labels are counted in an extra last column.
        has_labels, size = np.diff(model.label_offsets)[text] > 0, len(model.priors)
        labels = np.where(has_labels, model.label_offsets[text] + model.labels, size)
        self._label_counts = _count_by_sentence(text, labels, size + 1)

    def score_labels(self, text: Ints) -> Floats:
        """Return log p(label | neighbours) - log p(label): (positions, MAX_LABELS)."""
        model, (k, exponent, pseudocount, _) = self._model, self._hyperparameters
        queries = self._vectorize(_count_by_sentence(text, text, len(model.classes)))
        neighbors = multiply_top_k(queries, self._index, k).power(exponent)
        label_counts = np.diff(model.label_offsets)[text]
        positions, labels = np.nonzero(np.arange(MAX_LABELS) < label_counts[:, None])
        columns = concatenate_ranges(model.label_offsets[text], label_counts)
        scores = np.zeros((len(text), MAX_LABELS), np.float32)
        if len(positions):
            sentences = np.cumsum(text == BOUNDARY)[positions] - 1
            label_votes = (neighbors @ self._label_counts).sorted_indices()
            votes = sparse_rows.get_values(label_votes, sentences, columns)
            totals = np.bincount(positions, votes)[positions]
            ratios = (votes / model.priors[columns] + pseudocount) / (totals + pseudocount)
            scores[positions, labels] = np.log(ratios)
        return scores

    def _vectorize(self, counts: csr_array) -> csr_array:
        return tfidf.normalize_rows(tfidf.apply_tfidf(sparse_rows.binarize(counts), self._idf))


def _count_by_sentence(text: Ints, values: Ints, size: int) -> csr_array:
    """Count `values`, one per position of `text`, in each sentence: (sentences, size)."""
    boundaries = np.flatnonzero(text == BOUNDARY)
    offsets = boundaries - np.arange(len(boundaries))
    return sparse_rows.count_terms((values[text != BOUNDARY], offsets), size)
