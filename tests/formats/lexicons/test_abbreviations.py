import pytest

from corpusbuild.core.errors import InputError
from corpusbuild.formats.lexicons.abbreviations import read_abbreviations


def test_read_abbreviations_accepts_plain_and_moses_lists(tmp_path):
    path = tmp_path / "list.txt"
    path.write_bytes(
        "\ufeff# titles\r\nKmdr.\r\n\r\nSdn. Bhd.\r\nu.p\r\nLamp #NUMERIC_ONLY#\r\n".encode()
    )
    expected = {"Kmdr": False, "Sdn": False, "Bhd": False, "u.p": False, "Lamp": True}
    assert read_abbreviations([path]) == expected


def test_read_abbreviations_rejects_prose(tmp_path):
    (tmp_path / "list.txt").write_text("Kmdr\nnot a list\n")
    with pytest.raises(InputError, match=r"list\.txt:2: expected one abbreviation"):
        read_abbreviations([tmp_path / "list.txt"])
