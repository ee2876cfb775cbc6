"""EPUB 2 and 3: the XHTML documents of the spine, in reading order, without navigation."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from corpusbuild.core.errors import InputError
from corpusbuild.formats.collections.binary import open_zip, read_member
from corpusbuild.formats.collections.raw_document import (
    Paragraph,
    RawDocument,
    ReadContext,
    build_document,
)
from corpusbuild.formats.collections.readers.html_blocks import parse_html, segment_blocks
from corpusbuild.formats.collections.readers.zip_xml import read_elements, read_metadata
from corpusbuild.formats.io.lines import join_document
from corpusbuild.formats.io.xml import decode_markup, get_local_name

_ENCRYPTION = "META-INF/encryption.xml"
_MARKER_TYPES = {"pagebreak", "noteref", "doc-pagebreak", "doc-noteref", "pagenum"}


def read_documents(path: Path, context: ReadContext) -> list[RawDocument]:
    with open_zip(path, "EPUB") as archive:
        rootfiles = read_elements(archive, "META-INF/container.xml", path, ["rootfile"])
        package = next(
            (
                each.get("full-path", "")
                for each in rootfiles
                if "oebps" in each.get("media-type", "oebps")
            ),
            "",
        )
        chapters = _read_spine(archive, package, path)
        if _ENCRYPTION in archive.namelist():  # it may list only obfuscated fonts
            for reference in read_elements(archive, _ENCRYPTION, path, ["CipherReference"]):
                if unquote(reference.get("URI", "")) in chapters:
                    raise InputError("is encrypted (DRM), and cannot be read", path)
        paragraphs = (
            paragraph for name in chapters for paragraph in _read_chapter(archive, name, path)
        )
        return [build_document(path, paragraphs, **read_metadata(archive, package, path))]


def _read_spine(archive: zipfile.ZipFile, package: str, path: Path) -> list[str]:
    """Return the member names of the spine's XHTML documents, each once."""
    members, spine = {}, []
    for element in read_elements(archive, package, path, ["item", "itemref"]):
        if get_local_name(element) == "itemref":
            spine.append(element.get("idref"))
        elif re.search("html|oeb1-document", element.get("media-type", "html")):
            name = posixpath.join(posixpath.dirname(package), unquote(element.get("href", "")))
            if "nav" not in element.get("properties", "").split():
                members[element.get("id")] = posixpath.normpath(name)
    return list(dict.fromkeys(members[item] for item in spine if item in members))


def _read_chapter(archive: zipfile.ZipFile, name: str, path: Path) -> Iterator[Paragraph]:
    pieces = decode_markup(read_member(archive, name), path, None, allow_empty=True)
    root = parse_html(join_document(pieces, path), path)
    for element in list(root.iter("span", "a", "div")):
        types = " ".join(element.get(key, "") for key in ("epub:type", "role", "class"))
        if _MARKER_TYPES.intersection(types.split()) and len(element.text_content()) < 20:
            element.drop_tree()
    for block in segment_blocks(root):
        is_link = block.link_fraction > 0.9 and block.element.tag in ("li", "td", "p", "div", "dt")
        is_navigation = is_link or next(block.element.iterancestors("nav"), None) is not None
        yield block.to_paragraph(not is_navigation)
