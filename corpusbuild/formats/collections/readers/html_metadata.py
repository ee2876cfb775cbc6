"""Metadata of an HTML page: title, date, author, URL, languages and a JSON-LD article."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin

from corpusbuild.formats.collections.dates import parse_date
from corpusbuild.formats.collections.raw_document import collapse_whitespace
from corpusbuild.formats.collections.readers.html_blocks import (
    HEADING_TAGS,
    Block,
    keep_alphanumerics,
)
from corpusbuild.formats.io.xml import Element

_DATE_NAMES = re.compile(r"publish|pubdate|issued|tarikh|tanggal|(?<![a-z])date(?![a-z])", re.I)
_MODIFICATION_DATE_NAMES = re.compile(r"modif|updat|expir", re.I)
_JSON_LD_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')
_TITLE_SEPARATOR = re.compile(r"\s+[|–—•·»-]\s+")
_DECLARED_TITLES = "//meta[@property='og:title']/@content | //title[not(ancestor::svg)]/text()"


def extract_title(page: Element, blocks: list[Block]) -> str:
    """Return the heading that is most of the declared title, or the only <h1>, or that title.

    A declared title usually has the site's name in it, which is removed.
    """
    titles = [
        title for text in page.xpath(_DECLARED_TITLES) if (title := collapse_whitespace(text))
    ]
    title_keys = [keep_alphanumerics(title).casefold() for title in titles]
    headings = [block for block in blocks if block.element.tag in HEADING_TAGS]
    matches = [
        block.text
        for block in headings
        if (key := keep_alphanumerics(block.text).casefold())
        and any(key in title_key and 4 * len(key) > len(title_key) for title_key in title_keys)
    ]
    top_headings = [b.text for b in headings if b.element.tag == "h1" and b.link_fraction < 1]
    if len(top_headings) == 1 and (top_headings[0] in matches or not matches):
        return top_headings[0]
    return max(matches or _TITLE_SEPARATOR.split(min(titles, key=len, default="")), key=len)


def extract_metadata(page: Element, url: str = "") -> dict[str, Any]:
    """Return the `RawDocument` fields that `page` declares. `url` is its address, if known."""
    canonical = page.xpath("//link[@rel='canonical']/@href | //meta[@property='og:url']/@content")
    url = url or (str(canonical[0]).strip() if canonical else "")
    language = page.get("lang") or page.get("xml:lang") or ""
    alternates = []
    for link in page.xpath("//link[@hreflang and @href] | //a[@hreflang and @href]"):
        with suppress(ValueError):  # a malformed URL
            target = urljoin(url, link.get("href").strip())
            if link.get("hreflang") == "x-default":
                continue
            if target == url:
                language = link.get("hreflang")
            else:
                alternates.append(target)
    language = language.strip()
    code = language.partition("-")[0].lower() or None
    dates = (text for text in _find_date_strings(page) if any(parse_date(text, code)))
    return {
        "date": next(dates, ""),
        "author": "".join(page.xpath("(//meta[@name='author']/@content)[1]")),
        "url": url,
        "alternates": tuple(dict.fromkeys(alternates)),
        "language": language,
    }


def _find_date_strings(page: Element) -> Iterator[str]:
    """Yield the candidate publication dates of `page`, the most reliable first.

    trafilatura finds dates too, but it guesses whether the day or the month comes first.
    """

    def has_date_attribute(element: Element) -> bool:
        names = " ".join(element.get(key, "") for key in ("property", "name", "itemprop", "class"))
        return bool(_DATE_NAMES.search(names)) and not _MODIFICATION_DATE_NAMES.search(names)

    yield from (meta.get("content", "") for meta in page.iter("meta") if has_date_attribute(meta))
    yield from _JSON_LD_DATE.findall("".join(page.xpath("//script/text()")))
    for time in page.xpath("//article//time") or page.iter("time"):
        yield str(time.get("datetime") or time.text_content())
    for element in filter(has_date_attribute, page.iter("span", "p", "div", "li", "small")):
        yield element.text_content().strip()


def extract_json_ld_article(page: Element) -> tuple[str, str]:
    """Return the headline and the longest `articleBody` in the page's JSON-LD, or empty strings."""
    articles = [("", "")]

    def collect_article(node: dict[str, Any]) -> None:
        if isinstance(body := node.get("articleBody"), str):
            headline = node.get("headline")
            articles.append((headline if isinstance(headline, str) else "", body))

    for script in page.xpath("//script[@type='application/ld+json']/text()"):
        if "articleBody" in script:
            with suppress(ValueError, RecursionError):
                json.loads(script, strict=False, object_hook=collect_article)
    return max(articles, key=lambda article: len(article[1]))
