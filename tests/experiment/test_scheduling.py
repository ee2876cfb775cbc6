import pytest

from corpusbuild.core.parallel import Workers
from corpusbuild.experiment import scheduling, training
from corpusbuild.experiment.stage import crossval
from tests.experiment.helpers import LANGS, create_options, read_directory


def test_worker_count_does_not_change_output(bitext, tmp_path, monkeypatch):
    monkeypatch.setattr(scheduling, "_CHARACTERS_PER_SECOND", 1)
    for jobs in 1, 4:  # four workers get a task per method, one worker a task per fold
        crossval(bitext, LANGS, tmp_path / str(jobs), create_options(tune=True), Workers(jobs))
    assert read_directory(tmp_path / "1") == read_directory(tmp_path / "4")


def test_interrupted_run_resumes_with_same_output(bitext, tmp_path, monkeypatch, spy):
    def stop_at_fold_three(task, *shared):
        if task.number == 3:
            raise KeyboardInterrupt
        return training.run_fold(task, *shared)

    crossval(bitext, LANGS, tmp_path / "whole", create_options())
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(scheduling, "run_fold", stop_at_fold_three)
        crossval(
            bitext, LANGS, tmp_path / "out", create_options(), checkpoints=tmp_path / "original"
        )
    assert not (tmp_path / "out").exists()
    tasks = spy(scheduling, "run_fold")
    crossval(bitext, LANGS, tmp_path / "out", create_options(), checkpoints=tmp_path / "original")
    assert [task.number for task, *_ in tasks] == [3]
    assert read_directory(tmp_path / "out") == read_directory(tmp_path / "whole")


def test_unchanged_systems_are_trained_once(bitext, write_bitext, toy_pairs, tmp_path, spy):
    def count_trained(**changes):
        tasks.clear()
        options = create_options(compare=("none",), only_fold=1, **changes)
        crossval(bitext, LANGS, tmp_path / "out", options, checkpoints=tmp_path / "checkpoints")
        return sum(len(task.systems) for task, *_ in tasks)

    tasks = spy(scheduling, "run_fold")
    assert count_trained(vary=("max-ratio=8,9",)) == 1  # neither value drops a pair
    assert count_trained(extra=tuple(write_bitext(toy_pairs[90:], "extra"))) == 1
    assert count_trained(learning_curve=True) == 3
    assert count_trained(vary=("lm-order=4,3",)) == 1
