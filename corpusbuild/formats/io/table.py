"""Tables with named fields, from TSV, CSV and workbooks: header detection and row validation."""

import math
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from corpusbuild.core.errors import InputError
from corpusbuild.core.progress import log
from corpusbuild.formats.io.delimited import (
    CellGrid,
    NumberedCells,
    find_modal_width,
    open_delimited,
)
from corpusbuild.formats.io.lines import get_format_suffix, read_lines
from corpusbuild.formats.io.workbook import WORKBOOK_SUFFIXES, open_workbook

Columns = Mapping[str, Sequence[str]]  # each field's header names, in order of preference
HeaderlessFields = Sequence[str] | Callable[[list[list[str]]], Sequence[str]]
HeaderMatcher = Callable[[list[str]], dict[str, int]]  # from header cells to each field's column

DELIMITED_FORMATS: dict[str, Literal["tsv", "csv"]] = {".tsv": "tsv", ".tab": "tsv", ".csv": "csv"}

_MAX_ROWS_ABOVE_HEADER = 20
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?", re.IGNORECASE)
_MISSING_VALUES = {"", "-", "nan", "-nan", "na", "n/a", "#n/a", "<na>", "null", "none"}


class MissingFieldError(InputError):
    """A file has no column or key for a required field."""


class Row(NamedTuple):
    """One row. `cells` has every requested field, empty where the file lacks the column."""

    path: Path | str
    line: int
    cells: dict[str, str]
    header: Sequence[str] = ()

    def error(self, problem: str) -> InputError:
        return InputError(problem, self.path, self.line)

    def number(self, field: str) -> float | None:
        """Parse a cell as a number or percentage. An empty cell, NaN, NA or null gives None."""
        text = self.cells[field].strip()
        value = parse_number(text.removesuffix("%"))
        if value is None and not is_missing_value(text):
            raise self.error(f"the {field} must be a number, not {text[:40]!r}")
        return value / 100 if value and text.endswith("%") else value


class TableLayout(NamedTuple):
    indices: dict[str, int]  # the column of each field
    width: int
    first_line: int  # of the data
    header: list[str] | None = None


def is_missing_value(text: str) -> bool:
    return text.strip().lower() in _MISSING_VALUES


def parse_number(text: str) -> float | None:
    """Parse a finite number with a decimal point or comma, or return None."""
    text = unicodedata.normalize("NFKC", text).strip().replace("−", "-")
    value = float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else math.nan
    return value if math.isfinite(value) else None


def normalize_column_name(name: str) -> str:
    """Strip the case, spaces, hyphens and underscores of a column, key or tag name."""
    return re.sub(r"[\s_#:.\ufeff-]+", "", unicodedata.normalize("NFKC", name)).casefold()


def match_column_names(names: Sequence[str], columns: Columns) -> dict[str, int]:
    """Return each field's index in `names`. A field's own name ranks after those in `columns`."""
    keys = [normalize_column_name(name) if len(name) < 100 else "" for name in names]
    indices: dict[str, int] = {}
    for field, accepted in columns.items():
        for key in map(normalize_column_name, (*accepted, field)):
            if key in keys and keys.index(key) not in indices.values():
                indices[field] = keys.index(key)
                break
    return indices


def read_table(
    path: Path | str,
    columns: Columns,
    required: Collection[str],
    *,
    headerless: HeaderlessFields | None = None,
    verbatim: Collection[str] = (),
    droppable: Collection[str] = (),
    encoding: str | None = None,
) -> Iterator[Row]:
    """Stream the non-empty rows of a TSV or CSV file, or of a workbook's sheets.

    `columns` maps each field to other names that its header may have, as in
    `{"source": ["src"], "target": ["tgt"], "score": []}`. The header is the first row that names
    every `required` field. If there is none, `headerless` gives the fields in column order, or is
    a function that selects them from the first rows; without it, a header is mandatory.
    Cells are stripped, except those of the `verbatim` fields. A row may end before a required
    field that is `droppable`.
    """
    match = partial(match_column_names, columns=columns)

    def find_layout(grid: CellGrid) -> TableLayout:
        if layout := find_header(grid.sample, match, required):
            if count := count_data_rows_above(grid, layout):
                line = layout.first_line - 1
                log.warning(f"{grid.path}:{line}: this is the header; left out {count} rows above")
            return layout
        if headerless is None:
            start = (grid.separator or ", ").join(grid.sample[0][1])[:80]
            problem = f"no header names the columns {', '.join(required)}; it starts {start!r}"
            raise MissingFieldError(problem, grid.path)
        rows = find_full_rows(grid, required)
        fields = headerless([cells for _, cells in rows]) if callable(headerless) else headerless
        indices = {field: index for index, field in enumerate(fields) if field}
        return TableLayout(indices, max(len(rows[0][1]), len(fields)), skip_title(grid, required))

    suffix = get_format_suffix(path)
    if suffix in WORKBOOK_SUFFIXES:
        grids: Iterable[CellGrid] = open_workbook(path)
    else:
        count_fields = partial(count_named_fields, match=match, required=required)
        lines = read_lines(path, encoding)
        grids = [open_delimited(path, lines, DELIMITED_FORMATS.get(suffix), count_fields)]
    mandatory = [field for field in required if field not in droppable]
    for grid, layout in select_grids(path, grids, find_layout):
        yield from iter_rows(grid, layout, columns, mandatory, verbatim)


def select_grids(
    path: Path | str, grids: Iterable[CellGrid], find_layout: Callable[[CellGrid], TableLayout]
) -> list[tuple[CellGrid, TableLayout]]:
    """Return the `grids` that have a layout; only those with a header, if any has one."""
    tables, errors, names = [], [], []
    for grid in grids:
        names.append(grid.path)
        try:
            tables.append((grid, find_layout(grid)))
        except InputError as error:
            errors.append(error)
    if not tables:
        raise errors[0] if errors else InputError("is empty", path)
    tables = [(grid, layout) for grid, layout in tables if layout.header] or tables
    if skipped := [name for name in names if all(name != grid.path for grid, _ in tables)]:
        log.warning(f"left out sheets without the expected columns: {', '.join(map(str, skipped))}")
    return tables


def find_header(
    rows: list[NumberedCells], match: HeaderMatcher, required: Collection[str]
) -> TableLayout | None:
    """Return the layout of the first of the leading `rows` that names every `required` field."""
    for line, cells in rows[: _MAX_ROWS_ABOVE_HEADER + 1]:
        indices = match(cells)
        if indices and all(field in indices for field in required):
            return TableLayout(indices, len(cells), line + 1, cells)
    return None


def count_named_fields(
    rows: list[NumberedCells], match: HeaderMatcher, required: Collection[str]
) -> int:
    layout = find_header(rows, match, required)
    return len(layout.indices) if layout else 0


def count_data_rows_above(grid: CellGrid, layout: TableLayout) -> int:
    """Count the rows above the header that fill as many cells as it does, unlike a title."""
    header_size = max(sum(map(bool, layout.header or ())), 2)
    rows_above = (cells for line, cells in grid.sample if line < layout.first_line - 1)
    return sum(sum(map(bool, cells)) >= header_size for cells in rows_above)


def find_full_rows(grid: CellGrid, required: Collection[str]) -> list[NumberedCells]:
    """Return the sample's rows of the modal width, which must have room for `required`."""
    width, _ = find_modal_width(grid.sample)
    if width < len(required):
        separators = "tabs" if get_format_suffix(grid.path) != ".csv" else "commas or semicolons"
        problem = f"expected the columns {', '.join(required)}"
        problem += f", separated by {separators}" if grid.separator else ""
        raise InputError(problem, grid.path, grid.sample[0][0])
    return [row for row in grid.sample if len(row[1]) == width]


def skip_title(grid: CellGrid, required: Collection[str]) -> int:
    """Return the first data line of a headerless `grid`, after any title of too few cells."""
    first_line = next(line for line, cells in grid.sample if len(cells) >= len(required))
    if first_line == grid.sample[0][0] or 2 * find_modal_width(grid.sample)[1] <= len(grid.sample):
        return 1
    log.warning(f"{grid.path}: the lines above line {first_line} are taken for a title")
    return first_line


def iter_rows(
    grid: CellGrid,
    layout: TableLayout,
    fields: Iterable[str],
    mandatory: Collection[str],
    verbatim: Collection[str],
) -> Iterator[Row]:
    """Stream the data rows of `grid`, each of which must reach the `mandatory` fields."""
    min_width = max((layout.indices[field] + 1 for field in mandatory), default=1)
    blank = dict.fromkeys(fields, "")
    for line, cells in grid.rows:
        if line < layout.first_line or cells == layout.header:
            continue
        if len(cells) < min_width or any(map(str.strip, cells[layout.width :])):
            cause = "; is there a separator inside the text?" if len(cells) > layout.width else ""
            problem = f"expected {layout.width} columns{grid.describe_separator()}"
            raise InputError(f"{problem}, found {len(cells)}{cause}", grid.path, line)
        values = {
            field: cells[index] if field in verbatim else cells[index].strip()
            for field, index in layout.indices.items()
            if index < len(cells)
        }
        yield Row(grid.path, line, blank | values, layout.header or ())
