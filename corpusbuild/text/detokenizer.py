"""Detokenisation: default spacing rules, overridden by rules learned from the training text."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from corpusbuild.text.tokenizers import UNSPACED

_WORD, _NUMBER, _UNSPACED_WORD, _CLITIC, _ELIDED = "a", "9", "字", "'a", "a'"
_CLOSING = "closing"  # added to a quotation mark that ends a quotation
_QUOTES = {'"': '"', "'": "'", "“": "”", "„": "“", "‘": "’", "‚": "‘", "«": "»", "»": "«"}
_ATTACHES_LEFT = set(",.;:!?%…/\\_@’”°،؛؟।॥")
_ATTACHES_RIGHT = set("¿¡/\\_@#")
_WIDE = regex.compile(r"[\u3000-\u303f\uff01-\uff65]")
_IS_UNSPACED = regex.compile(UNSPACED).match
_MIN_RULE_GAIN = 2  # correct minus incorrect applications of a learned rule


@lru_cache(maxsize=100_000)
def _get_shape(token: str) -> str:
    """Return the class of a word `token`, or a punctuation token itself."""
    if not any(map(str.isalnum, token)):
        return token
    if token[0] == "'" or token[-1] == "'":
        return _CLITIC if token[0] == "'" else _ELIDED
    return _UNSPACED_WORD if _IS_UNSPACED(token) else _NUMBER if token[0].isdigit() else _WORD


def _get_shapes(tokens: Sequence[str]) -> list[str]:
    shapes = list(map(_get_shape, tokens))
    closing_quotes: list[str] = []
    for index, token in enumerate(tokens):
        if closing_quotes and token == closing_quotes[-1]:
            shapes[index] += _CLOSING
            closing_quotes.pop()
        elif token in _QUOTES and (token != "'" or token in tokens[index + 1 :]):
            closing_quotes.append(_QUOTES[token])
    return shapes


def _is_joined_by_default(before: str, left: str, right: str) -> bool:
    """Whether no space goes between two tokens, given their shapes and the one before."""
    if left == right == _UNSPACED_WORD or _WIDE.match(left) or _WIDE.match(right):
        return True
    if right == _CLITIC or left == _ELIDED or right.endswith(_CLOSING):
        return True
    if left.endswith(_CLOSING):
        left = ")"
    return (
        right[0] in _ATTACHES_LEFT
        or unicodedata.category(right[0]) == "Pe"
        or left in _ATTACHES_RIGHT
        or left in _QUOTES
        or (unicodedata.category(left[0]) in ("Ps", "Sc") and right != left)
        or (before, left, right) == (_NUMBER, ":", _NUMBER)
    )


class _Gap(NamedTuple):
    """The gap before token `position`, its default spacing, and the keys of its learned rules."""

    position: int
    default: bool
    shape_key: str
    word_key: str


def _iter_gaps(tokens: Sequence[str]) -> Iterator[_Gap]:
    shapes = ["", *_get_shapes(tokens), ""]
    for index in range(1, len(tokens)):
        before, left, right, after = shapes[index - 1 : index + 3]
        if left in (_WORD, _NUMBER) and right in (_WORD, _NUMBER):
            continue
        # The context of a punctuation token includes both of its neighbours.
        context = f"{left}|{right} {after}" if left[0].isalnum() else f"{before} {left}|{right}"
        yield _Gap(
            index,
            _is_joined_by_default(before, left, right),
            context,
            f"{tokens[index - 1]} {tokens[index]}".lower(),
        )


def _find_joined_positions(text: str, tokens: Sequence[str]) -> set[int]:
    """Return the indices of the `tokens` that have no space before them in `text`."""
    joined, index = set(), 0
    for chunk in text.split():
        length = len(tokens[index])
        index += 1
        while length < len(chunk):
            joined.add(index)
            length += len(tokens[index])
            index += 1
    return joined


class Detokenizer(NamedTuple):
    """Each rule maps a context of token shapes, or a token bigram, to whether it has no space."""

    shape_rules: dict[str, bool]
    word_rules: dict[str, bool]

    @classmethod
    def fit(cls, examples: Iterable[tuple[str, Sequence[str]]]) -> Detokenizer:
        """Learn rules from `examples`: normalised lines, each with its tokens."""
        counts: Counter[tuple[bool, str, str, bool]] = Counter()
        for text, tokens in examples:
            joined = _find_joined_positions(text, tokens)
            counts.update((*gap[1:], gap.position in joined) for gap in _iter_gaps(tokens))
        votes: Counter[str] = Counter()
        for (_, shape, _, is_joined), count in counts.items():
            votes[shape] += count if is_joined else -count
        shapes = {key: votes[key] > 0 for key in sorted(votes) if abs(votes[key]) >= _MIN_RULE_GAIN}
        # A word rule is retained where it corrects more predictions than it breaks.
        gains: Counter[tuple[str, bool]] = Counter()
        for (default, shape, words, is_joined), count in counts.items():
            prediction = shapes.get(shape, default)
            gains[words, not prediction] += count if prediction != is_joined else -count
        ranked = sorted((gain, key) for key, gain in gains.items() if gain >= _MIN_RULE_GAIN)
        return cls(shapes, dict(key for _, key in ranked))

    def detokenize(self, tokens: Sequence[str]) -> str:
        spaces = ["", *[" "] * len(tokens)]
        for gap in _iter_gaps(tokens):
            if self.word_rules.get(gap.word_key, self.shape_rules.get(gap.shape_key, gap.default)):
                spaces[gap.position] = ""
        return "".join(space + token for space, token in zip(spaces, tokens, strict=False))
