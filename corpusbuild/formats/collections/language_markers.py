"""Language markers in file names and URLs: `ch01.id.html`, `/ms/`, `en.example.org`, `?lang=ms`."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import langcodes

from corpusbuild.core.languages import (
    Language,
    get_language_names,
    is_same_language,
    matches_language,
    parse_optional_language,
)

_TOKEN = re.compile(
    r"(?<![^\W_])(?:(?P<code>[a-z]{2,3})(?:[-_](?:[A-Z]{2}|[A-Z][a-z]{3}|x-\w+)|-[a-z]{2}(?=/))"
    r"|[^\W\d_]{2,12})(?![^\W_])"
)
_QUERY_KEY = re.compile(r"(?i)[?&](?:\w*lang(?:uage)?|locale|hl|lng|l)=$")
_HOST = re.compile(r"\w+://(?:www\.)?")
_INFORMAL_MARKERS = {"ms": ["bm"]}  # Bahasa Melayu; as a code, it would be Bambara


class LanguageMarker(NamedTuple):
    start: int
    end: int
    side: int | None  # index of its language; None for a possible code of another language


@cache
def _get_aliases(language: Language) -> frozenset[str]:
    """Return the lower-case names and informal codes of `language`."""
    names = [name.lower() for name in get_language_names(language, [language])]
    return frozenset([*names, *_INFORMAL_MARKERS.get(language.base, [])])


@cache
def _classify_token(token: str, languages: tuple[Language, ...]) -> tuple[bool, int | None]:
    """Return whether `token` may name a language, and the index of that one in `languages`."""
    code = re.split("[-_]", token)[0].lower()
    # Nearly every three-letter word is some language's code: only those of `languages` count.
    tagged = parse_optional_language(token) if len(code) <= 3 and code != "may" else None
    for is_match in (is_same_language, matches_language):
        sides = [
            side
            for side, language in enumerate(languages)
            if (tagged and is_match(language, tagged)) or token.lower() in _get_aliases(language)
        ]
        if len(sides) == 1:
            return True, sides[0]
    return len(code) == 2 and langcodes.tag_is_valid(token), None


def find_language_markers(name: str, languages: Sequence[Language]) -> Iterator[LanguageMarker]:
    """Yield the markers in the path or URL `name`, from left to right.

    A word of a hyphenated slug (`mise-en-page`) and a country's domain (`.id`) are not markers.
    """
    host = _HOST.match(name)
    host_start = host.end() if host else 0
    host_end = (name + "/").index("/", host_start) if host else 0
    for match in _TOKEN.finditer(name, host_start):
        start, end, token = match.start(), match.end(), match[0]
        before, after = name[start - 1 : start], name[end : end + 1]
        if start < host_end:
            is_delimited = start == host_start and after == "." and "." in name[end + 1 : host_end]
        elif before == "=":
            is_delimited = bool(_QUERY_KEY.search(name, 0, start))
        elif token.isupper() or match["code"]:
            is_delimited = after != "="
        else:
            is_last_code = before == "-" and len(token) <= 3 and after in "./"
            is_delimited = (before in "/._([" or is_last_code) and after in "/._)]?#"
        if is_delimited:
            is_language, side = _classify_token(token, tuple(languages))
            if is_language:
                yield LanguageMarker(start, end, side)


def find_marked_side(name: str, languages: Sequence[Language]) -> int | None:
    """Return the index of the language that the last marker of `name` names, if any."""
    sides = [marker.side for marker in find_language_markers(name, languages)]
    return next((side for side in reversed(sides) if side is not None), None)


def strip_language_markers(name: str, languages: Sequence[Language]) -> str:
    """Return the path or URL `name` without the markers of `languages` and their delimiters.

    Translations of one page then have equal names, also if one of them has no marker.
    """
    for start, end, side in reversed(list(find_language_markers(name, languages))):
        if side is None:
            continue
        if query_key := _QUERY_KEY.search(name, 0, start):
            has_more = name[end : end + 1] == "&"
            start, end = query_key.start() + has_more, end + has_more
        elif name[start - 1 : start] in "/":
            end += 1
        else:
            start -= 1
            end += name[start] in "(["
        name = name[:start] + name[end:]
    return _HOST.sub("", name).rstrip("/ ")
