import dataclasses
import json

import pytest

from corpusbuild.experiment import checkpoints, scheduling
from corpusbuild.experiment.stage import crossval
from tests.experiment.helpers import LANGS, create_options


@pytest.mark.parametrize("change", ["text", "classes", "option", "version", "cut", "edited", None])
def test_checkpoint_is_reused_only_if_inputs_are_unchanged(
    bitext, tmp_path, monkeypatch, spy, change
):
    classes, directory = tmp_path / "mine.classes", tmp_path / "checkpoints"
    classes.write_text("itu\t2\nkucing\t3\n")
    options = create_options(only_fold=1, compare=(str(classes),))
    crossval(bitext, LANGS, tmp_path / "out", options, checkpoints=directory)
    (stored,) = directory.iterdir()
    if change == "text":
        bitext[1].write_text(bitext[1].read_text().replace("ikan", "ikon"))
    elif change == "classes":
        classes.write_text("itu\t2\nanjing\t3\n")
    elif change == "option":
        options = dataclasses.replace(options, lm_order=2)
    elif change == "version":
        monkeypatch.setattr(checkpoints, "compute_code_hash", lambda: "other")
    elif change == "cut":
        stored.write_bytes(stored.read_bytes()[:-20])
    elif change == "edited":
        stored.write_text(json.dumps(json.loads(stored.read_text()) | {"runs": [["x"] * 30]}))
    tasks = spy(scheduling, "run_fold")
    crossval(bitext, LANGS, tmp_path / "out", options, checkpoints=directory)
    assert len(tasks) == (change is not None)
