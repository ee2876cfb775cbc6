"""Text lines of a PDF page with their geometry and font, from PDFium's character boxes."""

import ctypes
import math
import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium
import regex

BULLET = re.compile(r"[•◦▪▫■□●○‣⁃∙·➢➤►✓\ue000-\uf8ff]\s*")
# A list label or section number, such as (a), iv., 12A. or 3.1.2, or a dash.
ENUMERATOR = re.compile(
    r"(?:\(?(?:\d{1,3}\w{0,2}|[a-zA-Z]{1,2}|[ivxl]+)[.)]|\d+(?:\.\d+)+\.?|[-–*])"
)

# PDFium replaces a hyphen at the end of a line, and the line break, by U+FFFE or U+0002.
_WORD = re.compile(r"[^\s\0\ufffe\x02]+[\ufffe\x02]?")
_CHARACTER_REPLACEMENTS = str.maketrans(
    {"\ufffe": "-", "\x02": "-", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬆ": "st"}
)
_NOTE_MARK = regex.compile(
    r"(?<=\p{L}{3}|\p{L}[.,;:)”’]+|\d{4}[.,;:)]|[”’)]\.)\d{1,3}(?=[.,;:]?$)"
    r"|^\d{1,3}(?=$|\p{Lu})"
)
_RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_MONOSPACE_FONT = re.compile(rb"(?i)mono(?!type)|courier|consol|menlo|typewriter|(cm|sf|tx)s?l?tt")
_BOLD_FONT = re.compile(rb"(?i)bold|black|heavy|cmbx|sfbx|-medi\b")
_FONT_NAME_BYTES = 256
# In units of the line's height.
_MIN_CELL_GAP = 0.85
_MAX_WORD_GAP = 2.5


class Word(NamedTuple):
    text: str
    character_index: int
    left: float
    right: float
    bottom: float
    top: float


class FontStyle(NamedTuple):
    size: float
    is_bold: bool
    is_monospace: bool
    quarter_turns: float  # counterclockwise rotation


@dataclass(slots=True)
class PdfLine:
    """One line of one column or table cell, in points. `left` is where reading starts."""

    text: str
    page: int
    left: float
    right: float
    y: float  # of the baseline, increasing upwards
    size: float
    first_word_width: float
    is_bold: bool = False
    is_monospace: bool = False
    has_label: bool = False  # a bullet, a note number, or an enumerator set off by a wide space
    is_prose: bool = True
    is_continuation: bool = False  # of the table cell in the previous line


class PageReader:
    """Reads the lines of one text page, in the order of its content stream."""

    def __init__(self, text_page: Any, page_index: int):
        self.handle, self.page_index = text_page.raw, page_index
        self.text = text_page.get_text_range()
        if len(self.text) != (count := text_page.count_chars()):  # keep the indices aligned
            codes = (pdfium.FPDFText_GetUnicode(self.handle, index) for index in range(count))
            self.text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)
        self._rectangle, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._font_name = ctypes.create_string_buffer(_FONT_NAME_BYTES)
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self.matches = list(_WORD.finditer(self.text))
        sample = self.matches[:: len(self.matches) // 9 + 1]
        turns = Counter(round(self._get_style(m.start()).quarter_turns) % 4 for m in sample)
        self.quarter_turns = turns.most_common(1)[0][0] if turns else 0
        self.is_mirrored = len(_RIGHT_TO_LEFT.findall(self.text)) > len(self.text) / 3

    def read_lines(self) -> list[PdfLine]:
        rows: list[list[Word]] = []
        for word in map(self._locate_word, self.matches):
            if rows and _is_same_row(rows[-1][-1], word):
                rows[-1].append(word)
            else:
                rows.append([word])
        if self.is_mirrored:  # PDFium's order is unreliable around embedded left-to-right words
            rows = [sorted(row, key=lambda word: word.left) for row in rows]
        return [self._build_line(words) for row in rows for words in _split_cells(row)]

    def _transform(self, x: float, y: float) -> tuple[float, float]:
        """Map a point so that the page's dominant text runs left to right."""
        for _ in range(self.quarter_turns):
            x, y = y, -x
        return -x if self.is_mirrored else x, y

    def _locate_word(self, match: re.Match[str]) -> Word:
        box = self._rectangle
        pdfium.FPDFText_GetLooseCharBox(self.handle, match.end() - 1, box)
        last_left, last_right, last_bottom, last_top = box.left, box.right, box.bottom, box.top
        pdfium.FPDFText_GetLooseCharBox(self.handle, match.start(), box)
        left, right = min(box.left, last_left), max(box.right, last_right)
        bottom, top = box.bottom, box.top
        if self.is_mirrored and not match[0].isalpha():  # its ends may lie anywhere in the word
            for index in range(match.start() + 1, match.end() - 1):
                pdfium.FPDFText_GetLooseCharBox(self.handle, index, box)
                left, right = min(left, box.left), max(right, box.right)
        if self.quarter_turns or self.is_mirrored:
            x0, y0 = self._transform(left, min(bottom, last_bottom))
            x1, y1 = self._transform(right, max(top, last_top))
            (left, right), (bottom, top) = sorted((x0, x1)), sorted((y0, y1))
        return Word(match[0], match.start(), left, right, bottom, top)

    def _get_style(self, index: int) -> FontStyle:
        matrix = self._matrix
        pdfium.FPDFText_GetMatrix(self.handle, index, matrix)
        length = pdfium.FPDFText_GetFontInfo(
            self.handle, index, self._font_name, _FONT_NAME_BYTES, None
        )
        name = self._font_name.value if 0 < length <= _FONT_NAME_BYTES else b""
        return FontStyle(
            abs(pdfium.FPDFText_GetFontSize(self.handle, index)) * math.hypot(matrix.c, matrix.d),
            bool(_BOLD_FONT.search(name)),
            bool(_MONOSPACE_FONT.search(name)),
            math.atan2(matrix.b, matrix.a) / (math.pi / 2),
        )

    def _build_line(self, words: list[Word]) -> PdfLine:
        samples = list(dict.fromkeys([words[0], words[len(words) // 2], words[-1]]))
        styles = [self._get_style(word.character_index) for word in samples]
        sizes = sorted(style.size for style in styles)
        size = sizes[len(sizes) // 2] or 1.0  # the median ignores a drop capital or a note mark
        anchor = next((w for w, s in zip(samples, styles, strict=True) if s.size == size), words[0])
        pdfium.FPDFText_GetCharOrigin(self.handle, anchor.character_index, self._x, self._y)
        texts = [self._strip_note_mark(word, size) for word in words]
        is_note_start = texts[0] != words[0].text and words[0].text[0].isdigit()
        texts = list(filter(None, texts)) or [words[0].text]
        text = " ".join(_restore_left_to_right_runs(texts) if self.is_mirrored else texts)
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        has_label = len(words) > 1 and bool(
            is_note_start
            or BULLET.match(text)
            or (ENUMERATOR.fullmatch(words[0].text) and words[1].left - words[0].right > 0.7 * size)
        )
        # Text at another angle than the page's is a watermark or a stamp in the margin.
        rotation = (styles[0].quarter_turns - self.quarter_turns + 2) % 4 - 2
        return PdfLine(
            text.translate(_CHARACTER_REPLACEMENTS),
            self.page_index,
            min(word.left for word in words),
            max(word.right for word in words),
            self._transform(self._x.value, self._y.value)[1],
            size,
            words[0].right - words[0].left,
            all(style.is_bold for style in styles),
            all(style.is_monospace for style in styles)
            and all(self._get_style(word.character_index).is_monospace for word in words),
            has_label,
            abs(rotation) < 0.1,
        )

    def _strip_note_mark(self, word: Word, size: float) -> str:
        """Return the text of `word` without a footnote number in a smaller font."""
        if word.text.isalpha() or not (match := _NOTE_MARK.search(word.text)):
            return word.text
        is_small = self._get_style(word.character_index + match.start()).size < 0.85 * size
        return _NOTE_MARK.sub("", word.text) if is_small else word.text


def _restore_left_to_right_runs(words: list[str]) -> list[str]:
    """Reverse each run of Latin words among `words`, which are in right-to-left visual order."""
    runs = groupby(
        words, lambda word: any(map(str.isalpha, word)) and not _RIGHT_TO_LEFT.search(word)
    )
    return [word for is_latin, run in runs for word in list(run)[:: -1 if is_latin else 1]]


def _is_same_row(previous: Word, word: Word) -> bool:
    overlap = min(previous.top, word.top) - max(previous.bottom, word.bottom)
    return overlap > 0.5 * min(previous.top - previous.bottom, word.top - word.bottom)


def _split_cells(row: list[Word]) -> list[list[Word]]:
    """Split a row at gaps that are too wide for word spaces, even in justified text."""
    gaps = [max(b.left - a.right, a.left - b.right) for a, b in pairwise(row)]
    height = row[len(row) // 2].top - row[len(row) // 2].bottom
    if not gaps or max(gaps) < _MIN_CELL_GAP * height:
        return [row]
    word_gap = sorted(gaps)[len(gaps) // 4] if len(gaps) > 1 else 0.0
    threshold = min(max(_MIN_CELL_GAP * height, 2.2 * word_gap), _MAX_WORD_GAP * height)
    cells = [[row[0]]]
    for index, (gap, word) in enumerate(zip(gaps, row[1:], strict=True)):
        # Justification stretches all the spaces of a line equally, however wide they become.
        is_justified = any(map(str.isalpha, word.text)) and any(
            abs(gap - other) < 0.06 * height
            for other in gaps[index - 1 : index] + gaps[index + 1 : index + 2]
        )
        is_label = len(cells[-1]) <= 2 and all(
            ENUMERATOR.fullmatch(other.text) or BULLET.fullmatch(other.text) for other in cells[-1]
        )
        if gap > threshold and not is_label and not is_justified:
            cells.append([])
        cells[-1].append(word)
    return cells
