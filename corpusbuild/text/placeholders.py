"""Placeholder masking: spans that translation must copy unchanged, with their spacing.

Before decoding, each span is replaced by a mask token, which the decoder copies as an unknown word.
Afterwards the spans are restored in source order, so that tags nest and `%s` arguments match.
"""

from collections.abc import Sequence
from typing import NamedTuple

import regex

from corpusbuild.text.characters import URL_OR_EMAIL, replace_control_characters
from corpusbuild.text.preprocessor import Preprocessor
from corpusbuild.text.tokenizers import UNSPACED

# A value counts as a word in truecasing and detokenisation, so its mask is a caseless letter.
# Markup does not, so its mask is a private-use symbol.
VALUE_MASK, MARKUP_MASK = MASKS = ("\ua66e", "\ue000")

_SEGMENT = r"[\w.~*+@%=-]*[\w*]"  # of a path
_MARKUP_PATTERNS = [
    r"</?[A-Za-z0-9][\w:.-]*(?: +[\w:.-]+(?: *= *(?:\"[^\"<>]*\"|'[^'<>]*'|[^\s\"'<>]+))?)* */?>",
    r"<!--[^<>]*-->",
    r"\[/?(?:[biu]|code|color|img|quote|size|url)(?:=[^\[\]\s]+)?\]",  # BBCode
    r"(?<!\*)\*\*+(?=\S)|(?<=[^\s*])\*\*+|\[(?=[^\[\]]+\]\([^\s()]+\))|\]\([^\s()]+\)",  # Markdown
    r"\\[nrt](?![a-z]*\\[a-z]{2})",
]
_VALUE_PATTERNS = [
    r"`[^`\s][^`]{0,80}(?<=\S)`(?!\w)",
    r"(?<!\{)\{\{++[^{}]*+\}\}+|\{%[^{}]*%\}|[$%#]?\{[^{}\s]*\}|\{\w+, ?\w+(?:, ?[\w:/.#]+)?\}",
    r"%(?:\d+\$|\(\w+\))?[-+#0]*\d*(?:\.\d+)?(?:hh?|ll?|z)?[@a-gijopsuxEGSX](?<!\d%\w)",  # printf
    r"%[A-Z_][A-Z_\d]+%|(?<!\d)%(?:L?\d+|%|[A-Za-z]\b)|\$[A-Za-z_]\w*\$?|\$\(\w+\)|\$\d\$",
    # Moses's own escapes are ordinary tokens of a tokenised corpus.
    r"&(?!(?:amp|apos|quot|[lg]t|#9[13]|#124);)(?:\w+|#\w+);",
    r"(?<![\w@#&])[@#]\w+(?:[.-]\w+)*(?:@\w+(?:\.\w+)+)?",  # handles and hashtags
    rf"(?<![\w/.])(?:~|\.\.?)?(?:/{_SEGMENT})++/?",
    rf"(?<![\w\\])(?:[A-Za-z]:|\\)(?:\\{_SEGMENT})++\\?",
    r"(?<![\w/.-])(?:[\w.-]+[/\\])+[\w-]+\.[A-Za-z]\w{0,4}\b",  # relative paths
    r"(?<![\w*])\*\.\w+|(?<![\w-])--[a-z][\w-]*(?:=[\w/.,-]*\w)?",  # globs and options
    r"(?<!\w)(?=\w*[A-Za-z])\w*_\w*(?:\(\))?|(?<![\w.:])\w++(?:(?:\.|::)\w++)*+\(\)",  # identifiers
    r"\b[A-Za-z]+(?:\+\+|#)(?![A-Za-z])\d*|\b[A-Z]+&[A-Z]+s?\b",  # C++, C#, AT&T
    r"\b(?:Ctrl|Alt|Shift|Cmd)(?:\+\w+)+",
    r"\b[A-Z]{1,3}\p{Sc}\d+(?:[.,]\d+)*\w*",  # US$5
    r"(?<![\w.,%)+−±-])[-+−±]\p{Sc}?\d+(?:[.,]\d+)*(?:%|°[CF]?|\w*)",  # signed numbers
    r"(?<![\w.,])\d+(?:[.,]\d+)*°[CF]\b",
    f"[{''.join(MASKS)}]",
]
_SPAN = regex.compile(
    f"{URL_OR_EMAIL.pattern}|(?P<markup>{'|'.join(_MARKUP_PATTERNS)})|{'|'.join(_VALUE_PATTERNS)}"
)
_UNSPACED_CHARACTER = regex.compile(UNSPACED)
_MAY_HAVE_SPAN = regex.compile(rf"[-<\[*\\`{{%$&@#/_(+−±°\p{{Sc}}{''.join(MASKS)}]|www\.")
_MASK_SPLITTER = regex.compile(f"([{''.join(MASKS)}])")


class Placeholder(NamedTuple):
    """A protected span. Each context is the nearest other character, with the spaces up to it."""

    text: str
    mask: str
    left_context: str
    right_context: str


def mask_placeholders(line: str) -> tuple[str, list[Placeholder]]:
    """Replace each span of `line` by its mask. Spans with only spaces between them are merged."""
    line = replace_control_characters(line)
    if not _MAY_HAVE_SPAN.search(line):
        return line, []
    spans: list[tuple[int, int, str]] = []
    # Scripts without spaces adjoin a span directly, so they must not match as word characters.
    for match in _SPAN.finditer(_UNSPACED_CHARACTER.sub("\ufffc", line)):
        start, mask = match.start(), MARKUP_MASK if match["markup"] else VALUE_MASK
        if spans and not line[spans[-1][1] : start].strip():
            start, _, previous_mask = spans.pop()
            mask = mask if mask == previous_mask else VALUE_MASK
        spans.append((start, match.end(), mask))
    edges = [0, *(edge for span in spans for edge in span[:2]), len(line)]
    texts = [line[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True)]
    placeholders = [
        Placeholder(line[start:stop], mask, *_get_contexts(texts[index], texts[index + 1]))
        for index, (start, stop, mask) in enumerate(spans)
    ]
    masks = [f" {placeholder.mask} " for placeholder in placeholders]
    return "".join(map(str.__add__, texts, [*masks, ""], strict=True)), placeholders


def _get_contexts(before: str, after: str) -> tuple[str, str]:
    return before[max(len(before.rstrip()) - 1, 0) :], after[: len(after) - len(after.lstrip()) + 1]


def tokenize_protected(
    preprocessor: Preprocessor, line: str
) -> tuple[list[str], list[Placeholder]]:
    """Tokenise `line` with one token of `MASKS` for each of the returned placeholders."""
    masked, placeholders = mask_placeholders(line)
    if not (placeholders and preprocessor.subwords):
        return preprocessor.tokenize(masked), placeholders
    pieces = _MASK_SPLITTER.split(masked)
    return [
        token
        for piece in pieces
        for token in ([piece] if piece in MASKS else preprocessor.tokenize(piece))
    ], placeholders


def detokenize_protected(
    preprocessor: Preprocessor, tokens: Sequence[str], placeholders: Sequence[Placeholder]
) -> str:
    """Detokenise a translation and restore `placeholders`. Any without a mask is appended."""
    if not placeholders:
        return preprocessor.detokenize(tokens)
    pending = [placeholder.mask for placeholder in reversed(placeholders)]
    ordered: list[str] = []
    for token in [*tokens, *MASKS[:1] * len(placeholders)]:
        if token not in MASKS:
            ordered.append(_MASK_SPLITTER.sub("", token))
        elif pending:
            ordered += ["▁", pending.pop()] if preprocessor.subwords else [pending.pop()]
    texts = _MASK_SPLITTER.split(preprocessor.detokenize(ordered))[::2]
    parts = [texts[0].strip()]
    for placeholder, before, after in zip(placeholders, texts, texts[1:], strict=False):
        left, right = _get_contexts(before, after)
        is_markup = placeholder.mask == MARKUP_MASK
        if len(parts) > 1 and not before.strip():  # adjacent masks share one gap
            parts[-2] = "" if is_markup else " "
        else:
            parts.append(_choose_gap(placeholder.left_context, left, is_markup))
        right_gap = _choose_gap(placeholder.right_context, right, is_markup)
        parts += [placeholder.text, right_gap, after.strip()]
    return "".join(parts).strip()


def _choose_gap(source_context: str, output_context: str, is_markup: bool) -> str:
    """Return the source's spaces if the neighbour is of the same class, else the detokeniser's."""
    source, output = source_context.strip(), output_context.strip()
    if source.isalnum() and output.isalnum():
        is_comparable = is_markup or not _UNSPACED_CHARACTER.match(source)
    else:
        is_comparable = source == output
    context, neighbor = (source_context, source) if is_comparable else (output_context, output)
    return context.replace(neighbor, "")
