import dataclasses

import pytest
import sacrebleu
from pydantic import TypeAdapter

from corpusbuild.experiment.options import CrossvalOptions
from corpusbuild.experiment.result import CrossvalResult
from corpusbuild.experiment.stage import crossval
from tests.experiment.helpers import LANGS, create_options, read_directory, read_lines


def test_crossval_prints_scores_of_written_files(cli, bitext, tmp_path):
    out = tmp_path / "out"
    outcome = cli("crossval", *bitext, "--langs", *LANGS, "-o", out, "--folds", 3, "--jobs", 1)
    assert outcome.code == 0, outcome.err
    result = TypeAdapter(CrossvalResult).validate_json((out / "results.json").read_bytes())
    assert outcome.out == result.summary() + "\n"
    assert [m.name for m in result.methods] == ["exchange", "ewsb", "ewsb-exchange", "random"]
    for system in result.scores.systems:
        assert system.bleu.value > 70 > result.scores.copy.bleu.value
        for fold, estimate in enumerate(system.fold_bleu):
            output = read_lines(out / system.name / f"fold{fold + 1}" / "hypothesis.txt")
            reference = read_lines(out / "folds" / f"fold{fold + 1}" / "reference.txt")
            assert reference == read_lines(bitext[1])[30 * fold : 30 * fold + 30]
            assert estimate.value == pytest.approx(sacrebleu.corpus_bleu(output, [reference]).score)
    assert {"results.csv", "results.tex", "report.html"} <= set(read_directory(out))
    assert str(tmp_path) not in (out / "results.json").read_text()


@pytest.mark.parametrize("tokenizer", ["auto", "sentencepiece"])
def test_references_do_not_affect_translations(write_bitext, toy_pairs, tmp_path, tokenizer):
    options = create_options(
        only_fold=1, tokenizer=tokenizer, tune=True, compare=("ewsb-exchange",)
    )
    outputs = []
    for name, corrupt in ("original", str), ("spoilt", lambda text: text[::-1].upper()):
        pairs = [(f"{s} zebra", corrupt(f"{t} kuda")) for s, t in toy_pairs[:120]] + toy_pairs[120:]
        crossval(write_bitext(pairs, name), LANGS, tmp_path / name, options)
        outputs.append(read_lines(tmp_path / name / "ewsb-exchange/fold1/hypothesis.txt"))
    assert outputs[0] == outputs[1]
    assert not any("kuda" in line or "▁" in line for line in outputs[0])


def test_crossval_counts_fixed_test_set_and_mono_text(bitext, write_bitext, toy_pairs, tmp_path):
    test, mono = write_bitext(toy_pairs[85:110], "test"), write_bitext(toy_pairs[100:200], "mono")
    result = crossval(
        bitext, LANGS, tmp_path / "out", create_options(test=tuple(test), mono=(mono[1],))
    )
    assert dataclasses.astuple(result.folds[0])[:7] == (1, 25, 85, 90, 5, 10, 0)
    assert len(read_lines(tmp_path / "out/random/fold1/hypothesis.txt")) == 25


def test_fold_keeps_empty_and_overlong_lines(write_bitext, toy_pairs, tmp_path):
    odd = [("", ""), ("cat " * 1000, "kucing " * 1000), ("[x] | <s> &amp; é", "")]
    bitext = write_bitext([*odd, *toy_pairs[:30]])
    result = crossval(
        bitext, LANGS, tmp_path / "out", create_options(tokenizer="none", compare=("none",))
    )
    output = read_lines(tmp_path / "out/none/fold1/hypothesis.txt")
    assert len(output) == 11 and output[0] == "" and len(output[1].split()) > 500
    assert sorted(output[2].split()) == sorted(odd[2][0].split())
    assert [fold.empty_pairs for fold in result.folds] == [0, 2, 2]
    assert result.folds[1].rejected_pairs == {"too long": 1}


def test_crossval_runs_on_three_pairs(write_bitext, tmp_path):
    pairs = [("owls hunt", "burung memburu"), ("owls sleep", "burung tidur"), ("mice", "tikus")]
    options = CrossvalOptions(folds=3)
    summary = crossval(write_bitext(pairs), LANGS, tmp_path / "out", options).summary()
    assert all(words in summary for words in ("tiny", "no 4-grams", "discounts"))


def test_crossval_scores_chinese_without_spaces(write_bitext, tmp_path):
    people = {"We": "我们", "They": "他们", "Students": "学生", "Teachers": "老师"}
    locations = {"Beijing": "北京", "Shanghai": "上海", "school": "学校", "hospital": "医院"}
    pairs = [
        (f"{who} visit {where} {when}.", f"{people[who]}{time}访问{locations[where]}。")
        for who in people
        for where in locations
        for when, time in (("today", "今天"), ("tomorrow", "明天"))
    ]
    bitext = write_bitext(pairs, langs=("en", "zh"))
    result = crossval(bitext, ("en", "zh"), tmp_path / "out", create_options(shuffle=True))
    assert "tok:zh" in result.scores.bleu_signature and result.scores.systems[0].bleu.value > 50
    assert " " not in "".join(read_lines(tmp_path / "out/exchange/fold1/hypothesis.txt"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--folds", 91], "--folds 91 is more than the 90"),
        (["--only-fold", 7], "past the last of 6 folds"),
        (["--compare", "EWSB"], "did you mean ewsb?"),
        (["--compare", "ewsb,ewsb"], "ewsb twice"),
        (["--compare", "empty"], "holds no classes"),
        (["--compare", "corpus.ms"], "corpus.ms:1: expected a word and its class"),
        (["--compare", "english"], "target class file: lists no word"),
        (["--compare", "english", "--both-sides"], "put {lang}"),
        (["--extra", "absent.tsv"], "absent.tsv: no such file"),
        (["--mono", "empty"], "empty: is empty"),
        (["--mono", "absent"], "absent: no such file"),
        (["-o", "empty/out"], "is a file, not a"),
    ],
)
def test_crossval_reports_invalid_input(cli, bitext, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").touch()
    (tmp_path / "english").write_text("cat\t2\n")
    outcome = cli("crossval", *bitext, "--langs", *LANGS, "-o", "out", "-q", *arguments)
    assert outcome.code == 1 and message in outcome.err and outcome.err.count("\n") == 1
    assert not (tmp_path / "out").exists()


def test_extra_data_improves_bleu_and_is_never_tested(cli, write_bitext, toy_pairs, tmp_path):
    training = [pair for pair in toy_pairs[60:] if "goat" not in pair[0]][:60]
    test, extra = write_bitext(toy_pairs[:60], "test"), write_bitext(toy_pairs[50:], "extra")
    arguments = [f"--test={path}" for path in test] + [f"--extra={path}" for path in extra]
    arguments += ["--langs", *LANGS, "-o", tmp_path / "out", "--no-tune", "--classes", 5]
    outcome = cli("crossval", *write_bitext(training), *arguments, "--jobs", 1)
    assert "BLEU above without-extra; the difference is significant" in outcome.out
    assert "with-extra: Extra pairs used, of 310: 240." in outcome.out
    assert "with-extra: Training pairs left out for overlapping the test set: 10." in outcome.out
    assert len(read_lines(tmp_path / "out/with-extra/fold1/hypothesis.txt")) == 60
    assert "with-extra" in (tmp_path / "out/report.html").read_text()


def test_learning_curve_plots_nested_training_sizes(cli, bitext, tmp_path):
    arguments = "--learning-curve", "--folds", 3, "--no-tune", "--classes", 5, "--jobs", 1
    outcome = cli("crossval", *bitext, "--langs", *LANGS, "-o", tmp_path / "out", *arguments)
    result = TypeAdapter(CrossvalResult).validate_json((tmp_path / "out/results.json").read_bytes())
    (points,) = result.learning_curves.values()
    assert [point.training_pairs for point in points] == [8, 15, 30, 60]
    assert points[0].bleu.high < points[-1].bleu.low
    assert "from 30 to 60 training pairs" in outcome.out
    assert "BLEU against training pairs" in (tmp_path / "out/report.html").read_text()


def test_crossval_resamples_named_documents(toy_pairs, tmp_path):
    rows = [f"{s}\t{t}\td{i // 10}\n" for i, (s, t) in enumerate(toy_pairs[:90])]
    (tmp_path / "bitext.tsv").write_text("source\ttarget\tsource_document\n" + "".join(rows))
    result = crossval(tmp_path / "bitext.tsv", LANGS, tmp_path / "out", create_options())
    assert result.scores.resampling_unit == "documents"


def test_crossval_selects_columns_and_undoes_escapes(toy_pairs, tmp_path):
    rows = [f"x\t{t} &quot;\t{s} &quot;\n" for s, t in toy_pairs[:90]]
    (tmp_path / "bitext.tsv").write_text("".join(rows))
    options = create_options(columns=("3", "2"), only_fold=1, compare=("none",))
    result = crossval(tmp_path / "bitext.tsv", LANGS, tmp_path / "out", options)
    assert read_lines(tmp_path / "out/none/fold1/hypothesis.txt")[0].endswith('"')
    assert result.scores.systems[0].bleu.value > 70
