import pytest

from corpusbuild.core.errors import InputError, OptionError
from corpusbuild.core.languages import parse_languages
from corpusbuild.formats.bitexts.bitext import read_bitext
from corpusbuild.formats.bitexts.options import BitextInput

PAIR = ("Open the file.", "Buka fail.")
ROW = "Open the file.\tBuka fail.\n"
PARACRAWL_ROW = "http://a.example/en\thttp://a.example/ms\tOpen the file.\tBuka fail.\t0.8\t1.25\n"


@pytest.fixture
def read_pairs(tmp_path):
    def read(name, text, **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        langs = parse_languages(["en", "ms"])
        return list(read_bitext([tmp_path / name], langs, BitextInput(**options)))

    return read


@pytest.mark.parametrize(
    ("name", "text", "options"),
    [
        ("a.csv", "Malay sentence,English translation\nBuka fail.,Open the file.", {}),
        ("a.csv", "Text (ms),Source text (en-GB)\nBuka fail.,Open the file.", {}),
        ("a.csv", "source,English,translation\nBernama,Open the file.,Buka fail.", {}),
        ("a.csv", "source,target,note\nOpen the file.,Buka fail.,checked", {}),
        ("a.csv", "source,text,b\nBernama,Open the file.,Buka fail.", {"columns": ("text", "B")}),
        ("a.csv", "Original text,Translated text\nOpen the file.,Buka fail.", {}),
        ("a.tsv", PARACRAWL_ROW, {"columns": (3, 4)}),
        ("a.tsv", "source\ttarget\n" + ROW, {"columns": ("1", "2")}),
        ("a.tsv", "Left\tRight\n" + ROW, {"header": True}),
        ("a.tsv", "Left\tRight\nBuka fail.\tOpen the file.", {"header": True, "columns": (2, 1)}),
        ("a.jsonl", '{"q": "Open the file.", "a": "Buka fail."}', {"columns": ("q", "a")}),
    ],
)
def test_resolver_selects_columns_by_name_or_option(read_pairs, name, text, options):
    assert [pair[:2] for pair in read_pairs(name, text, **options)] == [PAIR]


@pytest.mark.parametrize(
    "row",
    [
        ("He speaks Tamil, English, Malay, and Thai.", "Dia fasih Tamil, Inggeris, Melayu, Thai."),
        ("Malay", "English"),
        ('"Yes."', '"Ya."'),
    ],
)
def test_later_tsv_row_is_an_ordinary_pair(read_pairs, row):
    pairs = read_pairs("a.tsv", ROW + "\t".join(row) + "\n" + ROW)
    assert [pair[:2] for pair in pairs] == [PAIR, row, PAIR]


def test_no_header_reads_first_row_as_pair(read_pairs):
    assert len(read_pairs("a.tsv", "Malay\tEnglish\n" + ROW, header=False)) == 2


def test_third_selected_column_is_score(read_pairs):
    assert read_pairs("a.tsv", PARACRAWL_ROW, columns=(3, 4, 6))[0].score == 1.25


def test_spreadsheet_quoting_of_tsv_is_removed(read_pairs):
    pairs = read_pairs("a.tsv", ROW + '"Say ""yes""."\t"Kata\n""ya""."\n')
    assert pairs[1][:2] == ('Say "yes".', 'Kata "ya".')


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "a.csv",
            "source,text,translation\nBernama,Open the file.,Buka fail.",
            "--columns 'source,translation' or --columns 'text,translation'",
        ),
        ("a.csv", "source,headline,target\nAP,Open the file.,Buka fail itu.", "'headline'"),
        ("a.jsonl", '{"source": "AP", "text": "Open.", "target": "Buka."}', "--columns"),
        ("a.csv", "source,body,target\nhttps://a.org/1,Open the file.,Buka fail.", "'body'"),
        (
            "a.csv",
            "source,headline,target\nThe Daily Post,Open the file.,Buka fail.\n"
            "The Daily Post,Shut the door.,Tutup pintu.",
            "'headline'",
        ),
        ("a.jsonl", '{"source": "AP", "body": "Open the file.", "target": "Buka fail."}', "'body'"),
        ("a.tsv", "Raw text\tEdited text\n" + ROW, "--no-header, or --header"),
        ("a.tsv", PARACRAWL_ROW, "4 columns of text.*--columns 3,4"),
        ("a.tsv", "Malay draft\tEnglish final\n" + ROW, "--no-header, or --header"),
        ("a.tsv", "No\tLeft\tRight\n1\t" + ROW + "2\t" + ROW, "--no-header, or --header"),
        ("a.tsv", "col_a\tcol_b\n" + ROW, "--no-header, or --header"),
        ("a.tsv", ROW + "source\ttarget\n" + ROW, ":2: .* may be a header under 1 title rows"),
    ],
)
def test_resolver_names_both_readings_of_ambiguous_table(read_pairs, name, text, message):
    with pytest.raises(InputError, match=message):
        read_pairs(name, text)


def test_missing_and_malformed_column_selections_are_errors(read_pairs):
    with pytest.raises(InputError, match="has no columns 1,3; its first row is 1 'Open"):
        read_pairs("a.tsv", ROW, columns=(1, 3))
    for columns in ((1,), (1, 1), (0, 1)):
        with pytest.raises(OptionError, match="--columns"):
            BitextInput(columns=columns)


@pytest.mark.parametrize("first_row", ["", "en\tms\n"])
@pytest.mark.parametrize("pair", [PAIR, ("Rain, again", "Hujan, lagi")])
def test_uniformly_quoted_tsv_is_unquoted(read_pairs, first_row, pair):
    plain_row = ROW if "," in pair[0] else ""
    pairs = read_pairs("a.tsv", first_row + '"{}"\t"{}"\n'.format(*pair) * 2 + plain_row)
    assert pairs[0][:2] == pair
