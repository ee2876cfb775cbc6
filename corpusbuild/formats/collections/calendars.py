"""Conversion of dates in other calendars and eras to the Gregorian calendar, through ICU."""

import datetime
import re
from functools import cache, lru_cache

lazy from icu4py.messageformat import MessageFormat

# Each calendar's ICU name, the Gregorian year of its year 0 and the length of its year, and the
# languages whose month names are recognised.
_CALENDARS = {
    "persian": (621, 1.0, ["fa", "fa_AF", "ps", "en"]),
    "islamic-umalqura": (621.6, 0.9702, ["ar", "ms", "id", "ur", "fa", "tr", "en"]),
    "ethiopic": (7, 1.0, ["am", "en"]),
}
_NUMERIC_CALENDARS = {"fa": "persian", "ps": "persian", "ar": "islamic-umalqura"}
# Eras that share the Gregorian months and days: the Gregorian year before each one's first.
_ERA_OFFSETS = {"令和": 2018, "平成": 1988, "昭和": 1925, "民國": 1911, "民国": 1911}
_ERA_YEAR = re.compile(rf"({'|'.join(_ERA_OFFSETS)})\s?(\d{{1,3}}|元)")
_MINGUO_YEAR = re.compile(r"^1[0-4]\d(?=[-/.年]\d\d?[-/.月]\d)")
BUDDHIST_YEARS = range(2400, 2700)
BUDDHIST_OFFSET = 543
HIJRI_YEARS = range(1300, 1500)  # solar and lunar
_MAX_GREGORIAN_YEAR = 2059  # a later one is in another era, such as Nepal's Bikram Sambat
_DAY_AND_YEAR = re.compile(r"(?<![\d:])(\d\d?)\b([^\d:]*?)(\d{4})(?!\d)")


def convert_era_years(text: str) -> str:
    """Replace a Japanese or Minguo era year in `text` by the Gregorian one."""
    text = _MINGUO_YEAR.sub(r"民國\g<0>", text)
    return _ERA_YEAR.sub(lambda m: str(_ERA_OFFSETS[m[1]] + int(m[2].replace("元", "1"))), text)


def build_date(year: int, month: int, day: int, language: str | None) -> datetime.date | None:
    """Return the date, or None if it is invalid or its calendar is unknown.

    The calendar follows from `year`. The two Hijri calendars are told apart by `language`.
    """
    if year in HIJRI_YEARS:
        calendar = _NUMERIC_CALENDARS.get(language or "")
        return _tabulate_year(calendar, year).get((month, day)) if calendar else None
    year -= BUDDHIST_OFFSET if year in BUDDHIST_YEARS else 0
    try:
        return datetime.date(year, month, day) if year <= _MAX_GREGORIAN_YEAR else None
    except ValueError:
        return None


def parse_non_gregorian_date(text: str) -> datetime.date | None:
    """Parse a date that names a month of the Persian, Islamic or Ethiopian calendar."""
    if not (match := _DAY_AND_YEAR.search(text)):
        return None
    # The month stands after the day, or else before it.
    for name in (match[2], *text[: match.start()].split()[-1:]):
        if month := _get_month_numbers().get(_normalize_month_name(name)):
            return _tabulate_year(month[0], int(match[3])).get((month[1], int(match[1])))
    return None


def _normalize_month_name(name: str) -> str:
    letters = "".join(filter(str.isalpha, name.lower().replace("ʻ", "")))
    return letters.translate(str.maketrans("أآإيكة", "ااایکه"))


@cache
def _get_month_numbers() -> dict[str, tuple[str, int]]:
    """Map each month name to its calendar and number."""
    days = [datetime.date(2023, 9, 8) + datetime.timedelta(days=14 * step) for step in range(28)]
    months = {}
    for calendar, (_, _, languages) in _CALENDARS.items():
        for language in languages:
            pattern = MessageFormat("{d,date,M|MMMM}", f"{language}@calendar={calendar}")
            for number, name in (pattern.format({"d": day}).split("|") for day in days):
                months[_normalize_month_name(name)] = calendar, int(number)
    return months


@lru_cache(maxsize=200)
def _tabulate_year(calendar: str, year: int) -> dict[tuple[int, int], datetime.date]:
    """Map each month and day of `year` in `calendar` to its Gregorian date."""
    epoch, year_length, _ = _CALENDARS[calendar]
    first_year = int(epoch + year * year_length) - 1
    if not 1800 <= first_year <= _MAX_GREGORIAN_YEAR:
        return {}
    pattern = MessageFormat("{d,date,y|M|d}", f"en@calendar={calendar}")
    days = (datetime.date(first_year, 1, 1) + datetime.timedelta(days=n) for n in range(4 * 366))
    fields = ((tuple(map(int, pattern.format({"d": day}).split("|"))), day) for day in days)
    return {(month, number): day for (y, month, number), day in fields if y == year}
