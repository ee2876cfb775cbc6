"""Romanisation and phonetic keys, under which names and loanwords match across languages.

The fine key keeps voicing, and serves character n-grams over whole documents. The coarse key
merges more letters, and serves edit-distance comparison of single words.
"""

import re
from collections.abc import Sequence

import regex
from anyascii import anyascii

_QUOTATION_MARK = regex.compile(r"[\p{Quotation_Mark}--['’]]", regex.V1)
_NOT_ALPHANUMERIC = re.compile(r"[^a-z0-9\n]")
_REPEATED_LETTER = re.compile(r"([^\W\d_])(?=\1)")
# Spellings that loanwords and romanised names commonly exchange.
_DIGRAPHS = {"ph": "f", "th": "t", "ch": "k", "sh": "s", "x": "ks"}
_SOFT_C = re.compile("c(?=[eiy])")
_FINE_LETTERS = str.maketrans("cqzyw", "kksiv")
_COARSE_LETTERS = str.maketrans("cqzywjbdgl", "kksiviptkr")
_SKELETON_LETTERS = str.maketrans("bdgvj", "ptkfk", "aeiouh")
_VOWEL_DELETIONS = str.maketrans("", "", "aeiouh")
_VOWEL_MASK = str.maketrans("aeiou", "*****")


def romanize(word: str) -> str:
    """Transliterate a case-folded `word` to ASCII. Chinese becomes pinyin."""
    if word.isascii():
        return word
    return '"' if _QUOTATION_MARK.fullmatch(word) else anyascii(word).lower()


def compute_phonetic_keys(words: Sequence[str]) -> list[str]:
    """Return the fine key of each word, under which `technology` nearly equals `teknologi`."""
    text = _NOT_ALPHANUMERIC.sub("", "\n".join(map(romanize, words)).lower())
    for digraph, letters in _DIGRAPHS.items():
        text = text.replace(digraph, letters)
    text = _SOFT_C.sub("s", text).translate(_FINE_LETTERS)
    return _REPEATED_LETTER.sub("", text).split("\n")[: len(words)]


def compute_coarse_keys(romanized_words: Sequence[str]) -> list[str]:
    """Return the coarse key of each word. The words are ASCII letters, or empty."""
    text = " ".join(romanized_words).replace("ph", "f").translate(_COARSE_LETTERS)
    return _REPEATED_LETTER.sub("", text).split(" ")


def remove_vowels(coarse_key: str) -> str:
    return coarse_key.translate(_VOWEL_DELETIONS)


def compute_consonant_skeleton(fine_key: str) -> str:
    """Return the devoiced consonants of `fine_key`."""
    return fine_key.translate(_SKELETON_LETTERS)


def mask_vowels(fine_key: str) -> str:
    """Replace each vowel by `*`: vowels change most when a word is borrowed."""
    return fine_key.translate(_VOWEL_MASK)
