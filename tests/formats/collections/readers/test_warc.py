import gzip
import io

import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from corpusbuild.core.errors import InputError
from corpusbuild.formats.collections.readers import warc

PAGE = "<html><body><nav><a href='/'>Home</a></nav><p>The café is open.</p></body></html>"


def build_warc(*records, is_compressed=False):
    """Each record is a URL's path, a content type and a payload, then optionally a status."""
    writer = WARCWriter(buffer := io.BytesIO(), gzip=is_compressed)
    writer.write_record(writer.create_warcinfo_record("a.warc", {"software": "test"}))
    for name, content_type, payload, *status in records:
        headers = [("Content-Type", content_type)]
        if payload.startswith(b"\x1f\x8b"):
            headers.append(("Content-Encoding", "gzip"))
        http = StatusAndHeaders("".join(status) or "200 OK", headers, "HTTP/1.1")
        record = writer.create_warc_record(
            f"https://x.test/{name}",
            "response",
            io.BytesIO(payload),
            len(payload),
            http_headers=http,
        )
        writer.write_record(record)
    return buffer.getvalue()


@pytest.mark.parametrize("name", ["a.warc", "a.warc.gz"])
def test_pages_and_pdfs_are_read_and_the_rest_counted(build_pdf, read_file, statistics, name):
    content = build_warc(
        ("a", "text/html; charset=ISO-8859-1", PAGE.encode("latin-1")),
        ("a", "text/html", PAGE.encode()),
        ("b", "text/html", gzip.compress(PAGE.encode())),
        ("c.pdf", "application/pdf", build_pdf([[(72, 700, "The café is open.")]])),
        ("d.pdf", "application/pdf", b"%PDF-1.4 damaged"),
        ("e.png", "image/png", b"\x89PNG"),
        ("f", "text/html", PAGE.encode(), "404 Not Found"),
        is_compressed=name.endswith(".gz"),
    )
    documents = read_file(name, content)
    assert [d.id for d in documents] == [f"https://x.test/{n}" for n in ("a", "b", "c.pdf")]
    assert {document.text for document in documents} == {"The café is open."}
    assert statistics.skipped == dict.fromkeys(
        ["repeated", "unreadable", "of other kinds", "redirects and error responses"], 1
    )
    assert "https://x.test/d.pdf: is damaged" in statistics.summary()


def test_wet_lines_are_paragraphs(read_paragraphs):
    record = (
        "WARC/1.0\r\nWARC-Type: conversion\r\nWARC-Target-URI: https://x.test/a\r\n"
        "Content-Type: text/plain\r\nContent-Length: 17\r\n\r\nFerry\nIt is late.\r\n\r\n"
    )
    content = gzip.compress(record.encode())
    assert read_paragraphs("a.warc.wet.gz", content) == ["Ferry", "It is late."]


def test_oversized_record_is_skipped(read_file, statistics, monkeypatch):
    monkeypatch.setattr(warc, "MAX_RECORD_BYTES", 1000)
    content = build_warc(
        ("a", "text/html", gzip.compress(bytes(10**6))), ("b", "text/html", PAGE.encode())
    )
    assert len(read_file("a.warc", content)) == 1
    assert "cannot exceed 1,000 bytes" in statistics.summary()


@pytest.mark.parametrize("name", ["a.warc", "a.warc.gz"])
def test_truncated_archive_keeps_earlier_records_and_is_named(read_file, statistics, name):
    records = [(path, "text/html", PAGE.encode()) for path in "abc"]
    content = build_warc(*records, is_compressed=name.endswith(".gz"))
    assert len(read_file(name, content[:-40])) == 2
    assert "is truncated" in statistics.summary()


def test_other_content_is_refused(read_file):
    with pytest.raises(InputError, match="not a WARC file"):
        read_file("a.warc", "Only words.\nMore words.\n")
