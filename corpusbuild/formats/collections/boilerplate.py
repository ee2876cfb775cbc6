"""Site-level boilerplate removal: paragraphs with a high document frequency on one host."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from corpusbuild.formats.collections.raw_document import (
    PARAGRAPH_BREAK,
    Paragraph,
    RawDocument,
    set_paragraphs,
)
from corpusbuild.formats.collections.statistics import CollectionStatistics

# A paragraph is boilerplate on MIN_PAGES pages that are MIN_PAGE_FRACTION of its host's pages.
MIN_PAGES = 3
MIN_PAGE_FRACTION = 0.1
# Frequencies are counted over a window of pages, which bounds memory. Verdicts carry over.
_WINDOW_PAGES = 5_000
_WINDOW_CHARACTERS = 20_000_000
# A page that has this fraction of its text in common with an earlier page may be a copy of it.
_COPY_FRACTION = 0.5
_HOST = re.compile(r"(?i)\w+://(?:www\.)?([^/?#]*)")


def remove_boilerplate(
    documents: Iterable[RawDocument], statistics: CollectionStatistics
) -> Iterator[RawDocument]:
    """Yield `documents` in order, with the boilerplate removed from those that are web pages."""
    boilerplate: set[tuple[str, str]] = set()  # host and paragraph
    window: list[RawDocument] = []
    size = 0
    for document in documents:
        if not window and not document.is_web_page:
            yield document
            continue
        window.append(document)
        size += len(document.text)
        if len(window) >= _WINDOW_PAGES or size >= _WINDOW_CHARACTERS:
            yield from _clean_window(window, boilerplate, statistics)
            window, size = [], 0
    yield from _clean_window(window, boilerplate, statistics)


def _clean_window(
    window: list[RawDocument], boilerplate: set[tuple[str, str]], statistics: CollectionStatistics
) -> list[RawDocument]:
    """Add the boilerplate of `window` to `boilerplate`, and remove all of it from the pages."""
    sites = defaultdict(list)
    for document in window:
        if document.is_web_page:
            match = _HOST.match(document.url)
            sites[match[1].lower() if match else ""].append(document)
    for host, pages in sites.items():
        boilerplate.update((host, text) for text in _find_frequent_paragraphs(pages))
        for page in pages:
            texts, headings = page.text.split(PARAGRAPH_BREAK), set(page.headings)
            retained = [
                Paragraph(text, index in headings)
                for index, text in enumerate(texts)
                if (host, text) not in boilerplate
            ]
            if len(retained) < len(texts):
                statistics.boilerplate_paragraphs += len(texts) - len(retained)
                original_length = len(page.text)
                set_paragraphs(page, retained)
                page.dropped_characters += original_length - len(page.text)
    return window


def _find_frequent_paragraphs(pages: list[RawDocument]) -> list[str]:
    """Return the paragraphs that are frequent among the `pages` of one host.

    Versions of one article (print view, tracking parameters) count once: they have one title and
    mostly the same text, or no text of their own.
    """
    frequencies: Counter[str] = Counter()
    titles = set()
    page_count = 0
    for page in pages:
        texts = set(page.text.split(PARAGRAPH_BREAK)) - {""}
        repeated_length = sum(len(text) for text in texts if text in frequencies)
        total_length = sum(map(len, texts))
        is_version = page.title in titles and repeated_length > _COPY_FRACTION * total_length
        if not is_version and repeated_length < total_length:
            frequencies.update(texts)
            page_count += 1
        if page.title:
            titles.add(page.title)
    threshold = max(MIN_PAGES, MIN_PAGE_FRACTION * page_count)
    return [text for text, frequency in frequencies.items() if frequency >= threshold]
