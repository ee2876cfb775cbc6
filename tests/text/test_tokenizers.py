import pytest
from sacremoses import MosesTokenizer

from corpusbuild.core.languages import parse_language
from corpusbuild.text.tokenizers import get_word_tokenizer

SENTENCES = [
    "Dr. Lim paid $1,500.50 (about 5%) for No. 7, didn't she?",
    'He said: "Wait... the U.S. ferry\'s late, etc. and so on."',
    "L'eau d'été coûte 3,5 €; c'est-à-dire trop. No. Ana's 1990's map [2] & key|lock",
    "Kanak-kanak, pada hari Jum'at jam 10.30, pergi ke a.b@c.my/x_y -- `ya`.",
    "Это 5,a и b,5, 'так' сказал г. Ли..",
]


@pytest.mark.parametrize("code", ["en", "fr", "de", "ms", "ru"])
def test_tokenize_matches_sacremoses(code):
    reference = MosesTokenizer(code)
    for sentence in SENTENCES:
        assert get_word_tokenizer(parse_language(code), False).tokenize(
            sentence
        ) == reference.tokenize(sentence, escape=False)


# The expected tokens are the output of tokenizer.perl with -no-escape.
@pytest.mark.parametrize("is_extended", [False, True])
@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("en", "Try Plan B.", "Try Plan B ."),
        ("en", "The U.S. Army left the U.S.", "The U.S. Army left the U.S ."),
        ("en", "He said 'stop.'", "He said ' stop . '"),
        ("so", "Go'aan 'cusub' ah", "Go'aan ' cusub ' ah"),
        ("ca", "L'aigua i la col·lecció", "L' aigua i la col·lecció"),
        ("ga", "D'ith sé", "D' ith sé"),
        ("fi", "EU:n päätös: EU:N", "EU:n päätös : EU : N"),
        ("sv", "S:t Erik", "S:t Erik"),
        ("tdt", "ha'u NE'E", "ha'u NE ' E"),
    ],
)
def test_tokenize_matches_tokenizer_perl(code, text, expected, is_extended):
    assert (
        get_word_tokenizer(parse_language(code), is_extended).tokenize_to_string(text) == expected
    )


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("uk", "Це м'яч і сім’я.", "Це м'яч і сім’я ."),
        ("sw", "wale 'ng'ombe' wake", "wale ' ng'ombe ' wake"),
        ("uz", "O‘zbek tog' (bog‘)", "O‘zbek tog' ( bog‘ )"),
        ("ha", "da 'yan ƙasa", "da 'yan ƙasa"),
        ("mt", "dar ta' Pawlu", "dar ta' Pawlu"),
        ("tr", "Ankara'da", "Ankara ' da"),
        ("en", "See (https://a.my/x?y=1), a@b.my.", "See ( https://a.my/x?y=1 ) , a@b.my ."),
    ],
)
def test_extended_tokenizer_preserves_letter_apostrophes_and_urls(code, text, expected):
    assert get_word_tokenizer(parse_language(code)).tokenize_to_string(text) == expected


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [("en", "'Try Plan B.", "' Try Plan B."), ("ms", "Jum'at a@b.my", "Jum ' at a@b.my")],
)
def test_version1_tokenizer_retains_its_rules(code, text, expected):
    assert get_word_tokenizer(parse_language(code), True, 1).tokenize_to_string(text) == expected
