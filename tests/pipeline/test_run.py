import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import corpusbuild
from corpusbuild.core.errors import CorpusbuildError, OutputError
from corpusbuild.pipeline.run import run_recipe
from corpusbuild.pipeline.run_directory import open_run_directory

JOBS = ("align-docs", "align-sentences", "filter", "export", "cluster-en", "cluster-ms", "crossval")
UP_TO_EXPORT = {"stop": "export"}


def test_run_reuses_only_jobs_with_unchanged_fingerprints(recipe, contents, monkeypatch):
    out = recipe.parent / "out"
    assert run_recipe(recipe).reused == ()
    first = contents(out)
    (recipe.parent / "en" / "articles.xml").touch()
    assert run_recipe(recipe).reused == JOBS
    assert contents(out) == first

    assert run_recipe(recipe, {"cluster.classes": 5}).reused == (*JOBS[:4], "crossval")
    (out / "export" / "corpus.ms").unlink()
    assert run_recipe(recipe).reused == (*JOBS[:3], "crossval")
    assert contents(out) == first

    articles = recipe.parent / "en" / "articles.xml"
    articles.write_text(articles.read_text().replace("Monday", "Sunday"))
    assert run_recipe(recipe, UP_TO_EXPORT).reused == ()
    monkeypatch.setattr("corpusbuild.pipeline.run.compute_code_hash", lambda: "edited")
    assert run_recipe(recipe, UP_TO_EXPORT).reused == ()


def test_stop_then_start_equals_a_single_run(recipe, contents):
    whole = run_recipe(recipe, {"output": recipe.parent / "whole"})
    assert list(run_recipe(recipe, {"stop": "align-docs"}).results) == ["align-docs"]
    halves = run_recipe(recipe, {"start": "align-sentences"})
    assert contents(halves.folder) == contents(whole.folder)


def test_fingerprints_survive_a_moved_project(recipe, tmp_path_factory):
    run_recipe(recipe, UP_TO_EXPORT)
    moved = shutil.copytree(recipe.parent, tmp_path_factory.mktemp("moved") / "project")
    assert run_recipe(moved / recipe.name, UP_TO_EXPORT).reused == JOBS[:4]


def test_edited_output_is_preserved_and_usable_with_start(recipe):
    run_recipe(recipe, UP_TO_EXPORT)
    pairs = recipe.parent / "out" / "pairs.tsv"
    edited = "".join(pairs.read_text().splitlines(keepends=True)[:11])
    pairs.write_text(edited)
    with pytest.raises(OutputError, match=r"pairs\.tsv has been edited"):
        run_recipe(recipe, UP_TO_EXPORT)
    result = run_recipe(recipe, {"start": "align-sentences", **UP_TO_EXPORT})
    assert result.results["align-sentences"].documents == 10
    assert pairs.read_text() == edited


@pytest.mark.parametrize("name", ["pairs.tsv", "report.html", "export/corpus.en", "manifest.json"])
def test_run_never_overwrites_a_file_it_does_not_own(recipe, name):
    user_file = recipe.parent / "out" / name
    user_file.parent.mkdir(parents=True)
    user_file.write_text("mine")
    with pytest.raises(OutputError, match=name):
        run_recipe(recipe, UP_TO_EXPORT)
    assert user_file.read_text() == "mine"


def test_only_the_runs_own_outdated_files_are_deleted(recipe):
    export = run_recipe(recipe, UP_TO_EXPORT).folder / "export"
    (export / "notes.txt").write_text("mine")
    run_recipe(recipe, {"export.format": "tmx", **UP_TO_EXPORT})
    assert {"corpus.tmx", "notes.txt"} <= {path.name for path in export.iterdir()}
    assert not (export / "corpus.en").exists()


def test_an_output_cannot_be_an_input(recipe):
    out = run_recipe(recipe, UP_TO_EXPORT).folder
    with pytest.raises(OutputError, match="is an input"):
        run_recipe(recipe, {"dictionary": out / "lexicon.tsv"})


def test_run_directory_is_locked(recipe):
    with open_run_directory(recipe.parent / "out"), pytest.raises(OutputError, match="another run"):
        run_recipe(recipe)


def test_the_manifest_describes_the_run_and_has_a_version(recipe):
    result = run_recipe(recipe, UP_TO_EXPORT)
    path = result.folder / "manifest.json"
    manifest = json.loads(path.read_text())
    export = manifest["jobs"]["export"]
    assert export["settings"]["classes"] == 8
    assert export["counts"]["pairs written"] == result.results["export"].kept
    bitext_checksum = manifest["jobs"]["filter"]["outputs"]["filtered.tsv"]
    assert list(export["inputs"].values()) == [bitext_checksum]
    assert export["versions"]["corpusbuild"] == corpusbuild.__version__

    for change, message in ({"version": 2}, "format version 2"), ({"note": "mine"}, "edited"):
        path.write_text(json.dumps(manifest | change))
        with pytest.raises(OutputError, match=message):
            run_recipe(recipe)


def test_bad_input_leaves_no_run_directory(recipe):
    (recipe.parent / "ms" / "articles.xml").write_text("<articles><article>")
    with pytest.raises(CorpusbuildError, match=r"articles\.xml"):
        run_recipe(recipe)
    assert not (recipe.parent / "out").exists()


def test_a_stage_that_leaves_nothing_is_named(cli, recipe):
    outcome = cli(
        "run", recipe, "--set", "align-docs.method=hapax", "--set", "align-docs.min-score=999"
    )
    assert outcome.code == 0
    assert "align-docs left nothing" in outcome.err
    assert (recipe.parent / "out" / "report.html").exists()


def test_run_warns_of_stale_outputs(cli, recipe):
    run_recipe(recipe, UP_TO_EXPORT)
    outcome = cli("run", recipe, "--stop", "align-docs", "--set", "align-docs.method=hapax")
    assert "align-sentences, filter, export are from an earlier run" in outcome.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork and SIGKILL")
def test_a_run_killed_at_any_point_resumes_to_the_same_bytes(recipe, contents):
    driver = Path(__file__).with_name("kill_and_resume.py")
    subprocess.run([sys.executable, driver, recipe], check=True)
    resumed = list(recipe.parent.glob("killed-*"))
    assert len(resumed) >= 20
    for directory in resumed:
        assert contents(directory) == contents(recipe.parent / "out"), directory.name


def test_start_after_filter_rejects_an_edited_bitext(recipe):
    bitext = run_recipe(recipe, UP_TO_EXPORT).folder / "bitext.tsv"
    bitext.write_text("".join(bitext.read_text().splitlines(keepends=True)[:51]))
    with pytest.raises(CorpusbuildError, match="has changed since filter ran; use --start filter"):
        run_recipe(recipe, {"start": "export", **UP_TO_EXPORT})
    assert run_recipe(recipe, {"start": "filter", **UP_TO_EXPORT}).results["filter"].read == 50


def test_glob_input_is_fingerprinted_by_its_files(recipe):
    overrides = {"source": recipe.parent / "en/*.xml", "stop": "align-docs"}
    run_recipe(recipe, overrides)
    (recipe.parent / "en/notes.txt").write_text("Not selected.")
    assert run_recipe(recipe, overrides).reused == ("align-docs",)
    articles = recipe.parent / "en/articles.xml"
    articles.write_text(articles.read_text().replace("Monday", "Sunday"))
    assert run_recipe(recipe, overrides).reused == ()


def test_mine_adds_the_sentences_of_unpaired_documents(recipe):
    pairs = run_recipe(recipe, {"stop": "align-docs"}).folder / "pairs.tsv"
    pairs.write_text("".join(pairs.read_text().splitlines(keepends=True)[:26]))
    recipe.write_text(recipe.read_text() + "\n[mine]\n")
    results = run_recipe(recipe, {"start": "align-sentences", **UP_TO_EXPORT}).results
    assert results["mine"].pairs > 40
    assert results["filter"].read == results["align-sentences"].pairs + results["mine"].pairs


def test_start_at_mine_needs_no_document_pairs(recipe):
    results = run_recipe(recipe, {"mine.min-score": 0.5, "start": "mine", "stop": "mine"}).results
    assert list(results) == ["mine"]
    assert results["mine"].pairs > 200


def test_encoding_applies_to_the_users_files_after_filter(sample_pairs, tmp_path):
    pairs = [("The café is open.", "Kafe itu dibuka."), *sample_pairs[:40]]
    (tmp_path / "old.tsv").write_text("\n".join(map("\t".join, pairs)), "cp1252")
    (tmp_path / "test.txt").write_text(f"Naïve.\n{pairs[1][0]}", "cp1252")
    (tmp_path / "recipe.toml").write_text('langs = ["en", "ms"]\nbitext = "old.tsv"')
    overrides = {"encoding": "cp1252", "export.exclude": tmp_path / "test.txt", **UP_TO_EXPORT}
    result = run_recipe(tmp_path / "recipe.toml", overrides | {"filter.rules-only": True})
    assert result.results["export"].dropped["excluded"] >= 1
    assert "café" in (result.folder / "export/corpus.en").read_text("utf-8")
