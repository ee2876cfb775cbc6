import re

import numpy as np
import pytest

from corpusbuild.alignment.words.symmetrization import symmetrize
from tests.translation.helpers import read_text_lines

LINKS = "model/aligned.grow-diag-final-and"


@pytest.fixture(scope="module")
def reference(shared):
    return shared / "data/reference/id-min-200"


def test_symmetrize_equals_moses(reference):
    def read(path):
        """The position that each emitted word is linked to, and the sentences' offsets."""
        rows, linked, offsets = read_text_lines(path), [], [0]
        for emitted, states in zip(rows[1::3], rows[2::3], strict=True):
            row = [-1] * len(emitted.split())
            for state, positions in enumerate(re.findall(r"\(\{([\d ]*)\}\)", states), -1):
                for position in positions.split():
                    row[int(position) - 1] = state
            linked += row
            offsets.append(len(linked))
        return np.array(linked, np.int32), np.array(offsets)

    of_source, source_offsets = read(reference / "giza.id-min/id-min.A3.final")
    of_target, target_offsets = read(reference / "giza.min-id/min-id.A3.final")
    links = symmetrize(of_target, of_source, source_offsets, target_offsets)
    actual = [[f"{i}-{j}" for i, j in links.get_row(make_pair)] for make_pair in range(200)]
    assert actual == [line.split() for line in read_text_lines(reference / LINKS)]


@pytest.mark.parametrize(
    ("heuristic", "expected"),
    [
        ("intersect", "00"),
        ("grow", "00 10"),
        ("grow-diag", "00 10 21"),
        ("grow-diag-final-and", "00 10 21 43"),
        ("grow-diag-final", "00 10 21 43 44"),
        ("union", "00 10 21 43 44"),
        ("srctotgt", "00 21 43 44"),
        ("tgttosrc", "00 10"),
    ],
)
def test_symmetrize_applies_each_heuristic(heuristic, expected):
    of_target, of_source = np.array([[0, 2, -1, 4, 4], [0, 0, -1, -1, -1]], np.int32)
    offsets = np.array([0, 5])
    links = symmetrize(of_target, of_source, offsets, offsets, heuristic)
    assert " ".join(f"{i}{j}" for i, j in links.get_row(0)) == expected
