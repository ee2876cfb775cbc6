import pytest

from corpusbuild.core.languages import parse_languages
from corpusbuild.formats.collections.language_markers import (
    find_marked_side,
    strip_language_markers,
)

LANGUAGES = parse_languages(["en", "ms"])


@pytest.mark.parametrize(
    ("english", "malay"),
    [
        ("ch01.en.html", "ch01.ms.html"),
        ("en-US/a", "ms-MY/a"),
        ("English/a", "Melayu/a"),
        ("Act_1_EN_x", "Act_1_BM_x"),
        ("about-en.pdf", "about-ms.pdf"),
        ("https://x.test/en/a", "https://www.x.test/ms/a"),
        ("https://en.x.test/a", "https://ms.x.test/a"),
        ("https://x.test/a?lang=en&id=1", "https://x.test/a?id=1&lang=ms"),
    ],
)
def test_translations_have_opposite_sides_and_equal_keys(english, malay):
    assert [find_marked_side(name, LANGUAGES) for name in (english, malay)] == [0, 1]
    assert strip_language_markers(english, LANGUAGES) == strip_language_markers(malay, LANGUAGES)


@pytest.mark.parametrize(
    "name", ["mise-en-page", "2024/may/a", "learn-english", "https://x.ms/a", "a?ms=5", "items"]
)
def test_ordinary_words_are_not_markers(name):
    assert find_marked_side(name, LANGUAGES) is None
