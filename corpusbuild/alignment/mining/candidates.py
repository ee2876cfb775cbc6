"""Candidate retrieval by sparse top-k search, ranked by margin (Artetxe and Schwenk, 2019).

A query holds a sentence's character n-grams and the translations of its stems, from the lexicon
of its own fold. Each is weighted by about the log-likelihood ratio of finding it in a sentence.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack

from corpusbuild.alignment.mining.context import DocumentContext
from corpusbuild.alignment.mining.hyperparameters import MiningHyperparameters
from corpusbuild.alignment.scoring.classifier.features import count_characters
from corpusbuild.alignment.scoring.classifier.model import FeatureModel
from corpusbuild.alignment.scoring.classifier.training_corpus import TrainingCorpus
from corpusbuild.alignment.scoring.classifier.vocabulary import KEY_BYTES, WordAttributes
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.lexicon.cross_fitted_ibm1 import FOLD_COUNT
from corpusbuild.numeric import sparse_rows
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.keys import factorize_keys
from corpusbuild.numeric.ragged import compute_offsets, sum_by_index
from corpusbuild.numeric.top_k import search_top_k
from corpusbuild.text.vocabulary import EncodedText

_NGRAM_LENGTH = 4
_EXACT_KEY_WEIGHT = 2.0  # in n-grams; a number has this feature alone
_BLOCK_SENTENCES = 100_000
_TYPICAL_LENGTH = 15  # tokens
_LENGTH_PSEUDOCOUNT = 3  # tokens
_BALANCE_EXPONENT = 0.3  # how far an n-gram is distrusted for being commoner in one language


class Candidates(NamedTuple):
    """Sentence pairs, and by how much each exceeds the other neighbours of its two sentences."""

    pairs: CandidatePairs
    margins: Floats

    def take(self, indices: Ints) -> Candidates:
        return Candidates(self.pairs.take(indices), self.margins[indices])


def merge_candidates(parts: list[Candidates]) -> Candidates:
    """Return each distinct pair once, with the sum of its margins."""
    pairs = CandidatePairs(*np.concatenate([part.pairs for part in parts], axis=1))
    ids, first_indices = factorize_keys(pairs.keys)
    margins = np.concatenate([part.margins for part in parts])
    return Candidates(pairs.take(first_indices), sum_by_index(ids, margins, len(first_indices)))


class _Index(NamedTuple):
    """One side as the items of a search."""

    items: csr_array  # (sentences, n-grams + units): presence, normalised by length
    token_counts: Floats
    characters: Floats


class CandidateRetriever:
    """Searches the first `sentence_counts` sentences of each side of `corpus`."""

    def __init__(
        self,
        corpus: TrainingCorpus,
        sentence_counts: tuple[int, int],
        context: DocumentContext | None,
        hyperparameters: MiningHyperparameters,
    ):
        self._corpus, self._context, self._hyperparameters = corpus, context, hyperparameters
        self._blocks = [
            np.array_split(np.arange(count), count // _BLOCK_SENTENCES + 1)
            for count in sentence_counts
        ]
        self.index_spellings()

    def index_spellings(self) -> None:
        """Build both sides' n-gram vectors. Call it again when the transliteration changes."""
        corpus = self._corpus
        by_word = _extract_ngrams(corpus.words)
        frequencies = []
        for side, ngrams in zip(corpus.sides, by_word, strict=True):
            word_counts = np.bincount(side.text.words, minlength=len(side.terms))
            frequencies.append(
                word_counts @ sparse_rows.binarize(ngrams) / (side.text.row_count + 1)
            )
        shared = np.flatnonzero(np.minimum(*frequencies) > 0)
        low, high = np.sort([side[shared] for side in frequencies], axis=0)
        self._ngram_weights = (np.log1p(0.3 / high) * (low / high) ** _BALANCE_EXPONENT).astype(
            np.float32
        )
        self._ngrams = [
            [self._count_ngrams(side.text.take(rows), ngrams) for rows in blocks]
            for side, ngrams, blocks in zip(
                corpus.sides, (m[:, shared] for m in by_word), self._blocks, strict=True
            )
        ]

    def _count_ngrams(self, text: EncodedText, by_word: csr_array) -> csr_array:
        """Return each sentence's most informative n-grams, weighted as a query."""
        counts = sparse_rows.binarize(sparse_rows.count_terms(text, by_word.shape[0])) @ by_word
        values = np.minimum(counts.data, _EXACT_KEY_WEIGHT) * self._ngram_weights[counts.indices]
        weighted = sparse_rows.replace_values(counts, values * self._hyperparameters.ngram_weight)
        return sparse_rows.keep_largest(weighted, self._hyperparameters.max_ngrams_per_sentence)

    def retrieve(self, model: FeatureModel, workers: Workers = SERIAL) -> Candidates:
        """Return the best few neighbours of each source and of each target."""
        parts = []
        for side in 0, 1:
            index, table = self._build_index(1 - side), self._build_translation_table(model, side)
            length_ratio = model.length_ratio if side == 0 else 1 / model.length_ratio
            for rows, ngrams in zip(self._blocks[side], self._ngrams[side], strict=True):
                text, words = self._corpus.sides[side].text.take(rows), self._corpus.words[side]
                folds = model.lexicon.assign_sentence_folds(
                    self._corpus.sides[side].hashes[rows], side
                )
                translations = self._translate(text, folds, table, side)
                queries = hstack(
                    [ngrams, translations, *self._get_paired_documents(rows, side)], format="csr"
                )
                depth, budget = (
                    self._hyperparameters.search_depth,
                    self._hyperparameters.posting_budget_scale,
                )
                scores = search_top_k(queries, index.items, depth, workers, budget)
                expected_lengths = count_characters(text, words) * length_ratio
                pairs, margins = self._rank_neighbors(scores, text.lengths, expected_lengths, index)
                pairs = CandidatePairs(rows[pairs.source].astype(np.int32), pairs.target)
                parts.append(Candidates(pairs.transposed if side else pairs, margins))
        return merge_candidates(parts)

    def _get_documents(self, rows: Ints, side: int) -> list[csr_array]:
        """Return the one-hot documents of the sentences `rows`, or nothing without a context."""
        if self._context is None:
            return []
        documents = self._context.documents[side][rows]
        return [sparse_rows.encode_one_hot(documents, self._context.pairs.shape[side])]

    def _get_paired_documents(self, rows: Ints, side: int) -> list[csr_array]:
        if self._context is None:
            return []
        pairs = self._context.pairs.T if side else self._context.pairs
        return [
            self._get_documents(rows, side)[0] @ pairs * self._hyperparameters.document_pair_weight
        ]

    def _count_stems(
        self, text: EncodedText, side: int, offsets: Ints, column_count: int
    ) -> csr_array:
        """Return which stems each sentence has. `offsets`, by sentence, shifts its columns."""
        units = (
            self._corpus.words[side].units[text.words, 1:]
            + np.repeat(offsets, text.lengths)[:, None]
        )
        return sparse_rows.binarize(
            sparse_rows.count_terms((units.ravel(), text.offsets * units.shape[1]), column_count)
        )

    def _build_index(self, side: int) -> _Index:
        blocks, token_counts, characters = [], [], []
        for rows, ngrams in zip(self._blocks[side], self._ngrams[side], strict=True):
            text = self._corpus.sides[side].text.take(rows)
            stems = self._count_stems(
                text, side, np.zeros_like(rows), self._corpus.vocabularies[side].size
            )
            block = hstack([ngrams, stems, *self._get_documents(rows, side)], format="csr")
            token_counts.append(text.lengths + _LENGTH_PSEUDOCOUNT)
            characters.append(count_characters(text, self._corpus.words[side]))
            blocks.append(
                sparse_rows.replace_values(
                    block, np.repeat(token_counts[-1] ** -0.5, np.diff(block.indptr))
                )
            )
        return _Index(
            sparse_rows.stack_rows(blocks), np.concatenate(token_counts), np.concatenate(characters)
        )

    def _build_translation_table(self, model: FeatureModel, side: int) -> csr_array:
        """Return the strongest links of `side`: (folds * its units, the other side's units)."""
        table = model.lexicon.strengths
        if side:
            source_count, target_count = (vocabulary.size for vocabulary in model.vocabularies)
            folds, sources = np.divmod(sparse_rows.get_row_indices(table), source_count)
            rows, shape = (
                folds * target_count + table.indices,
                (FOLD_COUNT * target_count, source_count),
            )
            table = sparse_rows.build_from_coordinates(table.data, rows, sources, shape)
        return sparse_rows.keep_largest(table, self._hyperparameters.translations_per_unit)

    def _translate(self, text: EncodedText, folds: Ints, table: csr_array, side: int) -> csr_array:
        """Return the query weights of the other side's stems."""
        own, other = self._corpus.vocabularies[side], self._corpus.vocabularies[1 - side]
        strengths = self._count_stems(text, side, folds * own.size, table.shape[0]) @ table
        chance = _TYPICAL_LENGTH * other.probabilities[strengths.indices]
        level_count = len(own.stem_lengths) - 1
        weights = (
            np.log1p(np.minimum(strengths.data, 1) / chance) * np.minimum(strengths.data, 1) ** 0.25
        )
        return sparse_rows.replace_values(strengths, weights / level_count)

    def _rank_neighbors(
        self, scores: csr_array, token_counts: Ints, expected_lengths: Floats, index: _Index
    ) -> Candidates:
        """Apply the length penalty, and return each query's best neighbours with their margins."""
        hyperparameters = self._hyperparameters
        queries, items = sparse_rows.get_row_indices(scores), scores.indices
        log_ratios = np.log((index.characters[items] + 10) / (expected_lengths[queries] + 10))
        penalties = 1 + (log_ratios / hyperparameters.length_tolerance) ** 2 / 6
        # Dividing the evidence by the square root of the length gives a z-score of sorts.
        scales = (index.token_counts[items] / (token_counts[queries] + _LENGTH_PSEUDOCOUNT)) ** 0.25
        scores = sparse_rows.replace_values(scores, scores.data * scales / penalties)
        scores = sparse_rows.keep_largest(scores, hyperparameters.margin_neighbors)
        means = sparse_rows.sum_rows(scores, scores.data) / hyperparameters.margin_neighbors
        scores = sparse_rows.keep_largest(scores, hyperparameters.candidates_per_sentence)
        queries = sparse_rows.get_row_indices(scores)
        return Candidates(CandidatePairs(queries, scores.indices), scores.data - means[queries])


def _extract_ngrams(sides: tuple[WordAttributes, WordAttributes]) -> list[csr_array]:
    """Return each side's (words, features) matrix: the whole key, and a word's n-grams."""
    keys, lengths, is_alphabetic = (
        np.concatenate(arrays)
        for arrays in zip(*((w.keys, w.key_lengths, w.is_alphabetic) for w in sides), strict=True)
    )
    padded = np.pad(keys, ((0, 0), (1, 0)))  # the first n-gram marks the start of the word
    windows = np.lib.stride_tricks.sliding_window_view(padded, _NGRAM_LENGTH, axis=1)
    ngram_counts = np.maximum(lengths + 2 - _NGRAM_LENGTH, 0) * is_alphabetic
    mask = np.arange(windows.shape[1]) < ngram_counts[:, None]
    ngram_ids = np.unique(
        np.ascontiguousarray(windows[mask]).view(np.uint32).ravel(), return_inverse=True
    )[1]
    key_ids = np.unique(keys.view(f"S{KEY_BYTES}").ravel(), return_inverse=True)[1]
    ngram_count, offsets = int(ngram_ids.max(initial=0)) + 1, compute_offsets(ngram_counts)
    exact = sparse_rows.encode_one_hot(key_ids, int(key_ids.max(initial=0)) + 1)
    exact.data[:] = np.where(is_alphabetic, lengths >= _NGRAM_LENGTH, _EXACT_KEY_WEIGHT)
    exact.eliminate_zeros()
    features = hstack(
        [sparse_rows.count_terms((ngram_ids, offsets), ngram_count), exact], format="csr"
    )
    return [features[: len(sides[0].keys)], features[len(sides[0].keys) :]]
