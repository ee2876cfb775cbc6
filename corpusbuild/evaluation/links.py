"""Alignment error rate (AER), precision and recall of word links (Och and Ney, 2003)."""

import re
from dataclasses import dataclass
from pathlib import Path

from corpusbuild.core.errors import InputError
from corpusbuild.core.options import TextInput
from corpusbuild.formats.io.lines import read_lines

_LINK = re.compile(r"([0-9]{1,9})([-?p])([0-9]{1,9})")

_Links = set[tuple[int, int]]


@dataclass(frozen=True)
class LinkScores:
    aer: float
    precision: float  # against the possible links, which include the sure ones
    recall: float  # against the sure links
    pairs: int  # that were scored


def evaluate_links(
    gold: Path | str, links: Path | str, options: TextInput | None = None
) -> LinkScores:
    """Score the first lines of `links` against `gold`, where `i?j` or `ipj` is a possible link."""
    encoding = options.encoding if options else None
    expected = [
        _parse_links(line, gold, number)
        for number, line in enumerate(read_lines(gold, encoding), 1)
    ]
    sure_count = sum(len(sure) for sure, _ in expected)
    if not sure_count:
        raise InputError("has no sure link, such as 0-1", gold)
    lines = read_lines(links, encoding)
    predicted_count = sure_hits = possible_hits = 0
    for number, (sure, possible) in enumerate(expected, 1):
        if (line := next(lines, None)) is None:
            raise InputError(f"has {number - 1:,} lines, but {gold} has {len(expected):,}", links)
        predicted, others = _parse_links(line, links, number)
        if others != predicted:
            raise InputError("has possible links; the gold file comes first", links, number)
        predicted_count += len(predicted)
        sure_hits += len(predicted & sure)
        possible_hits += len(predicted & possible)
    aer = 1 - (sure_hits + possible_hits) / (predicted_count + sure_count)
    precision = possible_hits / max(predicted_count, 1)
    return LinkScores(aer, precision, sure_hits / sure_count, len(expected))


def _parse_links(line: str, path: Path | str, line_number: int) -> tuple[_Links, _Links]:
    """Return the sure links of `line`, and all of its links."""
    sure, possible = set(), set()
    for item in line.split():
        if not (match := _LINK.fullmatch(item)):
            raise InputError(f"{item[:40]!r} is not a link such as 0-1 or 0?1", path, line_number)
        possible.add(link := (int(match[1]), int(match[3])))
        if match[2] == "-":
            sure.add(link)
    return sure, possible
