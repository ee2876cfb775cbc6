"""The shared names and terms that the output lists to explain a document pair."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from corpusbuild.core.records import Document

MAX_SHARED_TERMS = 8  # of each kind


class SharedTerms(NamedTuple):
    """What two documents have in common, by descending weight."""

    names: list[str]  # names and numbers
    terms: list[str]


def format_link(source_word: str, target_word: str) -> str:
    """Return a shared word once, and a translated one as `source=target`."""
    is_same = source_word.casefold() == target_word.casefold()
    return source_word if is_same else f"{source_word}={target_word}"


def classify_links(
    links: Iterable[tuple[str, str]], source: Document, target: Document
) -> SharedTerms:
    """Divide case-folded word `links` into terms and names: numbers, and words never lower-case."""
    left_text, right_text = (f"{document.title}\n{document.text}" for document in (source, target))
    names, terms = [], []
    for left, right in islice(links, 2 * MAX_SHARED_TERMS):
        if left.isdigit() and right.isdigit():
            names.append(format_link(left, right))
        elif left in left_text or (right in right_text and right != right.upper()):
            terms.append(format_link(left, right))
        else:
            name = _recase(left, left_text)
            names.append(name if left == right else format_link(name, _recase(right, right_text)))
    return SharedTerms(names[:MAX_SHARED_TERMS], terms[:MAX_SHARED_TERMS])


def _recase(word: str, text: str) -> str:
    capitalized = word.capitalize()
    return word.upper() if capitalized not in text and word.upper() in text else capitalized
