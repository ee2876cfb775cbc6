"""Files that an earlier release stored still open, with all their content."""

import json
import lzma
import shutil
from pathlib import Path

import pytest

from corpusbuild import api
from corpusbuild.alignment.documents.result import DocumentResult
from corpusbuild.alignment.sentences.result import SentenceResult
from corpusbuild.classes.result import ClassResult
from corpusbuild.core.schema import decode_record, encode_record
from corpusbuild.evaluation.result import ScoreResult
from corpusbuild.experiment.result import CrossvalResult
from corpusbuild.export.result import ExportResult
from corpusbuild.formats.lexicons.dictionary import read_dictionary
from corpusbuild.text.preprocessor import Preprocessor

VERSION1 = Path(__file__).parent / "fixtures/version1"
RELEASE_0_2 = VERSION1.with_name("release-0.2")


def read_json(name):
    return json.loads((VERSION1 / name).read_bytes())


def assert_contains(actual, expected):
    """Later releases may add keys, but every stored key keeps its value."""
    if isinstance(expected, dict):
        for key in expected.keys() - {"version"}:
            assert_contains(actual[key], expected[key])
    elif isinstance(expected, list):
        for actual_item, expected_item in zip(actual, expected, strict=True):
            assert_contains(actual_item, expected_item)
    else:
        assert actual == expected


def test_model_gives_its_original_translations(tmp_path):
    model_path = tmp_path / "en-ms.model"
    model_path.write_bytes(lzma.decompress((VERSION1 / "en-ms.model.xz").read_bytes()))
    sources, expected = (
        (VERSION1 / name).read_text("utf-8").splitlines() for name in ("input.en", "expected.ms")
    )
    assert api.Translator.load(model_path).translate(sources) == expected


@pytest.mark.parametrize(
    ("name", "result_type"),
    [
        ("run/results/align-docs.json", DocumentResult),
        ("run/results/align-sentences.json", SentenceResult),
        ("run/results/export.json", ExportResult),
        ("run/results/cluster-en.json", ClassResult),
        ("run/crossval/results.json", CrossvalResult),
        ("score.json", ScoreResult),
    ],
)
def test_result_keeps_every_stored_value_and_renders(name, result_type, tmp_path):
    result = decode_record(result_type, read_json(name))
    assert_contains(encode_record(result), read_json(name))
    api.write_page(result, tmp_path / "page.html")
    assert "</html>" in (tmp_path / "page.html").read_text("utf-8")


def test_run_directory_resumes_from_a_later_stage(tmp_path):
    shutil.copytree(VERSION1, tmp_path, dirs_exist_ok=True)
    overrides = {"start": "export", "stop": "export", "export.truecase": False, "jobs": 1}
    api.run_recipe(tmp_path / "recipe.toml", overrides)
    run_directory = tmp_path / "run"
    assert (run_directory / "bitext.tsv").read_bytes() == (VERSION1 / "run/bitext.tsv").read_bytes()
    assert not (run_directory / "export/truecase.en.json").exists()
    assert len((run_directory / "export/corpus.en").read_text("utf-8").splitlines()) == 39
    jobs = json.loads((run_directory / "manifest.json").read_bytes())["jobs"]
    assert jobs["align-docs"] == read_json("run/manifest.json")["jobs"]["align-docs"]


def test_lexicon_gives_every_entry():
    path = VERSION1 / "run/lexicon.tsv"
    rows = [line.split("\t") for line in path.read_text("utf-8").splitlines()]
    expected = [(row[0], row[1], float(row[2])) for row in rows[2:]]
    assert list(read_dictionary(path)) == expected


def test_tokenizer_state_keeps_every_stored_value():
    stored = read_json("run/export/truecase.en.json")
    preprocessor = Preprocessor.from_state(stored)
    assert_contains(preprocessor.get_state(), stored)
    assert preprocessor.tokenize("The end.") == ["the", "end", "."]


def decompress_fixture(name, directory):
    (directory / name).write_bytes(lzma.decompress((RELEASE_0_2 / f"{name}.xz").read_bytes()))
    return directory / name


def read_scores(path):
    return [float(line.split("\t")[1]) for line in path.read_text("utf-8").splitlines()[1:]]


def test_pair_classifier_gives_its_original_scores(tmp_path):
    options = api.FilterOptions(classifier=decompress_fixture("classifier", tmp_path))
    bitext, scores = [VERSION1 / "run/bitext.tsv"], tmp_path / "scores.tsv"
    api.filter_bitext(bitext, ("en", "ms"), tmp_path / "kept.tsv", options, scores=scores)
    assert read_scores(scores) == pytest.approx(read_scores(RELEASE_0_2 / "scores.tsv"), abs=1e-4)


def test_word_aligner_gives_its_original_links(tmp_path):
    options = api.AlignWordsOptions(aligner=decompress_fixture("aligner", tmp_path))
    api.align_words([VERSION1 / "run/bitext.tsv"], ("en", "ms"), tmp_path / "links", options)
    assert (tmp_path / "links").read_bytes() == (RELEASE_0_2 / "links.txt").read_bytes()
