import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from sacrebleu import BLEU

from corpusbuild.translation.options import TrainOptions
from corpusbuild.translation.stage import train, translate
from tests.translation.helpers import read_text_lines

LINKS = "model/aligned.grow-diag-final-and"


@pytest.fixture(scope="module")
def reference(shared):
    return shared / "data/reference/id-min-200"


@pytest.fixture(scope="module")
def tables(reference, tmp_path_factory):
    directory = tmp_path_factory.mktemp("tables")
    options = TrainOptions(
        tokenizer="none", clean=False, smoothing=False, lm_order=3, links=reference / LINKS
    )
    bitext = reference / "corpus.id", reference / "corpus.min"
    train(bitext, ("id", "min"), directory / "model", options, moses_tables=directory)
    return directory


@pytest.fixture
def moses():
    program = Path(os.environ.get("MOSES_HOME", "."), "bin/moses")
    if not program.is_file():
        pytest.skip("needs the Moses decoder in MOSES_HOME")

    def run(directory, text):
        command = [program, "-f", directory / "moses.ini"]
        outcome = subprocess.run(command, input=text, capture_output=True, encoding="utf-8")
        assert outcome.returncode == 0, outcome.stderr
        return outcome.stdout

    return run


@pytest.mark.parametrize(
    "name", ["phrase-table.gz", "reordering-table.wbe-msd-bidirectional-fe.gz"]
)
def test_tables_equal_train_model_perl(reference, tables, name):
    actual, expected = (
        [line.split(" ||| ") for line in read_text_lines(directory / name)]
        for directory in (tables, reference / "model")
    )
    assert [row[:2] + row[3:] for row in actual] == [row[:2] + row[3:] for row in expected]
    scores = (np.array([row[2].split() for row in rows], float) for rows in (actual, expected))
    # Moses rounds its word translation tables to seven decimals.
    np.testing.assert_allclose(*scores, rtol=5e-4)


def test_arpa_file_equals_lmplz(reference, tables):
    def read(path):
        rows = (line.split("\t") for line in read_text_lines(path) if "\t" in line)
        return {words: [float(n) for n in (first, *rest)] for first, words, *rest in rows}

    paths = tables / "lm.arpa", reference / "model/lm.arpa"
    actual, expected = map(read, paths)
    assert read_text_lines(paths[0])[:4] == read_text_lines(paths[1])[:4]
    assert actual.keys() == expected.keys()
    numbers = ([n for words in expected for n in model[words]] for model in (actual, expected))
    np.testing.assert_allclose(*numbers, atol=1e-5)


def test_engine_exceeds_moses_bleu(shared, reference, tmp_path):
    bitext = reference / "corpus.id", reference / "corpus.min"
    train(bitext, ("id", "min"), tmp_path / "model", TrainOptions(tokenizer="none"))
    translate(tmp_path / "model", reference / "test.id", tmp_path / "out")
    answers = [read_text_lines(shared / "data/parallel/id-min/corpus.min")[200:250]]
    actual, moses_bleu = (
        BLEU(tokenize="none").corpus_score(read_text_lines(path), answers).score
        for path in (tmp_path / "out", reference / "test.moses.min")
    )
    assert actual > moses_bleu + 2.5


def test_moses_output_is_identical_with_exported_tables(moses, reference, tables):
    actual = moses(tables, (reference / "test.id").read_text("utf-8"))
    assert actual == (reference / "test.moses.min").read_text("utf-8")


def test_moses_loads_tables_with_reserved_characters(moses, write_pairs, tmp_path):
    pairs = [("a|b [x]", "<s> |||"), ("a|b", "<s>"), ("& &amp;", "& &amp;"), ("[x]", "|||")]
    options = TrainOptions(tokenizer="none", clean=False)
    train(write_pairs(pairs), ("en", "ms"), tmp_path / "model", options, moses_tables=tmp_path)
    assert moses(tmp_path, "a&#124;b &#91;x&#93;\n").split() == ["&lt;s&gt;", "&#124;" * 3]
