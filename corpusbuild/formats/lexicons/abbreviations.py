"""A user's abbreviation lists: one word a line, or Moses's non-breaking prefix files."""

from collections.abc import Iterable
from pathlib import Path

from corpusbuild.core.errors import InputError
from corpusbuild.formats.io.lines import read_lines
from corpusbuild.text.characters import normalize_text

_NUMERIC_ONLY = "#NUMERIC_ONLY#"


def read_abbreviations(paths: Iterable[Path], encoding: str | None = None) -> dict[str, bool]:
    """Map each abbreviation, without its last full stop, to whether it needs a number after it.

    Each word of an entry such as `Sdn. Bhd.` is an abbreviation.
    """
    abbreviations: dict[str, bool] = {}
    for path in paths:
        for line_number, line in enumerate(read_lines(path, encoding), 1):
            words = normalize_text(line).partition("#")[0].split()
            for word in (word.strip('",;') for word in words):
                if len(words) > 1 and "." not in "".join(words):
                    raise InputError("expected one abbreviation a line", path, line_number)
                if word.strip(".") and (len(words) == 1 or "." in word):
                    abbreviations[word.removesuffix(".")] = _NUMERIC_ONLY in line
    return abbreviations
