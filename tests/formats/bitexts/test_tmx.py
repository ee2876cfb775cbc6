import io

import pytest
from lxml import etree
from translate.storage.tmx import tmxfile

from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import parse_languages
from corpusbuild.core.records import SentencePair
from corpusbuild.formats.bitexts.bitext import read_bitext, write_bitext

# What TMX 1.4b demands of the elements that we write. Any other element or attribute fails.
RULES = """
<!ELEMENT tmx (header, body)> <!ATTLIST tmx version CDATA #FIXED "1.4">
<!ELEMENT header EMPTY>
<!ATTLIST header creationtool CDATA #REQUIRED creationtoolversion CDATA #REQUIRED
    segtype (block|paragraph|sentence|phrase) #REQUIRED o-tmf CDATA #REQUIRED
    adminlang CDATA #REQUIRED srclang CDATA #REQUIRED datatype CDATA #REQUIRED>
<!ELEMENT body (tu*)> <!ELEMENT tu (prop*, tuv+)>
<!ELEMENT prop (#PCDATA)> <!ATTLIST prop type CDATA #REQUIRED>
<!ELEMENT tuv (seg)> <!ATTLIST tuv xml:lang CDATA #REQUIRED> <!ELEMENT seg (#PCDATA)>
"""


def format_unit(**segments):
    parts = (
        f'<tuv xml:lang="{code.replace("_", "-")}"><seg>{text}</seg></tuv>'
        for code, text in segments.items()
    )
    return f"<tu>{''.join(parts)}</tu>\n"


def read(directory, body, langs=("en", "es"), start="", encoding="utf-8"):
    path = directory / "memory.tmx"
    path.write_bytes(f"{start}<tmx><header/><body>\n{body}</body></tmx>".encode(encoding))
    return [pair[:2] for pair in read_bitext([path], parse_languages(langs))]


@pytest.mark.parametrize(
    ("start", "encoding"),
    [
        ('\ufeff<?xml version="1.0" encoding="UTF-16"?>', "utf-16le"),
        ("\ufeff", "utf-16be"),
        ('<?xml version="1.0" encoding="ISO-8859-1"?>', "latin-1"),
        ('<?xml version="1.0" encoding="UTF-16"?>', "utf-8"),
        ('\n<?xml version="1.0"?><!DOCTYPE tmx SYSTEM "tmx14.dtd">', "utf-8"),
    ],
)
def test_read_tmx_honours_byte_order_mark_and_declaration(tmp_path, start, encoding):
    actual = read(tmp_path, format_unit(en="Snow", es="Nevó"), start=start, encoding=encoding)
    assert actual == [("Snow", "Nevó")]


def test_read_tmx_replaces_control_characters(tmp_path):
    body = format_unit(en="Sign\nhere\tplease", es="a&#x1F;b\x0bc&#12;d &amp;#1;")
    assert read(tmp_path, body) == [("Sign here please", "a b c d &#1;")]


def test_read_tmx_matches_bare_code_to_single_variant(tmp_path):
    assert read(tmp_path, format_unit(PT_br="Neve", en_US="Snow"), ["en", "pt"]) == [
        ("Snow", "Neve")
    ]
    body = format_unit(en="Snow", ms_MY="Salji") + format_unit(
        eng="Rain", zsm="Hujan", ms_x_ptk="Ujan"
    )
    assert read(tmp_path, body, ["en", "ms"]) == [("Snow", "Salji"), ("Rain", "Hujan")]
    assert read(tmp_path, body, ["ms", "ms-x-ptk"]) == [("Salji", ""), ("Hujan", "Ujan")]


def test_read_tmx_lists_codes_when_ambiguous_or_missing(tmp_path):
    body = format_unit(en_US="Bus", pt_BR="Ônibus") + format_unit(en_US="Bus", pt_PT="Autocarro")
    for code in ("pt", "de"):
        with pytest.raises(InputError, match="found en-US, pt-BR, pt-PT"):
            read(tmp_path, body, ["en", code])
    assert read(tmp_path, body, ["en", "pt-PT"]) == [("Bus", ""), ("Bus", "Autocarro")]


def test_read_tmx_keeps_inline_text_and_drops_native_code(tmp_path, caplog):
    body = format_unit(
        en="Pull the <hi>red</hi> lever<ph>&lt;br/&gt;</ph> now",
        es='<bpt i="1">{b</bpt>Pulse <g id="7">Inicio</g><ept i="1">}</ept><!-- x --> ya',
    )
    assert read(tmp_path, body) == [("Pull the red lever now", "Pulse Inicio ya")]
    assert "tags that TMX lacks: g" in caplog.text


def test_write_tmx_escapes_markup_and_validates(tmp_path):
    texts = ['Press <g id="7">Start</g> & wait', "  two  spaces\u00a0]]> &amp; "]
    path = tmp_path / "out.tmx"
    pairs = [SentencePair(*texts, 0.5, "a&b", "c", (1,), (2, 3))]
    write_bitext(path, pairs, parse_languages(["en", "msa"]))
    rules = etree.DTD(io.StringIO(RULES))
    assert rules.validate(etree.parse(path)), rules.error_log
    assert [[u.source, u.target] for u in tmxfile.parsefile(str(path)).units] == [texts]


@pytest.mark.parametrize("declaration", ['[<!ENTITY x SYSTEM "{text}">]', 'SYSTEM "{rules}"'])
def test_read_tmx_never_loads_external_entities(tmp_path, declaration):
    (tmp_path / "text").write_text("private")
    (tmp_path / "rules").write_text('<!ENTITY x "private">')
    files = {name: (tmp_path / name).as_uri() for name in ("text", "rules")}
    with pytest.raises(InputError, match="cannot be read as XML") as refused:
        read(
            tmp_path,
            format_unit(en="a &x;", es="b"),
            start=f"<!DOCTYPE tmx {declaration.format(**files)}>",
        )
    assert "private" not in str(refused.value)


def test_read_tmx_rejects_input_past_limits(tmp_path):
    nested = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    start = f'<!DOCTYPE tmx [<!ENTITY e0 "word">{nested}]>'
    assert read(tmp_path, format_unit(en="&e0;", es="b"), start=start) == [("word", "b")]
    for text in ("&e9;", "<hi>" * 300 + "</hi>" * 300, "<ph/>" * 1_100_000):
        with pytest.raises(InputError):
            read(tmp_path, format_unit(en=text, es="b"), start=start)


def test_read_tmx_rejects_truncated_file(tmp_path):
    with pytest.raises(InputError, match=r"memory\.tmx:3: cannot be read as XML"):
        read(tmp_path, format_unit(en="a", es="b") + "<tu>")


@pytest.mark.parametrize("order", [1, -1])
def test_read_tmx_prefers_exact_code_wherever_it_occurs(tmp_path, caplog, order):
    units = [format_unit(en_GB="Lorry", es="Camión"), format_unit(en="Snow", es="Nieve")]
    assert read(tmp_path, "".join(units[::order])) == [("", "Camión"), ("Snow", "Nieve")][::order]
    assert "left out 1 segments in en-GB" in caplog.text
    assert ("Lorry", "Camión") in read(tmp_path, "".join(units[::order]), ["en-GB", "es"])


def test_read_tmx_prefers_exact_code_to_default_region_within_unit(tmp_path):
    unit = format_unit(en="Train", pt_BR="Trem", pt="Comboio")
    assert read(tmp_path, unit, ["en", "pt"]) == [("Train", "Comboio")]
    assert read(tmp_path, unit, ["en", "pt-BR"]) == [("Train", "Trem")]


def test_read_tmx_infers_script_from_region(tmp_path):
    with pytest.raises(InputError, match="has no text in zh-Hans"):
        read(tmp_path, format_unit(en="Dragon", zh_TW="龍"), ["en", "zh-Hans"])
    assert read(tmp_path, format_unit(en="Snow", nb="Snø"), ["en", "no"]) == [("Snow", "Snø")]


@pytest.mark.parametrize(
    ("segment", "expected"),
    [
        ('First line<ph type="lb">&lt;br/&gt;</ph>second line', "First line second line"),
        ("One.<ept>&lt;/p&gt;</ept><bpt>&lt;p&gt;</bpt>Two.", "One. Two."),
        ("<bpt>&lt;b&gt;</bpt>W<ept>&lt;/b&gt;</ept>ord<ph>&lt;img/&gt;</ph>.", "Word."),
        ("<ph>&lt;b&gt;</ph>W<ph>&lt;/b&gt;</ph>ord<ph/>next", "Word next"),
    ],
)
def test_read_tmx_separates_words_at_breaks_and_placeholders(tmp_path, segment, expected):
    assert read(tmp_path, format_unit(en=segment, es="b")) == [(expected, "b")]


def test_read_tmx_counts_sub_flows_and_reads_percentage_scores(tmp_path, caplog):
    body = format_unit(en="Snow<ph>{note <sub>A footnote</sub>}</ph>", es="Nieve")
    read(tmp_path, body.replace("<tu>", '<tu><prop type="x-score">95%</prop>'))
    [pair] = read_bitext([tmp_path / "memory.tmx"], parse_languages(["en", "es"]))
    assert (pair.source, pair.score) == ("Snow", 0.95)
    assert "left out 1 texts inside formatting code" in caplog.text
