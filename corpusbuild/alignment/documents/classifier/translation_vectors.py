"""Cross-language retrieval by document translation: term vectors mapped through the lexicon."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from corpusbuild.alignment.documents.classifier.cross_fitting import (
    CrossFittedLexicon,
    shift_columns,
)
from corpusbuild.alignment.documents.classifier.term_matrices import TermMatrices
from corpusbuild.alignment.documents.hyperparameters import DocumentHyperparameters
from corpusbuild.core.parallel import Workers
from corpusbuild.numeric import sparse_rows, tfidf
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Bools, Floats, Ints
from corpusbuild.numeric.ragged import concatenate_ranges
from corpusbuild.numeric.shards import ArrayWriter, MatrixWriter, store_rows
from corpusbuild.numeric.sparse_products import multiply_pruned
from corpusbuild.numeric.sparse_rows import binarize, replace_values, slice_rows
from corpusbuild.numeric.top_k import VectorSpace, split_pairs, split_rows


class TranslationVectors(NamedTuple):
    """One side in the other's language. Each space has the translated side first."""

    text: VectorSpace  # cosine
    title: VectorSpace  # the fraction of the other title that this title covers
    title_in_text: VectorSpace  # the fraction that this whole document covers
    explained_surprisal: VectorSpace  # of the other document's words that this one predicts
    total_surprisal: Floats  # per document of the other side
    translatable_title: Floats  # the fraction of each title there that any document covers
    table: csr_array  # (folds * words, words of the other language)
    folds: Ints  # per document


def translate_collection(
    stems: Sequence[TermMatrices],
    target_vectors: csr_array,
    lexicon: CrossFittedLexicon,
    seed_links: csr_array,
    pairs: CandidatePairs,
    params: DocumentHyperparameters,
    workers: Workers,
) -> TranslationVectors:
    """Translate `stems[0]` into the language of `stems[1]`. `lexicon` was trained on `pairs`."""
    source, target = stems
    weighted_links = seed_links * params.seed_link_weight
    table = store_rows((fold.maximum(weighted_links) for fold in lexicon.tables), workers)
    predictor = store_rows(
        ((x + seed_links) / params.expected_translation_probability for x in lexicon.tables),
        workers,
    )
    limit = params.get_row_limit(source.document_count)
    shared = source.counts, source.titles, lexicon.folds, table, predictor, target.idf, limit
    writers = [MatrixWriter(workers) for _ in range(3)]
    for blocks in workers.map(
        _translate_block, split_rows(len(lexicon.folds)), *shared, threads=True
    ):
        for writer, block in zip(writers, blocks, strict=True):
            writer.append(block)
    text, title, expected = (writer.finish() for writer in writers)
    weights = target.idf[target.titles.indices]
    totals = sparse_rows.sum_rows(target.titles, weights)
    fractions = replace_values(
        target.titles, weights / totals[sparse_rows.get_row_indices(target.titles)]
    )
    expected_counts = tfidf.count_document_frequencies(expected)
    surprisal = _compute_surprisal(expected, expected_counts, target.counts, pairs, workers)
    return TranslationVectors(
        VectorSpace(text, target_vectors),
        VectorSpace(title, fractions),
        VectorSpace(expected, fractions),
        VectorSpace(expected, surprisal),
        sparse_rows.sum_rows(surprisal, surprisal.data),
        fractions @ (expected_counts > 0).astype(np.float32),
        table,
        lexicon.folds,
    )


def translate_counts(
    counts: csr_array, folds: Ints, table: csr_array, target_idf: Floats, limit: int
) -> csr_array:
    """Return unit vectors of the other language, each row by the part of `table` for its fold."""
    damped = replace_values(counts, np.log1p(counts.data))
    damped = shift_columns(damped, folds, table.shape[0] // max(counts.shape[1], 1))
    # The square root raises improbable translations, which are often words of the same topic.
    return tfidf.normalize_rows(multiply_pruned(damped, table, limit, "sqrt", target_idf))


def _translate_block(
    rows: slice,
    counts: csr_array,
    titles: csr_array,
    folds: Ints,
    table: csr_array,
    predictor: csr_array,
    target_idf: Floats,
    limit: int,
) -> tuple[csr_array, csr_array, csr_array]:
    """Return the translated texts and titles of `rows`, and the words expected in their matches."""

    def predict_words(words: csr_array) -> csr_array:
        fold_count = table.shape[0] // max(words.shape[1], 1)
        shifted = shift_columns(binarize(words), folds[rows], fold_count)
        predicted = multiply_pruned(shifted, predictor, predictor.shape[1])
        return replace_values(predicted, np.minimum(predicted.data, 1))

    counts = slice_rows(counts, rows)
    predicted = predict_words(counts)
    return (
        translate_counts(counts, folds[rows], table, target_idf, limit),
        predict_words(slice_rows(titles, rows)),
        sparse_rows.filter_values(predicted, predicted.data == 1),
    )


def _compute_surprisal(
    expected: csr_array,
    expected_counts: Ints,
    counts: csr_array,
    pairs: CandidatePairs,
    workers: Workers,
) -> csr_array:
    """Return log P(word not predicted | random source) / P(word not predicted | the match).

    The result has the entries of the target's `counts`, each estimated leaving its own pair out.
    It separates `Trade, May 2021` from `Trade, June 2021`.
    """
    pairs = pairs.take(np.argsort(pairs.target))
    present = counts[pairs.target]
    entries = sparse_rows.get_row_indices(present), present.indices
    predicted = expected[pairs.source].sorted_indices()
    is_hit = sparse_rows.get_values(predicted, *entries) > 0
    hits = np.bincount(present.indices[is_hit], minlength=counts.shape[1])
    trials = tfidf.count_document_frequencies(present)
    chance_rate = (expected_counts + 0.5) / (expected.shape[0] + 1)
    prior = hits.sum() / (trials[expected_counts > 0].sum() + 1) * (expected_counts > 0)

    def estimate(words: Ints | slice, own_hits: Bools | int, own_trials: int) -> Floats:
        rate = (hits[words] - own_hits + prior[words]) / (trials[words] - own_trials + 1)
        return np.log((1 - chance_rate[words]) / (1 - np.clip(rate, chance_rate[words], 1 - 1e-6)))

    by_word, writer = estimate(slice(None), 0, 0).astype(np.float32), ArrayWriter("f4", workers)
    for block in split_pairs(counts.nnz):
        writer.append(by_word[counts.indices[block]])
    values = writer.finish()
    positions = concatenate_ranges(counts.indptr[pairs.target], np.diff(present.indptr))
    values[positions] = estimate(present.indices, is_hit, 1)
    return replace_values(counts, values)
