"""Paragraph reconstruction from PDF lines by geometry and punctuation, across columns and pages."""

import re
from collections import Counter
from itertools import pairwise

import regex

from corpusbuild.formats.collections.raw_document import Paragraph
from corpusbuild.formats.collections.readers.pdf_floats import move_floats_to_end
from corpusbuild.formats.collections.readers.pdf_lines import BULLET, ENUMERATOR, PdfLine

_DEFAULT_LINE_SPACING = 1.2  # all lengths are in units of the font size
_SPACING_TOLERANCE = 1.18  # a baseline distance above this multiple of the usual one is a gap
_SIZE_TOLERANCE = 0.09
_MIN_INDENT = 0.7
_MIN_COLUMN_WIDTH = 10
_MIN_COLUMN_RISE = 3.5  # from the foot of one column to the head of the next
_MARGIN_WINDOW = 8  # lines on either side that define a line's right margin
_MAX_HEADING_LINES = 3
_MIN_HEADING_SIZE = 1.12

_SENTENCE_END = regex.compile(r"[\p{Sentence_Terminal}:;—―][\p{Pe}\p{Pf}\"']*$")
_POSSIBLE_ABBREVIATION = regex.compile(r"\b\p{Lu}\p{Ll}{0,3}\.$")
_LEADING_MARKS = re.compile(r"[-–*] |(?:…|\.\.\.)(?: ?[.…])* ")
_LIST_NUMBER = re.compile(r"(\d{1,3})[.)] ")
_LEADER = re.compile(r"(?:[.·…] ?){5,}\s*(?:\d+|[ivxl]+)$")  # of a table of contents
_UNMAPPED_GLYPH = re.compile("[\x00-\x1f\x80-\x9f\ue000-\uf8ff\ufffd]")


def estimate_line_spacing(lines: list[PdfLine]) -> float:
    """Return the most frequent baseline distance inside sentences, relative to the font size."""
    ratios = Counter(
        round((above.y - below.y) / above.size, 1)
        for above, below in pairwise(lines)
        if 0.8 * above.size < above.y - below.y < 3 * above.size
        and not _SENTENCE_END.search(above.text)
        and not below.text[0].isupper()
    )
    return ratios.most_common(1)[0][0] if ratios else _DEFAULT_LINE_SPACING


def assemble_paragraphs(lines: list[PdfLine], line_spacing: float) -> list[Paragraph]:
    """Group `lines`, given in reading order, into paragraphs whose lines are joined by LF."""
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    body_size = sizes.most_common(1)[0][0] if sizes else 0.0
    # In a typescript, a monospaced font does not mark code.
    is_typescript = sum(len(line.text) for line in lines if line.is_monospace) > 0.7 * sizes.total()
    groups: list[list[PdfLine]] = []
    unfinished: list[PdfLine] = []  # body text that a footnote, figure or table interrupted
    is_body_started = False  # on the current page
    for index, line in enumerate(lines):
        group = groups[-1] if groups else []
        is_body = _is_same_size(line.size, body_size)
        is_body_started = is_body_started and line.page == lines[index - 1].page
        if group and _is_continued(group, line, _is_full(lines, index - 1, line), line_spacing):
            group.append(line)
        elif unfinished and is_body and _is_resumed(unfinished, group, line, is_body_started):
            groups.append(group := unfinished)  # listed again, as the current paragraph
            group.append(line)
        else:
            groups.append(group := [line])
        is_body_started = is_body_started or is_body
        if is_body and not (line.is_monospace and len(group) == 1 and not is_typescript):
            is_open = not _SENTENCE_END.search(line.text) and not line.is_bold
            unfinished = (
                group if is_open and _is_wide(line) and _is_full(lines, index, line) else []
            )
    unique_groups = move_floats_to_end(
        list({id(group): group for group in groups}.values()), body_size
    )
    return _strip_list_numbers(
        [_build_paragraph(group, body_size, is_typescript) for group in unique_groups]
    )


def _strip_list_numbers(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Remove the number of each list item whose predecessor or successor is nearby."""
    labels = [None if each.is_heading else _LIST_NUMBER.match(each.text) for each in paragraphs]
    numbered = [(index, int(label[1]), label.end()) for index, label in enumerate(labels) if label]
    for position, (index, number, length) in enumerate(numbered):
        neighbors = numbered[max(position - 3, 0) : position + 4]
        if any(abs(other - number) == 1 for _, other, _ in neighbors):
            paragraphs[index] = paragraphs[index]._replace(text=paragraphs[index].text[length:])
    return paragraphs


def _is_same_size(first: float, second: float) -> bool:
    return abs(first - second) <= _SIZE_TOLERANCE * max(first, second)


def _has_lower_case_start(line: PdfLine) -> bool:
    return line.text[0].islower() and not ENUMERATOR.fullmatch(line.text.partition(" ")[0])


def _has_enumerator(line: PdfLine) -> bool:
    label, _, rest = line.text.partition(" ")
    return bool(rest and ENUMERATOR.fullmatch(label))


def _is_wide(line: PdfLine, column_count: int = 1) -> bool:
    return line.right - line.left > column_count * _MIN_COLUMN_WIDTH * line.size


def _is_full(lines: list[PdfLine], index: int, following: PdfLine) -> bool:
    """Whether the first word of `following` would not have fitted at the end of `lines[index]`."""
    line = lines[index]
    edges = [line.right]
    for step in (-1, 1):
        for other_index in range(index + step, index + step * (_MARGIN_WINDOW + 1), step):
            other = lines[other_index] if 0 <= other_index < len(lines) else None
            if not other or other.page != line.page:
                break
            if other.left >= line.right or other.right <= line.left:
                break  # the end of this column or table cell
            if _is_same_size(other.size, line.size):
                edges.append(other.right)
    if following.page != line.page and line.left > following.left - _MIN_COLUMN_WIDTH * line.size:
        edges.append(following.right)
    edges.sort(reverse=True)
    # One line that overflows a justified margin does not define the margin.
    margin = edges[
        len(edges) > 2
        and edges[1] - edges[2] < 1
        and edges[1] - line.left > 0.8 * (edges[0] - line.left)
    ]
    return line.right + following.first_word_width + line.size > margin


def _is_continued(group: list[PdfLine], line: PdfLine, is_full: bool, line_spacing: float) -> bool:
    """Whether `line` continues the paragraph `group`, whose last line `is_full` or not."""
    previous = group[-1]
    if line.is_continuation or line.has_label or _LEADER.search(previous.text[-60:]):
        return line.is_continuation
    is_open = not _SENTENCE_END.search(previous.text)
    is_mid_sentence = is_open and _has_lower_case_start(line)
    is_similar_size = abs(previous.size - line.size) < 0.25 * line.size
    if not (
        _is_same_size(previous.size, line.size) or (is_mid_sentence and is_full and is_similar_size)
    ):
        return False
    is_same_weight = previous.is_bold == line.is_bold
    is_same_pitch = previous.is_monospace == line.is_monospace
    distance = (previous.y - line.y) / line.size
    is_overlapping = line.left < previous.right and previous.left < line.right
    if line.page != previous.page or distance < 0.5 or not is_overlapping:
        is_open = is_open or bool(_POSSIBLE_ABBREVIATION.search(previous.text))
        is_next_column = distance < -_MIN_COLUMN_RISE and line.left > previous.right
        is_flowing = line.page != previous.page or (is_next_column and len(line.text) > 15)
        is_running_text = is_full and is_open and _is_wide(previous) and not _has_enumerator(line)
        is_running_text = is_running_text and (
            is_mid_sentence or len(group) > 1 or _is_wide(previous, 2)
        )
        return is_flowing and is_running_text and is_same_weight and is_same_pitch
    if distance > _SPACING_TOLERANCE * line_spacing:
        return distance < 2 * line_spacing and is_full and is_mid_sentence and is_same_pitch
    if not (is_same_pitch or is_full):
        return False
    if is_mid_sentence and (is_full or is_same_weight):
        return True
    if not is_same_weight and (len(group) == 1 or not is_open) and line.text[0].isupper():
        return False
    is_indented = line.left - previous.left > _MIN_INDENT * line.size
    # The second line of a list item has a hanging indent.
    is_item_start = len(group) == 1 and (previous.has_label or _has_enumerator(previous))
    if _has_enumerator(line):
        is_short_item = is_item_start and not _is_wide(previous, 2)
        return is_full and is_open and not is_indented and not is_short_item
    return is_full and (not is_indented or is_item_start or (is_open and len(group) == 1))


def _is_resumed(
    unfinished: list[PdfLine], group: list[PdfLine], line: PdfLine, is_body_started: bool
) -> bool:
    """Whether `line` resumes `unfinished` on the next page or column, after `group` intervened."""
    last = unfinished[-1]
    if group is unfinished or line.has_label or line.is_bold or line.is_monospace:
        return False
    is_next_page = line.page == last.page + 1
    is_next_column = line.page == last.page and line.left > last.right and line.y > last.y
    if is_next_page and not is_body_started:
        return not _has_enumerator(line) and (len(unfinished) > 1 or _has_lower_case_start(line))
    return (is_next_page or is_next_column) and _has_lower_case_start(line)


def _build_paragraph(group: list[PdfLine], body_size: float, is_typescript: bool) -> Paragraph:
    text = "\n".join(line.text for line in group)
    if bullet := BULLET.match(text) or _LEADING_MARKS.match(text):
        text = text[bullet.end() :]
    is_code = not is_typescript and all(line.is_monospace for line in group)
    is_garbled = len(_UNMAPPED_GLYPH.findall(text)) - text.count("\n") > 0.1 * len(text)
    is_prominent = all(line.is_bold or line.size > _MIN_HEADING_SIZE * body_size for line in group)
    return Paragraph(
        text,
        is_prominent and len(group) <= _MAX_HEADING_LINES and not text.endswith("."),
        any(map(str.isalpha, text)) and not (is_code or is_garbled or _LEADER.search(text[-60:])),
    )
