"""TF-IDF vectors over character n-grams of phonetic keys, which match names and cognates."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse import csr_array

from corpusbuild.alignment.documents.classifier.term_matrices import TermMatrices
from corpusbuild.alignment.documents.hyperparameters import DocumentHyperparameters
from corpusbuild.core.parallel import Workers
from corpusbuild.numeric import sparse_rows, tfidf
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.shards import store_rows
from corpusbuild.numeric.sparse_products import multiply_pruned
from corpusbuild.numeric.top_k import VectorSpace, map_rows
from corpusbuild.text.phonetic_keys import (
    compute_consonant_skeleton,
    mask_vowels,
)
from corpusbuild.text.vocabulary import Vocabulary

_NGRAM_SIZES = (3, 4)
_MIN_SKELETON_LENGTH = 3
_MAX_WORD_LENGTH = 24
_BLOCK_WORDS, _SECONDS_PER_WORD = 50_000, 5e-6
# Four characters of five bits make a feature id. Skeletons and whole keys have their own ranges.
_CHARACTER_CODES = np.arange(256, dtype=np.int32) % 32
_CHARACTER_CODES[list(b" *0123456789")] = 27, 28, *[29] * 10
_SKELETON_OFFSET, _KEY_OFFSET = 1 << 20, 1 << 21


class NgramVectorizer:
    """Maps the words of two collections to the n-grams that occur in both."""

    def __init__(
        self,
        sides: Sequence[TermMatrices],
        phonetic_keys: Sequence[list[str]],
        params: DocumentHyperparameters,
        workers: Workers,
    ):
        self._params, self._workers = params, workers
        keys, by_word = Vocabulary(), []
        for side_keys in phonetic_keys:
            ids, starts = (
                keys.encode([side_keys]).words,
                range(0, len(side_keys) or 1, _BLOCK_WORDS),
            )
            blocks = [(side_keys[i : i + _BLOCK_WORDS], ids[i : i + _BLOCK_WORDS]) for i in starts]
            scaled = workers.scale_to(len(ids) * _SECONDS_PER_WORD)
            extracted = scaled.map(_extract_ngrams, blocks, params.whole_word_weight)
            by_word.append(store_rows(extracted, workers))
        # Only what occurs on both sides can match.
        is_present = np.zeros((2, _KEY_OFFSET + len(keys)), np.bool_)
        for mask, rows in zip(is_present, by_word, strict=True):
            mask[rows.indices] = True
        shared = np.flatnonzero(is_present[0] & is_present[1])
        self._ngrams = [map_rows(_select_columns, x, shared, workers=workers) for x in by_word]
        frequencies = [
            side.estimate_frequencies(sparse_rows.binarize(rows))
            for side, rows in zip(sides, self._ngrams, strict=True)
        ]
        # An n-gram is informative if it is rare, and about equally rare in both languages.
        sizes = [side.document_count for side in sides]
        fractions = frequencies[0] / sizes[0], frequencies[1] / sizes[1]
        idf = tfidf.compute_idf(frequencies[0] + frequencies[1], sum(sizes))
        balance = np.minimum(*fractions) / np.maximum(*fractions)
        self._weights = (idf * balance**params.balance_exponent).astype(np.float32)
        # In a very small collection unshared n-grams must add to the norm, or every cosine is 1.
        prior = params.small_collection_prior
        weight = prior / (prior + min(sizes) ** 2) * np.log(sum(sizes) + 1) ** 2
        self._unshared = [
            (weight * (np.diff(rows.indptr) - np.diff(shared_rows.indptr))).astype(np.float32)
            for rows, shared_rows in zip(by_word, self._ngrams, strict=True)
        ]

    def transform(self, source: csr_array, target: csr_array) -> VectorSpace:
        """Return unit n-gram vectors from each side's (documents, words) counts."""

        def vectorize(side: int, counts: csr_array) -> csr_array:
            limit = self._params.get_row_limit(counts.shape[0])
            shared = self._ngrams[side], self._weights, self._unshared[side], limit
            return map_rows(_vectorize_block, counts, *shared, workers=self._workers)

        return VectorSpace(vectorize(0, source), vectorize(1, target))


def _select_columns(rows: csr_array, columns: Ints) -> csr_array:
    """Return `rows[:, columns]` for sorted `columns`, in time independent of the width."""
    positions = np.searchsorted(columns, rows.indices)
    is_selected = np.append(columns, -1)[positions] == rows.indices
    offsets = np.searchsorted(np.flatnonzero(is_selected), rows.indptr)
    arrays = rows.data[is_selected], positions[is_selected], offsets
    return sparse_rows.build_csr(*arrays, len(columns))


def _vectorize_block(
    counts: csr_array, ngrams: csr_array, weights: Floats, unshared: Floats, limit: int
) -> csr_array:
    padding = sparse_rows.replace_values(counts, np.log1p(counts.data) ** 2) @ unshared
    return tfidf.normalize_rows(multiply_pruned(counts, ngrams, limit, "log1p", weights), padding)


def _extract_ngrams(block: tuple[list[str], Ints], whole_word_weight: float) -> csr_array:
    """Return (keys, features): the whole key, its n-grams, consonant skeleton and vowel pattern.

    `block` holds the keys and their ids. Numbers match only whole, and a single letter, such as a
    possessive s, never does.
    """
    keys, key_ids = block
    word_rows = np.flatnonzero([len(key) > 1 and not key[0].isdigit() for key in keys])
    words = [keys[row][:_MAX_WORD_LENGTH] for row in word_rows.tolist()]
    text = "\n".join(words)
    skeletons, patterns = (
        np.array(convert(text).split("\n")[: len(words)], "S4").view(np.uint8).reshape(-1, 4)
        for convert in (compute_consonant_skeleton, mask_vowels)
    )
    is_long = skeletons[:, _MIN_SKELETON_LENGTH - 1] > 0
    whole = np.flatnonzero([len(key) > 1 or key.isdigit() for key in keys])
    rows = [whole, word_rows[is_long], word_rows]
    ids = [key_ids[whole] + _KEY_OFFSET, _pack(skeletons[is_long].T) + _SKELETON_OFFSET]
    ids.append(_pack(patterns.T))
    letters = np.frombuffer("".join(f" {word} " for word in words).encode(), np.uint8)
    letter_rows = np.repeat(word_rows, [len(word) + 2 for word in words])
    for size in _NGRAM_SIZES:
        starts = np.flatnonzero(letter_rows[: 1 - size] == letter_rows[size - 1 :])
        rows.append(letter_rows[starts])
        ids.append(_pack(letters[starts + offset] for offset in range(size)))
    values = np.ones(sum(map(len, rows)), np.float32)
    values[: len(whole)] = whole_word_weight
    shape = len(keys), _KEY_OFFSET + key_ids.max(initial=0) + 1
    coordinates = np.concatenate(rows), np.concatenate(ids)
    return sparse_rows.build_from_coordinates(values, *coordinates, shape)


def _pack(characters: Iterable[np.ndarray]) -> Ints:
    """Return the feature ids of strings, given as one array of ASCII codes per position."""
    return np.sum([_CHARACTER_CODES[x] << (5 * index) for index, x in enumerate(characters)], 0)
