import io

import docx
import pytest

from corpusbuild.core.errors import InputError
from corpusbuild.formats.collections import binary

NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def test_body_and_tables_are_read_in_order(read_file):
    source = docx.Document()
    source.core_properties.title = "Ferry"
    source.sections[0].header.paragraphs[0].text = "Running head"
    source.add_heading("Ferry", 0)
    source.add_heading("Delays", 1)
    source.add_paragraph("It is ").add_run("late.").bold = True
    source.add_table(1, 2).cell(0, 1).text = "North"
    source.add_paragraph("It\tleft.")
    source.save(buffer := io.BytesIO())
    (document,) = read_file("a.docx", buffer.getvalue())
    assert (document.title, document.headings) == ("Ferry", (0,))
    assert document.text.split("\n\n") == ["Delays", "It is late.", "North", "It left."]


def test_revisions_fields_text_boxes_and_notes(build_zip, read_paragraphs):
    box = "<w:txbxContent><w:p><w:r><w:t>In a box.</w:t></w:r></w:p></w:txbxContent>"
    body = (
        '<w:p><w:pPr><w:pStyle w:val="TOC1"/></w:pPr><w:r><w:t>Delays 1</w:t></w:r></w:p>'
        "<w:p><w:r><w:t>It is </w:t><w:instrText>PAGE</w:instrText></w:r>"
        "<w:del><w:r><w:delText>early</w:delText></w:r></w:del><w:ins><w:r><w:t>late.</w:t></w:r>"
        "</w:ins><w:r><w:rPr><w:vanish/></w:rPr><w:t>Hidden</w:t></w:r>"
        f"<w:r><Choice>{box}</Choice><Fallback>{box}</Fallback></w:r></w:p>"
    )
    content = build_zip(
        {
            "word/document.xml": f"<w:document {NAMESPACE}><w:body>{body}</w:body></w:document>",
            "word/footnotes.xml": f"<w:f {NAMESPACE}><w:p><w:r><w:t>Note.</w:t></w:r></w:p></w:f>",
        }
    )
    assert read_paragraphs("a.docx", content) == ["It is late.", "In a box.", "Note."]


def test_damaged_encrypted_and_oversized_files_are_named(build_zip, read_file, monkeypatch):
    valid = build_zip({"word/document.xml": "<a>" + " " * 2000 + "</a>"})
    monkeypatch.setattr(binary, "MAX_UNPACKED_BYTES", 1000)
    for content, message in [
        (valid[:50], "is damaged, or is not DOCX"),
        (build_zip({"other.xml": ""}), "is damaged, or is not DOCX"),
        (build_zip({"word/document.xml": "<a>"}), "its part word/document.xml is faulty"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "encrypted or legacy"),
        (valid, "cannot unpack to more than 1,000 bytes"),
    ]:
        with pytest.raises(InputError, match=message):
            read_file("a.docx", content)
