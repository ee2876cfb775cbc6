"""ODT (OpenDocument text): the body, tables, frames and notes, with tracked changes accepted."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from corpusbuild.core.errors import InputError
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

_MANIFEST = "META-INF/manifest.xml"
_SPACE_TAGS = {"s", "tab", "line-break"}
_SKIPPED_TAGS = {"annotation", "note-citation", "ruby-text", "title", "desc", "binary-data"}
_INDEX_TAGS = ["{*}table-of-content", "{*}alphabetical-index", "{*}illustration-index"]
_HEADING_STYLE = re.compile(r"Heading_20_\d|(Subt|T)itle$")
_CODE_STYLE = re.compile(r"Preformatted|Source_20_(Text|Code)|Code$")


def read_documents(path: Path, context: ReadContext) -> list[RawDocument]:
    with open_zip(path, "ODT") as archive:
        if _MANIFEST in archive.namelist() and any(
            True for _ in read_elements(archive, _MANIFEST, path, ["encryption-data"])
        ):
            raise InputError("is encrypted; save it without a password", path)
        metadata = read_metadata(archive, "meta.xml", path)
        return [build_document(path, _read_paragraphs(archive, path), **metadata)]


def _read_paragraphs(archive: zipfile.ZipFile, path: Path) -> Iterator[Paragraph]:
    parent_styles = {}  # of the automatic styles, which precede the body
    for element in read_elements(archive, "content.xml", path, ["style", "p", "h"]):
        if get_local_name(element) == "style":
            parent_styles[get_attribute(element, "name")] = get_attribute(
                element, "parent-style-name"
            )
        elif next(element.iterancestors("{*}tracked-changes"), None) is None:
            yield from _convert_paragraph(element, parent_styles)


def _convert_paragraph(
    element: Element, parent_styles: dict[str | None, str | None]
) -> Iterator[Paragraph]:
    """Yield the paragraph `element`, then those of the notes and frames anchored in it."""
    pieces: list[str] = []
    nested: list[Element] = []

    def collect_text(parent: Element) -> None:
        pieces.append(parent.text or "")
        for child in parent:
            name = get_local_name(child)
            if name in ("p", "h"):
                nested.append(child)
            elif name in _SPACE_TAGS:
                pieces.append(" ")
            elif name not in _SKIPPED_TAGS:
                collect_text(child)
            pieces.append(child.tail or "")

    collect_text(element)
    style_name = get_attribute(element, "style-name")
    style = parent_styles.get(style_name) or style_name or ""
    is_heading = get_local_name(element) == "h" or bool(_HEADING_STYLE.match(style))
    is_in_index = next(element.iterancestors(_INDEX_TAGS), None) is not None
    yield Paragraph("".join(pieces), is_heading, not (is_in_index or _CODE_STYLE.match(style)))
    for paragraph in nested:
        yield from _convert_paragraph(paragraph, parent_styles)
