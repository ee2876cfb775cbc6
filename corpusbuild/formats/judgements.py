"""Relevance judgements on document pairs: yes, no, or one of five levels."""

import re
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from corpusbuild.core.errors import InputError
from corpusbuild.core.progress import log
from corpusbuild.formats.document_pairs import PAIR_COLUMNS, parse_pair_ids
from corpusbuild.formats.io.table import Row, normalize_column_name, read_table


class Level(IntEnum):
    """How closely two documents are related. The first two levels count as a match."""

    HIGHLY = 0
    FAIRLY = 1
    MARGINALLY = 2
    WEAKLY = 3
    UNRELATED = 4

    @property
    def label(self) -> str:
        return self.name.lower() + ("" if self is Level.UNRELATED else " related")


class Judgement(NamedTuple):
    """A verdict. A plain yes or no has no level."""

    source: str
    target: str
    is_match: bool
    level: Level | None = None


_VERDICTS = ["judgement", "judgment", "verdict", "label", "correct", "related", "match"]
_OUTPUT_COLUMN = re.compile(
    "(source|target)(sentiment)?|score|level|names|terms|words|entities|hal|sentiment"
)
_ANSWERS = dict.fromkeys(["yes", "y", "true", "ya"], True) | dict.fromkeys(
    ["no", "n", "false", "tidak"], False
)
_LEVELS = {
    normalize_column_name(name): level for level in Level for name in (level.name, level.label)
}


def parse_level(row: Row, field: str = "level") -> Level:
    level = _LEVELS.get(normalize_column_name(row.cells[field]))
    if level is None:
        choices = ", ".join(level.name.lower() for level in Level)
        raise row.error(f"{row.cells[field][:40]!r} is not yes, no or a level ({choices})")
    return level


def read_judgements(path: Path | str, encoding: str | None = None) -> list[Judgement]:
    """Read source, target and verdict. A row with an empty verdict is not judged yet.

    In a copy of our pairs file, a `judgement` column counts and `level` does not.
    """
    columns = {**PAIR_COLUMNS, "level": _VERDICTS}
    fields = list(columns)
    judgements: dict[tuple[str, str], Judgement] = {}
    rows = read_table(
        path, columns, fields, headerless=fields, droppable=["level"], encoding=encoding
    )
    for index, row in enumerate(rows):
        if not index:
            _refuse_unknown_column(row)
        judgement = _parse_judgement(row, "level")
        if judgement and judgements.setdefault(judgement[:2], judgement) != judgement:
            raise row.error(
                f"{judgement.source} and {judgement.target} were judged otherwise above"
            )
    return list(judgements.values())


def read_accepted_pairs(path: Path | str) -> dict[tuple[str, str], int]:
    """Each pair of a pairs file once, with its line, less those that a person judged wrong."""

    def guess_fields(rows: list[list[str]]) -> list[str]:
        third_cells = {normalize_column_name(row[2]) for row in rows if len(row) > 2}
        return [*PAIR_COLUMNS, *(["verdict"] if third_cells & {*_ANSWERS, *_LEVELS} else [])]

    columns = {**PAIR_COLUMNS, "verdict": _VERDICTS, "level": []}
    lines, rejected, unrelated = {}, set(), 0
    for row in read_table(path, columns, PAIR_COLUMNS, headerless=guess_fields):
        lines[parse_pair_ids(row)] = row.line
        judgement = _parse_judgement(row, "verdict")
        if judgement and not judgement.is_match:
            rejected.add(parse_pair_ids(row))
        unrelated += not judgement and row.cells["level"] == Level.UNRELATED.label
    if rejected:
        log.warning(f"{path}: pairs left out as judged wrong: {len(rejected):,}")
    if unrelated:
        log.warning(f"{path}: pairs used though their level is unrelated: {unrelated:,}")
    return {pair: line for pair, line in lines.items() if pair not in rejected}


def _parse_judgement(row: Row, field: str) -> Judgement | None:
    if not row.cells[field]:
        return None
    answer = _ANSWERS.get(normalize_column_name(row.cells[field]))
    level = parse_level(row, field) if answer is None else None
    is_match = bool(answer) if level is None else level <= Level.FAIRLY
    return Judgement(*parse_pair_ids(row), is_match, level)


def _refuse_unknown_column(row: Row) -> None:
    """Taking our own levels for the verdicts would force the very pairs that a person rejected."""
    names = set(map(normalize_column_name, row.header))
    if names.isdisjoint(_VERDICTS) and "terms" in names:
        for name in row.header:
            if name.strip() and not _OUTPUT_COLUMN.fullmatch(normalize_column_name(name)):
                problem = f"if the column {name!r} holds your verdicts, name it judgement"
                raise InputError(f"{problem}; if not, remove it", row.path)
