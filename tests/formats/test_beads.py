import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.core.errors import InputError
from corpusbuild.core.records import Bead
from corpusbuild.formats.beads import read_beads, write_beads
from corpusbuild.formats.ladder import write_ladder


def iter_beads(shapes):
    i = j = 0
    for a, b in shapes:
        yield Bead(tuple(range(i, i + a)), tuple(range(j, j + b)))
        i, j = i + a, j + b


@given(st.lists(st.sampled_from([(1, 1), (1, 0), (0, 1), (2, 1), (3, 3)]), max_size=10))
def test_beads_and_ladder_round_trip(tmp_path_factory, shapes):
    directory, beads = tmp_path_factory.mktemp("beads"), list(iter_beads(shapes))
    write_beads(directory / "a.beads", beads, scores=True)
    assert list(read_beads(directory / "a.beads")) == beads
    assert write_ladder(directory / "a.ladder", beads) == 0
    assert sorted(read_beads(directory / "a.ladder")) == sorted(beads)


def test_write_ladder_omits_crossing_pairs(tmp_path):
    beads = [Bead((0,), (2,), 0.9), Bead((1,), (0,), 0.8), Bead((2,), (1,), 0.7)]
    assert write_ladder(tmp_path / "a", beads) == 1
    assert (tmp_path / "a").read_text() == "0\t0\t0\n1\t0\t0.8\n2\t1\t0.7\n3\t2\t0\n3\t3\t0\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.beads", "[0]:[0]\n[1]-[1]"), ("a.ladder", "2 2\n1 3"), ("a.ladder", "0 0\nx 1")],
)
def test_read_beads_reports_line_of_error(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=f"{name}:2: "):
        list(read_beads(tmp_path / name))
