"""SentiWordNet, and wordnets in the Open Multilingual Wordnet's format."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from corpusbuild.core.errors import InputError
from corpusbuild.formats.io.lines import read_lines

PARTS_OF_SPEECH = "nvar"  # noun, verb, adjective, adverb

_SYNSET = re.compile(rf"[0-9]{{8}}-[{PARTS_OF_SPEECH}]")


class Synset(NamedTuple):
    """A SentiWordNet synset with its polarity scores."""

    key: str  # WordNet 3.0's offset and part of speech, as in 00001740-a
    positive: float
    negative: float
    senses: list[tuple[str, int]]  # English lemmas; each with its sense rank, from 1


def read_sentiwordnet(path: Path) -> Iterator[Synset]:
    for line_number, cells in _read_rows(path):
        try:
            part, offset, positive, negative, terms = cells[:5]
            senses = [
                (lemma.replace("_", " "), int(sense))
                for lemma, _, sense in (term.rpartition("#") for term in terms.split())
            ]
            synset = Synset(
                _validate_key(f"{offset}-{part}"), float(positive), float(negative), senses
            )
            has_valid_scores = 0 <= synset.positive <= 1 and 0 <= synset.negative <= 1
            if not has_valid_scores or min(sense for _, sense in senses) < 1:
                raise ValueError
        except ValueError:
            expected = "POS, ID, PosScore, NegScore and word#sense terms, separated by tabs"
            raise InputError(f"expected SentiWordNet's {expected}", path, line_number) from None
        yield synset


def read_lemmas(path: Path) -> Iterator[tuple[str, str]]:
    """Yield (synset key, lemma) pairs. Definitions and examples are skipped."""
    for line_number, cells in _read_rows(path):
        try:
            key, kind, lemma = _validate_key(cells[0]), cells[1], cells[2].strip()
        except ValueError, IndexError:
            expected = "a synset such as 00001740-a, zsm:lemma and a word, separated by tabs"
            raise InputError(f"expected {expected}", path, line_number) from None
        if kind.endswith("lemma") and lemma:
            yield key, lemma.replace("_", " ")


def _validate_key(text: str) -> str:
    if not _SYNSET.fullmatch(text):
        raise ValueError
    return text


def _read_rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    empty = True
    for line_number, line in enumerate(read_lines(path), 1):
        if line.lstrip()[:1] not in ("", "#"):
            empty = False
            yield line_number, line.split("\t")
    if empty:
        raise InputError("has no entries", path)
