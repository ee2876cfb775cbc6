import dataclasses

import pytest

from corpusbuild.core.errors import ToolError
from corpusbuild.experiment.moses import check_classes_read
from corpusbuild.experiment.programs import find_mkcls, find_moses
from corpusbuild.experiment.stage import crossval
from tests.experiment.moses_helpers import OPTIONS, write_script


@pytest.fixture
def moses():
    try:
        find_mkcls(OPTIONS)
        return find_moses(OPTIONS)
    except ToolError as error:
        pytest.skip(str(error))


def test_moses_repeats_its_reference_run(moses, shared, tmp_path):
    directory = shared / "data/reference/id-min-200"
    test = directory / "test.id", directory / "test.moses.min"
    options = dataclasses.replace(
        OPTIONS,
        compare=("mkcls",),
        both_sides=True,
        classes=50,
        lm_order=3,
        test=test,
        only_fold=None,
        keep_duplicates=True,
    )
    crossval([directory / "corpus.id", directory / "corpus.min"], ("id", "min"), tmp_path, options)
    fold_directory = tmp_path / "mkcls/fold1"
    assert (fold_directory / "hypothesis.txt").read_bytes() == test[1].read_bytes().replace(
        b" \n", b"\n"
    )
    alignment = directory / "model/aligned.grow-diag-final-and"
    assert (fold_directory / "logs/alignment.txt").read_bytes() == alignment.read_bytes()


def test_moses_handles_reserved_characters_and_limits(
    moses, write_bitext, toy_pairs, tmp_path, monkeypatch
):
    monkeypatch.delenv("USER", raising=False)
    reserved = "[x] a|b <s> &amp; & '"
    edge_cases = [("", ""), ("cat", ""), ("cat " * 101, "kucing " * 101), ("cat", "ikan " * 10)]
    pairs = [
        (reserved, "x"),
        ("", ""),
        *toy_pairs[:90],
        *edge_cases,
        ("</s> ||| [y]", "<s> ||| <unk>"),
    ]
    out = tmp_path / "a directory; with $marks"
    result = crossval(write_bitext(pairs), ("en", "ms"), out, OPTIONS)
    output = (out / "none/fold1/hypothesis.txt").read_text().splitlines()
    assert output[:2] == [reserved, ""] and result.scores.systems[0].bleu.value > 60
    assert (
        "(lengths too unequal): 1." in result.summary()
        and "a length ratio of 9): 1." in result.summary()
    )


def test_moses_is_tuned(moses, write_bitext, toy_pairs, tmp_path):
    options = dataclasses.replace(OPTIONS, tune=True)
    result = crossval(write_bitext(toy_pairs), ("en", "ms"), tmp_path, options)
    assert "tuned on the last 30" in result.summary() and result.scores.systems[0].bleu.value > 60
    assert (tmp_path / "none/fold1/logs/mert.log").stat().st_size


def test_giza_failure_names_step_and_log(moses, write_bitext, toy_pairs, tmp_path):
    for name in "GIZA++", "snt2cooc.out":
        write_script(tmp_path / "tools" / name, "echo out of order >&2; exit 3")
    options = dataclasses.replace(OPTIONS, giza=str(tmp_path / "tools"))
    with pytest.raises(ToolError, match=r"step 2 \(giza\) failed.*2-giza.log"):
        crossval(write_bitext(toy_pairs), ("en", "ms"), tmp_path / "out", options)
    assert "out of order" in (tmp_path / "out/none/fold1/logs/2-giza.log").read_text()


def test_check_classes_read_rejects_wrong_class_counts(tmp_path):
    log = tmp_path / "log"
    line = "Read classes: #words: 99  #classes: {}\n".format
    log.write_text((line(51) + line(41)) * 2)
    check_classes_read("giza", log, [40, 50])
    for text in "", (line(51) + line(1)) * 2, line(51) + line(41):
        log.write_text(text)
        with pytest.raises(ToolError, match="40 and 50 classes"):
            check_classes_read("giza", log, [40, 50])
