"""Reading and writing files of document pairs: TSV, CSV and JSON Lines."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from corpusbuild.core.records import Document, DocumentPair
from corpusbuild.formats.io.lines import get_format_suffix
from corpusbuild.formats.io.output import open_output
from corpusbuild.formats.io.spreadsheet import write_spreadsheet
from corpusbuild.formats.io.table import Row, parse_number, read_table
from corpusbuild.text.characters import replace_control_characters

PAIR_COLUMNS = {
    "source": ["source id", "source document", "src"],
    "target": ["target id", "target document", "tgt", "trg"],
}


def parse_pair_ids(row: Row) -> tuple[str, str]:
    if not (row.cells["source"] and row.cells["target"]):
        raise row.error("a pair needs a source id and a target id")
    return row.cells["source"], row.cells["target"]


def read_pair_rows(path: Path | str, encoding: str | None = None) -> Iterator[Row]:
    """Stream a file's `source`, `target`, `score` and `level`, the last two perhaps empty."""

    def guess_fields(rows: list[list[str]]) -> list[str]:
        scored = any(len(row) > 2 and parse_number(row[2]) is not None for row in rows)
        return [*PAIR_COLUMNS, *(["score"] if scored else [])]

    columns = {**PAIR_COLUMNS, "score": [], "level": []}
    return read_table(path, columns, PAIR_COLUMNS, headerless=guess_fields, encoding=encoding)


def read_pairs(path: Path | str, encoding: str | None = None) -> Iterator[DocumentPair]:
    """Stream the pairs of our own file, or of two columns of ids with no header."""
    return map(parse_scored_pair, read_pair_rows(path, encoding))


def parse_scored_pair(row: Row) -> DocumentPair:
    score = row.number("score")
    return DocumentPair(*parse_pair_ids(row), 1.0 if score is None else score)


def write_pairs(
    path: Path | str | None, header: Sequence[str], rows: Iterable[Sequence[str | float]]
) -> None:
    """Write `rows` as TSV, or as CSV for a spreadsheet if `path` ends in `.csv`."""
    if path and get_format_suffix(path) == ".csv":
        write_spreadsheet(path, header, rows)
        return
    with open_output(path) as file:
        for row in chain([header], rows):
            cells = (
                replace_control_characters(cell) if isinstance(cell, str) else f"{cell:g}"
                for cell in row
            )
            file.write("\t".join(cells) + "\n")


def write_paired_texts(
    path: Path | str, pairs: Iterable[tuple[Document, Document, float, str]]
) -> None:
    """Write JSON Lines: each pair's two documents, its score and its level."""
    with open_output(path) as file:
        for source, target, score, level in pairs:
            row = {
                "source": _encode_document(source),
                "target": _encode_document(target),
                "score": score,
            }
            file.write(json.dumps(row | {"level": level}, ensure_ascii=False) + "\n")


def _encode_document(document: Document) -> dict[str, str]:
    return {name: str(value) for name, value in document._asdict().items() if value}
