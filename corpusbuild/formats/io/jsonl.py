"""JSON Lines, JSON arrays and single JSON objects, streamed as the rows of a table."""

import datetime
import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from corpusbuild.core.errors import InputError
from corpusbuild.formats.io.lines import MAX_LINE_CHARACTERS, read_text_chunks
from corpusbuild.formats.io.output import open_output
from corpusbuild.formats.io.table import Columns, MissingFieldError, Row, match_column_names

NumberedRecord = tuple[int, dict[str, Any]]  # a line or row number, and the object there

_SURROGATE = re.compile("[\ud800-\udfff]")
_BETWEEN_OBJECTS = re.compile(r"[\s\ufeff,\[\]]*")
_PARAGRAPH_BREAK = "\n\n"
_DECODER = json.JSONDecoder(strict=False)


def read_json(
    path: Path | str, columns: Columns, required: Collection[str], encoding: str | None = None
) -> Iterator[Row]:
    """Stream the objects of JSON Lines, an array or a single object, however they are indented."""
    records = parse_json_objects(path, read_text_chunks(path, encoding))
    return convert_records(path, records, columns, required)


def parse_json_objects(path: Path | str, pieces: Iterable[str]) -> Iterator[NumberedRecord]:
    """Stream the top-level objects of the text in `pieces`, or the elements of its array."""
    buffer, line, retry_size, open_arrays = "", 1, 0, 0
    for piece in chain(pieces, [None]):
        buffer += piece or ""
        if piece is not None and len(buffer) < retry_size:
            continue
        position = 0
        while True:
            gap = _BETWEEN_OBJECTS.match(buffer, position)[0]  # type: ignore[index]
            line, position = line + gap.count("\n"), position + len(gap)
            open_arrays += gap.count("[") - gap.count("]")
            if position == len(buffer):
                break
            if buffer[position] != "{":
                raise InputError("expected a JSON object, or an array of objects", path, line)
            try:
                record, end = _DECODER.raw_decode(buffer, position)
            except (ValueError, RecursionError) as error:
                # An incomplete object fails in the same way, so more text is tried first.
                if piece is not None and len(buffer) - position <= MAX_LINE_CHARACTERS:
                    break
                cause = getattr(error, "msg", "it is too deeply nested or has too long a number")
                limit = (
                    f"; an object has at most {MAX_LINE_CHARACTERS:,} characters" if piece else ""
                )
                raise InputError(f"is not valid JSON ({cause}){limit}", path, line) from None
            yield line, record
            line, position = line + buffer.count("\n", position, end), end
        buffer = buffer[position:]
        retry_size = min(2 * len(buffer), MAX_LINE_CHARACTERS + 1)  # doubling keeps parsing linear
    if open_arrays:
        raise InputError("is not valid JSON (the array is not closed)", path, line)


def convert_records(
    path: Path | str,
    records: Iterable[NumberedRecord],
    columns: Columns,
    required: Collection[str],
    match_keys: Callable[[list[str]], dict[str, int]] | None = None,
) -> Iterator[Row]:
    """Convert `records` to rows. `match_keys` finds the fields; by default, as column names.

    A record that lacks a `required` field but has one list of objects, as in `{"data": [...]}`,
    stands for those objects.
    """
    match_keys = match_keys or partial(match_column_names, columns=columns)
    blank = dict.fromkeys(columns, "")
    keys: list[str] | None = None
    for line, record in records:
        if isinstance(record.get("translation"), dict):  # Hugging Face datasets nest the two sides
            record |= record.pop("translation")
        if list(record) != keys:
            keys = list(record)
            indices = match_keys(keys)
            missing = [field for field in required if field not in indices]
        if missing:
            lists = [v for v in record.values() if isinstance(v, list) and v and _are_objects(v)]
            if len(lists) != 1:
                problem = f"has no key for the {missing[0]} (found {', '.join(keys)[:200]})"
                raise MissingFieldError(problem, path, line)
            nested = ((line, item) for item in lists[0])
            yield from convert_records(path, nested, columns, required, match_keys)
            continue
        row = Row(path, line, blank.copy())
        for field, index in indices.items():
            row.cells[field] = _convert_to_text(record[keys[index]], field, row)
        yield row
    if keys is None:
        raise InputError("is empty", path)


def _are_objects(values: list[Any]) -> bool:
    return all(isinstance(value, dict) for value in values)


def _convert_to_text(value: Any, field: str, row: Row) -> str:
    if isinstance(value, str):
        if not value.isascii() and not value.isprintable() and _SURROGATE.search(value):
            raise row.error("holds half of a surrogate pair, which is not a character")
        return value
    if value is None or value != value:  # pandas writes NaN for a missing value
        return ""
    if isinstance(value, int | float):
        return str(value).removesuffix(".0")
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, list) and all(isinstance(item, str | int) for item in value):
        separator = _PARAGRAPH_BREAK if field == "text" else " "
        return _convert_to_text(separator.join(map(str, value)), field, row)
    if field == "author":  # often an object, and nothing depends on it
        return ""
    hint = (
        '; from pandas, write orient="records"' if isinstance(value, dict) and "0" in value else ""
    )
    raise row.error(f"the {field} must be text, not {json.dumps(value, default=str)[:40]}{hint}")


def write_jsonl(path: Path | str | None, records: Iterable[Mapping[str, Any]]) -> None:
    """Write one object a line."""
    with open_output(path) as file:
        for record in records:
            file.write(json.dumps(record, ensure_ascii=False) + "\n")
