import gzip
import json
from datetime import date

import pytest

from corpusbuild.core.errors import InputError, OptionError
from corpusbuild.core.options import CollectionInput
from corpusbuild.core.records import Document
from corpusbuild.formats.collections.reader import read_collection

FERRY = Document("7", "The ferry is late.\n\nIt left at noon.", "Ferry", date(2024, 8, 5))
PARAGRAPHS = "<p>The ferry is <b>late</b>.</p>\n  <p>It left at noon.</p>"


def read_text_file(directory, name, text, *fields):
    (directory / name).write_text(text, encoding="utf-8")
    return list(read_collection(directory / name, CollectionInput(fields=fields)))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.jsonl",
            json.dumps({"ID": 7, "Headline": "Ferry", "date": "2024-08-05", "body": FERRY.text}),
        ),
        (
            "a.csv",
            f'Berita\n\nID;Tajuk;Tarikh;Kandungan\n7;Ferry;5 Ogos 2024;"{FERRY.text}"\n;;;\n',
        ),
        (
            "a.xml",
            '<berita><BERITA id="7"><Tajuk>Ferry</Tajuk><Tarikh>5 Ogos 2024</Tarikh>'
            f"<Kandungan>{PARAGRAPHS}</Kandungan></BERITA></berita>",
        ),
        (
            "a.xml",
            "<berita><berita><id>7</id><title>Ferry</title><date>20240805</date><text>\n"
            "    The ferry is late.\n\n    It left at noon.\n  </text></berita></berita>",
        ),
        (
            "a.xml",
            '<news xmlns="urn:x"><body><article id="7"><meta><date value="2024-08-05"/></meta>'
            "<image><text>A caption</text></image><headline>Ferry</headline>"
            f"<content><![CDATA[{PARAGRAPHS}]]></content></article></body></news>",
        ),
        (
            "a.xml",
            f'<all><body><doc id="7" title="Ferry" date="20240805">{PARAGRAPHS}</doc></body></all>',
        ),
        ("a.xml", f'<docs><doc id="7" title="Ferry" date="2024-08-05">{PARAGRAPHS}</doc></docs>'),
        (
            "a.xml",
            '<story id="7"><head><title>Ferry</title></head><main><date>2024-08-05</date>'
            f"<body>{PARAGRAPHS}</body></main></story>",
        ),
        (
            "a.rss",
            "<rss><channel><title>Port</title><description>A feed</description><item><guid>7</guid>"
            "<title>Ferry</title><pubDate>Mon, 05 Aug 2024 09:00:00 +0800</pubDate>"
            f"<description><![CDATA[{PARAGRAPHS}]]></description></item></channel></rss>",
        ),
        (
            "7.html",
            "<html><head><title>Ferry | Port News</title>"
            '<meta property="article:published_time" content="2024-08-05T23:30:00-05:00"></head>'
            f'<body><nav><a href="/">Home</a></nav><article><h1>Ferry</h1>{PARAGRAPHS}</article>'
            "<footer>All rights reserved</footer></body></html>",
        ),
    ],
)
def test_read_collection_gives_same_document_for_every_format(tmp_path, name, text):
    assert read_text_file(tmp_path, name, text) == [FERRY]


def test_read_collection_numbers_records_without_ids(tmp_path):
    article = "<article><author>A. B.</author><content>Words.</content></article>"
    documents = read_text_file(
        tmp_path, "a.xml", f"<all><article><title>T</title></article>{article * 20_000}</all>"
    )
    assert documents[0] == Document("1", "", "T")
    assert documents[-1] == Document("20001", "Words.", author="A. B.")


def test_fields_option_maps_custom_names(tmp_path, caplog):
    files = {
        "a.xml": "<all><a><kepala>T</kepala><badan>Words</badan></a></all>",
        "a.csv": "kepala,badan\nT,Words\n",
        "a.jsonl": '{"kepala": "T", "badan": "Words"}',
    }
    for name, text in files.items():
        with pytest.raises(InputError, match=r"badan.*--fields"):
            read_text_file(tmp_path, name, text)
        assert read_text_file(tmp_path, name, text, "text=Badan", "title=kepala") == [
            Document("a", "Words", "T")
        ]
        read_text_file(tmp_path, name, text, "text=badan", "title=kepalla")
        assert f"{name}: no document has a title named kepalla" in caplog.text
    assert read_text_file(tmp_path, "a.csv", "text\nWords", "text=badan") == [
        Document("a", "Words")
    ]
    with pytest.raises(OptionError, match="FIELD=NAME"):
        read_text_file(tmp_path, "a.csv", "", "body=x")


def test_directory_ids_are_relative_paths_and_text_is_unchanged(tmp_path, caplog):
    (tmp_path / "2024").mkdir()
    (tmp_path / "2024/v1.2.TXT.gz").write_bytes(gzip.compress(b"\n One \r\n<p>\r\n"))
    (tmp_path / "b.xml").write_text('<article id="9"><text>Two</text></article>')
    for name in ("empty.xml", "photo.jpg", ".hidden.txt"):
        (tmp_path / name).touch()
    documents = [document[:2] for document in read_collection(str(tmp_path))]
    assert documents == [("2024/v1.2", "\n One \n<p>\n"), ("b", "Two"), ("empty", "")]
    assert "left out 1 files of other kinds, such as photo.jpg" in caplog.text


def test_read_collection_errors_name_their_cause(tmp_path):
    with pytest.raises(InputError, match="no such file or directory"):
        list(read_collection(tmp_path / "absent"))
    with pytest.raises(InputError, match="is an empty directory"):
        list(read_collection(tmp_path))
    assert read_text_file(tmp_path, "a.txt", "") == [Document("a", "")]
    for name, text, message in [
        ("a.jsonl", "", "is empty"),
        ("a.xml", "", "is empty"),
        ("a.xml", "plain words", "cannot be read as XML"),
        ("a.xml", "<all><article><text>a</article></all>", ":1: cannot be read as XML"),
        ("a.csv", "id,text\n", "holds no documents"),
        ("a.csv", "id,text\nx,a\nx,b\n", ":3: the id 'x' is already used on line 2"),
        ("a.csv", "id,text\nx,a\n,b\n", ":3: this document has no id"),
    ]:
        with pytest.raises(InputError, match=message):
            read_text_file(tmp_path, name, text)


def test_date_order_is_inferred_or_required(tmp_path, caplog):
    def read_dates(*texts, fields=()):
        rows = "".join(f"{text},words\n" for text in texts)
        return [
            document.date
            for document in read_text_file(tmp_path, "a.csv", "date,text\n" + rows, *fields)
        ]

    assert read_dates("03/04/2024", "25/04/2024")[0] == date(2024, 4, 3)
    assert read_dates("03/04/2024", "4/25/2024")[0] == date(2024, 3, 4)
    assert read_dates("03/04/2024", fields=["date-order=mdy"]) == [date(2024, 3, 4)]
    with pytest.raises(InputError, match=r":2: the date '03/04/2024' .*date-order=dmy"):
        read_dates("03/04/2024", "2024-04-25")
    with pytest.raises(InputError, match=r":3: .* the other way from '25/04/2024'"):
        read_dates("25/04/2024", "04/25/2024")
    assert read_dates("2024-25-04", "March 2024", "") == [None] * 3
    assert "2 documents get no date" in caplog.text
