"""hunalign's ladder: each rung counts the sentences before a bead, and gives that bead's score."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from pathlib import Path

from corpusbuild.core.errors import InputError
from corpusbuild.core.records import Bead
from corpusbuild.formats.io.lines import read_lines
from corpusbuild.formats.io.output import open_output

SUFFIX = ".ladder"

_PARAGRAPH_MARKS = ("", "<p>", "<P>")
_RUNG = re.compile(r"\s*(\d{1,9})\s+(\d{1,9})(\s.*)?")
_MAX_STEP = 1_000_000  # sentences


def read_ladder(path: Path, encoding: str | None = None) -> Iterator[Bead]:
    """Stream the beads between the rungs, without scores. Each omitted sentence is a bead."""
    i = j = 0
    for line_number, line in enumerate(read_lines(path, encoding), 1):
        if not line.strip():
            continue
        rung = _RUNG.fullmatch(line)
        if rung is None:
            raise InputError(f"expected two sentence counts, not {line[:40]!r}", path, line_number)
        source, target = range(i, int(rung[1])), range(j, int(rung[2]))
        if source.stop < i or target.stop < j or len(source) + len(target) > _MAX_STEP:
            raise InputError(f"this rung cannot follow {i} {j}", path, line_number)
        if source and target:
            yield Bead(tuple(source), tuple(target))
        else:
            yield from (Bead((index,), ()) for index in source)
            yield from (Bead((), (index,)) for index in target)
        i, j = source.stop, target.stop


def renumber_by_line(beads: Sequence[Bead], source: list[str], target: list[str]) -> list[Bead]:
    """Number `beads` as hunalign does, which counts every line of `source` and `target`.

    A `<p>` or blank line joins the bead around it. Otherwise it is paired with such a line next to
    the same pair on the other side, or is omitted.
    """
    sides = [
        [n for n, line in enumerate(s) if line.strip() not in _PARAGRAPH_MARKS]
        for s in (source, target)
    ]
    marks = [
        set(range(len(s))) - set(lines) for s, lines in zip((source, target), sides, strict=True)
    ]
    result = []
    for bead in beads:
        spans = [
            tuple(range(lines[span[0]], lines[span[-1]] + 1)) if span else ()
            for lines, span in zip(sides, (bead.source, bead.target), strict=True)
        ]
        result.append(bead._replace(source=spans[0], target=spans[1]))
        for side, span in zip(marks, spans, strict=True):
            side.difference_update(span)
    corners = [(b.source[0], b.target[0], -1) for b in result if b.source and b.target]
    corners += [(b.source[-1], b.target[-1], 1) for b in result if b.source and b.target]
    for i, j, step in [(-1, -1, 1), *corners, (len(source), len(target), -1)]:
        while (i := i + step) in marks[0] and (j := j + step) in marks[1]:
            marks[0].remove(i)
            marks[1].remove(j)
            result.append(Bead((i,), (j,)))
    result += [Bead((i,), ()) for i in marks[0]] + [Bead((), (j,)) for j in marks[1]]
    return sorted(result)


def write_ladder(path: Path | None, beads: Sequence[Bead]) -> int:
    """Write a document's complete beads, given in source order.

    A ladder cannot cross itself, so pairs that are out of order become omissions. Returns how many.
    """
    pairs = [bead for bead in beads if bead.source and bead.target]
    increasing = _find_longest_increasing(pairs)
    with open_output(path) as file:
        file.writelines(
            f"{i}\t{j}\t{score:.4g}\n" for i, j, score in _iter_rungs(beads, increasing)
        )
    return len(pairs) - len(increasing)


def _find_longest_increasing(pairs: list[Bead]) -> list[Bead]:
    tails: list[int] = []  # the minimum last target of an increasing subsequence of each length
    lengths = []
    for bead in pairs:
        length = bisect_left(tails, bead.target[0])
        tails[length : length + 1] = bead.target[:1]
        lengths.append(length)
    increasing: list[Bead] = []
    for bead, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(tails) - 1 - len(increasing):
            increasing.append(bead)
    return increasing[::-1]


def _iter_rungs(beads: Sequence[Bead], pairs: list[Bead]) -> Iterator[tuple[int, int, float]]:
    end = sum(len(bead.source) for bead in beads), sum(len(bead.target) for bead in beads)
    omitted = {(bead.source, bead.target): bead.score for bead in beads}
    i = j = 0
    for bead in [*pairs, Bead(end[:1], end[1:], 0.0)]:
        for index in range(i, bead.source[0]):
            yield index, j, omitted.get(((index,), ()), 0.0)
        for index in range(j, bead.target[0]):
            yield bead.source[0], index, omitted.get(((), (index,)), 0.0)
        yield bead.source[0], bead.target[0], bead.score
        i, j = bead.source[-1] + 1, bead.target[-1] + 1
