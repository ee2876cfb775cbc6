"""Bilingual dictionaries: TSV, CSV, space-separated pairs, hunalign's format and CC-CEDICT."""

import csv
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from corpusbuild.core.errors import InputError
from corpusbuild.core.progress import log
from corpusbuild.formats.io.lines import read_lines
from corpusbuild.formats.io.output import open_output

VERSION = 1
_SIGNATURE = "# corpusbuild lexicon, version "
_HEADER = ["source", "target", "weight"]
_DETECTION_LINE_COUNT = 50
_HUNALIGN_EMPTY_DICTIONARY = "null.dic"

_CEDICT = re.compile(r"(\S+) (\S+) \[+([^\]]*)\]+ /(.*)/\s*")
_CEDICT_REMARK = re.compile(r"\([^)]*\)|\[[^\]]*\]")
_CEDICT_GRAMMAR = re.compile(r"^(?:to|lit\.|fig\.|surname) |\b(?:sb|sth)\b(?:'s)?")
_CEDICT_NOTE = re.compile(
    r"\bpr\.|^(?:classifier for|(?:also|often) written|(?:\w+ )?variant of|abbr\. (?:for|of|to)"
    r"|used (?:in|for|as|after|before) |(?:Kangxi )?radical (?:in|number|\d))"
)
# What follows a proper name: an apposition, or its administrative rank.
_CEDICT_DESCRIPTION = re.compile(
    r",.*| (?:(?:[a-z-]+ ){0,2}(?:city|county|district|prefecture|town(?:ship)?|province)"
    r"|City|County|District|Town(?:ship)?) (?:in|of|and|on) .*"
)
_ENDS_IN_NUMBER = re.compile(r'\d[\s",;]*$')
_QUOTED = re.compile(r'^"(.*)"$')
_CHINESE = re.compile("[\u3400-\u9fff]")


class DictionaryEntry(NamedTuple):
    """A word or phrase, one translation of it, and the weight of the pair."""

    source: str
    target: str
    weight: float = 1.0


Parser = Callable[[str], list[DictionaryEntry]]  # raises ValueError with the expected form


def read_dictionary(path: Path, encoding: str | None = None) -> Iterator[DictionaryEntry]:
    """Stream the entries. Which language comes first is for the caller to find out."""
    lines = _read_content_lines(path, encoding)
    first = list(islice(lines, _DETECTION_LINE_COUNT))
    if not first:
        if path.name != _HUNALIGN_EMPTY_DICTIONARY:
            log.warning(f"{path}: the dictionary has no entries")
        return
    parse = _detect_parser([line for _, line in first], path)
    has_entries = False
    for number, line in chain(first, lines):
        try:
            yield from parse(line)
            has_entries = True
        except ValueError as error:
            if has_entries:  # what comes before the first entry is a title or a header
                raise InputError(str(error), path, number) from None
            log.warning(f"{path}:{number}: skipped as a heading: {line[:40]!r}")


def write_dictionary(path: Path, entries: Iterable[DictionaryEntry]) -> None:
    """Write a lexicon as TSV that `read_dictionary` reads back."""
    with open_output(path) as file:
        file.write(f"{_SIGNATURE}{VERSION}\n" + "\t".join(_HEADER) + "\n")
        for source, target, weight in entries:
            file.write(f"{' '.join(source.split())}\t{' '.join(target.split())}\t{weight:.4g}\n")


def _read_content_lines(path: Path, encoding: str | None) -> Iterator[tuple[int, str]]:
    """Yield (line number, line) for the lines that are neither empty nor comments."""
    for number, line in enumerate(read_lines(path, encoding), 1):
        if line.startswith(_SIGNATURE):
            version = line.removeprefix(_SIGNATURE).strip(" \t,;")
            if version != str(VERSION):
                problem = f"this lexicon has version {version}; upgrade corpusbuild to read it"
                raise InputError(problem, path, number)
        elif line.strip(" \t,;") and not (line.startswith("#") and line[1:2] != "\t"):
            yield number, line


def _detect_parser(lines: list[str], path: Path) -> Parser:
    """Return the parser that accepts the largest number of `lines`."""

    def count_parsed_lines(parse: Parser) -> int:
        count = 0
        for line in lines:
            try:
                parse(line)
                count += 1
            except ValueError:
                pass
        return count

    # A third column that does not hold weights holds remarks, such as parts of speech.
    weighted = 2 * sum(bool(_ENDS_IN_NUMBER.search(line)) for line in lines) >= len(lines)
    for strict in [True] * weighted + [False]:
        tsv, *csvs = (partial(_parse_row, separator, strict) for separator in "\t;,")
        parsers: list[Parser] = [_parse_cedict, tsv, _parse_hunalign, *csvs]
        best = max(parsers, key=count_parsed_lines)
        if 2 * count_parsed_lines(best) >= len(lines):
            return best
    # Prose has two words on some lines too, so nearly all lines must fit this form.
    if count_parsed_lines(_parse_space_separated) >= 0.9 * len(lines):
        return _parse_space_separated
    raise InputError(
        "not a dictionary: expected lines such as 'word<TAB>translation', with or without "
        "a weight, hunalign's 'translation @ word', 'word translation', or CC-CEDICT",
        path,
    )


def _parse_cedict(line: str) -> list[DictionaryEntry]:
    match = _CEDICT.fullmatch(line)
    if not match:
        raise ValueError("expected 'traditional simplified [pinyin] /gloss/'")
    traditional, simplified, pinyin, definitions = match.groups()
    # A gloss that holds Chinese is a cross-reference or a measure word, not a translation.
    glosses = [
        _CEDICT_GRAMMAR.sub("", gloss).strip()
        for gloss in map(str.strip, re.split("[/;]", _CEDICT_REMARK.sub("", definitions)))
        if not _CHINESE.search(gloss) and not _CEDICT_NOTE.search(gloss)
    ]
    if pinyin[:1].isupper():  # CC-CEDICT capitalises the pinyin of proper names
        glosses = [_CEDICT_DESCRIPTION.sub("", gloss).strip() for gloss in glosses]
    headwords = [simplified] if simplified == traditional else [simplified, traditional]
    return [DictionaryEntry(word, gloss) for word in headwords for gloss in glosses if gloss]


def _parse_hunalign(line: str) -> list[DictionaryEntry]:
    target, separator, source = line.partition(" @ ")
    if not separator:
        raise ValueError("expected 'translation @ word'")
    return [DictionaryEntry(source.strip(), target.strip())]


def _parse_space_separated(line: str) -> list[DictionaryEntry]:
    cells = line.split()
    if len(cells) not in (2, 3):
        raise ValueError("expected one word, one translation and perhaps a weight")
    return _parse_row("\t", True, "\t".join(cells))


def _parse_row(separator: str, strict: bool, line: str) -> list[DictionaryEntry]:
    if separator == "\t":  # a lone quotation mark is text
        cells = [_QUOTED.sub(r"\1", cell) for cell in line.split("\t")]
    else:
        try:
            cells = next(csv.reader([line], delimiter=separator))
        except csv.Error as error:
            raise ValueError(str(error)) from None
    cells = [cell.strip() for cell in cells[:3]]
    if len(cells) < 2:
        raise ValueError("expected a word, its translation and perhaps a weight")
    if [cell.lower() for cell in cells[:2]] == _HEADER[:2] or not all(cells[:2]):
        return []
    return [
        DictionaryEntry(
            cells[0], cells[1], _parse_weight(cells[2] if len(cells) > 2 else "", strict)
        )
    ]


def _parse_weight(cell: str, strict: bool) -> float:
    try:
        weight = float(unicodedata.normalize("NFKC", cell).replace(",", ".")) if cell else 1.0
    except ValueError:
        weight = math.nan if strict else 1.0
    if not 0 <= weight < math.inf:
        raise ValueError(f"the third column is a weight, a number from 0 up, not {cell!r}")
    return weight
