"""Tokenisation for the pair classifier, and the attributes of each word type."""

import re
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import compress
from typing import NamedTuple

import numpy as np

from corpusbuild.lexicon.transliteration import Transliteration
from corpusbuild.numeric.jit import Bools, Floats, Ints
from corpusbuild.text.index_terms import extract_index_terms
from corpusbuild.text.numbers import get_significant_digits
from corpusbuild.text.phonetic_keys import compute_phonetic_keys, romanize
from corpusbuild.text.stemmer import Stemmer
from corpusbuild.text.vocabulary import EncodedText, Vocabulary

WORD, CAPITALIZED, NUMBER, PUNCTUATION = range(4)  # token classes
KEY_BYTES = 16

_LETTERS = re.compile(r"[^\W\d_]+")
_WORD_SEPARATORS = re.compile("[\u0f0b\u0f0c\u1361]")  # Tibetan and Ethiopic marks that are spaces
_MAX_DIGIT_EXCESS = 4.0  # of a digit's frequency over its frequency in the other language
_CAPITAL_MARK = " "  # appended to a term, which never contains a space
_PSEUDO_TOKENS = 500  # added to the corpus size, so that no word of a tiny corpus is frequent


class TokenizedSide(NamedTuple):
    """The sentences of one language. A term has two word ids if it is sometimes capitalised."""

    text: EncodedText
    terms: list[str]  # by word id
    classes: Ints  # by word id
    phonetic_keys: list[str]  # by word id
    hashes: Ints  # by sentence; ignores case, numbers and punctuation, so near-duplicates are equal

    def get_terms(self, row: int) -> list[str]:
        return [self.terms[word] for word in self.text.get_row(row).tolist()]


def tokenize_side(sentences: Iterable[str]) -> TokenizedSide:
    """Split `sentences` into index terms and punctuation, and mark the capitalised terms."""
    hashes = []

    def tokenize(sentence: str) -> list[str]:
        terms = extract_index_terms(_WORD_SEPARATORS.sub(" ", sentence), punctuation=True)
        letters = "".join([term for term in terms if term[0].isalpha()] or terms)
        hashes.append(blake2b(letters.encode(errors="replace"), digest_size=8).digest())
        names = {word.casefold() for word in _LETTERS.findall(sentence) if word[0].isupper()}
        return [term + _CAPITAL_MARK if term in names else term for term in terms]

    words = Vocabulary()
    text = words.encode(map(tokenize, sentences))
    terms = [word.removesuffix(_CAPITAL_MARK) for word in words]
    classes = np.array([_classify_word(word) for word in words], np.int32)
    sentence_hashes = np.frombuffer(b"".join(hashes), "<i8") & (2**63 - 1)
    return TokenizedSide(text, terms, classes, compute_phonetic_keys(terms), sentence_hashes)


def _classify_word(word: str) -> int:
    if word[0].isalpha():
        return CAPITALIZED if word.endswith(_CAPITAL_MARK) else WORD
    return NUMBER if word[0].isdigit() else PUNCTUATION


class WordAttributes(NamedTuple):
    """What the kernels read of each word id of a `TokenizedSide`."""

    units: Ints  # (words, levels): the word's lexicon unit at each stem length
    probabilities: Floats  # (words, levels): the unigram probability of each unit
    keys: Ints  # (words, KEY_BYTES) uint8: the transliterated spelling
    key_lengths: Ints
    classes: Ints
    lengths: Floats  # in characters

    @property
    def is_alphabetic(self) -> Bools:
        return self.classes < NUMBER


class UnitVocabulary:
    """The lexicon units of one language: its terms, and their stems at several lengths.

    Unit ids are distinct across levels. The last id stands for every unknown unit.
    """

    def __init__(
        self,
        terms: Sequence[str],
        counts: Floats,
        stem_lengths: Sequence[int],
        stems: Sequence[str] | None = None,
    ):
        """`counts` is (terms, 2): lower-case and capitalised. `stems` defaults to the stemmer's."""
        self.terms, self.counts, self.stem_lengths = terms, counts, tuple(stem_lengths)
        self._stemmer = Stemmer(set(terms), max(stem_lengths))
        self.stems = stems or list(map(self._stemmer, terms))
        self._term_indices = {term: index for index, term in enumerate(terms)}
        unit_ids = Vocabulary()
        units = unit_ids.encode(self._list_units(terms, self.stems)).words
        self._units = units.reshape(len(stem_lengths), -1).T
        self._unit_ids = dict(unit_ids)
        self._lower_case_terms = set(compress(terms, counts[:, 0]))
        self.size = len(unit_ids) + 1
        frequencies = np.bincount(units, np.tile(counts.sum(1), len(stem_lengths)), self.size)
        self.probabilities = np.maximum(frequencies, 1) / (counts.sum() + _PSEUDO_TOKENS)

    @classmethod
    def from_side(cls, side: TokenizedSide, stem_lengths: Sequence[int]) -> UnitVocabulary:
        counts = np.bincount(side.text.words, minlength=len(side.terms))
        is_capitalized = (side.classes == CAPITALIZED)[:, None]
        return cls(
            side.terms,
            (counts[:, None] * (is_capitalized == [0, 1])).astype(np.float32),
            stem_lengths,
        )

    def _list_units(self, terms: Sequence[str], stems: Sequence[str]) -> list[list[str]]:
        """Return the units of `terms` by level. The first character of a unit is its level."""
        return [
            [f"{level}{stem if stem.isdigit() else stem[:length]}" for stem in stems]
            if length
            else [f"{level}{term}" for term in terms]
            for level, length in enumerate(self.stem_lengths)
        ]

    def find_units(self, terms: Sequence[str]) -> Ints:
        """Return the unit ids of `terms`: (terms, levels)."""
        indices = np.array([self._term_indices.get(term, -1) for term in terms], np.int64)
        units = np.empty((len(terms), len(self.stem_lengths)), np.int32)
        units[indices >= 0] = self._units[indices[indices >= 0]]
        new_terms = [terms[index] for index in np.flatnonzero(indices < 0).tolist()]
        for level, names in enumerate(
            self._list_units(new_terms, list(map(self._stemmer, new_terms)))
        ):
            units[indices < 0, level] = [self._unit_ids.get(name, self.size - 1) for name in names]
        return units

    def describe_words(
        self, side: TokenizedSide, keys: list[str], other: UnitVocabulary
    ) -> WordAttributes:
        """Return the attributes of the words of `side`, whose spelling keys are `keys`.

        `other` is the vocabulary of the other language.
        """
        units = self.find_units(side.terms)
        # A capital marks no name if the term also occurs in lower case.
        is_common = np.array([term in self._lower_case_terms for term in side.terms], np.bool_)
        classes = np.where(is_common & (side.classes == CAPITALIZED), WORD, side.classes)
        # A digit is no number if the other language seldom has it: it is a numeral word or a glyph.
        digits = [word for word in np.flatnonzero(classes == NUMBER) if len(side.terms[word]) == 1]
        other_units = other.find_units([side.terms[word] for word in digits])
        excess = self.probabilities[units[digits, 0]] / other.probabilities[other_units[:, 0]]
        classes[digits] = np.where(excess > _MAX_DIGIT_EXCESS, PUNCTUATION, NUMBER)
        return WordAttributes(
            units,
            self.probabilities[units].astype(np.float32),
            *pack_spelling_keys(keys),
            classes,
            np.array([len(term) + 1 for term in side.terms], np.float32),
        )


def compute_spelling_keys(
    side: TokenizedSide, transliteration: Transliteration, side_index: int
) -> list[str]:
    """Return an ASCII key for each word id. Equal numbers and equivalent marks get equal keys."""
    keys = transliteration.rewrite_keys(side.phonetic_keys, side_index)
    for word in np.flatnonzero(side.classes >= NUMBER).tolist():
        term = romanize(side.terms[word])
        digits = get_significant_digits(term)
        keys[word] = digits if len(digits) > 1 else term.lstrip("0") or term
    return keys


def pack_spelling_keys(keys: list[str]) -> tuple[Ints, Ints]:
    """Return `keys` as a (keys, KEY_BYTES) byte matrix, and their lengths in it."""
    packed = np.array(keys, f"S{KEY_BYTES}")
    return packed.view(np.uint8).reshape(-1, KEY_BYTES), np.strings.str_len(packed).astype(np.int32)
