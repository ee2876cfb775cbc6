import pytest

from corpusbuild.core.errors import InputError
from corpusbuild.formats.judgements import Judgement, Level, read_judgements


@pytest.mark.parametrize(
    "text",
    [
        "a\tb\tyes\nc\td\tweakly related\n",
        "\ufeffSource;Target;Verdict\r\na;b;YES\r\n;;\r\nc;d;Weakly\r\ne;f;\r\n",
        "source\ttarget\tlevel\tjudgement\na\tb\tunrelated\ty\nc\td\thighly related\tweakly\n",
    ],
)
def test_read_judgements_accepts_spreadsheet_variants(tmp_path, text):
    path = tmp_path / ("j.tsv" if "\t" in text else "j.csv")
    path.write_text(text, encoding="utf-8", newline="")
    expected = [Judgement("a", "b", True), Judgement("c", "d", False, Level.WEAKLY)]
    assert read_judgements(path) == expected


def test_read_judgements_prefers_judgement_column_to_level(tmp_path):
    path, header = tmp_path / "pairs.tsv", "source\ttarget\tscore\tlevel\tnames\tterms"
    rows = "\na\tb\t0.9\thighly related\tAli\t\tno\nc\td\t0.9\thighly related\t\t\n"
    path.write_text(f"{header}\tjudgement{rows}")
    assert read_judgements(path) == [Judgement("a", "b", False)]
    path.write_text(f"{header}\tcheck{rows}")
    with pytest.raises(InputError, match="'check' holds your verdicts"):
        read_judgements(path)
