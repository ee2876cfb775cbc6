import os
import shutil
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path
from unittest import mock

import pytest

from clustering import cluster_file, mkcls
from clustering.classfile import format_classes, read_classes

PROGRAM = Path(sys.executable).with_name("corpusbuild-mkcls")

ODD_TEXT = (
    b"$ 1$ <s> a\xc2\xa0b caf\xe9 mkcls zebra\r\n\n\xef\xbb\xbfz , a\x1cb\x0b\xff\xfe $\tlast"
)


@pytest.fixture
def run(tmp_path, monkeypatch, sentences):
    """Runs in a directory that holds `text`. Returns the error message, if there is one."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(mkcls, "gc", mock.Mock())
    monkeypatch.delenv(mkcls.METHOD_VARIABLE, raising=False)
    Path("text").write_text("".join(" ".join(sentence) + "\n" for sentence in sentences))

    def run(arguments):
        monkeypatch.setattr(sys, "argv", ["mkcls", *arguments.split()])
        try:
            return mkcls.main()
        except SystemExit as stopped:
            return stopped.code

    return run


def read_words(path):
    return [line.split(b"\t")[0] for line in Path(path).read_bytes().split(b"\n")[:-1]]


def test_main_writes_each_token_with_its_own_bytes(run):
    Path("odd").write_bytes(ODD_TEXT)
    assert run("-c3 -n2 -podd -Vout opt") is None
    assert sorted(read_words("out")) == sorted(set(ODD_TEXT.split()))
    assert set(read_classes("out").values()) == {"2", "3", "4"}


def test_main_writes_cats_file(run):
    Path("odd").write_text("b $ b a\n")
    run("-c4 -podd -Vout")
    assert Path("out").read_text() == "a\t4\nb\t2\n$\t3\n"
    assert Path("out.cats").read_text().split("\n")[:9] == [
        ";KategProblem:cats: 4   words: 4",
        *["0:$,", "1:", "2:b,", "3:mkcls-mapped-dollar-symbol-$,", "4:a,", "5:"],
        ";I have 4 categories used.",
        "",
    ]


def test_output_layout_equals_mkcls_reference(run, shared):
    directory = shared / "data/reference/id-min-200"
    run(f"-c50 -n2 -p{directory}/corpus.id -Vout opt")
    assert read_words("out") == read_words(directory / "corpus/id.vcb.classes")
    actual = Path("out.cats").read_bytes().split(b"\n")
    expected = (directory / "corpus/id.vcb.classes.cats").read_bytes().split(b"\n")
    assert len(actual) == len(expected)
    assert actual[:3] + actual[53:55] == expected[:3] + expected[53:55]


@pytest.mark.skipif(not shutil.which("mkcls"), reason="needs mkcls on the PATH")
def test_word_order_and_rare_class_equal_mkcls(run):
    Path("odd").write_bytes(ODD_TEXT.replace(b"1$", b"zebra z"))
    subprocess.run(["mkcls", "-c2", "-m2", "-podd", "-Vtheirs"], check=True, capture_output=True)
    run("-c2 -m2 -podd -Vours")
    actual, expected = (
        [(w, n == "1") for w, n in read_classes(f).items()] for f in ("actual", "expected")
    )
    assert actual == expected


def test_defaults_equal_mkcls(run, capsysbinary):
    Path("train").write_text(" ".join(f"w{i}" for i in range(150)))
    run("")
    assert capsysbinary.readouterr().out == format_classes(cluster_file("train", 100).classes)


def test_bigram_input_equals_text_input(run, sentences):
    pairs = Counter(pair for sentence in sentences for pair in pairwise(["$", *sentence, "$"]))
    Path("pairs").write_text("".join(f"{n} {a} {b}\n" for (a, b), n in pairs.items()))
    run("-c4 -Ppairs -Vfrom-pairs")
    run("-c4 -ptext -Vfrom-text")
    assert read_classes("from-pairs") == read_classes("from-text")


def test_ignored_flags_do_not_change_output(run):
    run("-c4 -ptext -Vplain")
    steering = "-asa -ifreq -iother start -s5 -M9 -v1 -wran -kbest -eta 0.5 -N2 -olog -O1"
    assert run(f"-c4 {steering} -ptext -Vsteered izr-opt") is None
    assert read_classes("steered") == read_classes("plain")


def test_environment_variable_selects_method(run, monkeypatch):
    monkeypatch.setenv(mkcls.METHOD_VARIABLE, "random")
    run("-c4 -r7 -ptext -Vout")
    assert Path("out").read_bytes() == format_classes(cluster_file("text", 4, "random", 7).classes)
    monkeypatch.setenv(mkcls.METHOD_VARIABLE, "brown")
    assert "'brown' is not a method" in run("-ptext")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-pmissing -Vout", "missing: No such file"),
        ("-pempty -Vout", "empty: holds no words"),
        ("-p. -Vout", "Is a directory"),
        ("-Ptext -Vout", "text:1: expected a count"),
        ("-ptext -Vnowhere/out", "there is no directory"),
        ("-ptext -V.", "it is a directory"),
        ("-ptext -Vtext", "it is the input"),
        ("-ptext -Vout -l", "-l (the leave-one-out"),
        ("-ptext -Vout -y0.5", "-y ("),
        ("-ptext -Vout -hpinned", "-h (pinning"),
        ("-ptext -Vout -z", "-z is not a flag"),
        ("-c 5 -ptext -Vout", "-c needs its value glued"),
        ("-ptext -V out", "'out' follows no flag"),
        ("-cmany -ptext -Vout", "-c takes a number"),
        ("-c1 -ptext -Vout", "from 2 to"),
    ],
)
def test_main_reports_error_and_leaves_no_file(run, arguments, message):
    Path("empty").write_text(" \n\n")
    assert message in run(arguments)
    assert sorted(path.name for path in Path().iterdir()) == ["empty", "text"]


def test_main_leaves_no_file_on_full_disk(run, monkeypatch):
    def fail_write(path, content):
        path.touch()
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fail_write)
    assert "No space left" in run("-c4 -ptext -Vout")
    assert [path.name for path in Path().iterdir()] == ["text"]


@pytest.mark.skipif(
    not (os.environ.get("MOSES_HOME") and shutil.which("GIZA++")),
    reason="needs MOSES_HOME, and GIZA++ on the PATH",
)
def test_train_model_perl_and_giza_accept_output(tmp_path, shared):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/mkcls").symlink_to(PROGRAM)
    for tool in "GIZA++", "snt2cooc.out":
        (tmp_path / "bin" / tool).symlink_to(shutil.which(tool))
    corpus = shared / "data/reference/id-min-200/corpus"
    command = [Path(os.environ["MOSES_HOME"], "scripts/training/train-model.perl")]
    command += ["-root-dir", tmp_path, "-external-bin-dir", tmp_path / "bin", "-corpus", corpus]
    command += ["-f", "id", "-e", "min", "-last-step", "3"]
    environment = {**os.environ, "USER": "test", mkcls.METHOD_VARIABLE: "ewsb"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    log = done.stdout + done.stderr
    assert log.count("by ewsb;") == 2
    assert "ERROR" not in log
    for language in "id", "min":
        words = len(read_classes(tmp_path / f"corpus/{language}.vcb.classes"))
        assert f"Read classes: #words: {words + 1}  #classes: 51" in log  # with UNK, and class 0
    assert (tmp_path / "model/aligned.grow-diag-final").stat().st_size
