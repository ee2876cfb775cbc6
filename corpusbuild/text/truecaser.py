"""Unigram truecasing: a sentence-initial word gets its most frequent non-initial case."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from corpusbuild.text.casing import capitalize, lowercase
from corpusbuild.text.characters import URL_OR_EMAIL


def _find_sentence_starts(tokens: Sequence[str]) -> Iterator[int]:
    """Yield the index in `tokens` of the first word of each sentence."""
    expects_start = True
    for index, token in enumerate(tokens):
        if token[0].isalnum():
            if expects_start:
                yield index
            expects_start = False
        elif token == ".":
            expects_start = True
        elif token in ("?", "!"):
            # Only if a word comes next: the sentence goes on after "Why?" he asked.
            expects_start = index + 1 < len(tokens) and tokens[index + 1][0].isalnum()


class Truecaser(NamedTuple):
    """`lowercase_words` holds the words that are mostly in lower case inside a sentence."""

    lowercase_words: frozenset[str] = frozenset()
    capitalizes: bool = False  # whether the text starts its sentences with a capital
    language: str = ""  # the base code, for case mapping

    @classmethod
    def fit(cls, sentences: Iterable[Sequence[str]], language: str = "") -> Truecaser:
        counts: Counter[str] = Counter()
        initial_counts: Counter[str] = Counter()
        for tokens in sentences:
            counts.update(tokens)
            for index in _find_sentence_starts(tokens):
                initial_counts[tokens[index]] += 1
        lowercase_words = frozenset(
            word
            for word, count in counts.items()
            if word.islower()
            and count
            >= counts[capitalize(word, language)] - initial_counts[capitalize(word, language)]
        )
        upper = sum(count for word, count in initial_counts.items() if word[0].isupper())
        lower = sum(count for word, count in initial_counts.items() if word[0].islower())
        return cls(lowercase_words, upper > lower, language)

    def truecase(self, tokens: Sequence[str]) -> list[str]:
        cased = list(tokens)
        for index in _find_sentence_starts(tokens):
            lowered = lowercase(tokens[index], self.language)
            if (
                lowered in self.lowercase_words
                and capitalize(lowered, self.language) == tokens[index]
            ):
                cased[index] = lowered
        return cased

    def recase(self, tokens: Sequence[str]) -> list[str]:
        cased = list(tokens)
        for index in _find_sentence_starts(tokens) if self.capitalizes else ():
            if tokens[index].islower() and not URL_OR_EMAIL.fullmatch(tokens[index]):  # nor iPhone
                cased[index] = capitalize(tokens[index], self.language)
        return cased
