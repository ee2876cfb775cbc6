import gzip
import os
import stat
from contextlib import suppress
from pathlib import Path

import pytest

from corpusbuild.core.errors import OutputError
from corpusbuild.formats.io.output import check_outputs, open_output, stage_directory


def write(path, text="text\n"):
    with open_output(path) as file:
        file.write(text)


def test_open_output_rolls_back_on_interrupt(tmp_path):
    (tmp_path / "old").write_text("old")
    for name in ("old", "new/deep/file"):
        with pytest.raises(KeyboardInterrupt), open_output(tmp_path / name) as file:
            file.write("half")
            raise KeyboardInterrupt
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("old", "old")]


def test_open_output_writes_into_fifo(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    write(tmp_path / "pipe")
    assert os.read(reader, 100) == b"text\n"
    assert stat.S_ISFIFO((tmp_path / "pipe").stat().st_mode)
    os.close(reader)


def test_open_output_preserves_symlink_and_permissions(tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to("real")
    write(tmp_path / "link")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "real").read_text() == "text\n"
    assert stat.S_IMODE((tmp_path / "real").stat().st_mode) == 0o600


def test_open_output_compresses_deterministically(tmp_path):
    write(tmp_path / "a.gz")
    write(tmp_path / "b.gz")
    assert (tmp_path / "a.gz").read_bytes() == (tmp_path / "b.gz").read_bytes()
    assert gzip.decompress((tmp_path / "a.gz").read_bytes()) == b"text\n"


def test_open_output_names_unwritable_path(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(OutputError, match="is a directory"):
        write(tmp_path)
    with pytest.raises(OutputError, match="cannot create the directory"):
        write(tmp_path / "file" / "inside")


def test_check_outputs_rejects_inputs_and_repeated_outputs(tmp_path):
    write(tmp_path / "docs/a.txt")
    (tmp_path / "link").symlink_to("docs/a.txt")
    for outputs, inputs in [
        (["link"], ["docs/a.txt"]),
        (["docs/a.txt"], ["docs"]),
        (["x", "x"], []),
    ]:
        with pytest.raises(OutputError):
            check_outputs([tmp_path / o for o in outputs], [tmp_path / i for i in inputs])
    check_outputs([tmp_path / "new", None, "-"], [tmp_path / "docs", None, "-"])


@pytest.mark.parametrize("failing_rename", range(5))
def test_stage_directory_never_mixes_old_and_new_files(tmp_path, monkeypatch, failing_rename):
    old = {"a": "old", "b": "old", "mine": "kept"}
    for name, text in old.items():
        (tmp_path / name).write_text(text)
    replace, renames = Path.replace, []

    def interrupt_rename(source, target):
        present = {path.read_text() for path in tmp_path.iterdir() if path.is_file()}
        assert not {"old", "new"} <= present
        renames.append(source)
        if len(renames) == failing_rename + 1:
            raise KeyboardInterrupt
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", interrupt_rename)
    with pytest.raises(KeyboardInterrupt), stage_directory(tmp_path) as directory:
        for name in "abc":
            (directory / name).write_text("new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == old


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_open_output_names_output_on_full_disk(monkeypatch):
    with pytest.raises(OutputError, match="cannot write /dev/full: No space left"):
        write("/dev/full")
    with suppress(OSError), Path("/dev/full").open("w") as device:
        monkeypatch.setattr("sys.stdout", device)
        with pytest.raises(OutputError, match="cannot write standard output: No space left"):
            write(None)
