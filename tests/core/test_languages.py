import pytest

from corpusbuild.core.errors import OptionError
from corpusbuild.core.languages import (
    are_closely_related,
    get_language_names,
    matches_language,
    parse_language,
    parse_languages,
)


@pytest.mark.parametrize("code", ["MS", "msa", "may", "zsm", "zlm", "ms-MY", "ms_MY"])
def test_parse_language_canonicalizes_malay_codes(code):
    assert parse_language(code)[:2] == (code, "ms")
    with pytest.raises(OptionError, match="same language"):
        parse_languages(["ms", code])


@pytest.mark.parametrize(
    "codes", ["ms ms-x-ptk", "ms ms-Arab", "pt-BR pt-PT", "id min", "id ms", "cs sk"]
)
def test_are_closely_related_accepts_close_pairs(codes):
    assert are_closely_related(*parse_languages(codes.split()))


@pytest.mark.parametrize("codes", ["en ms", "en de", "zh ja", "es fr"])
def test_are_closely_related_rejects_distant_pairs(codes):
    assert not are_closely_related(*parse_languages(codes.split()))


@pytest.mark.parametrize("code", ["", "malay", "xx", "../en", "en ms", "en-", "en--US"])
def test_parse_language_rejects_invalid_code(code):
    with pytest.raises(OptionError, match="not a language code"):
        parse_language(code)


def test_get_language_names_reads_cldr_through_icu():
    english, malay, private = map(parse_language, ["en", "ms", "qaa"])
    assert {"Malay", "Bahasa Melayu"} <= set(get_language_names(malay, [english, malay]))
    assert {"English", "Inggeris"} <= set(get_language_names(english, [english, malay]))
    assert get_language_names(private, [english, private]) == []


@pytest.mark.parametrize(
    ("codes", "is_match"),
    [
        ("pt pt-BR", True),
        ("pt-PT pt-BR", False),
        ("zh zh-TW", True),
        ("zh-Hant zh-TW", True),
        ("zh-Hans zh-TW", False),
        ("sr-Latn sr-RS", False),
        ("sr-Latn sr-Latn-RS", True),
        ("ms-Latn ms-Arab", False),
        ("no nb-NO", True),
        ("nb nn", False),
        ("ms ms-x-ptk", False),
    ],
)
def test_matches_language_infers_script_from_region(codes, is_match):
    first, second = map(parse_language, codes.split())
    assert matches_language(first, second) == matches_language(second, first) == is_match
