import pytest

from corpusbuild.core.errors import InputError
from corpusbuild.formats.collections.files import expand_inputs
from corpusbuild.formats.collections.reader import read_collection

SRT = "1\n00:00:01,000 --> 00:00:02,000\nWords.\n"


def read_ids(path, **arguments):
    return [document.id for document in read_collection(path, **arguments)]


@pytest.mark.parametrize("stray", ["README.txt", "index.html", "LICENSE", "metadata.json", "a.png"])
@pytest.mark.parametrize("suffix", [".en", ".md", ".srt", ""])
def test_stray_file_changes_nothing(write_files, statistics, stray, suffix):
    text = SRT if suffix == ".srt" else "Words."
    path = write_files({f"1{suffix}": text, f"2{suffix}": text, stray: "About these files."})
    assert read_ids(path, statistics=statistics) == ["1", "2"]
    assert statistics.skipped == {"of other kinds": 1}


def test_mirrored_site_keeps_its_index_pages(write_files):
    files = dict.fromkeys(["a/index.html", "b/index.html", "c"], "<html><p>Words.</p></html>")
    assert read_ids(write_files(files | {"report.txt": "Words."})) == [
        "a/index",
        "b/index",
        "c",
        "report",
    ]


def test_equal_stems_keep_their_suffixes(write_files):
    assert read_ids(write_files({"a.md": "One.", "a.txt": "Two."})) == ["a.md", "a.txt"]


def test_glob_selects_files_and_ids_start_at_its_root(write_files):
    path = write_files(
        dict.fromkeys(["x/a.en.txt", "x/y/b.en.txt", "x/a.ms.txt", "[1].txt"], "Words.")
    )
    assert read_ids(path / "x/**/*.en.txt") == ["a.en", "y/b.en"]
    assert read_ids(path / "[1].txt") == ["[1]"]
    assert expand_inputs([path / "x/*.ms.txt", None]) == [path / "x/a.ms.txt"]
    with pytest.raises(InputError, match="no file matches"):
        read_ids(path / "*.pdf")


def test_damaged_file_is_counted_and_the_rest_is_read(write_files, statistics, caplog):
    path = write_files(
        {"a.pdf": "%PDF-1.4", "b.txt": "Words.", "c.txt": b"PK\x03\x04", "d.txt.gz": "x"}
    )
    assert read_ids(path, statistics=statistics) == ["b"]
    assert statistics.skipped == {"unreadable": 3}
    assert "a.pdf: is damaged" in statistics.summary()
    assert "3 unreadable" in caplog.text
    with pytest.raises(InputError, match="is damaged"):
        read_ids(path / "*.pdf")
