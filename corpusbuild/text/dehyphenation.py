"""Joining of wrapped lines, with dehyphenation by the word frequencies of the text itself."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise

import regex

_SOFT_HYPHEN = "\xad"
_HYPHENS = ("-", "\u2010", _SOFT_HYPHEN)
_PART = r"[\p{L}\p{M}]+"
_WORD = regex.compile(rf"{_PART}(?:-{_PART})*")
_BROKEN_WORD = regex.compile(rf"(?<![\p{{L}}\p{{M}}])({_PART})[-\u2010\xad][ \t\r]*\n\s*({_PART})")
_LAST_PART = regex.compile(rf"(?r)({_PART})[-\u2010]\Z")
_FIRST_PART = regex.compile(_PART)
_UNSPACED_CHARACTER = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}ー\u3000-\u303f\uff00-\uffef"
    r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
)
# These follow a suspended hyphen, as in "pre- and post-war".
_CONJUNCTIONS = frozenset(["and", "or", "und", "oder", "och", "og", "eller", "dan", "atau"])
_COMPOUND_PREFIXES = frozenset(["well", "self", "half", "non", "quasi", "cross", "vice"])
_MAX_PART_LENGTH = 60
_MIN_WORD_LENGTH = 3  # shorter parts are words by chance
_MIN_ATTESTED_BREAKS = 5


class Dehyphenator:
    """Decides whether a line-final hyphen belongs to its word, from the vocabulary of `texts`.

    The vocabulary is counted when the first such hyphen is met.
    """

    def __init__(self, texts: Sequence[str]):
        self._texts = texts

    @cached_property
    def _counts(self) -> Counter[str]:
        """Frequencies of unbroken words, of `left-right` within compounds, and of `left-`."""
        counts: Counter[str] = Counter()
        for text in self._texts:
            counts.update(_WORD.findall(_BROKEN_WORD.sub(" ", text).lower()))
        for word, count in [item for item in counts.items() if "-" in item[0]]:
            parts = word.split("-")
            for left, right in pairwise(parts):
                counts[f"{left}-{right}"] += count * (len(parts) > 2)
                counts[f"{left}-"] += count
        return counts

    @cached_property
    def _is_hyphenated(self) -> bool:
        """False if the text's line-final hyphens are nearly all those of attested compounds."""
        breaks = [parts for text in self._texts for parts in _BROKEN_WORD.findall(text.lower())]
        solid = sum(self._counts[left + right] > 0 for left, right in breaks)
        compound = sum(self._counts[f"{left}-{right}"] > 0 for left, right in breaks)
        return compound < _MIN_ATTESTED_BREAKS * (solid + 1)

    def _choose_joiner(self, left: str, right: str) -> str:
        """Return what stands between the two parts of a word that a hyphen breaks."""
        counts = self._counts
        has_case_change = right[0].isupper() != (left.isupper() and len(left) > 1)
        left, right = left.lower(), right.lower()
        solid_count, compound_count = counts[left + right], counts[f"{left}-{right}"]
        if solid_count or compound_count:
            return "" if solid_count > compound_count else "-"
        if right in _CONJUNCTIONS and (counts[left] or len(left) > _MIN_WORD_LENGTH + 1):
            return "- "
        shorter, longer = sorted((left, right), key=len)
        is_reduplication = len(shorter) >= _MIN_WORD_LENGTH and (
            longer.startswith(shorter) or left.endswith(right)  # besar-besaran, berlari-lari
        )
        is_compound = len(shorter) >= _MIN_WORD_LENGTH and (
            (counts[right] and (counts[left] or counts[f"{left}-"]))
            or (left in _COMPOUND_PREFIXES and right not in ("ish", "ing", "ness", "less", "way"))
        )
        keeps_hyphen = has_case_change or is_reduplication or is_compound or len(left) == 1
        return "-" if keeps_hyphen or not self._is_hyphenated else ""

    def join_lines(self, lines: Iterable[str]) -> str:
        """Join stripped, non-empty `lines` of one paragraph. Unspaced scripts get no space."""
        parts: list[str] = []
        for line in lines:
            if parts:
                parts[-1] = self._end_line(parts[-1], line)
            parts.append(line)
        return "".join(parts)

    def _end_line(self, line: str, next_line: str) -> str:
        if line.endswith(_SOFT_HYPHEN):
            return line[:-1]
        if line.endswith(_HYPHENS) and line[-2:-1].strip() not in ("", "-"):
            left, right = _LAST_PART.search(line[-_MAX_PART_LENGTH:]), _FIRST_PART.match(next_line)
            return line[:-1] + self._choose_joiner(left[1], right[0]) if left and right else line
        edges = line.rstrip('”’"')[-1:], next_line.lstrip('“‘"')[:1]
        return line if all(map(_UNSPACED_CHARACTER.match, edges)) else line + " "


def join_wrapped_lines(paragraphs: Sequence[str]) -> list[str]:
    """Put each of `paragraphs` on one line, dehyphenated by the vocabulary of all of them."""
    dehyphenator = Dehyphenator(paragraphs)
    return [
        dehyphenator.join_lines(filter(None, map(str.strip, paragraph.splitlines())))
        for paragraph in paragraphs
    ]
