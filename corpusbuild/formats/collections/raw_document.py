"""The interface of a format reader: `read_documents(path, context) -> Iterable[RawDocument]`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from corpusbuild.core.errors import InputError
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.formats.collections.fields import FieldNames
from corpusbuild.formats.io.lines import MAX_DOCUMENT_CHARACTERS
from corpusbuild.text.characters import replace_control_characters

PARAGRAPH_BREAK = "\n\n"
UNREADABLE = "unreadable"  # the skip reason of a faulty file or record
_MAX_TITLE_INDEX = 3  # a paragraph further down is a heading, even if it equals the title


class ReadContext(NamedTuple):
    """The options that a reader needs."""

    fields: FieldNames
    encoding: str | None
    workers: Workers = SERIAL  # local ones, for the records of one file
    # Lets a crawl reader skip a URL before parsing its record. Not passed to worker processes.
    get_skip_reason: Callable[[str], str] | None = None


@dataclass(slots=True)
class RawDocument:
    """A reader's output, before its id is assigned and its date parsed. See `Document`."""

    path: Path | str
    text: str = ""
    line: int = 0
    id: str = ""
    title: str = ""
    date: str = ""
    author: str = ""
    url: str = ""
    alternates: tuple[str, ...] = ()
    headings: tuple[int, ...] = ()
    cues: tuple[tuple[int, float, float], ...] = ()
    language: str = ""  # the code that the document declares, which may be wrong
    is_web_page: bool = False  # subject to the removal of site-wide boilerplate
    dropped_characters: int = 0  # visible text that is not in `text` or `title`
    warning: str = ""  # why much of the text is missing, where the reader can tell
    skip_reason: str = ""  # set for a record that is counted and yields no document
    skip_detail: str = ""  # set as well if the record is faulty, and so must be named
    format_name: str = ""

    def create_error(self, problem: str) -> InputError:
        return InputError(problem, self.path, self.line)


class Paragraph(NamedTuple):
    text: str
    is_heading: bool = False
    is_prose: bool = True  # False for code, navigation and the like, which is dropped and counted


def collapse_whitespace(text: str) -> str:
    """Return `text` on one line, without control characters, soft hyphens or repeated spaces."""
    return " ".join(replace_control_characters(text).replace("\xad", "").split())


def build_document(
    path: Path | str, paragraphs: Iterable[Paragraph], title: str = "", **fields: Any
) -> RawDocument:
    """Join the prose of `paragraphs`. `fields` are further fields of `RawDocument`.

    Without a `title`, an opening heading becomes the title. The title is not repeated in the text.
    """
    document = RawDocument(path, title=collapse_whitespace(title), **fields)
    prose: list[Paragraph] = []
    size = 0
    for paragraph in paragraphs:
        text = collapse_whitespace(paragraph.text)
        if (size := size + len(text)) > MAX_DOCUMENT_CHARACTERS:
            raise InputError(
                f"one document cannot exceed {MAX_DOCUMENT_CHARACTERS:,} characters", path
            )
        if paragraph.is_prose and any(map(str.isalnum, text)):
            prose.append(Paragraph(text, paragraph.is_heading))
        else:
            document.dropped_characters += len(text)
    if not document.title and len(prose) > 1 and prose[0].is_heading:
        document.title = prose[0].text
    opening = [paragraph.text for paragraph in prose[:_MAX_TITLE_INDEX]]
    if document.title in opening:
        del prose[opening.index(document.title)]
    set_paragraphs(document, prose)
    return document


def set_paragraphs(document: RawDocument, paragraphs: list[Paragraph]) -> None:
    """Replace the `text` and `headings` of `document`."""
    document.text = PARAGRAPH_BREAK.join(paragraph.text for paragraph in paragraphs)
    document.headings = tuple(i for i, paragraph in enumerate(paragraphs) if paragraph.is_heading)
