import json
import shutil
from pathlib import Path

import pytest

from corpusbuild.core.records import DocumentPair
from corpusbuild.formats.collections.reader import read_collection
from corpusbuild.formats.document_pairs import read_pairs
from corpusbuild.pipeline.demo import SAMPLE
from corpusbuild.pipeline.recipe import load_recipe
from corpusbuild.pipeline.run import run_recipe

RECIPES = Path(__file__).parents[2] / "recipes"

# Model-written.
CHAPTER = [
    (
        "1952年，林梅出生在海边的一个小村子里。",
        "Lin Mei was born in a small village by the sea in 1952.",
    ),
    ("她的父亲有3条船。", "Her father had 3 boats."),
    (
        "每天早上，她都跟着他走到码头，看着他们把24张渔网搬上船，然后才去上学。",
        "Every morning she followed him to the pier, watched them load the 24 nets, and only then "
        "went to school.",
    ),
    ("“你想出海吗？”", "“Do you want to go to sea?”"),
    (
        "1970年，她离开了村子，去了300公里外的城市。",
        "In 1970 she left the village for a city 300 km away.",
    ),
    ("她再也没有回来。", "She never came back."),
]


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    return run_recipe(RECIPES / "demo.toml", {"output": tmp_path_factory.mktemp("demo")})


@pytest.fixture
def project(tmp_path):
    shutil.copytree(RECIPES, tmp_path, dirs_exist_ok=True)
    return tmp_path


@pytest.fixture
def with_corpus(project, demo):
    (project / "corpus").mkdir()
    for first, second in ("ms", "id"), ("en", "min"):
        shutil.copy(demo.folder / f"export/corpus.{first}", project / f"corpus/train.{second}")
    return project


def read_pair_set(path):
    return {DocumentPair(pair.source, pair.target) for pair in read_pairs(path)}


def test_demo(demo):
    gold, predicted = (
        read_pair_set(SAMPLE / "pairs.gold.tsv"),
        read_pair_set(demo.folder / "pairs.tsv"),
    )
    assert 2 * len(gold & predicted) / (len(gold) + len(predicted)) > 0.9
    scores = demo.results["crossval"].scores
    assert len(scores.folds) == 6
    assert all(system.bleu.value > 3 * scores.copy.bleu.value for system in scores.systems)
    assert (demo.folder / "export/giza.en-ms/en-ms.cooc").exists()


def test_the_demo_command_has_the_demo_recipes_settings():
    first, packaged = load_recipe(RECIPES / "demo.toml"), load_recipe(SAMPLE / "recipe.toml")
    assert (first.options, first.run.source) == (packaged.options, packaged.run.source)


def test_news(project):
    shutil.copytree(SAMPLE, project / "news")
    result = run_recipe(project / "news.toml", {"export.dev": 20, "export.test": 30})
    assert len((result.folder / "export/test.ms").read_text().splitlines()) == 30
    texts = (result.folder / "documents.jsonl").read_text().splitlines()
    assert len(texts) == result.results["align-docs"].pairs


def test_wikipedia(project):
    (project / "wikipedia").mkdir()
    for code, sample in ("en", "en"), ("ms", "ms"), ("id", "ms"):
        articles = read_collection(SAMPLE / sample)
        rows = (json.dumps({"id": a.id, "title": a.title, "text": a.text}) for a in articles)
        (project / f"wikipedia/{code}.jsonl").write_text("\n".join(rows))
    result = run_recipe(project / "wikipedia.toml")
    assert len((result.folder / "export/corpus.jsonl").read_text().splitlines()) > 200


def test_book(project):
    (project / "book").mkdir()
    (project / "book/zh.txt").write_text("".join(zh for zh, _ in CHAPTER))
    (project / "book/en.txt").write_text(" ".join(en for _, en in CHAPTER))
    memory = (run_recipe(project / "book.toml").folder / "export/corpus.tmx").read_text()
    assert all(f"<seg>{side}</seg>" in memory for side in CHAPTER[2])


def test_moses_classes(with_corpus):
    result = run_recipe(with_corpus / "moses-classes.toml")
    lines = (result.folder / "classes/min.vcb.classes").read_text().splitlines()
    words = (with_corpus / "corpus/train.min").read_text().split()
    assert {line.split("\t")[0] for line in lines} == set(words)


def test_ewsb_experiment(with_corpus):
    overrides = {} if shutil.which("mkcls") else {"crossval.compare": "exchange,ewsb,ewsb-exchange"}
    result = run_recipe(with_corpus / "ewsb-experiment.toml", overrides)
    assert list(result.results) == ["crossval"]
    assert [c.system for c in result.results["crossval"].scores.comparisons] == [
        "ewsb",
        "ewsb-exchange",
    ]


def test_cluster_reads_bare_tokens_for_any_export_format(recipe):
    plain = run_recipe(recipe, {"stop": "cluster", "output": recipe.parent / "plain"})
    factored = run_recipe(recipe, {"stop": "cluster", "export.class-factors": True})
    name = "classes/ms.vcb.classes"
    assert (factored.folder / name).read_bytes() == (plain.folder / name).read_bytes()


def test_noisy_bitext(project, sample_pairs):
    misaligned = [(sample_pairs[index][0], sample_pairs[index + 9][1]) for index in range(40)]
    rows = map("\t".join, [*misaligned, *sample_pairs[50:]])
    (project / "crawl.tsv").write_text("\n".join(rows), "utf-8")
    result = run_recipe(project / "noisy-bitext.toml", {"export.dev": 10, "export.test": 10})
    assert result.results["filter"].dropped["not_translation"] >= 35
    assert result.results["export"].read == result.results["filter"].kept
    assert "probably no translation" in result.report.read_text("utf-8")
