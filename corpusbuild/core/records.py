"""The plain data that passes between stages."""

import datetime
from typing import NamedTuple


class Document(NamedTuple):
    """One article. Blank lines in `text` separate paragraphs."""

    id: str
    text: str
    title: str = ""
    date: datetime.date | None = None
    author: str = ""
    url: str = ""
    alternates: tuple[str, ...] = ()  # URLs that the page declares as its translations (hreflang)
    headings: tuple[int, ...] = ()  # indices of the paragraphs of `text` that are headings
    cues: tuple[tuple[int, float, float], ...] = ()  # subtitles: offset in `text`, start s, end s


class DocumentPair(NamedTuple):
    """Two document ids, and the score of their pairing."""

    source: str
    target: str
    score: float = 1.0


class SentencePair(NamedTuple):
    """One row of a bitext, with its origin where the file gives it."""

    source: str
    target: str
    score: float | None = None
    source_document: str = ""
    target_document: str = ""
    source_sentences: tuple[int, ...] = ()
    target_sentences: tuple[int, ...] = ()
    line: int = 0  # in the file that it was read from, counted from 1
    judgement: bool | None = None  # a verdict in the bitext itself


class Bead(NamedTuple):
    """Sentences that translate each other, counted from 0. An empty side marks an omission."""

    source: tuple[int, ...]
    target: tuple[int, ...]
    score: float = 1.0
    copy: bool = False  # the text was left untranslated
