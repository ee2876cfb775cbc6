from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.core.records import Bead
from corpusbuild.formats.ladder import read_ladder, renumber_by_line, write_ladder

SHAPES = st.sampled_from([(1, 1), (1, 0), (0, 1), (2, 1), (2, 2)])


@given(st.lists(SHAPES, max_size=8), st.randoms())
def test_renumbered_ladder_covers_every_line_and_keeps_pairs(tmp_path_factory, shapes, rng):
    sides, counts, beads = ([], []), [0, 0], []
    for bead_id, shape in enumerate(shapes):
        beads.append(Bead(*(tuple(range(c, c + n)) for c, n in zip(counts, shape, strict=True))))
        for side, size in enumerate(shape):
            counts[side] += size
            for _ in range(size):
                sides[side].extend([*rng.choices(["<p>", ""], k=rng.randint(0, 2)), str(bead_id)])
    path = tmp_path_factory.mktemp("ladder") / "a.ladder"
    assert write_ladder(path, renumber_by_line(beads, *sides)) == 0
    rungs, pair_ids = list(read_ladder(path)), []
    for side in range(2):
        assert [line for bead in rungs for line in bead[side]] == list(range(len(sides[side])))
    for bead in rungs:
        source, target = ({sides[s][line] for line in bead[s]} - {"<p>", ""} for s in range(2))
        if bead.source and bead.target:
            assert source == target
            pair_ids += source
    assert pair_ids == [str(bead_id) for bead_id, shape in enumerate(shapes) if all(shape)]
