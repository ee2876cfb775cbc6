"""Date parsing. Numeric dates keep both field orders; dateparser reads dates with month names."""

import calendar
import datetime
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Literal, NamedTuple

lazy import dateparser
lazy from dateparser.data import language_order
lazy from dateparser.languages.loader import default_loader

from corpusbuild.formats.collections.calendars import (
    BUDDHIST_OFFSET,
    BUDDHIST_YEARS,
    HIJRI_YEARS,
    build_date,
    convert_era_years,
    parse_non_gregorian_date,
)
lazy from corpusbuild.text.langid_model import load_langid_model

DateOrder = Literal["dmy", "mdy"]

_YEAR_FIRST = re.compile(
    r"(?<!\d)(?P<year>\d{4})\s?(?:([-/.])|[年년])\s?(?P<month>\d\d?)\s?(?(2)\2|[月월])\s?"
    r"(?P<day>\d\d?)(?!\d)"
)
_COMPACT = re.compile(r"(?P<year>(?:1[89]|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?:t.*|\d{4}|\d{6})?")
_YEAR_LAST = re.compile(r"(?<![\d:])(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?![\d:])")
_DAY = r"(?<![\d:])(?P<day>\d\d?)(?:st|nd|rd|th|hb|er|o)?"
_MONTH = r"(?P<month>tháng \d\d?|[ก-๙]{1,3}\.[ก-๙]\.|[^\W\d_][^\s\d,./-]{2,14})"
_YEAR = r"(?P<year>\d{4}|\d\d)(?![\d:])"
_GAP = r"(?:[\s,./-]|\b(?:of|de|del|haribulan|năm|พ\.ศ)\b){0,6}"
_WITH_MONTH_NAME = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<year>\d{{4}})[ /-]{_MONTH}{_GAP}{_DAY}(?![\d:])",
        rf"{_DAY}{_GAP}{_MONTH}{_GAP}{_YEAR}",
        rf"{_MONTH}{_GAP}{_DAY}(?!\d){_GAP}(?:\d\d:[\d:]+ (?:[a-z]+ |[-+]\d+ )?)?{_YEAR}",
    )
]
_DEFAULT_LANGUAGES = ["en", "ms", "id"]
_MONTH_ALIASES = {"ags": "agustus", "ogs": "ogos"}  # abbreviations that dateparser lacks
_LANGUAGE_SUBSTITUTES = {"bs": "hr", "sr": "hr"}  # as an identifier may call Croatian text
_CONTEXT_CHARACTERS = 2000
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)
_MAX_DATE_LENGTH = 100


class DateCandidates(NamedTuple):
    """The day-first and month-first values of a date, which differ for one like 03/04/2024."""

    dmy: datetime.date | None = None
    mdy: datetime.date | None = None

    @property
    def is_ambiguous(self) -> bool:
        return bool(self.dmy and self.mdy and self.dmy != self.mdy)

    @property
    def implied_order(self) -> DateOrder | None:
        """The order that a date such as 25/04/2024 shows its collection to use."""
        if bool(self.dmy) == bool(self.mdy):
            return None
        return "dmy" if self.dmy else "mdy"


def parse_date(text: str, language: str | None = None, context: str = "") -> DateCandidates:
    """Parse the calendar day in `text`, ignoring time and zone. Both are None on failure.

    `language` is a base code. Without it, a date whose meaning depends on the language is read in
    the language of `context`, the document's text.
    """
    text = unicodedata.normalize("NFKC", text[:_MAX_DATE_LENGTH]).strip().lower()
    text = convert_era_years(text)

    def get_language() -> str | None:
        if language or not context.strip():
            return language
        model = load_langid_model()
        return str(model.labels[model.classify([context[:_CONTEXT_CHARACTERS]])[0]])

    def convert_fields(year: str, month: str | int, day: str | int) -> datetime.date | None:
        century = 0 if len(year) > 2 else 2000 if int(year) < 69 else 1900  # as POSIX has it
        needs_language = int(year) in HIJRI_YEARS
        return build_date(
            century + int(year), int(month), int(day), get_language() if needs_language else None
        )

    if match := _YEAR_FIRST.search(text) or _COMPACT.fullmatch(text):
        date = convert_fields(*match.group("year", "month", "day"))
    elif match := _YEAR_LAST.search(text):
        first, separator, second, year = match.groups()
        if separator == "-" and len(year) == 2:  # 05-03-24 may even be year first
            return DateCandidates()
        dmy, mdy = convert_fields(year, second, first), convert_fields(year, first, second)
        # Dates with full stops or a Buddhist year are day first wherever they are used.
        is_day_first = separator == "." or int(year) in BUDDHIST_YEARS
        return DateCandidates(dmy, dmy) if is_day_first and dmy else DateCandidates(dmy, mdy)
    else:
        date = (
            _parse_serial_date(text)
            or parse_non_gregorian_date(text)
            or _parse_textual_date(text, language, get_language)
        )
    return DateCandidates(date, date)


def _parse_serial_date(text: str) -> datetime.date | None:
    """Parse a spreadsheet serial number, or Unix time in seconds or milliseconds."""
    if re.fullmatch(r"[2-6]\d{4}([.,]\d+)?", text):
        return _SPREADSHEET_EPOCH + datetime.timedelta(days=int(text[:5]))
    if match := re.fullmatch(r"(\d{9,10})(\d{3})?(\.\d+)?", text):
        return datetime.datetime.fromtimestamp(int(match[1]), datetime.UTC).date()
    return None


def _parse_textual_date(
    text: str, language: str | None, get_language: Callable[[], str | None]
) -> datetime.date | None:
    """Locate a day, month name and year among the other words of `text`, and parse them."""
    matches = (match for pattern in _WITH_MONTH_NAME for match in pattern.finditer(text))
    for match in matches:
        month = _MONTH_ALIASES.get(match["month"], match["month"])
        languages = _find_month_languages(month, language)
        if len(languages) > 1:  # listopad is November in Polish, and October in Croatian
            code = get_language() or ""
            code = _LANGUAGE_SUBSTITUTES.get(code, code)
            languages = [[code] for group in languages if code in group]
        if languages:
            year = int(match["year"])
            year -= BUDDHIST_OFFSET if year in BUDDHIST_YEARS else 0
            return _run_dateparser(f"{match['day']} {month} {year:02}", languages[0][0])
    return None


@lru_cache(maxsize=1000)
def _find_month_languages(name: str, language: str | None) -> list[list[str]]:
    """Return the languages that have a month `name`, grouped by the month that it means."""
    preferred = [language] if language and language in language_order else []

    def parse_month(code: str) -> int | None:
        date = _run_dateparser(f"15 {name} 2001", code)
        return date.month if date and (date.day, date.year) == (15, 2001) else None

    if code := next(filter(parse_month, (*preferred, *_DEFAULT_LANGUAGES)), None):
        return [[code]]
    groups = defaultdict(list)
    for code in filter(parse_month, _index_month_names().get(_strip_marks(name), [])):
        groups[parse_month(code)].append(code)
    return list(groups.values())


@cache
def _index_month_names() -> dict[str, list[str]]:
    """Map each month name to its languages. Trying a parser for every language takes seconds."""
    index = defaultdict(list)
    for code in language_order:
        info = default_loader.get_locale(code).info
        for name in {name for month in calendar.Month for name in info[month.name.lower()]}:
            index[_strip_marks(name)].append(code)
    return index


def _strip_marks(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.lower())))


@lru_cache(maxsize=20_000)
def _run_dateparser(text: str, language: str) -> datetime.date | None:
    settings = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"], "DATE_ORDER": "DMY"}
    parsed = dateparser.parse(text, languages=[language], settings=settings)
    return parsed and build_date(parsed.year, parsed.month, parsed.day, None)
