import pytest

from corpusbuild.core.errors import InputError
from corpusbuild.formats.document_pairs import read_pairs


def test_read_pairs_rejects_a_non_numeric_score(tmp_path):
    (tmp_path / "pairs.tsv").write_text("a\tb\t0.9\nc\td\thigh\n")
    with pytest.raises(InputError, match="must be a number"):
        list(read_pairs(tmp_path / "pairs.tsv"))


@pytest.mark.parametrize("header", ["", "source\ttarget\tscore\n"])
def test_read_pairs_treats_nan_as_a_missing_score(tmp_path, header):
    (tmp_path / "pairs.tsv").write_text(f"{header}a\tb\t0.9\nc\td\tNaN\ne\tf\t\n")
    scores = [pair.score for pair in read_pairs(tmp_path / "pairs.tsv")]
    assert scores == [0.9, 1, 1]
