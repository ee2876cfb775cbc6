import os
import signal
import subprocess
import sys

import pytest

from corpusbuild.core.errors import OutputError
from corpusbuild.export.options import ExportOptions
from corpusbuild.export.stage import export

PAIRS = [(f"The boat {letter} left.", f"Bot {letter} pergi.") for letter in "abcdefghijklmnop"]


@pytest.fixture
def output(tmp_path):
    return tmp_path / "output"


@pytest.fixture
def run_export(bitext, output):
    def run(**options):
        export(bitext(PAIRS), ["en", "ms"], output, ExportOptions(**options))
        return " ".join(sorted(path.name for path in output.glob("[!.]*")))

    return run


def test_second_export_removes_parts_of_other_splits(run_export, caplog):
    run_export(test=3, truecase=True)
    assert run_export(dev=3) == "corpus.en corpus.ms dev.en dev.ms dropped.tsv"
    assert "test.en, test.ms, truecase.en.json" in caplog.text
    assert run_export(format="fast_align") == "corpus.en-ms dropped.tsv"


def test_formats_with_same_splits_share_directory(run_export):
    run_export(test=3)
    names = "corpus.en corpus.ms corpus.tmx dropped.tsv test.en test.ms test.tmx"
    assert run_export(test=3, format="tmx") == names
    assert run_export(test=3, seed=2, format="tsv") == "corpus.tsv test.tsv"


def test_excluded_split_of_earlier_export_is_retained(run_export, output):
    run_export(dev=2, test=3)
    names = run_export(exclude=(str(output / "test.en"),))
    assert names == "corpus.en corpus.ms dropped.tsv test.en test.ms"
    assert len((output / "corpus.en").read_text().splitlines()) == len(PAIRS) - 3
    assert run_export() == "corpus.en corpus.ms dropped.tsv"


@pytest.mark.parametrize(
    ("name", "message"), [("test.en", "has been edited"), ("dev.ms", "is not from an export")]
)
def test_export_never_replaces_or_removes_foreign_file(run_export, output, name, message):
    run_export(test=3)
    (output / name).write_text("mine\n")
    with pytest.raises(OutputError, match=f"{name} {message}"):
        run_export(dev=3)
    assert (output / name).read_text() == "mine\n"


def test_export_never_removes_input(run_export, output):
    run_export()
    options = ExportOptions(format="tsv", test=3)
    with pytest.raises(OutputError, match=r"corpus\.en is an input"):
        export([output / "corpus.en", output / "corpus.ms"], ["en", "ms"], output, options)


@pytest.mark.parametrize("signal_number", [signal.SIGTERM, signal.SIGKILL])
def test_killed_export_leaves_nothing_after_next_one(run_export, output, tmp_path, signal_number):
    os.mkfifo(pipe := tmp_path / "pipe.tsv")
    command = [sys.executable, "-m", "corpusbuild", "export", pipe, "--langs", "en", "ms"]
    # Opening the pipe blocks until the export reads it, inside its temporary directory.
    with subprocess.Popen([*command, "-q", "-o", output]) as process, pipe.open("w"):
        run_export()
        assert len(list(output.glob(".*/"))) == 1  # that of a live process stays
        process.send_signal(signal_number)
        process.wait()
    assert len(list(output.glob(".*/"))) == (signal_number == signal.SIGKILL)
    run_export()
    assert not list(output.glob(".*/"))
