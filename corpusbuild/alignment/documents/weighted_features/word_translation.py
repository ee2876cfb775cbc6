"""Dictionary-based word translation of Malay into one vocabulary of English stems."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from Stemmer import Stemmer

from corpusbuild.alignment.documents.weighted_features.preprocessing import TaggedCollection
from corpusbuild.alignment.documents.weighted_features.wordnets import (
    JoinedWordnets,
    normalize_sums,
)
from corpusbuild.formats.lexicons.dictionary import DictionaryEntry
from corpusbuild.lexicon.dictionary import orient_entries
from corpusbuild.numeric import sparse_rows, tfidf
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.text.vocabulary import Vocabulary

STOP = -1


class SharedVocabulary(NamedTuple):
    """The term of each distinct token of the two collections, or `STOP`."""

    spellings: list[str]
    english: Ints
    malay: Ints


def translate_vocabulary(
    english: TaggedCollection,
    malay: TaggedCollection,
    lexicon: JoinedWordnets,
    dictionaries: Iterable[Sequence[DictionaryEntry]],
    identity_weight: float,
) -> SharedVocabulary:
    """Give each Malay word the translation that best fits the English collection.

    A word's translations sum to 1 in the wordnets and in each of `dictionaries`, and its own
    spelling has `identity_weight`.
    """
    stemmer = Stemmer("english", 0)
    terms, words = Vocabulary(), Vocabulary()

    def get_term_id(word: str) -> int:
        return terms[stemmer.stemWord(word)]

    english_terms = _encode_tokens(english, get_term_id)
    term_count = len(terms)
    malay_words = _encode_tokens(malay, words.__getitem__)
    translations = np.fromiter(map(get_term_id, words), np.int32, len(words))

    stems = stemmer.stemWords(list(lexicon.english.lemmas))
    lemma_terms = _build_indicator(np.array([terms.get(stem, STOP) for stem in stems]), term_count)
    lemmas = normalize_sums((_build_indicator(malay_words, len(words)).T @ malay.lemmas).tocsr())
    candidates = lemmas @ normalize_sums(lexicon.translations) @ lemma_terms
    candidates += identity_weight * _build_indicator(translations, term_count)
    term_ids = dict(zip(map(str.casefold, english.tokens), english_terms.tolist(), strict=True))
    for entries in dictionaries:
        candidates += _index_entries(entries, words, term_ids, candidates.shape)

    # A word and its translation occur in about the same fraction of the documents.
    ratios = _compute_document_fractions(malay, malay_words, len(words))[
        sparse_rows.get_row_indices(candidates)
    ]
    ratios /= _compute_document_fractions(english, english_terms, term_count)[candidates.indices]
    scores = candidates.data * np.minimum(ratios, 1 / ratios)
    best = sparse_rows.keep_largest(sparse_rows.replace_values(candidates, scores), 1)
    translations[sparse_rows.get_row_indices(best)] = best.indices
    return SharedVocabulary(
        list(terms), english_terms, np.append(translations, np.int32(STOP))[malay_words]
    )


def _encode_tokens(side: TaggedCollection, get_id: Callable[[str], int]) -> Ints:
    ids = np.full(len(side.tokens), STOP, np.int32)
    content = np.flatnonzero(side.is_content)
    ids[content] = [get_id(side.tokens[token].casefold()) for token in content.tolist()]
    return ids


def _build_indicator(ids: Ints, term_count: int) -> csr_array:
    """Return a one-hot row for each of `ids`, which is empty for an id out of range."""
    rows = np.flatnonzero((ids >= 0) & (ids < term_count))
    return sparse_rows.build_from_coordinates(
        np.ones(len(rows)), rows, ids[rows], (len(ids), term_count)
    )


def _index_entries(
    entries: Sequence[DictionaryEntry],
    words: dict[str, int],
    term_ids: dict[str, int],
    shape: tuple[int, int],
) -> csr_array:
    """Return the single-word `entries` as a row-normalised (Malay words, terms) matrix."""
    cells = [
        (weight, words[malay[0]], term_ids[english[0]])
        for malay, english, weight in orient_entries(entries, words, term_ids)
        if len(malay) == len(english) == 1 and weight > 0 and term_ids[english[0]] != STOP
    ]
    weights, *coordinates = np.array(cells).reshape(-1, 3).T
    rows, columns = np.array(coordinates, np.int32)
    return normalize_sums(sparse_rows.build_from_coordinates(weights, rows, columns, shape))


def _compute_document_fractions(side: TaggedCollection, ids: Ints, term_count: int) -> Floats:
    """Return the smoothed fraction of the documents that have each term."""
    counts = sparse_rows.count_terms(side.encode_content(ids), term_count)
    return (tfidf.count_document_frequencies(counts) + 1) / (side.text.row_count + 1)
