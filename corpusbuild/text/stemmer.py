"""Unsupervised stemming: affix stripping learned from the vocabulary, then truncation."""

from collections import Counter
from collections.abc import Collection, Iterable

STEM_LENGTH = 5
_MAX_AFFIX_LENGTH = 4
_MIN_BASE_LENGTH = 3
_MIN_AFFIX_FRACTION = 0.004  # of the vocabulary
_MIN_AFFIX_COUNT = 8
_PREFIX_COUNT_FACTOR = 1.5  # spurious prefixes are more frequent than spurious suffixes


class Stemmer:
    """Strips one frequent prefix and one frequent suffix of `words`, then truncates to `length`.

    An affix's frequency is the number of words that consist of another word and that affix.
    """

    def __init__(self, words: Collection[str], length: int = STEM_LENGTH):
        self.words, self.length = words, length
        types = [word for word in words if len(word) > _MIN_BASE_LENGTH and word.isalpha()]
        min_count = max(_MIN_AFFIX_COUNT, _MIN_AFFIX_FRACTION * len(types))
        sizes = range(1, _MAX_AFFIX_LENGTH + 1)
        bases = {word for word in words if len(word) > _MIN_BASE_LENGTH}
        suffixes = (word[-n:] for n in sizes for word in types if word[:-n] in bases)
        prefixes = (word[:n] for n in sizes[1:] for word in types if word[n:] in bases)
        self.suffixes = _select_frequent_affixes(suffixes, min_count)
        self.prefixes = _select_frequent_affixes(prefixes, min_count * _PREFIX_COUNT_FACTOR)

    def __call__(self, word: str) -> str:
        if len(word) <= _MIN_BASE_LENGTH or word[0].isdigit():
            return word
        if word.startswith(self.prefixes):
            for prefix in self.prefixes:
                base = word.removeprefix(prefix)
                if len(word) > len(base) > _MIN_BASE_LENGTH and base in self.words:
                    word = base
                    break
        if word.endswith(self.suffixes):
            for suffix in self.suffixes:
                base = word.removesuffix(suffix)
                # A base of the minimum length is often spurious, so it must be in the vocabulary.
                if base != word and (
                    len(base) > _MIN_BASE_LENGTH
                    or (len(base) == _MIN_BASE_LENGTH and base in self.words)
                ):
                    return base[: self.length]
        return word[: self.length]


def _select_frequent_affixes(affixes: Iterable[str], min_count: float) -> tuple[str, ...]:
    """Return the affixes that occur `min_count` times or more, longest first."""
    counts = Counter(affixes)
    frequent = (affix for affix, count in counts.items() if count >= min_count)
    return tuple(sorted(frequent, key=lambda affix: (-len(affix), affix)))
