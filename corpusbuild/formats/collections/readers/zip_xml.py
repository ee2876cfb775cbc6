"""XML members of a ZIP container (DOCX, ODT, EPUB), and their Dublin Core metadata."""

import zipfile
from collections.abc import Iterator
from pathlib import Path

from corpusbuild.core.errors import InputError
from corpusbuild.formats.collections.binary import read_member
from corpusbuild.formats.io.xml import Element, decode_markup, get_local_name, read_records

# Local names in Dublin Core and ODF metadata. A later name for a field has priority.
_METADATA_TAGS = {
    "title": ["title"],
    "author": ["creator", "initial-creator"],
    "date": ["date", "created", "creation-date"],
    "language": ["language"],
}


def read_elements(
    archive: zipfile.ZipFile, name: str, path: Path, tags: list[str]
) -> Iterator[Element]:
    """Stream the outermost elements of the member `name` whose local name is one of `tags`."""
    pieces = decode_markup(read_member(archive, name), path, None)
    try:
        yield from read_records(pieces, path, [f"{{*}}{tag}" for tag in tags])
    except InputError as error:
        raise InputError(f"its part {name} is faulty: {error.problem}", path) from None


def read_metadata(archive: zipfile.ZipFile, name: str, path: Path) -> dict[str, str]:
    """Return the `RawDocument` fields that the member `name` declares, if it exists."""
    values: dict[str, str] = {}
    if name in archive.namelist():
        tags = [tag for field_tags in _METADATA_TAGS.values() for tag in field_tags]
        for element in read_elements(archive, name, path, tags):
            if text := (element.text or "").strip():
                values.setdefault(get_local_name(element), text)
    return {
        field: values[tag]
        for field, tags in _METADATA_TAGS.items()
        for tag in tags
        if tag in values
    }


def get_attribute(element: Element | None, local_name: str) -> str | None:
    """Return an attribute of `element` in any namespace."""
    items = () if element is None else element.items()
    return next((value for key, value in items if key.rpartition("}")[2] == local_name), None)
