"""Tabular collections, one document a row: JSON, JSON Lines, CSV, TSV, XLSX, ODS and Parquet."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from corpusbuild.core.records import Document
from corpusbuild.formats.collections.raw_document import RawDocument, ReadContext
from corpusbuild.formats.io.jsonl import read_json
from corpusbuild.formats.io.lines import get_format_suffix
from corpusbuild.formats.io.table import Row, read_table
lazy from corpusbuild.formats.io.parquet import read_parquet

# The keys under which `extract` writes a document's structure, as lists of numbers or strings.
_HEADINGS, _CUES, _ALTERNATES = "heading_paragraphs", "subtitle_cues", "alternate_urls"


def read_documents(path: Path, context: ReadContext) -> Iterator[RawDocument]:
    columns = context.fields.columns | {key: [key] for key in (_HEADINGS, _CUES, _ALTERNATES)}
    match get_format_suffix(path):
        case ".jsonl" | ".ndjson" | ".json":
            rows = read_json(path, columns, ["text"], context.encoding)
        case ".parquet":
            rows = read_parquet(path, columns, ["text"])
        case _:
            rows = read_table(path, columns, ["text"], verbatim=["text"], encoding=context.encoding)
    return map(_convert_row, rows)


def _convert_row(row: Row) -> RawDocument:
    cells: dict[str, Any] = row.cells
    headings, cues, alternates = cells.pop(_HEADINGS), cells.pop(_CUES), cells.pop(_ALTERNATES)
    document = RawDocument(row.path, line=row.line, **cells)
    if headings or cues or alternates:
        document.alternates = tuple(alternates.split())
        try:
            document.headings = tuple(map(int, headings.split()))
            fields = (cue.split(",") for cue in cues.split())
            document.cues = tuple((int(i), float(start), float(end)) for i, start, end in fields)
        except ValueError:
            raise row.error(f"{_HEADINGS} or {_CUES} is not as extract writes it") from None
    return document


def encode_document(document: Document) -> dict[str, Any]:
    """Return the JSON object that `read_documents` reads back as `document`."""
    optional = {
        "title": document.title,
        "date": document.date and document.date.isoformat(),
        "author": document.author,
        "url": document.url,
        _ALTERNATES: document.alternates,
        _HEADINGS: document.headings,
        _CUES: [",".join(map(str, cue)) for cue in document.cues],
    }
    present = {key: value for key, value in optional.items() if value}
    return {"id": document.id, "text": document.text, **present}
