import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.core.errors import InputError
from corpusbuild.formats.collections.readers.html_blocks import parse_html, segment_blocks

PROSE = [f"Paragraph {n} tells how the server was installed and configured." for n in range(6)]
BODY = "".join(f"<p>{text}</p>" for text in PROSE)


def build_page(body, head=""):
    return (
        f"<!DOCTYPE html><html><head>{head}</head><body><nav><a href='/'>Home</a></nav>"
        f"<article>{body}</article><footer>Copyright Example Daily</footer></body></html>"
    )


def test_div_paragraphs_with_inline_code_are_whole(read_paragraphs):
    body = (
        '<div class="para">OpenLDAP is an implementation of the protocol.</div>'
        '<div class="para">The <code>slapd</code> package has the <nobr>server</nobr>.</div>'
        f"<pre>$ apt install slapd</pre><p hidden>Not shown.</p>{BODY}"
    )
    assert read_paragraphs("a.html", build_page(body)) == [
        "OpenLDAP is an implementation of the protocol.",
        "The slapd package has the server.",
        *PROSE,
    ]


@pytest.mark.parametrize("prose_count", [0, 1, 6])
def test_cells_and_items_are_paragraphs(read_paragraphs, prose_count):
    body = "".join(f"<p>{text}</p>" for text in PROSE[:prose_count]) + (
        "<ul><li>Open the file</li><li>Save it</li></ul><table><tr><th>Port</th><th>Status</th>"
        "</tr><tr><td>North</td><td>Closed until May.</td></tr></table>"
    )
    assert read_paragraphs("a.html", build_page(body)) == [
        *PROSE[:prose_count],
        *["Open the file", "Save it", "Port", "Status", "North", "Closed until May."],
    ]


def test_short_last_paragraph_with_note_mark_is_read(read_paragraphs):
    body = f'{BODY}<p>H<sub>2</sub>O is water.<sup><a href="#f">[1]</a></sup></p>'
    assert read_paragraphs("a.html", build_page(body))[-1] == "H2O is water.[1]"


def test_article_in_json_ld_is_read(read_file):
    article = {
        "@type": "NewsArticle",
        "headline": "Ferry",
        "articleBody": "It is late.\nIt left at 5 < 6.",
    }
    head = f'<script type="application/ld+json">{json.dumps({"@graph": [article]})}</script>'
    (document,) = read_file("a.html", build_page("<div>Loading</div>", head))
    assert (document.title, document.text) == ("Ferry", "It is late.\n\nIt left at 5 < 6.")


def test_url_alternates_and_headings(read_file):
    head = (
        '<title>Servers | Example Daily</title><link rel="canonical" href="https://x.test/en/a">'
        '<link rel="alternate" hreflang="ms" href="../ms/a">'
        '<link rel="alternate" hreflang="en" href="/en/a">'
    )
    (document,) = read_file("a.html", build_page(f"<h1>Servers</h1><h2>Setup</h2>{BODY}", head))
    assert (document.title, document.url) == ("Servers", "https://x.test/en/a")
    assert (document.alternates, document.headings) == (("https://x.test/ms/a",), (0,))


def test_encoding_follows_option_then_declaration(read_paragraphs):
    page = build_page("<p>The café is open.</p>", '<meta charset="iso-8859-1">')
    assert read_paragraphs("a.html", page.encode("latin-1")) == ["The café is open."]
    assert read_paragraphs("a.html", page, encoding="utf-8") == ["The café is open."]
    undeclared = build_page("<p>The café is open.</p>")
    assert read_paragraphs("a.html", undeclared.encode() + b"<!-- \xe9 -->") == [
        "The café is open."
    ]
    with pytest.raises(InputError, match=r"not valid UTF-8.*--encoding"):
        read_paragraphs("a.html", undeclared.encode("latin-1"))


def test_deep_nesting_is_refused(read_file):
    with pytest.raises(InputError, match="too deeply nested"):
        read_file("a.html", "<div>" * 5000 + "Text")


@given(
    st.lists(
        st.sampled_from(
            ["<p>", "</p>", "<div>", "</div>", "<b>", "</b>", "<br>", "<li>", "<code>", "word", " "]
        )
    )
)
def test_segment_blocks_loses_no_text(tokens):
    blocks = segment_blocks(parse_html("".join(tokens), "a.html"))
    assert "".join(block.text for block in blocks).replace(" ", "") == "word" * tokens.count("word")
