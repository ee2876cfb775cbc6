"""Page layout analysis: detection of running heads by page association, and reading order.

The comparison of a page's outer rows with those of its neighbours follows Lin (2003), "Header and
footer extraction by page-association".
"""

import re
from collections import Counter
from itertools import pairwise

from corpusbuild.formats.collections.readers.pdf_lines import PdfLine

Row = list[PdfLine]  # lines with one baseline

_MAX_RUNNING_ROWS = 4  # at the top of a page, and again at the bottom
_NEIGHBOR_OFFSETS = (-2, -1, 1, 2)  # odd and even pages often have different heads
_MIN_RUNNING_GAP = 1.25  # between a running head and the body, in line spacings
_NUMBER = re.compile(r"\d{1,9}")
_ROMAN_NUMERAL = re.compile(r"(?<!\S)[ivxl]{1,7}(?!\S)")
_PAGE_NUMBER = re.compile(
    r"(?i)(?:(?:page|halaman|muka surat|hlm\.?|p\.|seite|página) )?[-–—\[( ]*(?:\d{1,4}|[ivx]{1,6})"
    r"[-–—\]) ]*(?:(?:/|of|dari|daripada|von|de) ?\d+)?"
)
_MAX_TABLE_COLUMNS = 30
_MIN_COLUMN_ROWS = 3
_MIN_COLUMN_CHARACTERS = 18


def mark_running_heads(pages: list[list[PdfLine]], line_spacing: float) -> None:
    """Clear `is_prose` on running heads, running feet and page numbers.

    `line_spacing` is the usual distance of baselines, in units of the font size.
    """
    page_rows = [_group_rows([line for line in page if line.is_prose]) for page in pages]
    for ordered in (page_rows, [rows[::-1] for rows in page_rows]):
        for index, rows in enumerate(ordered):
            neighbors = {
                offset: ordered[index + offset][:_MAX_RUNNING_ROWS]
                for offset in _NEIGHBOR_OFFSETS
                if 0 <= index + offset < len(pages)
            }
            for depth, row in enumerate(rows[:_MAX_RUNNING_ROWS]):
                inner = rows[depth + 1][0] if depth + 1 < len(rows) else None
                gap = abs(row[0].y - inner.y) / inner.size if inner else float("inf")
                is_set_off = gap > _MIN_RUNNING_GAP * line_spacing
                is_page_number = is_set_off and _PAGE_NUMBER.fullmatch(_join_row(row))
                is_repeated = len(rows) > 1 and any(
                    _is_same_head(row, other, offset, is_outermost=depth == 0)
                    for offset, others in neighbors.items()
                    for other in others
                )
                if not (is_page_number or is_repeated):
                    break
                if is_set_off and (inner or is_page_number or depth < 2):
                    for line in (line for outer in rows[: depth + 1] for line in outer):
                        line.is_prose = False


def _group_rows(lines: list[PdfLine]) -> list[Row]:
    """Group `lines` by baseline, from the top of the page down."""
    rows: list[Row] = []
    for line in sorted(lines, key=lambda line: -line.y):
        if rows and rows[-1][0].y - line.y < 0.5 * line.size:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]


def _join_row(row: Row) -> str:
    return " ".join(line.text for line in row)


def _is_same_head(row: Row, other: Row, page_offset: int, *, is_outermost: bool) -> bool:
    """Whether two rows, `page_offset` pages apart, are one running head."""
    if abs(row[0].y - other[0].y) > row[0].size:
        return False
    texts = [_ROMAN_NUMERAL.sub("0", _join_row(each)).casefold() for each in (row, other)]
    first, second = ("".join(_NUMBER.sub("#", text).split()) for text in texts)
    if first == second:
        numbers = zip(*map(_NUMBER.findall, texts), strict=False)
        return all(int(b) - int(a) in (0, page_offset) for a, b in numbers)
    # A head that names the current section differs, but has the page number at one end.
    ends = [
        {int(text) for text in (each[0].text, each[-1].text) if _NUMBER.fullmatch(text)}
        for each in (row, other)
    ]
    return is_outermost and any(number + page_offset in ends[1] for number in ends[0])


def order_columns(lines: list[PdfLine]) -> list[PdfLine]:
    """Return the `lines` of a page column by column, if they were written across the columns.

    Most producers write text in reading order, which is then left unchanged.
    """
    adjacent = [
        right
        for left, right in pairwise(lines)
        if abs(left.y - right.y) < left.size
        and left.right < right.left
        and min(len(left.text), len(right.text)) >= _MIN_COLUMN_CHARACTERS
    ]
    gutters = []
    for position, count in Counter(round(line.left) for line in adjacent).items():
        column = [line for line in adjacent if round(line.left) == position]
        # Rows of a table start anew; the lines of a column continue a sentence.
        continued_count = sum(
            0 < above.y - below.y < 2 * above.size
            and above.text[-1] not in ".!?"
            and not below.text[0].isupper()
            for above, below in pairwise(column)
        )
        if count >= _MIN_COLUMN_ROWS and continued_count >= max(2, 0.4 * count):
            gutters.append(position - 0.5 * column[0].size)
    if not gutters:
        return lines
    keys, section = [], 0
    for line in lines:
        is_spanning = any(line.left < gutter < line.right for gutter in gutters)
        keys.append((section + is_spanning, sum(line.left > gutter for gutter in gutters)))
        section += 2 * is_spanning
    return [lines[index] for index in sorted(range(len(lines)), key=keys.__getitem__)]


def order_table_cells(lines: list[PdfLine], line_spacing: float) -> list[PdfLine]:
    """Return the `lines` of a page cell by cell, where a table was written line by line.

    A row of lines continues the cells above it if it has fewer lines than they are, and each lies
    directly under an unfinished cell. Such lines get `is_continuation`.
    """
    rows: list[Row] = []
    for line in lines:
        last = rows[-1][-1] if rows else None
        if last and abs(last.y - line.y) < 0.5 * line.size and last.right < line.left:
            rows[-1].append(line)
        else:
            rows.append([line])
    cells: list[list[PdfLine]] = []
    open_cells: list[list[PdfLine]] = []
    for row in rows:
        is_partial = len(row) < len(open_cells) <= _MAX_TABLE_COLUMNS
        targets = [_find_cell_above(line, open_cells, line_spacing) for line in row if is_partial]
        if is_partial and all(targets):
            for line, cell in zip(row, targets, strict=True):
                line.is_continuation = True
                cell.append(line)
        else:
            open_cells = [[line] for line in row]
            cells += open_cells
    return [line for cell in cells for line in cell]


def _find_cell_above(
    line: PdfLine, cells: list[list[PdfLine]], line_spacing: float
) -> list[PdfLine]:
    """Return the one of `cells` that `line` can continue, or an empty list."""
    overlapping = [
        cell for cell in cells if cell[-1].left < line.right and line.left < cell[-1].right
    ]
    if len(overlapping) != 1 or line.has_label:
        return []
    above = overlapping[0][-1]
    is_adjacent = 0.5 < (above.y - line.y) / line.size < 1.1 * line_spacing
    is_unfinished = " " in above.text and above.text[-1] not in ".!?:;"
    is_same_font = abs(above.size - line.size) < 0.5 and above.is_bold == line.is_bold
    return overlapping[0] if is_adjacent and is_unfinished and is_same_font else []
