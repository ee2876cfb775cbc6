"""fast_align's bitext: `source ||| target`."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from corpusbuild.core.errors import InputError
from corpusbuild.core.records import SentencePair
from corpusbuild.formats.io.output import open_output

SEPARATOR = "|||"


def read_fast_align(path: Path | str, lines: Iterable[str]) -> Iterator[SentencePair]:
    """Stream the pairs, and stop at a line that has not exactly one separator between spaces."""
    for line_number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        sides = f" {line} ".split(f" {SEPARATOR} ")
        if len(sides) != 2:
            problem = f"expected 'source {SEPARATOR} target', with a space on each side of the bars"
            raise InputError(f"{problem}; found {line[:80]!r}", path, line_number)
        yield SentencePair(sides[0][1:], sides[1][:-1], line=line_number)


def write_fast_align(path: Path | str | None, pairs: Iterable[tuple[str, str]]) -> None:
    """Write pairs that are tokenised and escaped, and so hold no bar."""
    with open_output(path) as file:
        for source, target in pairs:
            file.write(f"{source} {SEPARATOR} {target}\n")
