import pytest
from translate.storage.xliff import xlifffile

from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import parse_languages
from corpusbuild.formats.bitexts.xliff import read_xliff

VERSION_1 = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file source-language="en-US" target-language="ms"><body>
<trans-unit id="1"><source>Press <g id="1">Start</g><x id="2" ctype="lb"/>now</source>
  <target>Tekan <bpt id="1">&lt;b&gt;</bpt>Mula<ept id="1">&lt;/b&gt;</ept> kini</target>
  <alt-trans><source>Old</source><target>Lama</target></alt-trans></trans-unit>
<trans-unit id="2"><source>Rain. Snow.</source>
  <seg-source><mrk mtype="seg" mid="1">Rain.</mrk> <mrk mtype="seg" mid="2">Snow.</mrk></seg-source>
  <target><mrk mtype="seg" mid="2">Salji.</mrk> <mrk mtype="seg" mid="1">Hujan.</mrk></target>
</trans-unit>
<trans-unit id="3"><source>Boat</source><target state="needs-translation">Boat</target></trans-unit>
<group translate="no"><trans-unit id="4"><source>v2</source><target>v2</target></trans-unit></group>
</body></file>
<file source-language="en" target-language="de"><body>
<trans-unit id="1"><source>Rain</source><target>Regen</target></trans-unit></body></file></xliff>"""
VERSION_2 = """<xliff version="2.0" xmlns="urn:oasis:names:tc:xliff:document:2.0"
  xmlns:mtc="urn:oasis:names:tc:xliff:matches:2.0" srcLang="en" trgLang="ms-MY"><file id="f">
<unit id="1"><mtc:matches><mtc:match ref="#1"><source>Old</source><target>Lama</target></mtc:match>
  </mtc:matches>
  <segment><source>Press <pc id="1">Start</pc><ph id="2" subType="xlf:lb"/>now</source>
  <target>Tekan <sc id="1"/>Mula<ec startRef="1"/> kini</target></segment></unit>
<unit id="2"><segment><source>Rain.</source><target>Hujan.</target></segment>
  <ignorable><source> </source></ignorable>
  <segment><source>Snow.</source><target>Salji.</target></segment></unit>
<unit id="3"><segment><source>Boat</source></segment></unit>
<unit id="4" translate="no"><segment><source>v2</source></segment></unit></file></xliff>"""
EXPECTED = [
    ("Press Start now", "Tekan Mula kini"),
    ("Rain.", "Hujan."),
    ("Snow.", "Salji."),
    ("Boat", ""),
]


def read_pairs(directory, text, codes=("en", "ms")):
    (directory / "a.xlf").write_text(text, encoding="utf-8")
    return [pair[:2] for pair in read_xliff(directory / "a.xlf", parse_languages(codes))]


@pytest.mark.parametrize("text", [VERSION_1, VERSION_2])
def test_read_xliff_gives_segments_in_either_direction(tmp_path, caplog, text):
    assert read_pairs(tmp_path, text) == EXPECTED
    assert 'left out 1 units marked translate="no"' in caplog.text
    assert read_pairs(tmp_path, text, ("ms", "en")) == [pair[::-1] for pair in EXPECTED]
    with pytest.raises(InputError, match=r"has no text in en and fr \(found .*ms"):
        read_pairs(tmp_path, text, ("en", "fr"))


def test_read_xliff_reads_translate_toolkit_output(tmp_path):
    store = xlifffile(sourcelanguage="en", targetlanguage="ms")
    store.addsourceunit("Salt & <pepper>").target = "Garam & <lada>"
    assert read_pairs(tmp_path, bytes(store).decode()) == [("Salt & <pepper>", "Garam & <lada>")]
