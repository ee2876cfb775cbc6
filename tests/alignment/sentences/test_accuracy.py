"""Floors on real text, a little under the figures of docs/benchmarks/sentences.md."""

import json
import subprocess
import sys

import pytest

from corpusbuild.alignment.sentences.options import SentenceOptions
from corpusbuild.alignment.sentences.stage import align_sentences
from corpusbuild.evaluation.beads import evaluate_sentences


def align_and_score(directory, langs, output, **options):
    options = SentenceOptions(presplit=True, format="beads", **options)
    align_sentences(*(directory / code for code in langs), langs, output, options)
    return evaluate_sentences(directory / "gold", output)


@pytest.mark.parametrize(
    ("name", "langs", "floor"),
    [
        ("textberg-dev", ("de", "fr"), 0.91),
        ("mac-dev", ("zh", "en"), 0.88),
        ("sinorama-en-zh", ("en", "zh"), 0.88),
        ("ntrex-en-ms", ("en", "ms"), 0.985),
        ("parice-en-is", ("en", "is"), 0.92),
    ],
)
def test_strict_f1_on_translations(shared, tmp_path, name, langs, floor):
    assert align_and_score(shared / "data/sentences" / name, langs, tmp_path).strict.f1 > floor


def test_precision_and_recall_on_comparable_news(shared, tmp_path):
    pairs = align_and_score(
        shared / "data/sentences/comparable-en-ms", ("en", "ms"), tmp_path
    ).pairs
    assert min(pairs.precision, pairs.recall) > 0.96


def test_mispaired_news_is_unaligned(shared, tmp_path):
    directory, listed = shared / "data/sentences/ntrex-en-ms", tmp_path / "pairs.tsv"
    listed.write_text("".join(f"{n:03}\t{n % 123 + 1:03}\n" for n in range(1, 124)))
    options = SentenceOptions(presplit=True, pairs=listed, min_score=0)
    result = align_sentences(
        directory / "en", directory / "ms", ("en", "ms"), tmp_path / "o.tsv", options
    )
    assert result.beads["1-0"] > 0.99 * result.source_sentences


@pytest.mark.parametrize(
    ("name", "floors"),
    [("retold-en-ms", {"precision": 0.94, "recall": 0.92}), ("newsfirst-en-ta", {"f1": 0.6})],
)
def test_bitext_of_comparable_articles(shared, tmp_path, name, floors):
    directory, langs, output = (
        shared / "data/comparable" / name,
        name.split("-")[1:],
        tmp_path / "o.tsv",
    )
    paths = (directory / f"{code}.jsonl" for code in langs)
    align_sentences(*paths, langs, output, SentenceOptions(presplit=True))
    command = [sys.executable, shared / "tools/score_bitext.py", directory / "gold.tsv", output]
    command += [f"--documents={path}" for path in directory.glob("annotated.txt")]
    scores = json.loads(subprocess.check_output(command))
    assert all(scores[measure] >= floor for measure, floor in floors.items())


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("amharic", "am"),
        ("footnote-marks", "ms"),
        ("georgian", "ka"),
        ("hindi-abbreviations", "hi"),
        ("hyphenated-lines", "ms"),
        ("lowercase-malay", "ms"),
    ],
)
def test_raw_text_gives_expected_pairs(shared, tmp_path, name, language):
    directory, output = shared / f"cases/split-{name}", tmp_path / "o.tsv"
    paths = directory / "doc.en.txt", directory / f"doc.{language}.txt"
    align_sentences(*paths, ("en", language), output)
    actual, expected = (
        [line.split("\t")[:2] for line in path.read_text("utf-8").splitlines()]
        for path in (output, directory / "expected.tsv")
    )
    assert actual[1:] == expected
