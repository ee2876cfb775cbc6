"""DOCX (WordprocessingML): the body, tables, text boxes and notes, with tracked changes accepted.

The XML is streamed. Headers, footers and comments are other parts, which are not read.
"""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from corpusbuild.formats.collections.binary import open_zip
from corpusbuild.formats.collections.raw_document import (
    Paragraph,
    RawDocument,
    ReadContext,
    build_document,
)
from corpusbuild.formats.collections.readers.zip_xml import (
    get_attribute,
    read_elements,
    read_metadata,
)
from corpusbuild.formats.io.xml import Element, get_local_name

# Built-in styles have English names in every locale; their ids are localised.
_HEADING_STYLE = re.compile(r"heading ?\d|(sub)?title$", re.IGNORECASE)
_NON_PROSE_STYLE = re.compile(
    r"toc ?\d|index ?\d|table of figures|.*\bcode\b|sourcecode|html preformatted|macro", re.I
)
_CHARACTER_TAGS = {"tab": " ", "br": " ", "cr": " ", "ptab": " ", "nobreakhyphen": "-"}
# Properties, rejected revisions, ruby annotations and the second rendering of a drawing.
_SKIPPED_TAGS = {"ppr", "del", "movefrom", "rt", "fallback"}
_NOTE_PARTS = ("word/footnotes.xml", "word/endnotes.xml")


def read_documents(path: Path, context: ReadContext) -> list[RawDocument]:
    with open_zip(path, "DOCX") as archive:
        style_names = _read_style_names(archive, path)
        parts = [_find_main_part(archive, path), *filter(archive.namelist().count, _NOTE_PARTS)]
        paragraphs = (
            paragraph
            for part in parts
            for element in read_elements(archive, part, path, ["p"])
            for paragraph in _convert_paragraph(element, style_names)
        )
        return [
            build_document(path, paragraphs, **read_metadata(archive, "docProps/core.xml", path))
        ]


def _find_main_part(archive: zipfile.ZipFile, path: Path) -> str:
    if "_rels/.rels" in archive.namelist():
        for relationship in read_elements(archive, "_rels/.rels", path, ["Relationship"]):
            target = relationship.get("Target", "").lstrip("/")
            if relationship.get("Type", "").endswith("/officeDocument") and target[:5] == "word/":
                return target
    return "word/document.xml"


def _read_style_names(archive: zipfile.ZipFile, path: Path) -> dict[str | None, str | None]:
    if "word/styles.xml" not in archive.namelist():
        return {}
    return {
        get_attribute(style, "styleId"): get_attribute(style.find("{*}name"), "val")
        for style in read_elements(archive, "word/styles.xml", path, ["style"])
    }


def _convert_paragraph(
    element: Element, style_names: dict[str | None, str | None]
) -> Iterator[Paragraph]:
    """Yield the paragraph `element`, then those of the text boxes anchored in it."""
    pieces: list[str] = []
    nested: list[Element] = []

    def collect_text(parent: Element) -> None:
        for child in parent:
            name = get_local_name(child)
            if name == "t":
                pieces.append(child.text or "")
            elif name == "p":
                nested.append(child)
            elif name in _CHARACTER_TAGS:
                pieces.append(_CHARACTER_TAGS[name])
            elif name not in _SKIPPED_TAGS and name != "rpr" and not _is_hidden_run(child):
                collect_text(child)

    collect_text(element)
    style_id = get_attribute(element.find("{*}pPr/{*}pStyle"), "val")
    style = style_names.get(style_id) or style_id or ""
    yield Paragraph(
        "".join(pieces), bool(_HEADING_STYLE.match(style)), not _NON_PROSE_STYLE.match(style)
    )
    for paragraph in nested:
        yield from _convert_paragraph(paragraph, style_names)


def _is_hidden_run(element: Element) -> bool:
    vanish = element.find("{*}rPr/{*}vanish")
    return vanish is not None and get_attribute(vanish, "val") not in ("0", "false", "off")
