"""Streaming XML parsing with lxml's pull parser. No DTD or external entity is ever loaded."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from lxml import etree

from corpusbuild.core.errors import InputError, OptionError
from corpusbuild.formats.io.lines import (
    MAX_LINE_CHARACTERS,
    decode_chunks,
    find_encoding,
    read_chunks,
)

Element = Any  # lxml's stubs type text as str or bytes, which does not hold for parsed trees

MAX_TAGS_IN_RECORD = 1_000_000
PARSER_SETTINGS: dict[str, Any] = {
    "encoding": "utf-8",  # of the bytes that the parser is fed, whatever the file declares
    "resolve_entities": "internal",
    "load_dtd": False,
    "no_network": True,
    "huge_tree": False,  # keeps libxml2's limits on depth, text size and entity expansion
    "remove_comments": True,
    "remove_pis": True,
    # Not collect_ids=False: as a side effect, it makes libxml2 load the DTD that a file names.
}

_DECLARED = re.compile(
    rb"""<(?:\?xml[^>]*\sencoding|meta[^>]*charset)\s*=\s*["']?([\w.:-]+)""", re.I
)
_DECLARATION_BYTES = 1 << 16  # a page may have long scripts before its declaration
# Translation tools write control characters, raw or as references, though XML forbids them.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_FORBIDDEN_REFERENCE = re.compile(
    r"&#(?:x0*(?:[0-8bcef]|1[0-9a-f]|fff[ef])|0*(?:[0-8]|1[124-9]|2[0-9]|3[01]));", re.I
)
_MAX_REFERENCE_LENGTH = 12


def read_markup(path: Path | str, encoding: str | None) -> Iterator[str]:
    """Stream the text of the XML file `path`. See `decode_markup`."""
    return decode_markup(read_chunks(path), path, encoding)


def decode_markup(
    chunks: Iterator[bytes], path: Path | str, encoding: str | None, *, allow_empty: bool = False
) -> Iterator[str]:
    """Decode XML or HTML, with tabs for the characters that XML forbids.

    A byte order mark has priority over `encoding`, and `encoding` over the file's declaration.
    """
    first = next(chunks, b"")
    encoding = encoding or get_declared_encoding(first)
    pending, started = "", False
    for text in decode_chunks(chain([first], chunks), path, encoding):
        text = pending + text if started else text.lstrip()
        started = started or bool(text)
        end = text.find("&", -_MAX_REFERENCE_LENGTH)  # a reference may span two chunks
        text, pending = (text, "") if end < 0 else (text[:end], text[end:])
        yield replace_forbidden_characters(text)
    if not started and not allow_empty:
        raise InputError("is empty", path)
    yield replace_forbidden_characters(pending)


def replace_forbidden_characters(text: str) -> str:
    return _FORBIDDEN_REFERENCE.sub("\t", _FORBIDDEN.sub("\t", text))


def get_declared_encoding(start: bytes) -> str | None:
    """Return the legacy encoding that `start` declares, or None.

    A declaration that matches as ASCII bytes is not in UTF-16, so UTF names are ignored.
    """
    match = _DECLARED.search(start, 0, _DECLARATION_BYTES)
    try:
        name = find_encoding(match[1].decode()).name if match else "utf-8"
    except OptionError:
        return None
    return None if name.startswith("utf") else name


def get_local_name(element: Element) -> str:
    """Return the tag of `element` without its namespace, in lower case."""
    return element.tag.rpartition("}")[2].lower() if isinstance(element.tag, str) else ""


def read_records(pieces: Iterable[str], path: Path | str, tags: list[str]) -> Iterator[Element]:
    """Stream the outermost elements that have one of `tags`. Each is freed after use."""
    parser = etree.XMLPullParser(["end"], tag=tags, **PARSER_SETTINGS)
    size = tag_count = 0
    line = None
    try:
        for piece in pieces:
            size, tag_count = size + len(piece), tag_count + piece.count("<")
            if size > MAX_LINE_CHARACTERS or tag_count > MAX_TAGS_IN_RECORD:
                limit = f"{MAX_LINE_CHARACTERS:,} characters or {MAX_TAGS_IN_RECORD:,} tags"
                raise InputError(f"the next record holds more than {limit}", path, line)
            parser.feed(piece.encode())
            _check_entities_declared(parser, path)
            events: Iterable[tuple[str, Element]] = parser.read_events()
            for _, element in events:
                if next(element.iterancestors(tags), None) is None:
                    size = tag_count = 0
                    line = element.sourceline
                    yield element
                    _free_element(element)
        parser.close()
    except etree.XMLSyntaxError as error:
        raise InputError(_format_syntax_error(error.msg), path, error.lineno) from None


def _check_entities_declared(parser: Any, path: Path | str) -> None:
    """In a file that names a DTD, libxml2 would only warn, and leave the entity's text out."""
    for entry in parser.feed_error_log:
        if "UNDECLARED_ENTITY" in entry.type_name:
            raise InputError(_format_syntax_error(entry.message), path, entry.line)


def _format_syntax_error(message: str) -> str:
    cause = re.split(r",? (?:use|see|try) (?:XML_PARSE|xml)|, line \d+, col", message)[0].strip()
    note = " (entities are not loaded from other files)" if "not defined" in cause else ""
    return f"cannot be read as XML: {cause}{note}"


def _free_element(element: Element) -> None:
    element.clear()
    while (parent := element.getparent()) is not None:
        while element.getprevious() is not None:
            del parent[0]
        element = parent
