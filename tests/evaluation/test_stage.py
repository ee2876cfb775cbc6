import csv
import json

import pytest
import sacrebleu
from pydantic import TypeAdapter

from corpusbuild.evaluation.options import ScoreOptions
from corpusbuild.evaluation.result import ScoreResult
from corpusbuild.evaluation.stage import score

REFERENCE = ["The ferry leaves at noon.", "", "Rain fell on the old town.", "We shut the gate."]

OUTPUT = ["The ferry leaves at one.", "Stray words", "Rain fell on the old town.", ""]


@pytest.fixture
def write(tmp_path):
    def write(name, lines):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return path

    return write


def test_score_uses_every_reference_line_for_line(cli, write):
    second = ["The ferry leaves at one.", "", "It rained.", "We closed it."]
    references = "--ref", write("ref", REFERENCE), "--ref", write("ref2", second)
    outcome = cli("score", write("hyp", OUTPUT), *references, "--json")
    result = TypeAdapter(ScoreResult).validate_json(outcome.out)
    metric = sacrebleu.BLEU()
    expected = metric.corpus_score(OUTPUT, [REFERENCE, second]).score
    assert result.systems[0].bleu.value == pytest.approx(expected)
    assert result.bleu_signature == str(metric.get_signature())


def test_score_folds_are_contiguous(write):
    (system,) = score(write("hyp", OUTPUT), write("ref", REFERENCE), ScoreOptions(folds=3)).systems
    spans = slice(0, 2), slice(2, 3), slice(3, 4)
    expected = [sacrebleu.corpus_bleu(OUTPUT[span], [REFERENCE[span]]).score for span in spans]
    assert [fold.value for fold in system.fold_bleu] == pytest.approx(expected)
    assert system.bleu.value == pytest.approx(sum(expected) / 3)
    assert system.pooled_bleu == pytest.approx(sacrebleu.corpus_bleu(OUTPUT, [REFERENCE]).score)


def test_score_rejects_unequal_files(cli, write):
    outcome = cli("score", write("hyp", ["One", "Two"]), "--ref", write("ref", ["Uno", "", "Dos"]))
    assert outcome.code == 1
    assert all(part in outcome.err for part in ("hyp has 2", "ref has 3", "line 2"))


@pytest.mark.parametrize(
    ("lines", "arguments", "message"),
    [
        ([], [], "is empty"),
        (["", " "], [], "is empty"),
        (REFERENCE, ["--folds", 5], "--folds 5 is more than the 4"),
        (REFERENCE, ["--lang", "chinese!"], "not a language code"),
    ],
)
def test_score_reports_invalid_input(cli, write, lines, arguments, message):
    outcome = cli("score", write("hyp", lines), "--ref", write("ref", lines), *arguments)
    assert outcome.code == 1 and message in outcome.err and not outcome.out


@pytest.mark.parametrize("arguments", [[], ["--lang", "zh"]])
def test_score_tokenizes_chinese_by_character(cli, write, arguments):
    files = write("hyp", ["今天我们坐火车去北京"]), "--ref", write("ref", ["今天我们坐飞机去北京"])
    outcome = cli("score", *files, *arguments)
    assert "tok:zh" in outcome.out and "52.54" in outcome.out


def test_score_explains_zero_bleu_without_4grams(write):
    result = score(write("hyp", ["guten Morgen"]), write("ref", ["guten Morgen"]))
    assert (result.systems[0].bleu.value, result.systems[0].chrf.value) == (0, 100)
    assert "no 4-grams" in result.summary() and "tiny" in result.summary()


def test_score_notes_smoothing(write):
    result = score(write("hyp", ["a b x c d"]), write("ref", ["a b y c d"]))
    assert any("exponential smoothing" in note for note in result.notes)


def test_score_decodes_subwords(write):
    result = score(write("hyp", ["We sh@@ ut the ga@@ te."]), write("ref", ["We shut the gate."]))
    assert result.systems[0].bleu.value == 100 and "pieces" in result.summary()


def test_score_disambiguates_file_names(write):
    first, second = write("a/out", OUTPUT), write("b/out", REFERENCE)
    result = score([first, second, first], second)
    assert [system.name for system in result.systems] == ["a/out", "b/out", "a/out (3)"]


def test_score_tables_escape_names_and_keep_numbers(cli, write, tmp_path):
    files = write("=SUM(1)", REFERENCE), write("50%_\\new", OUTPUT)
    tables = "--csv", tmp_path / "t.csv", "--latex", tmp_path / "t.tex"
    outcome = cli("score", *files, "--ref", files[0], *tables, "--json")
    gain = json.loads(outcome.out)["comparisons"][0]["gain"]["value"]
    with (tmp_path / "t.csv").open(encoding="utf-8-sig") as file:
        rows = {label: cells for label, *cells in csv.reader(file)}
    assert rows["fold"][0] == "'=SUM(1)" and float(rows["BLEU gain"][1]) == gain < 0
    assert r"50\%\_\textbackslash{}new" in (tmp_path / "t.tex").read_text()


def test_score_never_overwrites_input(cli, write):
    reference = write("ref", REFERENCE)
    outcome = cli("score", write("hyp", OUTPUT), "--ref", reference, "--latex", reference)
    assert outcome.code == 1 and reference.read_text().splitlines() == REFERENCE


def test_score_reproduces_moses_reference_scores(shared, write):
    outputs = [shared / f"data/reference/moses/id-min/fold1{run}.txt" for run in ("", ".tuned")]
    lines = (shared / "data/parallel/id-min/corpus.min").read_text("utf-8").split("\n")[:2000]
    result = score(outputs, write("ref", lines), ScoreOptions(tokenizer="none"))
    assert [round(system.bleu.value, 2) for system in result.systems] == [61.71, 63.43]
    assert result.comparisons[0].significant


def test_score_resamples_the_documents_of_a_file(cli, write):
    files = write("old", OUTPUT), write("new", REFERENCE), "--ref", write("ref", REFERENCE)
    assert "p, document bootstrap" in cli("score", *files, "--documents", write("ids", "aabb")).out
    assert "ids has 3" in cli("score", *files, "--documents", write("ids", "aab")).err
