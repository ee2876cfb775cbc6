"""The sheets of XLSX, XLS and ODS workbooks as grids of text, read by calamine."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

lazy import python_calamine

from corpusbuild.core.errors import InputError
from corpusbuild.formats.io.delimited import SAMPLE_ROWS, CellGrid
from corpusbuild.formats.io.lines import read_raw_chunks

WORKBOOK_SUFFIXES = {".xlsx", ".xlsm", ".xls", ".ods"}
MAX_WORKBOOK_BYTES = 500_000_000  # uncompressed
MAX_SHEET_CELLS = 30_000_000  # rows times columns: calamine allocates the whole rectangle

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^>]*?\br="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>')


def open_workbook(path: Path | str) -> Iterator[CellGrid]:
    """Stream the non-empty sheets. Among several, a grid's path is `book.xlsx[Sheet]`."""
    try:
        workbook = python_calamine.CalamineWorkbook.from_filelike(_read_within_limits(path))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name)
            if not sheet.start:
                continue
            padding = [""] * sheet.start[1]  # iter_rows keeps leading rows, but not leading columns
            cells = (padding + list(map(_format_cell, row)) for row in sheet.iter_rows())
            rows = (row for row in enumerate(cells, 1) if any(map(str.strip, row[1])))
            if sample := list(islice(rows, SAMPLE_ROWS)):
                label = f"{path}[{name}]" if len(workbook.sheet_names) > 1 else path
                yield CellGrid(label, sample, chain(sample, rows))
    except python_calamine.PasswordError:
        raise InputError("is encrypted; save it without a password", path) from None
    except (python_calamine.CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise InputError(f"is damaged, encrypted or not a workbook ({error})", path) from None


def _read_within_limits(path: Path | str) -> io.BytesIO:
    too_large = InputError(f"a workbook cannot exceed {MAX_WORKBOOK_BYTES:,} bytes unpacked", path)
    data = io.BytesIO()
    for chunk in read_raw_chunks(path):
        if data.tell() + data.write(chunk) > MAX_WORKBOOK_BYTES:
            raise too_large
    if zipfile.is_zipfile(data):
        with zipfile.ZipFile(data) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
                raise too_large
            sheets = (name for name in archive.namelist() if name.startswith("xl/worksheets/"))
            if any(_measure_area(archive.read(name)) > MAX_SHEET_CELLS for name in sheets):
                raise InputError(f"a sheet cannot span more than {MAX_SHEET_CELLS:,} cells", path)
    data.seek(0)
    return data


def _measure_area(sheet_xml: bytes) -> int:
    """Return the number of cells from A1 to the last filled row and column of an XLSX sheet."""
    columns, last_row = set(), 0
    for cell in _FILLED_CELL.finditer(sheet_xml):
        columns.add(cell[1])
        last_row = max(last_row, int(cell[2]))
    widths = (sum((c - 64) * 26**i for i, c in enumerate(reversed(name))) for name in columns)
    return last_row * max(widths, default=0)


def _format_cell(value: object) -> str:
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
