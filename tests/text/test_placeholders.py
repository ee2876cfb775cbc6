import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.core.languages import parse_language
from corpusbuild.text.placeholders import (
    MASKS,
    detokenize_protected,
    mask_placeholders,
    tokenize_protected,
)
from corpusbuild.text.preprocessor import Preprocessor

UNSPACED_SPANS = r"""
    %d %1$s %(name)s %.2f %1 %@ %% {{count}} {0} {} ${name} $HOME %PATH% &nbsp; \n
    C++ C# AT&T US$5 -5°C +3.5% −2 @ali_b #tag snake_case os.getcwd() --dry-run
    /usr/local/bin ~/a.txt ../b C:\Users\ali src/main.py *.txt Ctrl+C <br/> </b>
"""
SPANS = [
    *UNSPACED_SPANS.split(),
    '<a href="x.html">',
    "{{ user.name }}",
    "`ls  -l`",
    "https://a.my/x?y=1",
]
TRAINING = ["Open the file, and save the file.", "The rain came (again).", "We open it."]


@pytest.fixture(scope="module", params=["auto", "moses", "none", "sentencepiece"])
def preprocessor(request):
    return Preprocessor.fit(parse_language("en"), request.param, TRAINING)


@pytest.mark.parametrize("span", SPANS)
def test_mask_placeholders_finds_whole_span(span):
    for template in ("Open {} now.", "Open ({}).", "打开{}吧"):
        assert [p.text for p in mask_placeholders(template.format(span))[1]] == [span]


@pytest.mark.parametrize(
    "text",
    [
        "It rose 5% in 1990-1995, by 20%or so - and/or 3/4 km/h.",
        "kanak-kanak, COVID-19, $5 and a < b > c",
        "he &apos;s &quot; x @-@ y &amp; z &#91; -- `` so '' ",
    ],
)
def test_mask_placeholders_ignores_prose(text):
    assert mask_placeholders(text) == (text, [])


@pytest.mark.parametrize(
    "line",
    [
        "%d files are in /usr/local/bin, at -5°C.",
        '<b>Open</b> the <a href="x.html">file</a>.',
        "Open <i> the </i>  file (%s): {{count}}x, %s %d.",
        "Open **the** [file](a.html) ꙮ now",
    ],
)
def test_identity_translation_round_trips(preprocessor, line):
    tokens, placeholders = tokenize_protected(preprocessor, line)
    assert sum(token in MASKS for token in tokens) == len(placeholders)
    assert detokenize_protected(preprocessor, tokens, placeholders) == line


def test_detokenize_protected_adapts_spacing_to_reordered_words():
    preprocessor = Preprocessor.fit(parse_language("en"), "auto", TRAINING)
    tokens, placeholders = tokenize_protected(preprocessor, "<b>Open</b> it (%d) %s files.")
    assert tokens[1] == "open"
    markup, value = tokens[0], tokens[5]
    output = [markup, "buka", markup, value, "fail", value, "."]
    assert detokenize_protected(preprocessor, output, placeholders) == "<b>Buka</b> %d fail %s."


@given(st.lists(st.sampled_from([*MASKS, "a", ",", "("]), max_size=8))
def test_detokenize_protected_restores_each_span_once_in_order(tokens):
    preprocessor = Preprocessor(parse_language("en"))
    placeholders = mask_placeholders("<b>x</b> y %d")[1]
    text = detokenize_protected(preprocessor, tokens, placeholders)
    assert text.translate(str.maketrans("", "", "a,( ")) == "<b></b>%d"
