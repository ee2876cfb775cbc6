import gzip
from datetime import date

import pytest

from corpusbuild.core.errors import InputError
from corpusbuild.formats.collections.readers import pdf

LINES = [
    "The ferry that serves the northern islands left the",
    "harbour two hours late on Monday, because one of",
    "its engines had failed during the night, and the port",
    "authority would not let it sail before the inspectors",
    "had seen the repairs and signed the papers for the",
    "crossing, which the captain then made in good time",
    "although the wind had risen and the sea was rough",
    "enough to keep most passengers inside.",
]


def set_lines(lines, x=72, y=700):
    return [(x, y - 12 * index, line) for index, line in enumerate(lines)]


def test_sentence_continues_across_pages_without_running_heads(build_pdf, read_paragraphs):
    pages = [
        [(72, 800, f"Port Report, part {name}"), (500, 800, str(number)), *set_lines(lines)]
        for number, name, lines in [
            (7, "one", LINES[:3]),
            (8, "two", LINES[3:5]),
            (9, "three", LINES[5:]),
        ]
    ]
    for page in pages:
        page.append((72, 40, "Printed by the Port Authority"))
    assert read_paragraphs("a.pdf", build_pdf(pages)) == [" ".join(LINES)]


@pytest.mark.parametrize("is_interleaved", [False, True])
def test_sentence_continues_across_columns(build_pdf, read_paragraphs, is_interleaved):
    page = set_lines(LINES[:4], x=50) + set_lines(LINES[4:], x=310)
    if is_interleaved:
        page.sort(key=lambda line: -line[1])
    assert read_paragraphs("a.pdf", build_pdf([[*page, (290, 40, "- 1 -")]])) == [" ".join(LINES)]


def test_sentence_resumes_after_footnote(build_pdf, read_paragraphs):
    pages = [[*set_lines(LINES[:4]), (72, 80, "See the log of the ship.", 7)], set_lines(LINES[4:])]
    assert read_paragraphs("a.pdf", build_pdf(pages)) == [
        " ".join(LINES),
        "See the log of the ship.",
    ]


def test_hyphenation_is_undone_by_vocabulary(build_pdf, read_paragraphs):
    lines = [
        "Jambatan itu dibuka semula, dan kini panjang-",
        "nya mencukupi untuk semua kereta dan lori-",
        "lori. Panjangnya 340 meter.",
    ]
    assert read_paragraphs("a.pdf", build_pdf([set_lines(lines)])) == [
        "Jambatan itu dibuka semula, dan kini panjangnya mencukupi untuk semua kereta dan "
        "lori-lori. Panjangnya 340 meter."
    ]


def test_structure_and_metadata(build_pdf, read_file, statistics):
    page = [
        (72, 780, "Port Report", 20),
        (72, 750, "Delays . . . . . . . . . . . . . 1"),
        (72, 720, "Delays", 10, "Helvetica-Bold"),
        *set_lines(LINES, y=706),
        (72, 600, "$ ferry --status", 10, "Courier"),
        *set_lines(["1. Check the engine", "2. Sign the papers", "• Board"], y=570),
        (72, 500, "Morning crossing"),
        (300, 500, "On time"),
        "BT /Helvetica 40 Tf 0.7 0.7 -0.7 0.7 200 200 Tm (DRAFT) Tj ET",
    ]
    info = "/Title(Port Report)/Author(A. B.)/CreationDate(D:20240805120000Z)"
    (document,) = read_file("a.pdf.gz", gzip.compress(build_pdf([page], info)))
    assert (document.title, document.author) == ("Port Report", "A. B.")
    assert (document.date, document.headings) == (date(2024, 8, 5), (0,))
    assert document.text.split("\n\n") == [
        *["Delays", " ".join(LINES), "Check the engine", "Sign the papers", "Board"],
        *["Morning crossing", "On time"],
    ]
    assert 0.8 < statistics.formats["PDF"].retained_fraction < 1


def test_table_written_line_by_line_gives_whole_cells(build_pdf, read_paragraphs):
    page = [(72, 700, "North"), (200, 700, "Agreement of 15"), (400, 700, "Port Board")]
    page += [(200, 688, "December"), (72, 670, "South"), (200, 670, "None"), (400, 670, "2004")]
    expected = ["North", "Agreement of 15 December", "Port Board", "South", "None"]
    assert read_paragraphs("a.pdf", build_pdf([page])) == expected


def test_widely_justified_line_is_not_a_table_row(build_pdf, read_paragraphs):
    page = [
        (72, 700, LINES[0]),
        "BT /Helvetica 10 Tf 40 Tw 72 688 Td (harbour two hours late) Tj ET",
    ]
    assert read_paragraphs("a.pdf", build_pdf([page])) == [f"{LINES[0]} harbour two hours late"]


def test_captioned_table_and_footnote_follow_the_body(build_pdf, read_paragraphs):
    table = [(72, 700, "North"), (200, 700, "Closed"), (150, 680, "Table 1: Ports")]
    first = [*table, *set_lines(LINES, y=640), (72, 80, "* See the log.", 7)]
    paragraphs = read_paragraphs("a.pdf", build_pdf([first, [(72, 600, "It arrived.")]]))
    assert paragraphs[1:] == ["It arrived.", "North", "Closed", "Table 1: Ports", "See the log."]


def test_footnote_numbers_are_removed(build_pdf, read_paragraphs):
    mark = "/Helvetica 5 Tf 3 Ts (1) Tj 0 Ts"
    page = [
        f"BT /Helvetica 10 Tf 72 700 Td (The ferry was late.) Tj {mark} ET",
        f"BT 72 80 Td {mark} /Helvetica 8 Tf ( See the log.) Tj ET",
    ]
    assert read_paragraphs("a.pdf", build_pdf([page])) == ["The ferry was late.", "See the log."]


def test_indent_starts_paragraph(build_pdf, read_paragraphs):
    first = [LINES[0], "harbour two hours late on Monday, as people said."]
    page = [
        *set_lines(first),
        (90, 676, "Nobody on board was told about the cause of"),
        (72, 664, "the delay."),
    ]
    assert len(read_paragraphs("a.pdf", build_pdf([page]))) == 2


def test_body_lines_that_differ_only_in_numbers_are_not_running_heads(build_pdf, read_paragraphs):
    texts = [[f"Ferry {10 * page + row} left on time." for row in range(3)] for page in range(4)]
    paragraphs = read_paragraphs("a.pdf", build_pdf(list(map(set_lines, texts))))
    assert " ".join(paragraphs) == " ".join(text for page in texts for text in page)


def test_scanned_document_is_named(build_pdf, read_file, statistics):
    image = "q 500 0 0 700 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
    assert read_file("scan.pdf", build_pdf([[image]]))[0].text == ""
    assert "scan: 1 of 1 pages are images; it needs OCR" in statistics.summary()


def test_damaged_encrypted_and_oversized_files_are_named(build_pdf, read_file, monkeypatch):
    with pytest.raises(InputError, match="is damaged, or is not a PDF"):
        read_file("a.pdf", build_pdf([[]])[:60])
    key = "00" * 32
    encryption = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>/ID[<00><00>]"
    with pytest.raises(InputError, match="is encrypted"):
        read_file("a.pdf", build_pdf([[]], trailer=encryption))
    monkeypatch.setattr(pdf, "MAX_PAGES", 1)
    with pytest.raises(InputError, match="cannot exceed 1 pages"):
        read_file("a.pdf", build_pdf([[], []]))
