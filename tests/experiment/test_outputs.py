from corpusbuild.experiment.stage import crossval
from tests.experiment.helpers import LANGS, create_options


def test_outputs_never_overwrite_an_input(cli, toy_pairs, tmp_path):
    bitext = tmp_path / "results.csv"
    bitext.write_text("source,target\n" + "".join(f"{s},{t}\n" for s, t in toy_pairs))
    outcome = cli("crossval", bitext, "--langs", *LANGS, "-o", tmp_path)
    assert outcome.code == 1 and "is an input" in outcome.err


def test_translations_of_a_replaced_test_set_are_removed(bitext, tmp_path):
    def run_method(method, folds):
        crossval(
            bitext, LANGS, tmp_path, create_options(compare=(method,), folds=folds, only_fold=1)
        )
        return {path.parts[-3] for path in tmp_path.glob("*/fold1/hypothesis.txt")}

    assert run_method("none", 3) == {"none"}
    assert run_method("random", 3) == {"none", "random"}
    assert run_method("ewsb", 2) == {"ewsb"}
