"""Word alignments in the Pharaoh format: per pair, a line of `i-j` links, counted from 0."""

import re
from array import array
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import numpy as np

from corpusbuild.core.errors import InputError
from corpusbuild.formats.io.lines import read_lines
from corpusbuild.formats.io.output import open_output

_LINK = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")


def write_links(path: Path | str | None, rows: Iterable[Iterable[tuple[int, int]]]) -> None:
    with open_output(path) as file:
        for row in rows:
            file.write(" ".join([f"{i}-{j}" for i, j in row]) + "\n")


def read_links(
    path: Path | str, sizes: Iterable[tuple[int, int] | None]
) -> tuple[np.ndarray, np.ndarray]:
    """Read the links of pairs with these numbers of source and target words; skip those of None.

    Returns rows of (i, j), by pair, j and i, and the number of links of each pair.
    """
    links, counts = array("i"), array("i")
    lines, line_number = read_lines(path), 0
    for line_number, size in enumerate(sizes, 1):
        line = next(lines, None)
        if line is None:
            raise InputError(f"has no line for pair {line_number:,} of the bitext", path)
        if size:
            row = {_parse_link(item, size, path, line_number) for item in line.split()}
            links.extend(chain.from_iterable(sorted(row, key=lambda link: link[::-1])))
            counts.append(len(row))
    if any(line.strip() for line in lines):
        raise InputError(f"has more lines than the bitext's {line_number:,} pairs", path)
    return np.asarray(links).reshape(-1, 2), np.asarray(counts)


def _parse_link(item: str, size: tuple[int, int], path: Path | str, line: int) -> tuple[int, int]:
    match = _LINK.fullmatch(item)
    if not match:
        raise InputError(f"{item[:40]!r} is not a link such as 0-1", path, line)
    i, j = int(match[1]), int(match[2])
    if i >= size[0] or j >= size[1]:
        raise InputError(
            f"the link {item} lies outside its pair of {size[0]} and {size[1]} words; "
            "links count from 0, source first, and tokenised text needs --tokenizer none",
            path,
            line,
        )
    return i, j
