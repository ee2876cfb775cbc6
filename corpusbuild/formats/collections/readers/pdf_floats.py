"""Detection of floats in a PDF: captioned tables and footnotes.

A typesetter places them where they fit, which differs between a text and its translation. Moving
them after the body keeps both the body and the floats in the same order on both sides.
"""

from itertools import groupby, pairwise

import regex

from corpusbuild.formats.collections.readers.pdf_lines import PdfLine

LineGroup = list[PdfLine]  # the lines of one paragraph

_CAPTION = regex.compile(r"\p{Lu}\p{L}+ [\p{Lu}\d]+(?:[.-]\d+)*(?::|(?<=\d)\.| [–—]) ")
_NOTE_LABEL = regex.compile(r"[\d*†‡]")
_MAX_CELL_LINES = 12
_MAX_NOTE_SIZE = 0.9  # of the body's font size


def move_floats_to_end(groups: list[LineGroup], body_size: float) -> list[LineGroup]:
    """Return the body's `groups`, then those of captioned tables, then footnotes."""
    tables, notes = _find_captioned_tables(groups), _find_footnotes(groups, body_size)
    order = sorted(range(len(groups)), key=lambda index: (index in notes, index in tables))
    return [groups[index] for index in order]


def _is_beside(left: LineGroup, right: LineGroup) -> bool:
    """Whether two groups are neighbouring cells of one table row."""
    return (
        left[-1].page == right[0].page
        and max(len(left), len(right)) <= _MAX_CELL_LINES
        and left[0].right <= right[0].left
        and right[0].y + right[0].size > left[-1].y
        and left[0].y + left[0].size > right[-1].y
    )


def _find_captioned_tables(groups: list[LineGroup]) -> set[int]:
    """Return the indices of the runs of cells that adjoin a caption, and of their captions."""
    cells: set[int] = set()
    for index, (left, right) in enumerate(pairwise(groups)):
        if _is_beside(left, right):
            cells.update((index, index + 1))
    # Further paragraphs of a cell start to the right of the table's first column.
    table_left = float("inf")
    for index, group in enumerate(groups):
        if index in cells:
            table_left = min(table_left, group[0].left)
        elif (
            group[0].left > table_left + 2 * group[0].size
            and group[0].page == groups[index - 1][0].page
            and not _CAPTION.match(group[0].text)
        ):
            cells.add(index)
        else:
            table_left = float("inf")
    floats: set[int] = set()
    for is_table, run in groupby(range(len(groups)), cells.__contains__):
        indices = list(run)
        for caption in (indices[-1] + 1, indices[0] - 1) if is_table else ():
            is_free = 0 <= caption < len(groups) and caption not in floats
            if is_free and _CAPTION.match(groups[caption][0].text):
                floats.update([*indices, caption])
                break
    return floats


def _find_footnotes(groups: list[LineGroup], body_size: float) -> set[int]:
    """Return the indices of the small-print groups that end a page, from the first labelled one."""
    notes: set[int] = set()
    for _, run in groupby(range(len(groups)), lambda index: groups[index][0].page):
        indices = list(run)
        body = [index for index in indices if groups[index][0].size > _MAX_NOTE_SIZE * body_size]
        small_print = range(body[-1] + 1, indices[-1] + 1) if body else range(0)
        first = groups[small_print[0]][0] if small_print else None
        if first and (first.has_label or _NOTE_LABEL.match(first.text)):
            notes.update(small_print)
    return notes
