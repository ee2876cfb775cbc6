"""Web pages: title, metadata and main content, in whole paragraphs."""

import html
from pathlib import Path

import webencodings

from corpusbuild.core.errors import InputError
from corpusbuild.formats.collections.binary import read_bytes
from corpusbuild.formats.collections.raw_document import RawDocument, ReadContext, build_document
from corpusbuild.formats.collections.readers.html_blocks import parse_html, segment_blocks
from corpusbuild.formats.collections.readers.html_content import extract_main_content
from corpusbuild.formats.collections.readers.html_metadata import (
    extract_json_ld_article,
    extract_metadata,
    extract_title,
)
from corpusbuild.formats.io.lines import MAX_LINE_CHARACTERS, find_encoding
from corpusbuild.formats.io.xml import get_declared_encoding, replace_forbidden_characters

_REPLACEMENT_CHARACTER = "\ufffd"


def read_documents(path: Path, context: ReadContext) -> list[RawDocument]:
    return [extract_page(read_bytes(path, MAX_LINE_CHARACTERS), path, context.encoding)]


def extract_page(content: bytes, path: Path, encoding: str | None, url: str = "") -> RawDocument:
    """Extract the page in `content`, without navigation, footers and comments.

    `encoding` overrides the page's declaration. Invalid bytes are an error only in retained text.
    """
    codec = find_encoding(encoding or get_declared_encoding(content) or "utf-8")
    markup, codec = webencodings.decode(content, codec, "replace")
    page = parse_html(replace_forbidden_characters(markup), path)
    blocks = segment_blocks(page)
    title, paragraphs = extract_title(page, blocks), extract_main_content(page, blocks)
    # A page that a script fills in may have its article only as structured data.
    headline, article_body = extract_json_ld_article(page)
    if len(article_body) > 2 * sum(len(text) for text, _, is_prose in paragraphs if is_prose):
        if "</" not in (article_body := html.unescape(article_body)):
            article_body = html.escape(article_body)
        body = parse_html(f"<p>{article_body}".replace("\n", "<p>"), path)
        paragraphs = [block.to_paragraph(is_prose=False) for block in blocks]
        paragraphs += [block.to_paragraph() for block in segment_blocks(body)]
        title = html.unescape(headline) or title
    document = build_document(
        path, paragraphs, title, is_web_page=True, **extract_metadata(page, url)
    )
    has_invalid_bytes = markup.count(_REPLACEMENT_CHARACTER) > content.count(b"\xef\xbf\xbd")
    if "\0" in markup[:20] or (
        has_invalid_bytes and _REPLACEMENT_CHARACTER in document.title + document.text
    ):
        problem = f"is not valid {codec.name.upper()}; name the file's encoding with --encoding"
        raise InputError(problem, path)
    return document
