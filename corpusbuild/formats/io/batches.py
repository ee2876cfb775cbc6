"""Lines in batches, without blocking on a pipe for a batch to fill."""

from collections.abc import Iterator, Sequence
from itertools import batched
from pathlib import Path

from corpusbuild.formats.io.lines import STANDARD_INPUT, read_available_lines, read_lines


def read_batches(path: Path | str, encoding: str | None, size: int) -> Iterator[Sequence[str]]:
    """Stream `size` lines at a time; from a pipe or terminal, at most those that have arrived."""
    if str(path) != STANDARD_INPUT and Path(path).is_file():
        return batched(read_lines(path, encoding), size)
    return (b for lines in read_available_lines(path, encoding) for b in batched(lines, size))
