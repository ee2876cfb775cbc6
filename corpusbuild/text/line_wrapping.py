"""Recovery of paragraphs from hard-wrapped plain text."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

import regex

from corpusbuild.text.abbreviations import get_titles, is_cased

WIDE_CHARACTER = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\u3000-\u303f\uff00-\uffef]")

_LIST_ITEM = re.compile(r"(?:[•*▪-]|\d{1,2}[.)])\s")
_TERMINATED = regex.compile(r"(?r)[\p{Sentence_Terminal}:][\p{Pe}\p{Pf}\p{Pi}\"']*\s*\Z")
_HYPHENATED = regex.compile(r"[\p{L}\p{M}][-\u2010\xad]")
_WRAP_WIDTHS = range(25, 161)  # columns at which people wrap text
_FULL_LINE_FRACTION = 0.75
_MIN_INDENT_AGREEMENT = 0.7


def iter_paragraphs(text: str) -> Iterator[list[str]]:
    """Yield each paragraph's stripped lines. A blank line or a first-line indent starts one."""
    for is_text, group in groupby(text.splitlines(), lambda line: bool(line.strip())):
        if is_text:
            lines = list(group)
            for start, stop in pairwise([0, *_find_indented_starts(lines), len(lines)]):
                yield [line.strip() for line in lines[start:stop]]


def _find_indented_starts(lines: Sequence[str]) -> list[int]:
    """Return the indices of first-line indents. Hanging indents give none."""
    if len(lines) == 1:
        return []
    indents = [len(line) - len(line.lstrip()) for line in lines]
    margin, full_length = min(indents), _FULL_LINE_FRACTION * max(map(len, lines))
    starts = [index for index in range(1, len(lines)) if indents[index] > margin]
    agreement_count = sum(
        bool(_TERMINATED.search(lines[index - 1]))
        or len(lines[index - 1]) < full_length
        or (index == 1 and not lines[1].lstrip()[0].islower() and margin in indents[2:3])
        for index in starts
    )
    return starts if agreement_count >= _MIN_INDENT_AGREEMENT * len(starts) else []


def _count_columns(line: str) -> int:
    return len(line) if line.isascii() else len(line) + len(WIDE_CHARACTER.findall(line))


def group_wrapped_lines(lines: list[str], language: str, is_lowercase: bool) -> Iterator[list[str]]:
    """Group the lines that continue each other. A short line, such as a headline, ends a group.

    With `is_lowercase`, a lower-case first letter is no evidence of continuation.
    """
    width = max(map(_count_columns, lines)) if len(lines) > 1 else 0
    group = lines[:1]
    for line, next_line in pairwise(lines):
        first = next_line[0]
        next_word = 0 if WIDE_CHARACTER.match(first) else len(next_line.split(maxsplit=1)[0])
        is_full = width in _WRAP_WIDTHS and (
            _count_columns(line) + 1 + next_word > _FULL_LINE_FRACTION * width
        )
        if _LIST_ITEM.match(next_line) and not line[-1].islower():
            is_full = False
        if not (
            is_full
            or (first.islower() and is_cased(first) and not is_lowercase)
            or line.endswith((",", "，", "、", "،"))
            or _HYPHENATED.fullmatch(line[-2:])
            or (
                line[-1] == "." and line.rsplit(maxsplit=1)[-1][:-1].lower() in get_titles(language)
            )
        ):
            yield group
            group = []
        group.append(next_line)
    yield group
