"""Restricts a bilingual dictionary to two vocabularies, and detects its direction."""

from collections.abc import Callable, Container, Iterable
from functools import lru_cache
from typing import NamedTuple

from corpusbuild.formats.lexicons.dictionary import DictionaryEntry
from corpusbuild.text.index_terms import extract_index_terms

NO_MATCHING_ENTRY_WARNING = (
    "no entry of the dictionary occurs in the text; is it for these languages?"
)
_PHRASE_CACHE_SIZE = 1024  # small, since the entries of a headword are consecutive


class TermTranslation(NamedTuple):
    """A dictionary entry as index terms, oriented from the source to the target language."""

    source: tuple[str, ...]
    target: tuple[str, ...]
    weight: float


def orient_entries(
    entries: Iterable[DictionaryEntry],
    source_words: Container[str],
    target_words: Container[str],
    split: Callable[[str], list[str]] = extract_index_terms,
) -> list[TermTranslation]:
    """Return the in-vocabulary `entries`, in the direction (as given or swapped) that has more.

    `split` tokenises a phrase; each of its words must be in `source_words` or `target_words`.
    Call this once per file, since the direction is a property of the file.
    """

    @lru_cache(_PHRASE_CACHE_SIZE)
    def look_up_phrase(phrase: str) -> tuple[tuple[str, ...], bool, bool]:
        words = tuple(split(phrase))
        in_source = bool(words) and all(map(source_words.__contains__, words))
        return words, in_source, bool(words) and all(map(target_words.__contains__, words))

    forward, swapped = [], []
    for entry in entries:
        left, left_in_source, left_in_target = look_up_phrase(entry.source)
        if left_in_source or left_in_target:
            right, right_in_source, right_in_target = look_up_phrase(entry.target)
            if left_in_source and right_in_target:
                forward.append(TermTranslation(left, right, entry.weight))
            if left_in_target and right_in_source:
                swapped.append(TermTranslation(right, left, entry.weight))
    return forward if len(forward) >= len(swapped) else swapped
