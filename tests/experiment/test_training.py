from corpusbuild.experiment import methods, training
from corpusbuild.experiment.stage import crossval
from tests.experiment.helpers import LANGS, create_options, read_lines


def test_run_fold_shares_classes_and_engine(bitext, tmp_path, spy):
    clusterings, engines = spy(methods, "induce_classes"), spy(training, "BuiltinEngine")
    crossval(
        bitext,
        LANGS,
        tmp_path / "out",
        create_options(only_fold=2, compare=("ewsb", "random", "none")),
    )
    actual = [("the" in sentences[0], method) for sentences, method, _, _ in clusterings]
    assert actual == [(True, "exchange"), (False, "ewsb"), (False, "random"), (False, "none")]
    assert len(engines) == 1


def test_run_fold_reseeds_both_sides_for_each_repeat(bitext, tmp_path, spy):
    clusterings = spy(methods, "induce_classes")
    options = create_options(only_fold=1, compare=("random",), both_sides=True, repeats=2, seed=7)
    result = crossval(bitext, LANGS, tmp_path / "out", options)
    assert [each[1:] for each in clusterings] == [("random", 5, 7)] * 2 + [("random", 5, 8)] * 2
    assert len(read_lines(tmp_path / "out/random/fold1/hypothesis.run2.txt")) == 30
    assert result.scores.systems[0].run_deviation is not None
