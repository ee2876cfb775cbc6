import pytest
import sacrebleu

from corpusbuild.evaluation import tokenizers
from corpusbuild.evaluation.options import BleuOptions
from corpusbuild.evaluation.tokenizers import choose_tokenizer, join_pieces


@pytest.mark.parametrize(
    ("reference", "lang", "expected"),
    [
        ("Kami naik kereta api.", "ms", "13a"),
        ("今天我们坐飞机去北京", "zh", "zh"),
        ("今天我们坐飞机去北京", "cmn", "zh"),
        ("今天我们坐飞机去北京", "zh-Hant", "zh"),
        ("今天我们坐飞机去北京", None, "zh"),
        ("今天我们坐飞机去北京", "en", "zh"),
        ("我们用Python和NumPy写程序", None, "zh"),
        ("今日は飛行機で北京へ行きます", None, "char"),
        ("วันนี้เราไปปักกิ่ง", None, "char"),
        ("Beijing (北京) is the capital of China.", None, "13a"),
        ("12 34", None, "13a"),
    ],
)
def test_choose_tokenizer_follows_language_or_script(reference, lang, expected):
    assert choose_tokenizer([reference], lang, BleuOptions())[0] == expected


def test_choose_tokenizer_warns_only_for_unspaced_text():
    options = BleuOptions(tokenizer="none")
    assert choose_tokenizer(["今天 我们 坐 飞机"], "zh", options) == ("none", [])
    tokenizer, (note,) = choose_tokenizer(["今天我们坐飞机"], "zh", options)
    assert tokenizer == "none" and "--bleu-tokenizer zh" in note


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["▁ka nak - ka nak ▁main", ""], ["kanak-kanak main", ""]),
        (["▁caf <0xC3> <0xA9> ▁ <0xE7> <0x8C> <0xAB>"], ["café 猫"]),
        (["ber@@ main di ta@@ man", "ya"], ["bermain di taman", "ya"]),
        (["kanak @-@ kanak", "@@ -1 +1 @@ x"], ["kanak @-@ kanak", "@@ -1 +1 @@ x"]),
    ],
)
def test_join_pieces_decodes_subwords(lines, expected):
    assert join_pieces(lines) == expected


@pytest.mark.parametrize(("lang", "fallback"), [("ko", "13a"), ("ja", "char")])
def test_choose_tokenizer_follows_sacrebleu_or_notes_the_difference(monkeypatch, lang, fallback):
    monkeypatch.setattr(tokenizers, "find_spec", lambda name: True)
    expected = sacrebleu.BLEU._TOKENIZER_MAP[lang]
    assert choose_tokenizer(["1"], lang, BleuOptions()) == (expected, [])
    monkeypatch.setattr(tokenizers, "find_spec", lambda name: None)
    tokenizer, (note,) = choose_tokenizer(["1"], lang, BleuOptions())
    assert tokenizer == fallback and expected in note and f"sacrebleu[{lang}]" in note
