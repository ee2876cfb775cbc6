"""Wikitext to paragraphs, by regular expressions and one stack-based scan for nested constructs.

Templates are not expanded. A few that only format their argument are replaced by that argument.
"""

import html
import re
from collections.abc import Callable, Collection, Iterator

from corpusbuild.formats.collections.raw_document import Paragraph

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
# Elements whose content is not running text.
_OPAQUE_TAG = re.compile(
    r"<(/?)(ref|references|gallery|math|chem|ce|timeline|syntaxhighlight|source|pre|score|graph"
    r"|imagemap|hiero|mapframe|templatedata|includeonly|table|nowiki)\b[^<>]*?(/?)>",
    re.IGNORECASE,
)
# A line of links into some namespace, for a dump that does not list its namespaces.
_CATEGORY_LINE = re.compile(r"\n(?:\[\[\w+:[^\s\[\]][^\[\]\n]*\]\] *)+(?=\n|\Z)")
_TEMPLATE_DELIMITER = re.compile(r"\{\{|\}\}")
_LINK_DELIMITER = re.compile(r"\[\[|\]\](?!\](?!\]))")
_MAX_NESTING = 40  # MediaWiki's own limit on expansion depth
_ARGUMENT = re.compile(r"((?:\[\[[^\[\]]*\]\]|[^|])*)\|?")
_FIRST_ARGUMENT_TEMPLATES = re.compile(
    r"lang-[\w-]+|nowrap|nobr|small|smaller|big|em|strong|sc|smallcaps|abbr|nihongo|ill|iast"
    r"|interlanguage link|sic|val|mvar|math|flag|isbn|quote|blockquote|bquote|cquote|sup|sub"
)
_LAST_ARGUMENT_TEMPLATES = {"lang", "langx", "transl", "transliteration", "rtl-lang", "script"}
_CONSTANT_TEMPLATES = {"nbsp": " ", "ndash": "–", "mdash": "—", "snd": " – ", "spaced ndash": " – "}
_CONSTANT_TEMPLATES |= {"'": "&#39;", "'s": "&#39;s", "!": "&#124;", "=": "=", "·": " · "}
_RANGE_WORDS = {"-", "–", "to", "and", "or", "x", "by"}
_MEDIA_FILE = re.compile(r"\.(?:jpe?g|png|gif|svg|tiff?|webp|og[agv]|webm|pdf|wav|midi?)$", re.I)
_LANGUAGE_PREFIX = re.compile(r"[a-z]{2,3}(?:-[a-z-]+)?|simple")
_EXTERNAL_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]++ *+([^\[\]\n]*)\]")
_LINK_ITEM = re.compile(r"[*#:]+\s*'*\[?(?:https?:|ftp:)?//")
_LINE_BREAK_TAG = re.compile(r"</?(?:br|li|p|div|blockquote)\b[^<>]*>", re.IGNORECASE)
_INLINE_MARKUP = re.compile(r"'{2,5}|</?[A-Za-z][^<>\n]*>|__[A-Z]+__")
_LANGUAGE_CONVERSION = re.compile(r"-\{(?:[a-z-]+:)?([^{};]*+)[^{}]*\}-")
_HEADING = re.compile(r"(={1,6})(.+?)\1\s*")
_BRACKETS = re.compile(r"([(（])([^()（）]*)([)）])")
_SPACE_BEFORE_PUNCTUATION = re.compile(r"(?<! ) +(?=[,.](?:\s|$))")
_ESCAPES = {ord(character): f"&#{ord(character)};" for character in "[]{}<>'|*#:;=_"}


def convert_wikitext(source: str, hidden_prefixes: Collection[str]) -> list[Paragraph]:
    """Return the paragraphs of a page. Tables, captions and lists of links are not prose.

    `hidden_prefixes` are the lower-case names of the wiki's file and category namespaces.
    """
    captions: list[str] = []

    def render_link(content: str) -> str:
        target, has_label, label = content.partition("|")
        prefix, has_prefix, _ = target.strip().partition(":")
        if has_prefix and prefix:
            if prefix.strip().lower() in hidden_prefixes or _MEDIA_FILE.search(target.strip()[-8:]):
                captions.append(label.rpartition("|")[2])
                return ""
            if not has_label and _LANGUAGE_PREFIX.fullmatch(prefix):
                return ""
        return label or target.lstrip(":")

    text = _remove_opaque_elements(_CATEGORY_LINE.sub("", _COMMENT.sub("", source)))
    text = _replace_nested(
        _LANGUAGE_CONVERSION.sub(r"\1", text), _TEMPLATE_DELIMITER, _render_template
    )
    text = _replace_nested(text, _LINK_DELIMITER, render_link)
    paragraphs = [
        Paragraph(_clean_inline(text), is_heading, is_prose)
        for text, is_heading, is_prose in _split_paragraphs(text)
    ]
    paragraphs = [each for each in paragraphs if any(map(str.isalnum, each.text))]
    while paragraphs and (paragraphs[-1].is_heading or not paragraphs[-1].is_prose):
        captions.append(paragraphs.pop().text)  # "References" and the like, now empty
    return [*paragraphs, Paragraph(" ".join(captions), is_prose=False)]


def remove_empty_brackets(text: str) -> str:
    """Remove the brackets and separators that are left where a template stood."""
    if "(" in text or "（" in text:
        text = _BRACKETS.sub(_tidy_brackets, text)
    return _SPACE_BEFORE_PUNCTUATION.sub("", text) if " ," in text or " ." in text else text


def _tidy_brackets(match: re.Match[str]) -> str:
    content = match[2].strip(" \xa0,;:，；")
    return f"{match[1]}{content}{match[3]}" if content else ""


def _remove_opaque_elements(text: str) -> str:
    """Remove references, formulas, code and galleries, and escape the content of <nowiki>."""
    pieces, position = [], 0
    opening = None
    for match in _OPAQUE_TAG.finditer(text):
        is_closing, name, is_empty = match[1], match[2].lower(), match[3]
        if opening is None:
            pieces.append(text[position : match.start()])
            position = match.end()
            opening = None if is_closing or is_empty else name
        elif is_closing and name == opening:
            if name == "nowiki":
                pieces.append(text[position : match.start()].translate(_ESCAPES))
            position, opening = match.end(), None
    return "".join(pieces) + text[position:]


def _replace_nested(text: str, delimiter: re.Pattern[str], render: Callable[[str], str]) -> str:
    """Replace each delimited span by `render(content)`, innermost first.

    An unmatched delimiter is removed.
    """
    stack: list[list[str]] = [[]]
    position = 0
    for match in delimiter.finditer(text):
        stack[-1].append(text[position : match.start()])
        position = match.end()
        if match[0] in ("{{", "[["):
            if len(stack) <= _MAX_NESTING:
                stack.append([])
        elif len(stack) > 1:
            content = "".join(stack.pop())
            stack[-1].append(render(content))
    return "".join(piece for level in stack for piece in level) + text[position:]


def _render_template(content: str) -> str:
    name, _, rest = content.partition("|")
    name = name.strip().lower()
    if name.startswith("formatnum:"):
        return name.partition(":")[2]
    is_quantity = name in ("convert", "cvt")
    takes_last = name in _LAST_ARGUMENT_TEMPLATES
    if not (is_quantity or takes_last or _FIRST_ARGUMENT_TEMPLATES.fullmatch(name)):
        return _CONSTANT_TEMPLATES.get(name, "")
    arguments = [text.strip() for text in _ARGUMENT.findall(rest) if text and "=" not in text]
    if is_quantity:  # a number or a range, and its unit
        is_range = len(arguments) > 3 and arguments[1].removesuffix("(-)") in _RANGE_WORDS
        return " ".join(arguments[: 4 if is_range else 2]).replace("(-)", "")
    return "".join(arguments[-1:] if takes_last else arguments[:1])


def _split_paragraphs(text: str) -> Iterator[Paragraph]:
    """Group lines into paragraphs. A heading, a list item and a table row are one line each."""
    lines: list[str] = []
    table_depth = 0
    for line in [*text.split("\n"), ""]:
        stripped = line.strip()
        table_depth += stripped.lstrip(": ").startswith("{|")
        is_table = table_depth > 0 or stripped[:1] in ("|", "!")
        heading = _HEADING.fullmatch(stripped) if stripped[:1] == "=" else None
        is_item = stripped[:1] in ("*", "#", ":", ";")
        if stripped and not (is_table or heading or is_item or stripped.startswith("----")):
            lines.append(stripped)
            continue
        if lines:
            yield Paragraph(" ".join(lines))
            lines = []
        if heading:
            table_depth = 0  # a table that a template closed
            yield Paragraph(heading[2].strip("= "), is_heading=True)
        elif is_table:
            table_depth -= table_depth > 0 and stripped.startswith("|}")
            cells = (cell.rpartition("|")[2] for cell in re.split(r"\|\||!!", stripped[1:]))
            yield Paragraph(" ".join(cell for cell in cells if "=" not in cell), is_prose=False)
        elif is_item:
            yield Paragraph(stripped.lstrip("*#:; "), is_prose=not _LINK_ITEM.match(stripped))


def _clean_inline(text: str) -> str:
    text = _LINE_BREAK_TAG.sub(" ", _EXTERNAL_LINK.sub(r"\1", text))
    if "''" in text or "<" in text or "__" in text:
        text = _INLINE_MARKUP.sub("", text)
    return remove_empty_brackets(html.unescape(text))
