import json
from datetime import date

import pytest

from corpusbuild.core.records import Document
from corpusbuild.formats.collections.reader import read_collection

RECORDS = [{"id": 7, "text": "One.", "date": "2024-08-05"}, {"id": 8, "text": "Two.", "date": None}]
EXPECTED = [Document("7", "One.", date=date(2024, 8, 5)), Document("8", "Two.")]


@pytest.mark.parametrize("value", [RECORDS, {"data": RECORDS}])
def test_json_array_is_read(read_file, value):
    assert read_file("a.json", json.dumps(value, indent=2)) == EXPECTED


def test_parquet_is_read(tmp_path):
    pyarrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    parquet.write_table(pyarrow.Table.from_pylist(RECORDS), tmp_path / "a.parquet")
    assert list(read_collection(tmp_path / "a.parquet")) == EXPECTED


def test_xlsx_is_read(build_zip, read_file):
    rows = [["id", "text", "date"], ["7", "One.", "45509"], ["8", "Two."]]
    cells = (
        "".join(
            f'<c r="{"ABC"[i]}{n}" t="inlineStr"><is><t>{v}</t></is></c>' for i, v in enumerate(row)
        )
        for n, row in enumerate(rows, 1)
    )
    sheet = "".join(f'<row r="{n}">{row}</row>' for n, row in enumerate(cells, 1))
    relationships = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = '<Relationships><Relationship Id="s" Type="{}/{}" Target="{}"/></Relationships>'
    sheets = '<sheets><sheet name="A" sheetId="1" r:id="s"/></sheets>'
    members = {
        "_rels/.rels": link.format(relationships, "officeDocument", "xl/workbook.xml"),
        "xl/workbook.xml": f'<workbook xmlns:r="{relationships}">{sheets}</workbook>',
        "xl/_rels/workbook.xml.rels": link.format(relationships, "worksheet", "worksheets/a.xml"),
        "xl/worksheets/a.xml": f"<worksheet><sheetData>{sheet}</sheetData></worksheet>",
    }
    assert read_file("a.xlsx", build_zip(members)) == EXPECTED


def test_directories_of_records_without_ids_are_numbered_by_file(write_files):
    files = {
        "a.jsonl": '{"text": "1"}\n{"text": "2"}\n',
        "b.jsonl": '{"text": "3"}\n{"text": "4"}\n',
        "c.json": '{\n "text": "5"\n}',
        "d.csv": "title,text\nT,6\nT,7\n",
    }
    ids = [document.id for document in read_collection(write_files(files))]
    assert ids == ["a/1", "a/2", "b/1", "b/2", "c", "d/1", "d/2"]
