import textwrap

import pytest

from corpusbuild.text.sentence_splitter import split_text

PARAGRAPHS = [
    "New bridge opens to traffic in Ipoh",
    "The new bridge opened on Monday after two years of work. It is 340 metres long and has "
    "four lanes for cars and one for bicycles.",
    "The Old Bridge",
    "It was built in 1962 by the Public Works Department of Perak, and will close in 2030.",
]


@pytest.mark.parametrize("indent", ["  ", "    ", "\t", "\u3000\u3000"])
@pytest.mark.parametrize("is_headline_indented", [False, True])
def test_first_line_indent_equals_blank_line(indent, is_headline_indented):
    wrapped = [textwrap.fill(paragraph, 40) for paragraph in PARAGRAPHS]
    indented = indent * is_headline_indented + f"\n{indent}".join(wrapped)
    assert split_text(indented, "en") == split_text("\n\n".join(wrapped), "en")
    assert split_text(indented, "en")[0] == PARAGRAPHS[:1]


def test_hanging_indent_starts_no_paragraph():
    text = textwrap.fill(PARAGRAPHS[3], 40, subsequent_indent="    ")
    assert split_text(text, "en") == [PARAGRAPHS[3:]]


def test_wrapped_lines_are_dehyphenated():
    text = "Jambatan itu dibuka pada 2019. Panjang-\nnya 340 meter. Ada kereta dan lori-\nlori."
    assert split_text(text, "ms")[0][1:] == ["Panjangnya 340 meter.", "Ada kereta dan lori-lori."]


def test_lowercase_lines_are_not_joined_for_their_case():
    text = "berita\njambatan itu dibuka semalam. panjangnya 340 meter. kereta melaluinya."
    assert split_text(text, "ms")[0][0] == "berita"
