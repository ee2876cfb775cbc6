import csv

import pytest

from corpusbuild.core.errors import InputError
from corpusbuild.formats.io.spreadsheet import write_spreadsheet
from corpusbuild.formats.io.table import read_table

COLUMNS = {"word": ["kata"], "count": []}


def read_rows(directory, name, text, **settings):
    (directory / name).write_text(text, encoding="utf-8", newline="")
    return list(read_table(directory / name, COLUMNS, ["word", "count"], **settings))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsv", "word\tcount\nboat\t1.5\nrain\t2\n"),
        ("a.tsv", '"word"\t"count"\n"boat"\t1.5\n"rain"\t2\n'),
        ("a.tsv", "boat\t1.5\nrain\t2\n"),
        ("a.tsv", "word\tcount\nboat\t1.5\nword\tcount\nrain\t2\n"),
        ("a.csv", "\ufeffCount, KATA \r\n1.5, boat\r\n2, rain\r\n"),
        ("a.csv", "Harbour words;\n;\nWord;Count;\nboat;1,5;\n;;\n\nrain;2;\n"),
        ("a.csv", "sep=;\nboat;1,5\nrain;2\n"),
        ("a.csv", "boat;1,5\nrain;2,0\n"),
        ("a.CSV", "word\tnote\tcount\nboat\tx\t1.5\nrain\t\t2\n"),
    ],
)
def test_read_table_accepts_spreadsheet_dialects(tmp_path, name, text):
    actual = read_rows(tmp_path, name, text, headerless=["word", "count"])
    assert [(row.cells["word"], row.number("count")) for row in actual] == [
        ("boat", 1.5),
        ("rain", 2),
    ]


@pytest.mark.parametrize(
    ("text", "first"),
    [('"a"\t"1"\n"b"\t"2"\n', "a"), ('"a"\t1\nb, c\t2\n', '"a"')],
)
def test_read_table_unquotes_headerless_ids(tmp_path, text, first):
    (tmp_path / "a.tsv").write_text(text)
    columns = {"word": [], "count": []}
    actual = read_table(tmp_path / "a.tsv", columns, columns, headerless=list(columns))
    assert next(actual).cells == {"word": first, "count": "1"}


def test_read_table_counts_lines_inside_quoted_cells(tmp_path):
    actual = read_rows(tmp_path, "a.csv", 'word,count\n"two\nlines",1\n\nnext,2\n')
    assert [(row.line, row.cells["word"]) for row in actual] == [(2, "two\nlines"), (5, "next")]


def test_read_table_keeps_quotes_in_tsv(tmp_path, caplog):
    actual = read_rows(tmp_path, "a.tsv", 'word\tcount\n"open\t1\n"a ""b"""\t2\n')
    assert [row.cells["word"] for row in actual] == ['"open', '"a ""b"""']
    assert "a.tsv:3: quotes in a TSV file stay" in caplog.text


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.tsv", "\n \n", "is empty"),
        ("a.tsv", "word;count\nboat;1\n", "no header names"),
        ("a.tsv", "boat\t1\n", "no header names the columns word, count"),
        ("a.tsv", "word\tcount\nbig\tboat\t1\n", ":2: expected 2 columns .* found 3"),
        ("a.tsv", "word\tcount\nboat\t1\nrain\n", ":3: expected 2 columns .* found 1"),
        pytest.param("a.tsv", "word\tcount\n" + "\t" * 20_000, ":2: a row cannot", id="wide"),
        ("a.csv", 'word,count\n"boat,1\nrain,2\n', ":2: is not valid CSV"),
    ],
)
def test_read_table_rejects_malformed_input(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        read_rows(tmp_path, name, text)


@pytest.mark.parametrize("cell", ["inf", "1e999", "about 2", "1_000"])
def test_row_rejects_non_finite_numbers(tmp_path, cell):
    with pytest.raises(InputError, match=":2: the count must be a number"):
        read_rows(tmp_path, "a.tsv", f"word\tcount\nboat\t{cell}\n")[0].number("count")


def test_write_spreadsheet_escapes_formulas_but_not_numbers(tmp_path):
    texts = ["=1+1", "+60 3", "- yes", "@ana", " =A1", "'=quoted", "'tis"]
    write_spreadsheet(tmp_path / "a.csv", ["word", "count"], [(text, -1.5) for text in texts])
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        assert all(word[0] == "'" and count == "-1.5" for word, count in list(csv.reader(file))[1:])
    actual = read_table(tmp_path / "a.csv", COLUMNS, ["word"], verbatim=["word"])
    assert [row.cells["word"] for row in actual] == texts


@pytest.mark.parametrize(("cell", "expected"), [("NaN", None), ("#N/A", None), ("95%", 0.95)])
def test_row_reads_missing_values_and_percentages(tmp_path, cell, expected):
    [row] = read_rows(tmp_path, "a.tsv", f"word\tcount\nboat\t{cell}\n")
    assert row.number("count") == expected
