from datetime import date

import pytest

from corpusbuild.formats.collections.dates import parse_date


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-04T23:59:00+08:00",
        "2024/3/4",
        "04.03.2024",
        "Isnin, 4 Mac 2024 10:30 pagi",
        "4hb Mac 2024",
        "Senin, 04 Maret 2024 | 10.30 WIB",
        "March 4th, 2024",
        "Mon Mar  4 10:00:00 2024",
        "04-Mar-24",
        "4 de marzo de 2024",
        "2024年3月4日",
        "45355",
        "1709553600000",
    ],
)
def test_parse_date_reads_common_formats(text):
    assert set(parse_date(text)) == {date(2024, 3, 4)}


@pytest.mark.parametrize(
    "months",
    [
        "Januari Februari Mac April Mei Jun Julai Ogos September Oktober November Disember",
        "Jan Feb Mac Apr Mei Jun Jul Ogo Sept Okt Nov Dis",
        "Januari Pebruari Maret April Mei Juni Juli Agustus September Oktober Nopember Desember",
        "Jan Feb Mar Apr Mei Jun Jul Agt Sep Okt Nov Des",
    ],
)
def test_parse_date_reads_malay_and_indonesian_months(months):
    assert [parse_date(f"2 {name} 2020").dmy.month for name in months.split()] == [*range(1, 13)]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("25 April 2024 - 10.30 WIB", None),
        ("Kamis, 25 Apr 2024 - 08.12 WITA", "id"),
        ("Thu Apr 25 10:00:00 +0000 2024", None),
        ("25 travnja 2024.", "hr"),
        ("25 апреля 2024 г.", None),
        ("ngày 25 tháng 4 năm 2024", "vi"),
        ("25 เมษายน พ.ศ. 2567", "th"),
        ("25 เม.ย. 2567", None),
        ("2567-04-25", None),
        ("令和6年4月25日", "ja"),
        ("民國113年4月25日", None),
        ("113/04/25", "zh"),
        ("۶ اردیبهشت ۱۴۰۳", None),
        ("۱۴۰۳/۰۲/۰۶", "fa"),
        ("16 Syawal 1445H", "ms"),
        ("1445-10-16", "ar"),
        ("ሚያዝያ 17, 2016", "am"),
    ],
)
def test_parse_date_converts_languages_and_calendars(text, language):
    assert set(parse_date(text, language)) == {date(2024, 4, 25)}


def test_parse_date_reads_buddhist_date_day_first():
    assert set(parse_date("05/01/2566")) == {date(2023, 1, 5)}


def test_parse_date_reads_ambiguous_month_name_by_language():
    assert parse_date("15 listopada 2024", "hr").dmy == date(2024, 10, 15)
    assert parse_date("15 listopada 2024", "pl").dmy == date(2024, 11, 15)
    context = "Vlada je u utorak donijela odluku o izgradnji novog mosta preko rijeke."
    assert parse_date("15 listopada 2024", None, context).dmy == date(2024, 10, 15)
    assert not any(parse_date("15 listopada 2024"))


@pytest.mark.parametrize("text", ["2081-01-13", "1403/02/06", "31 February 2024"])
def test_parse_date_gives_no_date_for_unknown_calendar_or_invalid_day(text):
    assert not any(parse_date(text))
