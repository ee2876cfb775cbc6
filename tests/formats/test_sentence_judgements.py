import pytest

from corpusbuild.core.errors import InputError
from corpusbuild.formats.sentence_judgements import read_sentence_judgements

HEADER = "source\ttarget\tjudgement\tcorrected_source\tcorrected_target\n"


def read_rows(tmp_path, rows):
    (tmp_path / "judgements.tsv").write_text(HEADER + rows, "utf-8")
    return read_sentence_judgements([tmp_path / "judgements.tsv"])


def test_lookup_ignores_spacing_and_unicode_form(tmp_path):
    judgements = read_rows(tmp_path, "A café.\tSebuah kafe.\tNo\t\t\nRain.\tHujan.\t\t\t\n")
    assert not judgements.get("A  cafe\u0301 .", "Sebuah kafe.").is_accepted
    assert judgements.get("Rain.", "Hujan.") is None


def test_correction_is_found_by_its_old_and_new_text(tmp_path):
    judgements = read_rows(tmp_path, "Rain.\tHujan. Menu\t\t\tHujan.\n")
    assert judgements.get("Rain.", "Hujan. Menu") == (True, "Rain.", "Hujan.")
    assert judgements.get("Rain.", "Hujan.") == (True, "Rain.", "Hujan.")
    assert len(list(judgements)) == 1


def test_unknown_verdict_names_its_line(tmp_path):
    with pytest.raises(InputError, match=r"judgements\.tsv:2: judgement must be yes or no"):
        read_rows(tmp_path, "Rain.\tHujan.\tmaybe\t\t\n")
