"""News XML, RSS and Atom: the article element and its fields are inferred from tag names."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from lxml import etree

from corpusbuild.core.errors import InputError
from corpusbuild.formats.collections.fields import FIELDS_HINT, FieldNames
from corpusbuild.formats.collections.raw_document import RawDocument, ReadContext
from corpusbuild.formats.io.table import normalize_column_name
from corpusbuild.formats.io.xml import (
    PARSER_SETTINGS,
    Element,
    get_local_name,
    read_markup,
    read_records,
)

_ARTICLE_TAGS = {"article", "artikel", "doc", "document", "dokumen", "item", "entry", "newsitem"}
_ARTICLE_TAGS |= {"berita", "news", "story", "record", "row", "post", "page", "nitf"}
_BLOCK_TAGS = {"p", "para", "paragraph", "perenggan", "div", "li", "tr", "blockquote", "section"}
_BLOCK_TAGS |= {"h1", "h2", "h3", "h4", "h5", "h6", "head", "title", "headline", "figcaption"}
_LINE_TAGS = {"br", "s", "seg", "sentence", "td", "th"}
_INLINE_TAGS = {"a", "b", "i", "u", "em", "strong", "span", "hi", "sub", "sup"}
_PARAGRAPH_TAGS = {"p", "para", "paragraph", "perenggan"}
_LEAD_TAGS = {"lead", "lede", "standfirst", "intro", "subtitle", "subhead", "subheadline", "hl2"}
_SUMMARY_TAGS = ("description", "summary")  # all the text that a feed may have
_HTML = re.compile(r"</(?:p|div|a|b|i|em|strong|span|li)>|<(?:p|br ?/?)>", re.IGNORECASE)
_SAMPLE_CHARACTERS = 500_000

_normalize_name = lru_cache(maxsize=1000)(normalize_column_name)


def read_documents(path: Path, context: ReadContext) -> Iterator[RawDocument]:
    """Stream the articles of `path`. The article tag is inferred from a sample of the file."""
    pieces = read_markup(path, context.encoding)
    sample, size = [], 0
    for piece in pieces:
        sample.append(piece)
        if (size := size + len(piece)) > _SAMPLE_CHARACTERS:
            break
    schema = _ArticleSchema(context.fields)
    # The sample may end anywhere, so it is parsed leniently; the real reading is strict.
    parser = etree.XMLParser(recover=True, **PARSER_SETTINGS)
    root = etree.fromstring("".join(sample).encode(), parser)
    article = None if root is None else schema.find_article(root)
    tags = ["{*}article"]
    if article is not None:
        tags = list(
            {article.tag} | {e.tag for e in article.itersiblings("*") if schema.is_article(e)}
        )
    document, dropped_length, last = None, 0, None

    def convert_elements(elements: Iterable[Element]) -> Iterator[RawDocument]:
        """Yield the previous document for each article, so that the last can take the remainder."""
        nonlocal document, dropped_length
        for element in elements:
            if element.tag in tags or schema.is_article(element):
                for inner in schema.unwrap(element):
                    yield from [document] if document else []
                    document = schema.build_document(inner, path)
            else:
                dropped_length += len((element.text or "").strip())
                yield from convert_elements(element.iterchildren("*"))
            if document:
                document.dropped_characters += dropped_length
                dropped_length = 0

    # Elements with other tags stay in the tree until the next record, and may be articles too.
    for record in read_records(chain(sample, pieces), path, tags):
        lineage = [*reversed(list(record.iterancestors())), record]
        preceding = (
            sibling
            for ancestor in lineage
            for sibling in reversed(list(ancestor.itersiblings("*", preceding=True)))
        )
        yield from convert_elements([*_skip_through(preceding, last), record])
        last = record
    if last is not None:
        lineage = [last, *last.iterancestors()]
        yield from convert_elements([e for ancestor in lineage for e in ancestor.itersiblings("*")])
    yield from [document] if document else []
    if article is None:
        tag_list = ", ".join(sorted({get_local_name(element) for element in root.iter("*")})[:20])
        raise InputError(f"no tag holds an article's text (found {tag_list}); {FIELDS_HINT}", path)


def _skip_through(elements: Iterable[Element], last: Element | None) -> Iterator[Element]:
    """Yield `elements`, replacing the one that holds the record `last` by what follows `last`."""
    lineage = [] if last is None else [last, *last.iterancestors()]
    for element in elements:
        if element in lineage:
            for inner in lineage[: lineage.index(element)]:
                yield from inner.itersiblings("*")
        else:
            yield element


def _get_name(element: Element) -> str:
    return _normalize_name(get_local_name(element))


class _ArticleSchema:
    """Maps tag names to document fields, and locates article elements with that mapping."""

    def __init__(self, names: FieldNames):
        self.names = {
            field: list(map(_normalize_name, tags)) for field, tags in names.columns.items()
        }
        self.field_of = {
            name: field for field in reversed(self.names) for name in self.names[field]
        }
        self.explicit = {
            field: set(map(_normalize_name, tags)) for field, tags in names.explicit.items()
        }

    def _find_children(self, element: Element, field: str) -> list[Element]:
        return [child for child in element if self.field_of.get(_get_name(child)) == field]

    def _has_id_or_title(self, element: Element) -> bool:
        return bool(element.get("id") or self._find_children(element, "title"))

    def _contains_articles(self, element: Element) -> bool:
        """Whether a <body> or <content> is a list of articles, not the text of one."""
        for inner in element.iterdescendants("*"):
            has_text = bool(self._find_children(inner, "text"))
            if has_text + (_get_name(inner) in _ARTICLE_TAGS) + self._has_id_or_title(inner) >= 2:
                return True
        return False

    def find_article(self, root: Element) -> Element | None:
        """Return the shallowest element with a text child, or else the deepest article tag."""
        level = [root]
        while level:
            for element in level:
                if any(
                    not self._contains_articles(text)
                    for text in self._find_children(element, "text")
                ):
                    return self._find_enclosing_article(element)
            level = [child for element in level for child in element.iterchildren("*")]
        for element in root.iter("*"):
            if (
                _get_name(element) in _ARTICLE_TAGS
                or self.field_of.get(_get_name(element)) == "text"
            ):
                inside = element.iterdescendants("*")
                if not any(_get_name(inner) in _ARTICLE_TAGS for inner in inside):
                    blank = all(_get_name(child) in self.field_of for child in element)
                    return element if blank or self._extract_untagged_text(element) else None
        return None

    def _find_enclosing_article(self, element: Element) -> Element:
        """Ascend from a wrapper such as <main> or <section> to the article that contains it."""
        for outer in chain([element], element.iterancestors()):
            if _get_name(outer) in _ARTICLE_TAGS or self._has_id_or_title(outer):
                return outer
            parent = outer.getparent()
            if parent is None or len(parent.findall(outer.tag)) > 1:
                return outer
        return element

    def is_article(self, element: Element) -> bool:
        """Whether `element` is an article, though its tag is not that of the first article."""
        texts = self._find_children(element, "text")
        if texts:
            return not any(map(self._contains_articles, texts))
        is_labelled = _get_name(element) in _ARTICLE_TAGS and self._has_id_or_title(element)
        return is_labelled and element.find("{*}p") is not None

    def unwrap(self, element: Element) -> list[Element]:
        """A list may have the tag of its articles, as Malay plurals do: <berita><berita>."""
        return (not self._find_children(element, "text") and element.findall(element.tag)) or [
            element
        ]

    def build_document(self, article: Element, path: Path) -> RawDocument:
        attributes = {
            _normalize_name(key.rpartition("}")[2]): value for key, value in article.items()
        }
        cells: dict[str, Any] = {}
        used_length = 0
        for field, names in self.names.items():
            attribute = next((attributes[name] for name in names if name in attributes), "")
            parts = self._find_field_elements(article, field)
            if field == "text" and parts:
                cells[field] = self._join_text_elements(parts)
            elif field == "text":
                cells[field] = attribute or self._extract_untagged_text(article)
            else:
                cells[field] = attribute or (
                    self._extract_metadata(field, parts[0]) if parts else ""
                )
            used_length += sum(map(_count_characters, parts)) if field != "text" else 0
        text_length = len("".join(cells["text"].split()))
        dropped_length = max(0, _count_characters(article) - used_length - text_length)
        if any("<" in (part.text or "") for part in article):  # HTML in CDATA is not visible text
            dropped_length = 0
        return RawDocument(
            path, line=article.sourceline, dropped_characters=dropped_length, **cells
        )

    def _join_text_elements(self, parts: list[Element]) -> str:
        """Join the text elements `parts` with the lead and the loose paragraphs beside them."""
        parent = parts[0].getparent()
        texts = {part: _extract_paragraphs(part) for part in parts}
        if "text" in self.explicit or any(part.getparent() is not parent for part in parts):
            return "\n\n".join(filter(None, texts.values()))
        body = "\n\n".join(texts.values())
        for sibling in parent:
            name = _get_name(sibling)
            is_prose = name in _LEAD_TAGS or (name in _PARAGRAPH_TAGS and name not in self.field_of)
            if is_prose and (text := _extract_paragraphs(sibling)) not in body:
                texts[sibling] = text
        return "\n\n".join(filter(None, map(texts.get, parent)))

    def _find_field_elements(self, article: Element, field: str) -> list[Element]:
        """Return the elements named by --fields, or else the shallowest with a default name."""
        given = self.explicit.get(field)
        if named := given and [p for p in article.iterdescendants("*") if _get_name(p) in given]:
            return named
        level = list(article.iterchildren("*"))
        while level:
            matches = [part for part in level if self.field_of.get(_get_name(part)) == field]
            if matches:
                best = min(map(_get_name, matches), key=self.names[field].index)
                return [part for part in matches if _get_name(part) == best]
            # A title may stand inside the body, but an author's id is not the article's.
            searchable_fields = (None, "text") if field == "title" else (None,)
            level = [
                part for part in level if self.field_of.get(_get_name(part)) in searchable_fields
            ]
            level = [child for part in level for child in part.iterchildren("*")]
        return []

    def _extract_metadata(self, field: str, element: Element) -> str:
        if field == "date" and len(element) == 3:
            part = {_get_name(child): child.text for child in element}
            if {"year", "month", "day"} <= part.keys():
                return f"{part['year']}-{part['month']}-{part['day']}"
        return " ".join(_extract_paragraphs(element).split()) or next(iter(element.values()), "")

    def _extract_untagged_text(self, article: Element) -> str:
        """Return the direct text and paragraphs of an `article` that has no text element."""
        summaries = [child for child in article if _get_name(child) in _SUMMARY_TAGS]
        texts = [article.text or ""]
        for child in article:
            if (
                get_local_name(child) in _BLOCK_TAGS | _LINE_TAGS
                and _get_name(child) not in self.field_of
            ):
                texts.append(f"\n\n{_extract_paragraphs(child)}\n\n")
            elif get_local_name(child) in _INLINE_TAGS:
                texts.append("".join(child.itertext()))
            texts.append(child.tail or "")
        return _strip_indentation("".join(texts)) or "\n\n".join(
            map(_extract_paragraphs, summaries[:1])
        )


def _count_characters(element: Element) -> int:
    return len("".join("".join(element.itertext()).split()))


def _extract_paragraphs(element: Element) -> str:
    """Return the text of `element` with blank lines between paragraphs. CDATA may be HTML."""
    if not len(element) and _HTML.search(element.text or ""):
        html = "<div>" + element.text.replace("\n\n", "<p>")
        element = etree.fromstring(html, etree.HTMLParser(remove_comments=True, no_network=True))
    return _strip_indentation(_render_text(element))


def _render_text(element: Element) -> str:
    name = get_local_name(element)
    if name in ("script", "style"):
        return ""
    mixed = any(text and text.strip() for text in [element.text, *(c.tail for c in element)])
    pieces = [element.text or ""]
    for child in element:
        kind = get_local_name(child)
        if kind in _LINE_TAGS:
            pieces.append(_render_text(child).strip() + "\n")
        elif kind in _BLOCK_TAGS or not (mixed or kind in _INLINE_TAGS):
            pieces.append(f"\n\n{_render_text(child)}\n\n")
        else:
            pieces.append(_render_text(child))
        tail = child.tail or ""
        pieces.append(tail.lstrip() if kind in _LINE_TAGS else tail)
    return "".join(pieces)


def _strip_indentation(text: str) -> str:
    lines = "\n".join(line.strip() for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", lines).strip()
