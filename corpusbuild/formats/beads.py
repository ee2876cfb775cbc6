"""Bead files: a bead a line, such as `[0, 1]:[2]` or `[]:[3]`, counting sentences from 0."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from corpusbuild.core.errors import InputError
from corpusbuild.core.records import Bead
from corpusbuild.formats import ladder
from corpusbuild.formats.io.lines import get_format_suffix, read_lines, strip_compression_suffix
from corpusbuild.formats.io.output import open_output

SUFFIX = ".beads"
GOLD_SUFFIX = ".gold"

_SIDE = r"\[\s*(\d{1,9}(?:\s*,\s*\d{1,9})*\s*)?\]"
_BEAD = re.compile(rf"{_SIDE}\s*:\s*{_SIDE}\s*(?::.*)?")


def read_beads(path: Path, encoding: str | None = None) -> Iterator[Bead]:
    """Stream the beads. Whatever follows a second colon, such as a score, is ignored.

    A file named `.ladder` is read as hunalign's.
    """
    if get_format_suffix(path) == ladder.SUFFIX:
        yield from ladder.read_ladder(path, encoding)
        return
    for line_number, line in enumerate(read_lines(path, encoding), 1):
        match = _BEAD.fullmatch(line.strip())
        if match is None and line.strip():
            problem = f"expected a bead such as [0, 1]:[2], not {line[:40]!r}"
            raise InputError(f"{problem}; a ladder's name must end in .ladder", path, line_number)
        if match and any(match.groups()):
            source, target = (sorted(map(int, re.findall(r"\d+", s or ""))) for s in match.groups())
            yield Bead(tuple(source), tuple(target))


def match_files_by_stem(gold: Path, beads: Path) -> list[tuple[Path, Path]]:
    """Pair two files, or the files of two directories by their stems."""
    for path in gold, beads:
        if not path.exists():
            raise InputError("no such file or directory", path)
    if gold.is_dir() != beads.is_dir():
        raise InputError(f"give two files or two directories, not {gold} and {beads}")
    if not gold.is_dir():
        return [(gold, beads)]
    gold_files = _index_by_stem(gold, GOLD_SUFFIX, SUFFIX, ladder.SUFFIX)
    predicted_files = _index_by_stem(beads, SUFFIX, ladder.SUFFIX, GOLD_SUFFIX)
    for name, path in gold_files.items():
        if name not in predicted_files:
            raise InputError(f"has no beads for {path}", beads)
    return [(path, predicted_files[name]) for name, path in gold_files.items()]


def _index_by_stem(directory: Path, *suffixes: str) -> dict[Path, Path]:
    """Return the files with the first of `suffixes` that occurs, by relative stem."""
    files = sorted(directory.rglob("*"))
    for suffix in suffixes:
        if matches := [file for file in files if get_format_suffix(file) == suffix]:
            return {
                strip_compression_suffix(f).relative_to(directory).with_suffix(""): f
                for f in matches
            }
    raise InputError(f"holds no {suffixes[0]} files", directory)


def write_beads(path: Path | None, beads: Iterable[Bead], scores: bool = False) -> None:
    """With `scores`, a line ends in `:0.987`, and then in `:copy` if it is one."""
    with open_output(path) as file:
        for bead in beads:
            suffix = f":{bead.score:.3f}{':copy' * bead.copy}" if scores else ""
            file.write(f"{list(bead.source)}:{list(bead.target)}{suffix}\n")
