from datetime import date

import pytest

from corpusbuild.core.errors import InputError

CONTENT = """<document-content xmlns:t="urn:oasis:names:tc:opendocument:xmlns:text:1.0">
<style name="P1" parent-style-name="Preformatted_20_Text"/>
<t:tracked-changes><t:deletion><t:p>Deleted.</t:p></t:deletion></t:tracked-changes>
<t:table-of-content><t:p>Delays 1</t:p></t:table-of-content>
<t:h>Delays</t:h>
<t:p>It<t:s/>is <t:span>late</t:span><t:note><t:note-citation>1</t:note-citation><t:note-body>\
<t:p>A note.</t:p></t:note-body></t:note><annotation><t:p>A comment.</t:p></annotation>.</t:p>
<t:p t:style-name="P1">ferry --status</t:p>
<t:list><t:list-item><t:p>Board</t:p></t:list-item></t:list>
</document-content>"""
META = "<m><title>Ferry</title><creation-date>2024-08-05T10:00:00</creation-date></m>"


def test_prose_and_metadata_are_read(build_zip, read_file):
    (document,) = read_file("a.odt", build_zip({"content.xml": CONTENT, "meta.xml": META}))
    assert (document.title, document.date, document.headings) == ("Ferry", date(2024, 8, 5), (0,))
    assert document.text.split("\n\n") == ["Delays", "It is late.", "A note.", "Board"]


def test_encrypted_file_is_named(build_zip, read_file):
    members = {"content.xml": b"\x9f\x01", "META-INF/manifest.xml": "<m><encryption-data/></m>"}
    with pytest.raises(InputError, match="is encrypted"):
        read_file("a.odt", build_zip(members))
