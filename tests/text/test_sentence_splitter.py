import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.text.sentence_splitter import join_sentences, split_presplit, split_text


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("ms", "Dato' Dr. Ahmad bin Hj. Ali berkata Bina Sdn. Bhd. menang.|Alamatnya No. 12."),
        ("ms", "Beliau bekerja di Bina Sdn. Bhd.|Ia maju.|Harganya RM3.50 sahaja."),
        (
            "ms",
            '"Kami gembira," katanya.|"Betul?" tanya Ali.|Ia di Kg. Baru.|Ia 5 kg.|Dia pergi.',
        ),
        ("id", "Prof. Ir. Budi, S.H., M.Si. hadir.|Harganya Rp. 5.000.|PT. Maju Tbk. naik."),
        (
            "en",
            'Mr. J. K. Tan said "No."|She left the U.S. Army in Jan. 2020.|By 5 p.m.|They left.',
        ),
        ("en", "The bridge fell.|20 people were hurt.|See fig. 3.|It grew by approx. 3.5%."),
        ("en", "He lives on Main St.|The house faces St. Andrew's church."),
        ("en", "1. Open the box.|2. Take out the lamp."),
        ("de", "Am 3. Oktober kam er.|Das war z.B. gut."),
        ("zh", '她说："下雨了。"|我们回家了。|他问：“你好吗？”|“很好！”|增长3.5%。'),
        ("zh", "「好。」|他說。|「再見。」"),
    ],
)
def test_split_text_finds_boundaries(language, marked):
    sentences = marked.split("|")
    assert split_text(join_sentences(sentences), language) == [sentences]


def test_split_text_unwraps_lines_except_headline():
    text = (
        "A headline\nThe first sentence of this article is wrapped at\n"
        "about fifty columns, as in an old e-mail from Dr.\nTan. The second is short.\n\nNext."
    )
    first = "The first sentence of this article is wrapped at about fifty columns, as in an old "
    assert split_text(text, "en") == [
        ["A headline", first + "e-mail from Dr. Tan.", "The second is short."],
        ["Next."],
    ]


def test_split_text_unwraps_chinese_without_spaces():
    text = "今天上午，市政府在新落成的会议中心举行了记者\n会。工程明年完工。"
    assert split_text(text, "zh") == [
        ["今天上午，市政府在新落成的会议中心举行了记者会。", "工程明年完工。"]
    ]


@given(
    st.lists(st.sampled_from(["Dr.", " ", "\n", "。", '"', "“", "A", "the.", "3", "中", "😀", "?"]))
)
def test_split_text_drops_only_whitespace(pieces):
    text = "".join(pieces)
    sentences = [sentence for paragraph in split_text(text, "en") for sentence in paragraph]
    assert all(sentence == sentence.strip() != "" for sentence in sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())


def test_split_presplit_preserves_lines():
    text = "One. Two.\nThree\u2028four\n<p>\nFive\n\n\nSix\n"
    assert split_presplit(text) == [["One. Two.", "Three\u2028four"], ["Five"], ["Six"]]
