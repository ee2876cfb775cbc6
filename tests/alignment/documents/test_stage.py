import csv
import json

import pytest

from benchmarks.document_sets import compute_f1
from corpusbuild.alignment.documents.options import DocumentOptions
from corpusbuild.core import parallel
from corpusbuild.core.errors import InputError, OptionError
from corpusbuild.core.records import Document
from corpusbuild.formats.document_pairs import read_pairs
from corpusbuild.numeric import shards, top_k

every_method = pytest.mark.parametrize("method", ["auto", "hapax"])


@pytest.fixture
def align(cli, save_collection, news):
    def run(*options, source=news[0], target=news[1]):
        sides = save_collection("en", source), save_collection("ms", target)
        return cli("align-docs", *sides, "--langs", "en", "ms", "--jobs", 1, *options)

    return run


def parse_table(text):
    return list(csv.DictReader(text.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))


def test_duplicate_id_is_an_error(align, news, align_by_id):
    twice = [*news[0], news[0][3]._replace(text="Other words.")]
    outcome = align(source=twice)
    assert outcome.code and news[0][3].id in outcome.err
    with pytest.raises(InputError, match=news[0][3].id):
        align_by_id(twice, news[1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\tb\tyes\nc\td\tmaybe\n", "j.tsv:2: 'maybe'"),
        ("a\tb\tyes\na\tb\tno\n", "j.tsv:2: a and b were judged otherwise"),
        ("ms-01\ten-01\tyes\n", "no judgement names a source and then a target"),
    ],
)
def test_invalid_judgements_stop_the_run(align, tmp_path, text, message):
    (tmp_path / "j.tsv").write_text(text)
    outcome = align("--judgements", tmp_path / "j.tsv", "-o", tmp_path / "pairs.tsv")
    assert outcome.code and message in outcome.err
    assert not (tmp_path / "pairs.tsv").exists()


@every_method
def test_output_is_sorted_and_has_levels_and_shared_terms(align, method):
    outcome = align("--method", method)
    rows = parse_table(outcome.out)
    assert list(rows[0]) == ["source", "target", "score", "level", "names", "terms"]
    scores = [float(row["score"]) for row in rows]
    assert scores == sorted(scores, reverse=True)
    assert len({row["source"] for row in rows}) == len({row["target"] for row in rows}) == len(rows)
    assert rows[0]["level"] == "highly related" and rows[0]["names"]
    assert f"Document pairs: {len(rows)}" in outcome.err


def test_all_outputs_are_written_and_escaped(align, news, story, tmp_path):
    source = [
        d._replace(title="<script>x</script>", id="=1+1") if d == story[0] else d for d in news[0]
    ]
    files = {"output": "p.csv", "texts": "t.jsonl", "html": "p.html", "save-dictionary": "d.tsv"}
    options = [f"--{option}={tmp_path / name}" for option, name in files.items()]
    assert not align(*options, source=source).code
    pairs = [pair[:2] for pair in read_pairs(tmp_path / "p.csv")]
    assert ("=1+1", story[1].id) in pairs
    assert "'=1+1" in (tmp_path / "p.csv").read_text("utf-8")
    texts = list(map(json.loads, (tmp_path / "t.jsonl").read_text("utf-8").splitlines()))
    assert [(row["source"]["id"], row["target"]["id"]) for row in texts] == pairs
    assert story[1].text in [row["target"]["text"] for row in texts]
    page = (tmp_path / "p.html").read_text("utf-8")
    assert "&lt;script&gt;x" in page and "Names and numbers" in page
    assert not align("--dictionary", tmp_path / "d.tsv").code


def test_empty_result_is_not_an_error(align):
    outcome = align(target=[Document("a", "Zzz.")])
    assert (outcome.code, len(outcome.out.splitlines())) == (0, 1)
    assert "No document pair was found" in outcome.err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--top", 2, "--min-level", "weakly"], "choose one"),
        (["--pivot", "id.jsonl"], "go together"),
        (["--no-pigeonhole"], "needs --method hapax"),
        (["--min-score", 2], "end at 1"),
        (["--method", "hapax", "--save-dictionary", "d.tsv"], "no dictionary"),
    ],
)
def test_conflicting_options_are_errors(align, options, message):
    outcome = align(*options)
    assert outcome.code and message in outcome.err


def test_input_is_never_overwritten(align, tmp_path):
    assert align("-o", tmp_path / "en.jsonl").code
    assert (tmp_path / "en.jsonl").read_text().startswith("{")


def test_dictionary_without_matching_entry_is_reported(align, tmp_path):
    (tmp_path / "words.tsv").write_text("Briefmarke\ttimbre\n")
    assert "no entry of the dictionary" in align("--dictionary", tmp_path / "words.tsv").err


def test_mixed_directory_serves_as_both_sides(cli, news, tmp_path):
    (site := tmp_path / "site").mkdir()
    for document in news[0] + news[1]:
        (site / f"{document.id[::-1]}.txt").write_text(document.text, "utf-8")
    outcome = cli("align-docs", site, site, "--langs", "en", "ms", "--html", tmp_path / "p.html")
    pairs = {(row["source"][::-1], row["target"][::-1]) for row in parse_table(outcome.out)}
    assert compute_f1(pairs, news[2]) > 0.9
    assert "en: 40 read" in outcome.err and str(site) in outcome.err


def test_invalid_min_level_is_an_option_error():
    with pytest.raises(OptionError, match="--min-level"):
        DocumentOptions(min_level="high")


def test_shards_and_worker_processes_do_not_change_the_output(align, tmp_path, monkeypatch):
    expected = align().out
    monkeypatch.setattr(shards, "MAX_IN_MEMORY_BYTES", 512)
    monkeypatch.setattr(top_k, "_BLOCK_ROWS", 16)
    monkeypatch.setattr(parallel, "_MIN_PARALLEL_SECONDS", 0)
    (directory := tmp_path / "shards").mkdir()
    assert align("--jobs", 2, "--temp-dir", directory).out == expected
    assert not list(directory.iterdir())
    assert "--temp-dir" in align("--temp-dir", tmp_path / "missing" / "shards").err
