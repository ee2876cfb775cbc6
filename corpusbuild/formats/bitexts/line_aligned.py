"""Bitexts in two line-aligned text files."""

import re
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from pathlib import Path

from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import Language, matches_language, parse_optional_language
from corpusbuild.core.progress import log
from corpusbuild.core.records import SentencePair
from corpusbuild.formats.bitexts.fast_align import SEPARATOR
from corpusbuild.formats.bitexts.options import BitextInput
from corpusbuild.formats.io.lines import check_aligned, open_aligned, strip_compression_suffix

_SAMPLE_LINES = 50
_MIN_SEPARATED_FRACTION = 0.9  # of the lines of a file that is a bitext by itself


class PaddingLine(str):
    """The empty side that stands for a line past the end of the shorter file."""


def _infer_side(path: Path, langs: tuple[Language, Language], separators: str = ".") -> int | None:
    """Return the side whose code ends the name, as in `news.ms`, `news.ms.txt` or `ms.txt`."""
    name = strip_compression_suffix(path).name.lower().removesuffix(".txt")
    language = parse_optional_language(re.split(f"[{separators}]", name)[-1])
    if language is None:
        return None
    sides = [side for side in (0, 1) if langs[side].tag == language.tag]
    sides = sides or [side for side in (0, 1) if matches_language(langs[side], language)]
    return sides[0] if len(sides) == 1 else None


def order_sides(
    first: Path, second: Path, langs: tuple[Language, Language], options: BitextInput
) -> tuple[Path, Path]:
    """Return the source file and the target file. Language suffixes override the given order."""
    sides = _infer_side(first, langs), _infer_side(second, langs)
    if sides == (1, 0):
        log.info(f"going by their names, {second} is the source and {first} the target")
        return second, first
    if sides[0] is not None and sides[0] == sides[1] and first != second:
        code = langs[sides[0]].code
        raise InputError(
            f"{first} and {second} both end in {code}; give each source file and then its target"
        )
    loose_sides = tuple(_infer_side(path, langs, "._ -") for path in (first, second))
    if options.check_languages and (loose_sides == (1, 0) or sides in ((1, None), (None, 0))):
        raise InputError(
            f"by their names, the sides are swapped: {first} would be read as {langs[0].code} and "
            f"{second} as {langs[1].code}; give the source first, or --no-check-languages"
        )
    return first, second


def _is_bitext(lines: list[str]) -> bool:
    separated = ["\t" in line.strip() or f" {SEPARATOR} " in line for line in lines if line.strip()]
    return bool(separated) and sum(separated) >= _MIN_SEPARATED_FRACTION * len(separated)


def read_line_aligned(
    files: tuple[Path, ...], langs: tuple[Language, Language], options: BitextInput, *, pad: bool
) -> Iterator[SentencePair]:
    """Stream the pairs of `files`. Unequal files are an error, or with `pad` get `PaddingLine`."""
    streams = open_aligned(files, options.encoding)
    samples = [list(islice(stream, _SAMPLE_LINES)) for stream in streams]
    if not any(samples):
        raise InputError(f"{files[0]} and {files[1]} are empty")
    has_side_names = all(_infer_side(path, langs) is not None for path in files)
    if not options.input_format and not has_side_names and all(map(_is_bitext, samples)):
        raise InputError(
            f"{files[0]} and {files[1]} have a tab or ||| in each line, so they may be two bitexts "
            "(give --input-format tsv or fast_align), or two sides (give --input-format lines)"
        )
    lines = map(chain, samples, streams, strict=True)
    rows = zip_longest(*lines, fillvalue=PaddingLine()) if pad else check_aligned(files, lines)
    for line, (source, target) in enumerate(rows, 1):
        yield SentencePair(source, target, None, "", "", (), (), line)
