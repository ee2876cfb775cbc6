"""Term-frequency matrices of a collection's texts, openings and titles, over words or stems."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from scipy.sparse import csr_array

from corpusbuild.alignment.documents.classifier.back_transliteration import Respellings
from corpusbuild.alignment.documents.hyperparameters import DocumentHyperparameters
from corpusbuild.core.parallel import Workers
from corpusbuild.core.records import Document
from corpusbuild.numeric import sparse_rows, tfidf
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.shards import MatrixWriter
from corpusbuild.numeric.sparse_products import multiply_pruned
from corpusbuild.numeric.top_k import map_rows, split_rows
from corpusbuild.text.index_terms import extract_index_terms
from corpusbuild.text.stemmer import Stemmer
from corpusbuild.text.vocabulary import EncodedText, Vocabulary

SECONDS_PER_DOCUMENT = 1.5e-4  # of a pass over the text in Python
_MAX_CACHED_LENGTH = 20

_extract_cached = lru_cache(maxsize=1 << 16)(extract_index_terms)


@dataclass(frozen=True)
class TermMatrices:
    """Each matrix has shape (documents, words)."""

    words: list[str]
    document_frequencies: Floats
    counts: csr_array  # of the title and the text together
    openings: csr_array  # of the title and the first words
    titles: csr_array

    @property
    def document_count(self) -> int:
        return self.counts.shape[0]

    @cached_property
    def idf(self) -> Floats:
        return tfidf.compute_idf(self.document_frequencies, self.document_count)

    def estimate_frequencies(self, groups: csr_array) -> Floats:
        """Estimate the document frequency of each column of the binary (words, groups) matrix.

        Words are assumed to occur independently.
        """
        log_absence = np.log1p(-self.document_frequencies / (self.document_count + 1e-3))
        return -np.expm1(log_absence @ groups) * self.document_count

    def compute_unit_vectors(self, workers: Workers) -> csr_array:
        return map_rows(_normalize_block, self.counts, self.idf, workers=workers)


def _normalize_block(counts: csr_array, idf: Floats) -> csr_array:
    return tfidf.normalize_rows(tfidf.apply_tfidf(counts, idf))


def build_term_matrices(
    documents: Sequence[Document],
    params: DocumentHyperparameters,
    workers: Workers,
    respellings: Respellings | None = None,
) -> TermMatrices:
    """Count the index terms of `documents`, with extra weight on the title and the first words.

    A transliterated name also counts as its original in `respellings`.
    """
    vocabulary, writers = Vocabulary(), [MatrixWriter(workers) for _ in range(3)]
    scaled = workers.scale_to(len(documents) * SECONDS_PER_DOCUMENT)
    shards = scaled.map(_count_shard, split_rows(len(documents)), documents, params, respellings)
    frequencies = np.zeros(0)
    for words, matrices in shards:
        word_ids = vocabulary.encode([words]).words
        frequencies = np.pad(frequencies, (0, len(vocabulary) - len(frequencies)))
        frequencies[word_ids] += tfidf.count_document_frequencies(matrices[0])
        for writer, rows in zip(writers, matrices, strict=True):
            arrays = rows.data, word_ids[rows.indices], rows.indptr
            writer.append(sparse_rows.build_csr(*arrays, len(vocabulary)))
    shared = tfidf.compute_idf(frequencies, len(documents)), params.get_row_limit(len(documents))
    pruned = (map_rows(_prune_block, x.finish(), *shared, workers=workers) for x in writers)
    return TermMatrices(list(vocabulary), frequencies, *pruned)


def _prune_block(counts: csr_array, idf: Floats, limit: int) -> csr_array:
    """Keep the `limit` words of highest TF-IDF in each row."""
    if np.diff(counts.indptr).max(initial=0) <= limit:
        return counts
    priorities = tfidf.apply_tfidf(counts, idf).data
    return sparse_rows.prune_to_budget(counts, priorities, np.ones(counts.nnz, np.int32), limit)


def _extract_terms(token: str) -> list[str]:
    if token.isascii() and token.isalpha():
        return [token.lower()]
    return (_extract_cached if len(token) <= _MAX_CACHED_LENGTH else extract_index_terms)(token)


def _count_shard(
    rows: slice,
    collection: Sequence[Document],
    params: DocumentHyperparameters,
    respellings: Respellings | None,
) -> tuple[list[str], list[csr_array]]:
    # Each distinct blank-separated token of the shard is analysed once.
    tokens, vocabulary = Vocabulary(), Vocabulary()
    fields = tokens.encode(text.split() for d in collection[rows] for text in (d.title, d.text))
    extract_terms = respellings.extract_terms if respellings else _extract_terms
    terms = vocabulary.encode(map(extract_terms, tokens)).take(fields.words)
    fields = EncodedText(terms.words, terms.offsets[fields.offsets])
    headings, texts = (fields.take(np.arange(first, fields.row_count, 2)) for first in (0, 1))
    positions = np.arange(len(texts.words)) - np.repeat(texts.offsets[:-1], texts.lengths)
    decay = np.exp(-np.minimum(positions / params.lead_decay_tokens, 20), dtype=np.float32)
    titles = sparse_rows.count_terms(headings, len(vocabulary))
    words = sparse_rows.build_csr(1 + params.lead_weight * decay, *texts, len(vocabulary))
    bodies = words, sparse_rows.filter_values(words, positions < params.opening_tokens)
    # The sum of two matrices also sums repeated entries, and needs no sort.
    return list(vocabulary), [*(body + titles * params.title_weight for body in bodies), titles]


def compute_stem_ids(words: Sequence[str], stem_length: int) -> Ints:
    return Vocabulary().encode([map(Stemmer(set(words), stem_length), words)]).words


def stem_matrices(terms: TermMatrices, stem_ids: Ints, workers: Workers) -> TermMatrices:
    """Return `terms` over stems, each named by its most frequent word."""
    by_frequency = np.argsort(-terms.document_frequencies, kind="stable")
    _, first = np.unique(stem_ids[by_frequency], return_index=True)
    names = [terms.words[word] for word in by_frequency[first].tolist()]
    word_to_stem = sparse_rows.encode_one_hot(stem_ids, len(names))
    merged = (
        map_rows(multiply_pruned, rows, word_to_stem, len(names), workers=workers)
        for rows in (terms.counts, terms.openings, terms.titles)
    )
    return TermMatrices(names, terms.estimate_frequencies(word_to_stem), *merged)
