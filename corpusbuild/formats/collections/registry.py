"""The registry of collection formats, and detection of a file's format by suffix and signature.

A format is one entry of `FORMATS` and one module in `readers/` that defines
`read_documents(path, context)`. The module is imported when a file first needs it.
"""

import codecs
import re
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Literal, NamedTuple

from corpusbuild.core.errors import InputError
from corpusbuild.formats.collections.binary import read_head
from corpusbuild.formats.collections.raw_document import RawDocument, ReadContext
from corpusbuild.formats.io.lines import get_format_suffix


class CollectionFormat(NamedTuple):
    """One format.

    `layout` says what a file holds. "document": one document, named after the file. "articles":
    one such document or several records. "records": records with ids of their own. "crawl":
    records, of which one with a repeated id is skipped.
    `signature` identifies the format in a file whose suffix is unknown or in `shared_suffixes`.
    `seconds_per_megabyte` estimates the parsing time, to decide on worker processes.
    """

    name: str
    module: str
    suffixes: str
    layout: Literal["document", "articles", "records", "crawl"] = "document"
    signature: bytes = b""
    shared_suffixes: str = ""
    seconds_per_megabyte: float = 0.0

    def read(self, path: Path, context: ReadContext) -> Iterable[RawDocument]:
        return import_module(f"{__package__}.readers.{self.module}").read_documents(path, context)


PLAIN_TEXT = CollectionFormat("text", "plain_text", ".txt .text")
FORMATS = [
    PLAIN_TEXT,
    CollectionFormat("JSON Lines", "tables", ".jsonl .ndjson", "records"),
    CollectionFormat("JSON", "tables", ".json", "articles"),
    CollectionFormat("CSV", "tables", ".csv", "articles"),
    CollectionFormat("TSV", "tables", ".tsv .tab", "articles"),
    CollectionFormat("spreadsheet", "tables", ".xlsx .xlsm .xls .ods", "articles"),
    CollectionFormat("Parquet", "tables", ".parquet", "records"),
    CollectionFormat("XML", "news_xml", ".xml .rss .atom", "articles"),
    CollectionFormat(
        "HTML",
        "html",
        ".html .htm .xhtml .shtml",
        signature=rb"(?is)(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html[\s>])",
        seconds_per_megabyte=0.5,
    ),
    CollectionFormat("PDF", "pdf", ".pdf", signature=rb"%PDF-", seconds_per_megabyte=1.0),
    CollectionFormat("DOCX", "docx", ".docx .docm", seconds_per_megabyte=0.5),
    CollectionFormat("ODT", "odt", ".odt", seconds_per_megabyte=0.5),
    CollectionFormat("EPUB", "epub", ".epub", seconds_per_megabyte=0.5),
    CollectionFormat("Markdown", "markdown", ".md .markdown .mdx", seconds_per_megabyte=1.0),
    CollectionFormat(
        "subtitle",
        "subtitles",
        ".srt .vtt .ass .ssa",
        signature=rb"WEBVTT|\d+\r?\n\d\d:\d\d:\d\d[,.]\d+ --> ",
        shared_suffixes=".txt",
        seconds_per_megabyte=0.5,
    ),
    CollectionFormat(
        "MediaWiki", "mediawiki", "", "crawl", rb"(<\?xml[^>]*>\s*)?<mediawiki[\s>]", ".xml"
    ),
    CollectionFormat(
        "WikiExtractor",
        "wikiextractor",
        "",
        "crawl",
        rb'<doc id="\d+" (revid="\d+" )?url="[^"]*" title="|\{"(id|revid|url|text)": .*curid=',
        ".txt",
    ),
    CollectionFormat("WARC", "warc", ".warc .wet", "crawl", rb"WARC/\d", ".txt"),
]

_FORMAT_BY_SUFFIX = {suffix: entry for entry in FORMATS for suffix in entry.suffixes.split()}
_UNSUPPORTED_SUFFIXES = {
    suffix: description
    for description, suffixes in {
        "an office format that is not read; save it as DOCX, XLSX or PDF": (
            ".doc .ppt .pptx .odp .rtf .wpd .pages .fodt"
        ),
        "an e-book or page format that is not read; convert it to EPUB or PDF": (
            ".mobi .azw .azw3 .fb2 .djvu .chm .ps .xps .mht .mhtml"
        ),
        "markup that is not read; convert it to HTML or Markdown": (
            ".tex .rst .adoc .asciidoc .org .wiki .ipynb .eml .mbox .sgm .sgml"
        ),
        "a subtitle format that is not read; convert it to SRT": ".sub .sbv .smi .ttml .dfxp",
        "a bitext, not a collection": ".tmx .xlf .xliff .po .pot",
        "an archive; unpack it": ".zip .tar .tgz .7z .rar .wacz .zim .arc",
        "an image, a recording or a font": (
            ".png .jpg .jpeg .gif .bmp .tif .tiff .svg .webp .ico .mp3 .mp4 .wav .ogg .avi .mkv "
            ".ttf .otf .woff .woff2"
        ),
        "program code or data, not a document": ".css .js .py .yaml .yml .toml .ini .bin .db .exe",
    }.items()
    for suffix in suffixes.split()
}
# Signature: what the file is, and the formats that it can be.
_BINARY_SIGNATURES = {
    rb"%PDF-": ("a PDF file", ["PDF"]),
    rb"PK\x03\x04": ("a ZIP archive or office file", ["DOCX", "ODT", "EPUB", "spreadsheet"]),
    rb"\xd0\xcf\x11\xe0": ("an encrypted or legacy Microsoft Office file", ["spreadsheet"]),
    rb"\{\\rtf": ("an RTF file", []),
    rb"%!PS": ("a PostScript file", []),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....W": ("an image or recording", []),
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a": ("a compressed file", []),
    rb"\x7fELF|SQLite format 3\0": ("a program or database", []),
}


class UnsupportedFormatError(InputError):
    """The suffix of a file names a format that has no reader."""


def detect_format(path: Path) -> CollectionFormat | None:
    """Return the format of `path`, or None if neither its suffix nor its signature is known.

    Raises `InputError` for a format that has no reader, or content that contradicts the suffix.
    """
    suffix = get_format_suffix(path)
    if suffix in _UNSUPPORTED_SUFFIXES:
        raise UnsupportedFormatError(f"is {_UNSUPPORTED_SUFFIXES[suffix]}", path)
    detected = _FORMAT_BY_SUFFIX.get(suffix)
    if not path.is_file():  # a pipe can be read only once
        return detected
    head = read_head(path)
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        head = head.decode("utf-16", "ignore").encode()
    head = head.removeprefix(codecs.BOM_UTF8).lstrip()
    for entry in FORMATS:
        is_candidate = detected is None or suffix in entry.shared_suffixes.split()
        if is_candidate and entry.signature and re.match(entry.signature, head):
            return entry
    for signature, (description, format_names) in _BINARY_SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            if detected is None:
                raise UnsupportedFormatError(f"is {description}, which is not read", path)
            if detected.name not in format_names:
                raise InputError(f"is {description}, and cannot be read as {detected.name}", path)
    return detected
