"""Segmentation of an HTML tree into text blocks, as a browser lays it out."""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

import lxml.html
from lxml import etree

from corpusbuild.core.errors import InputError
from corpusbuild.formats.collections.raw_document import Paragraph, collapse_whitespace
from corpusbuild.formats.io.lines import MAX_LINE_CHARACTERS
from corpusbuild.formats.io.xml import MAX_TAGS_IN_RECORD, Element

HEADING_TAGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCK_TAGS = HEADING_TAGS | set(
    "address article aside blockquote body caption center dd details dialog dir div dl dt "  # noqa: SIM905
    "fieldset figcaption figure footer form header hgroup hr html legend li main menu nav ol p "
    "pre section summary table tbody td tfoot th thead tr ul".split()
)
_INVISIBLE_TAGS = set(
    "audio button canvas datalist embed head iframe noscript object rp rt script select style "  # noqa: SIM905
    "svg template textarea title video annotation annotation-xml".split()
)
_CODE_TAGS = {"pre", "code", "kbd", "samp", "tt"}
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_NON_ALPHANUMERIC = re.compile(r"[\W_]+")
_LINE_BREAK = "\0"  # stands for <br>; the parser never leaves it in text
_PARAGRAPH_SEPARATOR = re.compile(r"\0\s*\0")
_MAX_SHORT_LINE = 60  # characters; a <br> after a shorter line ends a heading, verse or address


class Block(NamedTuple):
    """A run of inline content."""

    text: str
    element: Element  # the innermost block element around it
    link_fraction: float  # of its characters
    is_code: bool

    def to_paragraph(self, is_prose: bool = True) -> Paragraph:
        return Paragraph(self.text, self.element.tag in HEADING_TAGS, is_prose and not self.is_code)


def keep_alphanumerics(text: str) -> str:
    """Return the letters and digits of `text`, as a key for comparing texts."""
    return _NON_ALPHANUMERIC.sub("", unicodedata.normalize("NFC", text))


def parse_html(markup: str, path: Path | str) -> Element:
    """Parse `markup` within the limits for a page. Empty markup gives an empty tree."""
    if len(markup) > MAX_LINE_CHARACTERS:
        raise InputError(f"a web page cannot exceed {MAX_LINE_CHARACTERS:,} characters", path)
    if markup.count("<") > MAX_TAGS_IN_RECORD:
        raise InputError(f"a web page cannot exceed {MAX_TAGS_IN_RECORD:,} tags", path)
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(markup.encode(errors="replace"), parser) if markup else None
    if any(entry.type_name == "ERR_RESOURCE_LIMIT" for entry in parser.error_log):
        raise InputError("is too deeply nested, or has too long a text, to be read whole", path)
    return lxml.html.Element("html") if root is None else root


def segment_blocks(root: Element) -> list[Block]:
    """Return the visible text blocks under `root`, in document order."""
    blocks: list[Block] = []
    pieces: list[tuple[str, bool, bool]] = []  # text, is in a link, is in code

    def flush(container: Element) -> None:
        if text := "".join(piece for piece, _, _ in pieces).strip():
            lengths = [len("".join(piece.split())) for piece, _, _ in pieces]
            link_length = sum(n for n, piece in zip(lengths, pieces, strict=True) if piece[1])
            is_code = not any(any(map(str.isalpha, t)) for t, _, code in pieces if not code)
            is_code = is_code and any(code for _, _, code in pieces)
            blocks.extend(
                Block(part, container, link_length / sum(lengths), is_code)
                for part in ([collapse_whitespace(text)] if is_code else _split_at_breaks(text))
                if part
            )
        pieces.clear()

    def visit(element: Element, container: Element, in_link: bool, in_code: bool) -> None:
        tag = element.tag
        if tag == "br":
            pieces.append((_LINE_BREAK, False, False))
        elif tag in _INVISIBLE_TAGS or _is_hidden(element):
            return
        if tag in _BLOCK_TAGS:
            flush(container)
            container = element
        in_link = in_link or (tag == "a" and "href" in element.attrib)
        in_code = in_code or tag in _CODE_TAGS
        if element.text:
            pieces.append((element.text, in_link, in_code))
        for child in element:
            visit(child, container, in_link, in_code)
            if child.tail:
                pieces.append((child.tail, in_link, in_code))
        if container is element:
            flush(container)

    visit(root, root, False, False)
    return blocks


def _is_hidden(element: Element) -> bool:
    if element.tag in ("html", "body"):  # hidden until a script has run
        return False
    return element.get("hidden") in ("", "hidden") or bool(
        _HIDDEN_STYLE.search(element.get("style", ""))
    )


def _split_at_breaks(text: str) -> list[str]:
    """Split `text` at two <br>, and at one that follows a short line unless a sentence goes on."""
    if _LINE_BREAK not in text:
        return [collapse_whitespace(text)]
    paragraphs: list[list[str]] = []
    for part in _PARAGRAPH_SEPARATOR.split(text):
        previous = ""
        for line in filter(None, map(collapse_whitespace, part.split(_LINE_BREAK))):
            is_continued = len(previous) > _MAX_SHORT_LINE or line[0].islower()
            if not previous or not (is_continued or previous[-1] == ","):
                paragraphs.append([])
            paragraphs[-1].append(line)
            previous = line
    return [" ".join(lines) for lines in paragraphs]
