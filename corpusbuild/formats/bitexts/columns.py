"""Which columns of a table hold the two sides of a bitext. An ambiguous table is an error."""

import math
import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Literal

from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import (
    Language,
    get_language_names,
    matches_language,
    parse_optional_language,
)
from corpusbuild.formats.bitexts.options import BitextInput
from corpusbuild.formats.bitexts.provenance import OPTIONAL_COLUMNS, SIDES
from corpusbuild.formats.io.delimited import CellGrid
from corpusbuild.formats.io.table import (
    TableLayout,
    count_data_rows_above,
    find_full_rows,
    find_header,
    is_missing_value,
    match_column_names,
    normalize_column_name,
    parse_number,
    skip_title,
)
from corpusbuild.text.characters import URL_OR_EMAIL

_ROLE_NAMES = (
    {"source", "src", "sumber", "original", "asal", "sentence1", "text1", "input"},
    {
        "target",
        "tgt",
        "trg",
        "sasaran",
        "translation",
        "translated",
        "terjemahan",
        "sentence2",
        "text2",
        "output",
    },
)
_TEXT_WORDS = {"text", "sentence", "segment", "string", "content", "phrase", "teks", "ayat"}
_CODE = re.compile(r"[A-Za-z]{2,3}(?:[-_]\w{1,8})*")
_MAX_HEADER_CHARACTERS = 40
_MAX_LENGTH_RATIO = 3  # of the two sides' bytes, beyond which a better-fitting column is suspected
_LANGUAGE_RANK, _ROLE_RANK = 0, 1  # a language outranks a role: `source` may mean the publisher


def _split_words(name: str) -> list[str]:
    return re.findall(r"[^\s_\-().:,/\[\]\ufeff]+", name.casefold())


def _quote(*cells: str) -> str:
    return " and ".join(repr(cell.strip()[:40]) for cell in cells)


class ColumnResolver:
    """Finds the fields of a bitext among header cells or keys, or in headerless rows."""

    def __init__(self, langs: tuple[Language, Language], options: BitextInput):
        self.langs, self.options = langs, options

    @cached_property
    def _language_names(self) -> list[set[str]]:
        """Each side's normalised codes and names. Two variants of one language have only codes."""
        names = []
        for own, other in (self.langs, self.langs[::-1]):
            is_distinct = not own.private and (own.base != other.base or other.private)
            extra = [own.base, *get_language_names(own, self.langs)] if is_distinct else []
            names.append({normalize_column_name(name) for name in (own.code, own.tag, *extra)})
        return names

    def _match_language(self, name: str) -> int | None:
        key = normalize_column_name(name)
        sides = [side for side in (0, 1) if key in self._language_names[side]]
        if not sides and _CODE.fullmatch(name) and (language := parse_optional_language(name)):
            sides = [side for side in (0, 1) if matches_language(self.langs[side], language)]
        return sides[0] if len(sides) == 1 else None

    def _classify(self, name: str) -> tuple[int, int, int] | None:
        """Return the side that the header cell `name` denotes, its rank, and its extra words."""
        if len(name) > _MAX_HEADER_CHARACTERS:
            return None
        if (side := self._match_language(name.strip())) is not None:
            return side, _LANGUAGE_RANK, 0
        words = _split_words(name)
        specific = [word for word in words if word not in _TEXT_WORDS]
        language = [word for word in specific if word not in _ROLE_NAMES[0] | _ROLE_NAMES[1]]
        if language and (side := self._match_language("-".join(language))) is not None:
            return side, _LANGUAGE_RANK, len(words) - len(language)
        for side, role_names in enumerate(_ROLE_NAMES):
            if {normalize_column_name(name), "".join(specific)} & role_names:
                return side, _ROLE_RANK, len(words) - 1
        return None

    def match_names(self, names: Sequence[str]) -> dict[str, int]:
        """Return the index in `names` of each field that they name, or that `--columns` selects."""
        indices = {}
        keys = list(map(normalize_column_name, names))
        for field, column in zip((*SIDES, "score"), self.options.columns, strict=False):
            if column.isdecimal() and int(column) <= len(names):
                indices[field] = int(column) - 1
            elif normalize_column_name(column) in keys:
                indices[field] = keys.index(normalize_column_name(column))
        if not self.options.columns:
            matches = [(m, i) for i, name in enumerate(names) if (m := self._classify(name))]
            indices = {SIDES[match[0]]: index for match, index in sorted(matches, reverse=True)}
        elif len(indices) < len(self.options.columns):
            return {}
        others = ["" if index in indices.values() else name for index, name in enumerate(names)]
        return match_column_names(others, OPTIONAL_COLUMNS) | indices

    def check_unambiguous(
        self,
        path: Path | str,
        names: Sequence[str],
        indices: dict[str, int],
        rows: Sequence[Sequence[str]],
    ) -> None:
        """Raise if a side was matched by its role, and an unmatched column could be that side."""
        if self.options.columns or not all(side in indices for side in SIDES):
            return
        columns = [[row[i] for row in rows if i < len(row)] for i in range(len(names))]
        sizes = [sum(len(cell.encode(errors="ignore")) for cell in column) for column in columns]
        distinct_counts = list(map(_count_distinct_texts, columns))
        for side, other_side in (SIDES, SIDES[::-1]):
            index, other_size = indices[side], sizes[indices[other_side]] + 1
            if (self._classify(names[index]) or (0, 0))[1] == _LANGUAGE_RANK:
                continue
            misfits = [abs(math.log((size + 1) / other_size)) for size in sizes]
            for alternative in sorted(set(range(len(names))) - set(indices.values())):
                is_text_name = normalize_column_name(names[alternative]) in _TEXT_WORDS
                fits_better = (
                    2 * misfits[alternative] < math.log(_MAX_LENGTH_RATIO) < misfits[index]
                )
                # Publishers or URLs may be as long as the text, but have few distinct texts.
                is_more_diverse = misfits[alternative] < math.log(
                    _MAX_LENGTH_RATIO
                ) / 2 and distinct_counts[alternative] >= max(2 * distinct_counts[index], 1)
                if is_text_name or is_more_diverse or (fits_better and sizes[index] < other_size):
                    readings = (indices, indices | {side: alternative})
                    choices = (f"{names[r['source']]},{names[r['target']]}" for r in readings)
                    raise InputError(
                        f"the {side} may be the column {names[index]!r} or {names[alternative]!r}; "
                        f"give --columns {' or --columns '.join(map(repr, choices))}",
                        path,
                    )

    def match_header(self, cells: list[str]) -> dict[str, int]:
        """As `match_names`, except that column numbers say nothing about what a header is."""
        if self.options.columns and all(map(str.isdecimal, self.options.columns)):
            indices = self.match_names(cells)
            is_header = all(s in indices and self._classify(cells[indices[s]]) for s in SIDES)
            return indices if is_header else {}
        return self.match_names(cells)

    def find_layout(self, grid: CellGrid) -> TableLayout:
        """Locate the header and the fields of `grid`."""
        return self._find_named_layout(grid) or self._infer_layout(grid)

    def _find_named_layout(self, grid: CellGrid) -> TableLayout | None:
        if self.options.header is False:
            return None
        layout = find_header(grid.sample, self.match_header, SIDES)
        if not layout or not layout.header:
            return None
        line = layout.first_line - 1
        if count := count_data_rows_above(grid, layout):
            cells = [layout.header[layout.indices[side]] for side in SIDES]
            if not self.options.header and not self.options.columns:
                if tuple(map(normalize_column_name, cells)) != SIDES:
                    return None  # a pair such as Malay, English
                problem = f"{_quote(*cells)} may be a header under {count} title rows, or a pair"
                raise InputError(f"{problem}; give --header or --no-header", grid.path, line)
        rows = [cells for number, cells in grid.sample if number > line]
        self.check_unambiguous(grid.path, layout.header, layout.indices, rows)
        return layout

    def _infer_layout(self, grid: CellGrid) -> TableLayout:
        """Select columns by number or by content, under a header of unknown names or none."""
        options, full_rows = self.options, find_full_rows(grid, SIDES)
        line, first = full_rows[0]
        if options.header:
            line, first = next((r for r in full_rows if sum(map(bool, r[1])) > 1), (line, first))
        rows = [cells for number, cells in full_rows if number > line or not options.header]
        numbered = ", ".join(f"{i} {cell.strip()[:30]!r}" for i, cell in enumerate(first[:12], 1))
        columns = list(zip(*rows, strict=True))
        kinds = [_classify_column(column) for column in columns]
        if options.columns:
            indices = self.match_names(first if options.header else [""] * len(first))
            if not indices:
                problem = f"has no columns {','.join(options.columns)}; its first row is {numbered}"
                raise InputError(problem, grid.path, line)
        else:
            texts = [index for index, kind in enumerate(kinds) if kind == "text"]
            if len(texts) > 2:
                raise InputError(
                    f"has {len(texts)} columns of text, so the sides are unclear ({numbered}); "
                    f"select them, as with --columns {texts[-2] + 1},{texts[-1] + 1}",
                    grid.path,
                )
            indices = dict(zip(SIDES, texts if len(texts) == 2 else (0, 1), strict=True))
        scores = [index for index, kind in enumerate(kinds) if kind == "score"]
        if len(scores) == 1 and scores[0] not in indices.values():
            indices.setdefault("score", scores[0])
        if options.header:
            names = ["" if index in indices.values() else name for index, name in enumerate(first)]
            indices = match_column_names(names, OPTIONAL_COLUMNS) | indices
            return TableLayout(indices, len(first), line + 1, first)
        cells = [first[indices[side]].strip() for side in SIDES]
        if options.header is None and self._is_possible_header(cells, columns):
            expected = " and ".join(language.code for language in self.langs)
            raise InputError(
                f"{_quote(*cells)} may be a pair, or a header that does not name {expected}; give "
                "--no-header, or --header and --columns SOURCE,TARGET, or check --langs",
                grid.path,
                line,
            )
        return TableLayout(indices, len(first), skip_title(grid, SIDES))

    def _is_possible_header(self, cells: list[str], columns: list[tuple[str, ...]]) -> bool:
        """Return whether `cells`, the sides in the first row, resemble column names."""
        are_sentences = all(cell.endswith((".", "?", "!")) for cell in cells)
        if are_sentences or max(map(len, cells)) > _MAX_HEADER_CHARACTERS or cells[0] == cells[1]:
            return False
        codes = [None if cell.istitle() else parse_optional_language(cell) for cell in cells]
        names = {*SIDES, *(language.code.casefold() for language in self.langs)}
        mentions = [{self._match_language(w) for w in _split_words(c) if len(w) > 3} for c in cells]
        return (
            all(code and len(code.base) == 2 for code in codes)
            or (any(cell.casefold() in names for cell in cells) and " " not in "".join(cells))
            or bool(_TEXT_WORDS.intersection(*map(_split_words, cells)))
            or sorted(tuple(sides - {None}) for sides in mentions) == [(0,), (1,)]
            or all(
                re.fullmatch(r"[a-z]+_\w+|(?:col|lang|field|side)[a-z]* ?\d", cell, re.IGNORECASE)
                for cell in cells
            )
            or any(_has_text_above_numbers(column) for column in columns)
        )


def _count_distinct_texts(column: Sequence[str]) -> int:
    """Count the distinct cells of `column` that have a letter outside URLs."""
    return sum(any(map(str.isalpha, URL_OR_EMAIL.sub("", cell))) for cell in set(column))


def _has_text_above_numbers(column: Sequence[str]) -> bool:
    is_text = any(map(str.isalpha, column[0])) and not is_missing_value(column[0])
    numbers = [parse_number(cell) for cell in column]
    return is_text and len(column) > 1 and numbers[0] is None and None not in numbers[1:]


def _classify_column(column: Sequence[str]) -> Literal["text", "score", "integers"]:
    numbers = [parse_number(cell) for cell in column if not is_missing_value(cell)]
    if 2 * numbers.count(None) > len(numbers):
        return "text"
    return "score" if any(number and number % 1 for number in numbers) else "integers"
