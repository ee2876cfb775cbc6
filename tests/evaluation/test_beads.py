import dataclasses
import json
import subprocess
import sys

import pytest

from corpusbuild.core.errors import InputError
from corpusbuild.core.records import Bead
from corpusbuild.evaluation.beads import Measure, evaluate_sentences, score_beads
from corpusbuild.formats.beads import write_beads


def iter_beads(shapes):
    i = j = 0
    for a, b in shapes:
        yield Bead(tuple(range(i, i + a)), tuple(range(j, j + b)))
        i, j = i + a, j + b


def test_score_beads_matches_worked_example():
    gold = iter_beads([(1, 1), (2, 1), (0, 1)])
    scores = score_beads([(gold, iter_beads([(1, 1), (1, 1), (1, 0), (0, 1)]))])
    assert scores.strict == scores.pairs == Measure(0.5, 0.5, 0.5)
    assert (scores.lax.precision, scores.lax.recall) == (0.75, 1)


def test_evaluate_sentences_rejects_missing_document(tmp_path):
    for name in "gold/1.gold", "gold/2.gold", "out/1.beads":
        write_beads(tmp_path / name, [Bead((0,), (0,))])
    with pytest.raises(InputError, match=r"has no beads for .*2\.gold"):
        evaluate_sentences(tmp_path / "gold", tmp_path / "out")


def test_evaluate_sentences_matches_reference_scorer(shared, tmp_path):
    gold = shared / "data/sentences/ntrex-en-ms/gold"
    for path in gold.iterdir():
        write_beads(
            tmp_path / f"{path.stem}.beads",
            iter_beads([(1, 1), (1, 0), (1, 2)] * (len(path.read_text().splitlines()) // 3 + 3)),
        )
    command = [sys.executable, shared / "tools/score_beads.py", gold, tmp_path, "--json"]
    reference = json.loads(subprocess.check_output(command))
    assert dataclasses.asdict(evaluate_sentences(gold, tmp_path)) == reference


@pytest.mark.parametrize(
    ("count", "is_valid"), [(99, False), (100, True), (110, True), (300, False)]
)
def test_evaluate_sentences_checks_coverage(tmp_path, count, is_valid):
    gold = list(iter_beads([(1, 1)] * 100))
    write_beads(tmp_path / "a.gold", gold[:40] + gold[50:])
    write_beads(tmp_path / "a.beads", iter_beads([(1, 1)] * count))
    if is_valid:
        assert evaluate_sentences(tmp_path / "a.gold", tmp_path / "a.beads").strict.recall == 1
    else:
        with pytest.raises(InputError, match=f"covers {count} source sentences, but .* covers 100"):
            evaluate_sentences(tmp_path / "a.gold", tmp_path / "a.beads")
