import zipfile

import pytest

from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import parse_languages
from corpusbuild.formats.bitexts.bitext import read_bitext
from corpusbuild.formats.bitexts.options import BitextInput
from corpusbuild.formats.io.table import read_table

SHEETS = {
    "Notes": [["Checked by", "a reviewer"]],
    "Week 1": [["", "Glossary"], [""], ["", "Malay", "English"], ["", "Bot", "Boat"]],
    "Week 2": [["en", "ms", "score"], [1999, "Tahun 1999", 0.5]],
}
OOXML = "http://schemas.openxmlformats.org"
ODF = "urn:oasis:names:tc:opendocument:xmlns"


def write_xlsx(path, sheets):
    def format_cell(reference, value):
        if isinstance(value, str):
            return f'<c r="{reference}" t="inlineStr"><is><t>{value}</t></is></c>' if value else ""
        return f'<c r="{reference}"><v>{value}</v></c>'

    relation = f"{OOXML}/officeDocument/2006/relationships"
    names = targets = ""
    with zipfile.ZipFile(path, "w") as archive:
        for i, (name, rows) in enumerate(sheets.items(), 1):
            names += f'<sheet name="{name}" sheetId="{i}" r:id="r{i}"/>'
            targets += f'<Relationship Id="r{i}" Type="{relation}/worksheet" '
            targets += f'Target="worksheets/sheet{i}.xml"/>'
            data = rows if isinstance(rows, str) else ""
            for r, row in enumerate([] if data else rows, 1):
                cells = (format_cell(f"{'ABC'[c]}{r}", value) for c, value in enumerate(row))
                data += f'<row r="{r}">{"".join(cells)}</row>'
            sheet = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
            archive.writestr(f"xl/worksheets/sheet{i}.xml", sheet)
        workbook = f'<workbook xmlns:r="{relation}"><sheets>{names}</sheets></workbook>'
        archive.writestr("xl/workbook.xml", workbook)
        archive.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{targets}</Relationships>")
        root = f'<Relationship Id="r" Type="{relation}/officeDocument" Target="xl/workbook.xml"/>'
        archive.writestr("_rels/.rels", f"<Relationships>{root}</Relationships>")
    return path


def write_ods(path, sheets):
    def format_cell(value):
        if isinstance(value, str):
            attributes = ' office:value-type="string"' if value else ""
            return f"<table:table-cell{attributes}><text:p>{value}</text:p></table:table-cell>"
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    body = ""
    for name, rows in sheets.items():
        cells = ("".join(map(format_cell, row)) for row in rows)
        data = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
        body += f'<table:table table:name="{name}">{data}</table:table>'
    namespaces = " ".join(
        f'xmlns:{name}="{ODF}:{name}:1.0"' for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {namespaces}><office:body><office:spreadsheet>{body}"
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return path


@pytest.mark.parametrize(("name", "write"), [("a.xlsx", write_xlsx), ("a.ods", write_ods)])
def test_open_workbook_reads_every_sheet_with_header(tmp_path, caplog, name, write):
    langs = parse_languages(["en", "ms"])
    pairs = read_bitext([write(tmp_path / name, SHEETS)], langs)
    assert [(*pair[:3], pair.line) for pair in pairs] == [
        ("Boat", "Bot", None, 4),
        ("1999", "Tahun 1999", 0.5, 2),
    ]
    assert f"{name}[Notes]" in caplog.text
    path = write(tmp_path / name, {"Sheet": [[""], ["", "Bot", "Boat"]]})
    [pair] = read_bitext([path], langs, BitextInput(columns=("3", "2")))
    assert (pair.source, pair.target, pair.line) == ("Boat", "Bot", 2)


def test_open_workbook_rejects_sheet_past_cell_limit(tmp_path):
    cells = '<row><c r="A1"><v>1</v></c></row><row><c r="XFD9999"><v>1</v></c></row>'
    with pytest.raises(InputError, match="a sheet cannot span more than"):
        list(read_table(write_xlsx(tmp_path / "a.xlsx", {"Sheet": cells}), {"text": []}, ["text"]))
