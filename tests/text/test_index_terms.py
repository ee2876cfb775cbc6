import pytest

from corpusbuild.text.index_terms import extract_index_terms


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("RM1,500.5 Straße", ["rm", "15005", "strasse"]),
        ("１２ ٣٤ co\u00adop", ["12", "34", "coop"]),
        ("下雨了", ["下", "下雨", "雨", "雨了", "了"]),
        ("ハミルトンが", ["ハミルトン", "が"]),
        ("हिंदी भाषा", ["हिंदी", "भाषा"]),
    ],
)
def test_extract_index_terms_normalizes_by_script(text, words):
    assert extract_index_terms(text) == words
