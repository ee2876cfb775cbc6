"""MediaWiki XML dumps: the last revision of each article, streamed page by page."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import regex

from corpusbuild.formats.collections.parallel_parsing import parse_records
from corpusbuild.formats.collections.raw_document import RawDocument, ReadContext, build_document
from corpusbuild.formats.collections.readers.wikitext import convert_wikitext
from corpusbuild.formats.io.xml import get_local_name, read_markup, read_records

_FILE_AND_CATEGORY_KEYS = ("-2", "6", "14")  # a link into these namespaces is not running text
# The keyword is localised, and in upper case unless it is the English one.
_REDIRECT = regex.compile(r"\s*#(?:(?i:redirect)|[^\W\d\p{Ll}]+)\s*:?\s*\[\[")
_CANONICAL_PREFIXES = {"media", "file", "image", "category"}  # valid in every language


class WikiPage(NamedTuple):
    source: str
    hidden_prefixes: set[str]
    fields: dict[str, Any]  # of `RawDocument`


def read_documents(path: Path, context: ReadContext) -> Iterator[RawDocument]:
    return parse_records(_convert_page, _read_pages(path, context), path, context.workers, path)


def _convert_page(page: WikiPage, path: Path) -> RawDocument:
    return build_document(path, convert_wikitext(page.source, page.hidden_prefixes), **page.fields)


def _read_pages(path: Path, context: ReadContext) -> Iterator[tuple[WikiPage | RawDocument, int]]:
    """Yield each article and its size, and a skipped record for each other page."""
    base_url, prefixes = "", set(_CANONICAL_PREFIXES)
    namespace_names = set()
    pieces = read_markup(path, context.encoding)
    for element in read_records(pieces, path, ["{*}siteinfo", "{*}page"]):
        if get_local_name(element) == "siteinfo":
            base_url = element.findtext("{*}base", "").rpartition("/")[0]
            for namespace in element.iter("{*}namespace"):
                namespace_names.add(namespace.text)
                if namespace.get("key") in _FILE_AND_CATEGORY_KEYS:
                    prefixes.add((namespace.text or "").lower())
            continue
        title = element.findtext("{*}title", "")
        revision = [element, *element.iterfind("{*}revision")][-1]
        source = revision.findtext("{*}text", "")
        # Old dumps have no <ns> element.
        has_prefix = ":" in title and title.partition(":")[0] in namespace_names
        is_article = element.findtext("{*}ns", str(int(has_prefix))) == "0"
        if element.find("{*}redirect") is not None or _REDIRECT.match(source):
            yield RawDocument(path, skip_reason="redirects"), 0
        elif not is_article or revision.findtext("{*}model", "wikitext") != "wikitext":
            yield RawDocument(path, skip_reason="pages that are not articles"), 0
        else:
            fields = {
                "title": title,
                "line": element.sourceline,
                "id": element.findtext("{*}id", "") or title,
                "date": revision.findtext("{*}timestamp", ""),
                "url": base_url and f"{base_url}/{quote(title.replace(' ', '_'), safe='/:(),')}",
            }
            yield WikiPage(source, prefixes, fields), len(source)
