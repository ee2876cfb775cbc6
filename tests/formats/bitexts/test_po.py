import pytest

from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import parse_languages
from corpusbuild.formats.bitexts.po import read_po

CATALOG = r"""msgid ""
msgstr ""
"Language: pl_PL\n"
"Content-Type: text/plain; charset=ISO-8859-2\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2);\n"

msgctxt "menu"
msgid "Open the "
"\"file\""
msgstr "Otwórz \"plik\""

msgid "%d boat"
msgid_plural "%d boats"
msgstr[0] "%d łódź"
msgstr[1] "%d łodzie"
msgstr[2] "%d łodzi"

#, fuzzy
msgid "Rain"
msgstr "Śnieg"

msgid "Snow"
msgstr ""

#~ msgid "Old"
#~ msgstr "Stary"
"""
EXPECTED = [
    ('Open the "file"', 'Otwórz "plik"'),
    ("%d boat", "%d łódź"),
    ("%d boats", "%d łodzi"),  # selected by gettext.c2py, which is not in gettext.__all__
    ("Snow", ""),
]


def read_pairs(directory, text, codes):
    (directory / "a.po").write_bytes(text.encode("iso-8859-2"))
    return list(read_po(directory / "a.po", parse_languages(codes)))


def test_read_po_gives_messages_and_plurals_in_either_direction(tmp_path, caplog):
    pairs = read_pairs(tmp_path, CATALOG, ["en", "pl"])
    assert ([pair[:2] for pair in pairs], pairs[1].line) == (EXPECTED, 12)
    assert "left out 2 fuzzy or obsolete messages" in caplog.text
    assert [pair[1::-1] for pair in read_pairs(tmp_path, CATALOG, ["pl", "en"])] == EXPECTED


def test_read_po_rejects_other_language_and_syntax_errors(tmp_path):
    with pytest.raises(InputError, match="its header names pl_PL, not en and ms"):
        read_pairs(tmp_path, CATALOG, ["en", "ms"])
    with pytest.raises(InputError, match=":27: is not a valid PO file"):
        read_pairs(tmp_path, CATALOG + "stray text\n", ["en", "pl"])


def test_read_po_leaves_singular_unpaired_if_only_translation_has_placeholder(tmp_path):
    path = tmp_path / "a.po"
    path.write_text('msgid "One file"\nmsgid_plural "%d files"\nmsgstr[0] "%d fail"\n', "utf-8")
    pairs = read_po(path, parse_languages(["en", "ms"]))
    assert [pair[:2] for pair in pairs] == [("One file", ""), ("%d files", "%d fail")]
