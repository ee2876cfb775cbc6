import pytest

from corpusbuild.core.records import Document

ARTICLE = '<article id="{}"><body>Words.</body></article>'
STORY = '<story id="{}"><body>Words.</body></story>'


def test_lead_and_paragraphs_beside_the_body_are_read(read_file):
    xml = "<article><title>T</title><lead>Lead.</lead><p>First.</p><body>Body.</body></article>"
    assert read_file("a.xml", xml) == [Document("a", "Lead.\n\nFirst.\n\nBody.", "T")]


@pytest.mark.parametrize(
    "layout",
    ["{a}{s}{a}", "{s}{a}{a}", "<x>{a}</x><y>{s}</y><x>{a}</x>", "<x>{a}<z>{s}</z></x><y>{s}</y>"],
)
def test_records_with_different_tags_are_all_read(read_file, layout):
    xml = f"<news>{layout.format(a=ARTICLE, s=STORY)}</news>".format(1, 2, 3)
    assert [document.id for document in read_file("a.xml", xml)] == ["1", "2", "3"]


def test_other_tag_after_the_sample_is_read(read_file):
    records = [(STORY if n % 12_001 == 12_000 else ARTICLE).format(n) for n in range(12_003)]
    assert len(read_file("a.xml", f"<news>{''.join(records)}</news>")) == len(records)


def test_unread_text_is_counted(read_file, statistics):
    read_file(
        "a.xml",
        "<news><article><body>Words</body><note>Extra</note></article><z>Other text</z></news>",
    )
    coverage = statistics.formats["XML"]
    assert (coverage.retained_characters, coverage.visible_characters) == (5, 20)


def test_encoding_option_overrides_declaration(read_paragraphs):
    xml = '<?xml version="1.0" encoding="ISO-8859-1"?><article><text>Kafé</text></article>'
    assert read_paragraphs("a.xml", xml, encoding="utf-8") == ["Kafé"]
    assert read_paragraphs("a.xml", xml.encode("latin-1")) == ["Kafé"]
