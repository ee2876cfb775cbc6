"""CSV output for spreadsheets, escaped against formula injection."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from corpusbuild.formats.io.output import open_output

# Text that has apostrophes before the sign gets one more, so that reading can undo it exactly.
_FORMULA = re.compile(r"['\s]*[-=+@]")


def escape_formula(text: str) -> str:
    """Prefix an apostrophe to `text` if a spreadsheet would evaluate it."""
    return "'" + text if _FORMULA.match(text) else text


def unescape_formula(cell: str) -> str:
    """Undo `escape_formula`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_spreadsheet(
    path: Path | str | None, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> None:
    """Write CSV with the byte order mark by which Excel knows UTF-8. Numbers stay numbers."""
    with open_output(path) as file:
        file.write("\ufeff")
        csv.writer(file, lineterminator="\n").writerow(header)
        writer = csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
        for row in rows:
            writer.writerow(
                [escape_formula(cell) if isinstance(cell, str) else cell for cell in row]
            )
