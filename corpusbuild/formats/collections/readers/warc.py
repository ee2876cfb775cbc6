"""WARC and WET web archives: one document for each captured page, PDF or text, streamed."""

import io
import math
import zlib
from collections.abc import Iterator
from email.message import Message
from pathlib import Path
from typing import Any, NamedTuple

from warcio.archiveiterator import ArchiveIterator
from warcio.exceptions import ArchiveLoadFailed

from corpusbuild.core.errors import InputError, OptionError
from corpusbuild.formats.collections.binary import open_binary
from corpusbuild.formats.collections.parallel_parsing import parse_records
from corpusbuild.formats.collections.raw_document import (
    UNREADABLE,
    Paragraph,
    RawDocument,
    ReadContext,
    build_document,
)
from corpusbuild.formats.io.lines import decode_chunks, find_encoding
lazy from corpusbuild.formats.collections.readers import html, pdf

MAX_RECORD_BYTES = 32_000_000

_HTML_TYPES = {"text/html", "application/xhtml+xml"}
_DOCUMENT_TYPES = _HTML_TYPES | {"text/plain", "application/pdf"}
_CHUNK_BYTES = 1 << 16
_MAX_HEADER_BYTES = 1_000_000


class Capture(NamedTuple):
    """The payload of one record, and what its headers say about it."""

    url: str
    content: bytes
    media_type: str
    charset: str | None
    language: str
    is_conversion: bool  # text that was extracted from a page, as in WET


def read_documents(path: Path, context: ReadContext) -> Iterator[RawDocument]:
    captures = _read_captures(path, context)
    try:
        yield from parse_records(
            _parse_capture, captures, path, context.workers, path, context.encoding
        )
    except InputError as error:  # the records before the damage stand
        yield RawDocument(path, skip_reason=UNREADABLE, skip_detail=error.problem)


def _read_captures(path: Path, context: ReadContext) -> Iterator[tuple[Capture | RawDocument, int]]:
    with open_binary(path) as file:
        stream = _StrictStream(file, path)
        try:
            for record in ArchiveIterator(stream):
                stream.header_budget = math.inf
                if record.rec_type in ("response", "resource", "conversion"):
                    capture = _read_record(record, path, context)
                    yield capture, len(capture.content) if isinstance(capture, Capture) else 0
                elif record.rec_type == "revisit":
                    yield RawDocument(path, skip_reason="repeated"), 0
                while record.raw_stream.read(_CHUNK_BYTES):
                    pass
                stream.header_budget = _MAX_HEADER_BYTES
        except ArchiveLoadFailed, AttributeError:  # warcio's failure on a record without a URI
            raise InputError("is damaged, or is not a WARC file", path) from None


class _StrictStream(io.RawIOBase):
    """Raises `InputError` where warcio would stop silently, or buffer a header of any size."""

    def __init__(self, file: Any, path: Path):
        self.file, self.path = file, path
        self.header_budget: float = _MAX_HEADER_BYTES  # bytes until a record must have begun

    def read(self, size: int = -1) -> bytes:
        try:
            chunk = self.file.read1(size)
        except EOFError:
            raise InputError("is truncated", self.path) from None
        except OSError, zlib.error:
            raise InputError("has damaged compressed data", self.path) from None
        self.header_budget -= len(chunk)
        if self.header_budget < 0:
            raise InputError(f"a header cannot exceed {_MAX_HEADER_BYTES:,} bytes", self.path)
        return chunk

    def tell(self) -> int:
        return 0


def _read_record(record: Any, path: Path, context: ReadContext) -> Capture | RawDocument:
    url = (record.rec_headers.get_header("WARC-Target-URI") or "").strip("<>")
    headers = record.http_headers or record.rec_headers
    if record.http_headers and headers.get_statuscode() != "200":
        return RawDocument(path, skip_reason="redirects and error responses")
    content_type = Message()
    content_type["Content-Type"] = headers.get_header("Content-Type") or "text/html"
    media_type = content_type.get_content_type()
    if media_type == "application/octet-stream" and url.lower().endswith(".pdf"):
        media_type = "application/pdf"
    is_page = url.startswith(("http:", "https:", "file:")) and not url.endswith("/robots.txt")
    if media_type not in _DOCUMENT_TYPES or not is_page:
        return RawDocument(path, skip_reason="of other kinds")
    if context.get_skip_reason and (reason := context.get_skip_reason(url)):
        return RawDocument(path, skip_reason=reason)
    content = bytearray()
    stream = record.content_stream()
    while len(content) <= MAX_RECORD_BYTES and (chunk := stream.read(_CHUNK_BYTES)):
        content += chunk
    if len(content) > MAX_RECORD_BYTES:
        problem = f"{url}: a record cannot exceed {MAX_RECORD_BYTES:,} bytes"
        return RawDocument(path, skip_reason=UNREADABLE, skip_detail=problem)
    while record.raw_stream.read(_CHUNK_BYTES):  # whatever follows a chunked or compressed body
        pass
    if getattr(record.raw_stream, "limit", 0):  # the bytes that Content-Length still promises
        raise InputError(f"is truncated in the record of {url}", path)
    charset = _validate_charset(content_type.get_content_charset())
    language = headers.get_header("Content-Language") or ""
    is_conversion = record.rec_type == "conversion"
    charset = charset or ("utf-8" if is_conversion else None)
    return Capture(url, bytes(content), media_type, charset, language, is_conversion)


def _parse_capture(capture: Capture, path: Path, encoding: str | None) -> RawDocument:
    url, content, encoding = capture.url, capture.content, capture.charset or encoding
    try:
        if capture.media_type in _HTML_TYPES:
            document = html.extract_page(content, path, encoding, url)
        elif capture.media_type == "application/pdf":
            document = pdf.extract_pdf(content, path)
        else:
            document = RawDocument(path, "".join(decode_chunks([content], path, encoding)))
            if capture.is_conversion:  # it has a line for each block of the page
                paragraphs = map(Paragraph, document.text.split("\n"))
                document = build_document(path, paragraphs, is_web_page=True)
    except InputError as error:
        return RawDocument(path, skip_reason=UNREADABLE, skip_detail=f"{url}: {error.problem}")
    document.id = document.url = url
    document.language = document.language or capture.language
    return document


def _validate_charset(name: str | None) -> str | None:
    """Return `name`, or None if it is not an encoding, as a browser would treat it."""
    try:
        return name and find_encoding(name).name
    except OptionError:
        return None
