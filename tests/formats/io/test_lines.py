import bz2
import gzip
import lzma
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.core.errors import InputError, OptionError
from corpusbuild.formats.io import lines
from corpusbuild.formats.io.lines import read_aligned, read_lines, read_text


def write_file(directory, content, name="text.txt"):
    (directory / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return directory / name


@pytest.mark.parametrize(
    "content",
    [
        "Łódź\n\ntwo\n",
        "Łódź\n\ntwo",
        "Łódź\r\n\r\ntwo\r\n",
        "Łódź\r\rtwo\r",
        "\ufeffŁódź\n\ntwo\n",
        "\ufeffŁódź\n\ntwo\n".encode("utf-16le"),
        "\ufeffŁódź\r\n\r\ntwo\r\n".encode("utf-16be"),
    ],
)
def test_read_lines_normalizes_line_endings_and_byte_order_marks(tmp_path, content):
    path = write_file(tmp_path, content)
    assert list(read_lines(path)) == ["Łódź", "", "two"]
    assert read_text(str(path)).rstrip("\n") == "Łódź\n\ntwo"


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("XZ", lzma), ("bz2", bz2)])
def test_read_lines_decompresses_and_rejects_truncated_archives(tmp_path, suffix, module):
    compressed = module.compress(b"one\ntwo\n" * 100)
    assert len(list(read_lines(write_file(tmp_path, compressed, f"a.{suffix}")))) == 200
    with pytest.raises(InputError, match="damaged"):
        list(read_lines(write_file(tmp_path, compressed[:-9], f"a.{suffix}")))


@given(st.lists(st.text(st.sampled_from("aé字\r\x0b\x0c\x1c\x85\u2028 ")).map(lambda s: s + ".")))
def test_read_lines_splits_only_at_lf_for_any_chunk_boundary(tmp_path_factory, expected):
    path = write_file(tmp_path_factory.getbasetemp(), "".join(line + "\r\n" for line in expected))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lines, "_CHUNK_BYTES", 3)
        assert list(read_lines(path)) == expected


def test_read_lines_reports_invalid_bytes_by_file_and_line(tmp_path):
    path = write_file(tmp_path, b"fine\n" * 20_000 + "café au lait\n".encode("cp1252"))
    with pytest.raises(InputError, match=r"text.txt:20001: .*--encoding"):
        list(read_lines(path))
    for name in ("cp1252", "windows-1252", "latin-1"):
        assert list(read_lines(path, name))[-1] == "café au lait"


def test_read_lines_rejects_unmarked_utf16_without_encoding(tmp_path):
    path = write_file(tmp_path, "plain words\n".encode("utf-16le"))
    with pytest.raises(InputError, match="--encoding utf-16le"):
        list(read_lines(path))
    assert list(read_lines(path, "utf-16le")) == ["plain words"]


@pytest.mark.parametrize("name", ["klingon", "base64"])
def test_read_lines_rejects_unknown_encoding(tmp_path, name):
    with pytest.raises(OptionError, match="not an encoding"):
        list(read_lines(write_file(tmp_path, "text"), name))


def test_read_lines_distinguishes_missing_file_directory_and_workbook(tmp_path):
    causes = {"absent": "no such file", "": "is a directory", "book.xlsx": "save it as text or CSV"}
    for name, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            list(read_lines(tmp_path / name))


def test_read_lines_rejects_overlong_line(tmp_path):
    path = write_file(tmp_path, b"short\n" + b"x" * (lines.MAX_LINE_CHARACTERS + 1))
    with pytest.raises(InputError, match=":2: the line is longer"):
        list(read_lines(path))


def test_read_lines_does_not_buffer_standard_input():
    script = (
        "from corpusbuild.formats.io.lines import read_lines\n"
        "for line in read_lines('-'): print(len(line), flush=True)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        for line in (b"a\n", b"three\n"):
            process.stdin.write(line)
            assert int(process.stdout.readline()) == len(line) - 1


def test_read_aligned_reports_both_counts_and_one_sided_blank(tmp_path):
    paths = write_file(tmp_path, "One\nTwo\n", "a.en"), write_file(tmp_path, "Uno\n\nDos\n", "a.es")
    with pytest.raises(
        InputError, match=r"a.en has 2, .*a.es has 3; line 2 is blank only in .*a.es"
    ):
        list(read_aligned(paths))
