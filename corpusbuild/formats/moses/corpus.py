"""Moses's training text: two line-aligned files of escaped tokens, with or without factors."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import batched
from pathlib import Path

from corpusbuild.core.errors import OutputError
from corpusbuild.formats.io.lines import read_lines
from corpusbuild.formats.io.output import open_output
from corpusbuild.text.escaping import escape

_BATCH_SIZE = 2000


def write_moses(
    paths: Sequence[Path], pairs: Iterable[tuple[str, str]], *, escaped: bool = True
) -> None:
    """Write `pairs` to the two line-aligned `paths`, with Moses's escapes if `escaped`."""
    with open_output(paths[0]) as source_file, open_output(paths[1]) as target_file:
        for batch in batched(pairs, _BATCH_SIZE):
            for file, lines in zip(
                (source_file, target_file), zip(*batch, strict=True), strict=True
            ):
                text = "\n".join(lines) + "\n"
                if len(text.splitlines()) != len(batch):
                    raise OutputError("a sentence holds a line break, which would shift its file")
                file.write(escape(text) if escaped else text)


def add_factor(path: Path, factors: Mapping[str, int], unknown: int) -> None:
    """Rewrite a file so that each token is `token|factor`."""
    with open_output(path) as file:
        for line in read_lines(path):
            tokens = (f"{token}|{factors.get(token, unknown)}" for token in line.split())
            file.write(" ".join(tokens) + "\n")
