"""WikiExtractor's output: `<doc>` records with unescaped text, or JSON Lines."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from corpusbuild.core.errors import InputError
from corpusbuild.formats.collections.raw_document import (
    Paragraph,
    RawDocument,
    ReadContext,
    build_document,
)
from corpusbuild.formats.collections.readers.wikitext import remove_empty_brackets
from corpusbuild.formats.io.jsonl import read_json
from corpusbuild.formats.io.lines import join_document, read_lines

_RECORD_START = re.compile(r'<doc id="([^"]*)"(?: revid="\d*")? url="([^"]*)" title="(.*)">')
_LEFTOVER_MARKUP = re.compile(r"</?[a-z]+(?: [^<>]*)?/?>|__[A-Z]+__")


def read_documents(path: Path, context: ReadContext) -> Iterator[RawDocument]:
    lines = read_lines(path, context.encoding)
    first_line = next(lines, "")
    if first_line.startswith("{"):
        columns: dict[str, list[str]] = {"id": [], "url": [], "title": [], "text": []}
        for row in read_json(path, columns, ["text"], context.encoding):
            yield _build_article(path, row.line, **row.cells)
        return
    numbered_lines = enumerate(chain([first_line], lines), 1)
    for line_number, line in numbered_lines:
        if match := _RECORD_START.fullmatch(line.strip()):
            text = join_document(_read_body(numbered_lines, path, line_number), path)
            yield _build_article(path, line_number, match[1], match[2], match[3], text)
        elif line.strip():
            raise InputError("expected a <doc> record of WikiExtractor", path, line_number)


def _read_body(lines: Iterable[tuple[int, str]], path: Path, start_line: int) -> Iterator[str]:
    for _, line in lines:
        if line.strip() == "</doc>":
            return
        yield line + "\n"
    raise InputError("is truncated: this <doc> record has no end", path, start_line)


def _build_article(path: Path, line: int, id: str, url: str, title: str, text: str) -> RawDocument:
    text = remove_empty_brackets(_LEFTOVER_MARKUP.sub("", html.unescape(text)))
    paragraphs = map(Paragraph, text.split("\n"))
    document = build_document(path, paragraphs, html.unescape(title), line=line, id=id, url=url)
    document.skip_reason = "" if document.text else "redirects or empty pages"
    return document
