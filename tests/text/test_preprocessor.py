import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import parse_language
from corpusbuild.text.characters import normalize_text
from corpusbuild.text.preprocessor import Preprocessor

TRAINING = [
    "The ferry left, and the rain came.",
    "Ana saw the ferry at 10:30 (not later).",
    '"Where is Ana?" he asked. The boat didn’t wait.',
    "We didn’t see Ana, and we didn’t see the boat.",
]


ANY_TEXT = st.text() | st.text(" .,'\"“”?aA1字ก\u0301▁\x01\xad\u200d<&")


def create_preprocessor(code="en", tokenizer="auto"):
    return Preprocessor(parse_language(code), tokenizer)


@pytest.mark.parametrize(
    ("code", "text", "tokens"),
    [
        ("en", "Ana's map [2] & key", "Ana 's map [ 2 ] & key"),
        ("ms-x-ptk", "Kanak-kanak ber\xadlari-lari.", "Kanak-kanak berlari-lari ."),
        ("zh", "今天我们去北京，iPhone很贵。", "今天 我们 去 北京 ， iPhone 很 贵 。"),
        ("th", "ฉันกินข้าว", "ฉัน กิน ข้าว"),
        ("hi", "हिन्दी में लिखिए।", "हिन्दी में लिखिए ।"),
        ("yo", "Ọ\u0300rọ\u0300 cafe\u0301!", "Ọ\u0300rọ\u0300 café !"),
        ("fa", "می\u200cروم\u200f،", "می\u200cروم ،"),
        ("min", "two  cups\x00of\u00a0tea 👩\u200d🎨", "two cups of tea 👩\u200d🎨"),
    ],
)
def test_auto_tokenizer_follows_language(code, text, tokens):
    assert create_preprocessor(code).tokenize(text) == tokens.split(" ")


@given(ANY_TEXT)
def test_tokenize_and_detokenize_change_only_spaces(text):
    tokens = create_preprocessor().tokenize(text)
    assert "".join(tokens) == "".join(normalize_text(text).split())
    fitted = Preprocessor.fit(parse_language("en"), "auto", [text, text])
    assert fitted.detokenizer.detokenize(tokens).replace(" ", "") == "".join(tokens)


def test_fit_truecases_and_round_trips_after_serialization():
    fitted = Preprocessor.fit(parse_language("en"), "auto", iter(TRAINING))
    assert fitted.tokenize("The rain came. Ana left.") == [
        "the",
        "rain",
        "came",
        ".",
        "Ana",
        "left",
        ".",
    ]
    for copy in (
        Preprocessor.from_state(json.loads(json.dumps(fitted.get_state()))),
        pickle.loads(pickle.dumps(fitted)),
    ):
        assert [copy.detokenize(copy.tokenize(line)) for line in TRAINING] == TRAINING


def test_detokenize_does_not_recase_lowercase_corpus():
    fitted = Preprocessor.fit(parse_language("en"), "auto", map(str.lower, TRAINING))
    assert fitted.detokenize(["the", "boat", "."]) == "the boat."


def test_detokenize_joins_chinese():
    assert (
        create_preprocessor("zh").detokenize(create_preprocessor("zh").tokenize("她说：“下雨了。”"))
        == "她说：“下雨了。”"
    )


def test_none_tokenizer_passes_tokens_through():
    plain = Preprocessor.fit(parse_language("en"), "none", TRAINING)
    assert plain.tokenize(" The\ta\u00a0b  &amp; e\u0301\xad .") == [
        "The",
        "a",
        "b",
        "&amp;",
        "e\u0301\xad",
        ".",
    ]
    assert plain.detokenize(["the", "&amp;", "."]) == "the &amp; ."


@pytest.fixture(scope="module")
def subword_preprocessor():
    state = Preprocessor.fit(parse_language("en"), "sentencepiece", TRAINING).get_state()
    return Preprocessor.from_state(json.loads(json.dumps(state)))


@given(ANY_TEXT)
def test_sentencepiece_round_trips(subword_preprocessor, text):
    assert subword_preprocessor.detokenize(subword_preprocessor.tokenize(text)) == " ".join(
        normalize_text(text).split()
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 99}, "newer"),
        ({"common_words": 3}, "damaged"),
        ({"subwords": "AAAA"}, "not a SentencePiece"),
    ],
)
def test_from_state_rejects_newer_or_damaged_state(change, message):
    with pytest.raises(InputError, match=message):
        Preprocessor.from_state(create_preprocessor().get_state() | change)
