"""Dialect selection and cell splitting for TSV and CSV."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Literal, NamedTuple

from corpusbuild.core.errors import InputError
from corpusbuild.core.progress import log
from corpusbuild.formats.io.lines import MAX_LINE_CHARACTERS
from corpusbuild.formats.io.spreadsheet import unescape_formula

NumberedCells = tuple[int, list[str]]  # a line number and the cells of the row that starts there

MAX_COLUMNS = 16_384  # as in a spreadsheet
SAMPLE_ROWS = 500

_SAMPLE_CHARACTERS = 1_000_000
_MIN_QUOTED_CELLS = 4  # fewer may be quoted speech by chance
_CSV_SEPARATORS = "\t;,|"  # in order of preference
_SEPARATOR_DECLARATION = re.compile(r'"?sep=(.)"?')  # Excel's first line
_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*+"')
_WELL_QUOTED_TSV = re.compile(rf'(?:(?:{_QUOTED_CELL.pattern}|[^"\t\n]*+)[\t\n])*+')


class CellGrid(NamedTuple):
    """The non-empty rows of a delimited file or a sheet. `rows` starts with `sample`."""

    path: Path | str
    sample: list[NumberedCells]
    rows: Iterator[NumberedCells]
    separator: str = ""  # empty for a sheet, whose rows cannot be malformed

    def describe_separator(self) -> str:
        name = "tabs" if self.separator == "\t" else repr(self.separator)
        return f" separated by {name}" if self.separator else ""


def find_modal_width(rows: list[NumberedCells]) -> tuple[int, int]:
    """Return the most frequent cell count above one, and the number of `rows` that have it."""
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
    return max(widths.items(), key=lambda item: item[1], default=(1, 0))


def open_delimited(
    path: Path | str,
    lines: Iterable[str],
    format_name: Literal["tsv", "csv"] | None,
    count_named_fields: Callable[[list[NumberedCells]], int],
) -> CellGrid:
    """Split `lines` at tabs for `tsv`, and at the best separator of a spreadsheet for `csv`.

    Without `format_name`, text that has a tab is TSV. The best separator is the one under which a
    header names the most fields, by `count_named_fields`, and then gives the most even rows.
    """
    lines = iter(lines)
    sample = _take_sample(lines)
    if not any(map(str.strip, sample)):
        raise InputError("is empty", path)
    if format_name == "tsv" or (not format_name and any("\t" in line for line in sample)):
        separator, is_quoted = "\t", _is_quoted_tsv(sample)
    elif declaration := _SEPARATOR_DECLARATION.fullmatch(sample[0].strip(" ")):
        separator, is_quoted, sample[0] = declaration[1], True, ""
    else:

        def rank_separator(separator: str) -> tuple[int, int]:
            rows = _split_sample(sample, separator, True)
            return count_named_fields(rows), find_modal_width(rows)[1]

        separator, is_quoted = max(_CSV_SEPARATORS, key=rank_separator), True
    rows = _split_rows(chain(sample, lines), separator, is_quoted, path)
    sample_rows = _split_sample(sample, separator, is_quoted)
    if not sample_rows:  # the first row is longer than the sample, or raises its error here
        sample_rows = list(islice(rows, 1))
        rows = chain(sample_rows, rows)
    if not sample_rows:
        raise InputError("is empty", path)
    return CellGrid(
        path, sample_rows, rows if is_quoted else _warn_of_quotes(rows, path), separator
    )


def _take_sample(lines: Iterator[str]) -> list[str]:
    sample, size = [], 0
    for line in islice(lines, SAMPLE_ROWS):
        sample.append(line)
        size += len(line)
        if size > _SAMPLE_CHARACTERS:
            break
    return sample


def _has_doubled_quotes(cell: str) -> bool:
    return '""' in cell[1:-1] and bool(_QUOTED_CELL.fullmatch(cell))


def _is_quoted_tsv(sample: list[str]) -> bool:
    """Return whether a spreadsheet quoted all text cells, or those with a quote or a comma."""
    text = "\n".join(sample) + "\n"
    if '"' not in text or not _WELL_QUOTED_TSV.fullmatch(text):
        return False
    cells, unquoted = _QUOTED_CELL.findall(text), _QUOTED_CELL.sub("", text)
    if len(cells) >= _MIN_QUOTED_CELLS:
        if "," not in unquoted and all("," in cell for cell in cells):  # as Excel does
            return True
        unquoted = unquoted.partition("\n")[2]  # a header may be unquoted
    return not any(map(str.isalpha, unquoted)) or any(
        "\t" not in cell and _has_doubled_quotes(cell) for cell in cells
    )


def _warn_of_quotes(rows: Iterator[NumberedCells], path: Path | str) -> Iterator[NumberedCells]:
    for line, cells in rows:
        yield line, cells
        if any('""' in cell and _has_doubled_quotes(cell) for cell in cells):
            advice = "if a spreadsheet added them, rename the file to .csv"
            log.warning(f"{path}:{line}: quotes in a TSV file stay in the text; {advice}")
            break
    yield from rows


def _split_rows(
    lines: Iterable[str], separator: str, is_quoted: bool, path: Path | str
) -> Iterator[NumberedCells]:
    """Stream the rows that have a non-blank cell."""
    plain_rows = enumerate((line.split(separator, MAX_COLUMNS) for line in lines), 1)
    for line, cells in _split_quoted(lines, separator, path) if is_quoted else plain_rows:
        if len(cells) > MAX_COLUMNS:
            raise InputError(f"a row cannot have more than {MAX_COLUMNS:,} columns", path, line)
        if any(map(str.strip, cells)):
            yield line, cells


def _split_quoted(
    lines: Iterable[str], separator: str, path: Path | str
) -> Iterator[NumberedCells]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
    terminated = (line + "\n" for line in lines)
    reader = csv.reader(terminated, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, list(map(unescape_formula, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        problem = f"is not valid CSV ({error}); a quote must be closed, and doubled inside a cell"
        raise InputError(problem, path, line) from None


def _split_sample(sample: list[str], separator: str, is_quoted: bool) -> list[NumberedCells]:
    rows: list[NumberedCells] = []
    with suppress(InputError):  # the wrong dialect, or the sample ends inside a quoted cell
        rows.extend(_split_rows(sample, separator, is_quoted, ""))
    return rows
