import json

from corpusbuild.core.parallel import Workers
from corpusbuild.formats.collections import reader
from corpusbuild.formats.collections.reader import read_collection

FILES = {
    "in/a.srt": "1\n00:00:01,000 --> 00:00:02,500\nIt is late.\n",
    "in/b.md": "---\ntitle: Ferry\ndate: 2024-08-05\nurl: https://x.test\n---\n"
    "Late.\n\n## Why\n\nWind.",
    "in/c.pdf": "damaged",
}


def test_output_reads_back_as_the_same_documents(cli, write_files):
    path = write_files(FILES)
    code, _, summary = cli("extract", path / "in", "--lang", "en", "-o", path / "out.jsonl")
    assert code == 0
    assert list(read_collection(path / "out.jsonl")) == list(read_collection(path / "in"))
    assert "1 Markdown document, 100.0% of the visible text kept" in summary
    assert "c.pdf: is damaged" in summary


def test_ids_stay_unique_across_paths(cli, write_files):
    path = write_files({"x/a.txt": "One.", "y/a.txt": "Two."})
    lines = cli("extract", path / "x", path / "y")[1].splitlines()
    assert [json.loads(line)["id"] for line in lines] == ["a", f"{path}/y/a"]


def test_output_never_replaces_a_file_that_a_glob_selects(cli, write_files):
    path = write_files({"a.jsonl": '{"text": "One."}'})
    code, _, error = cli("extract", path / "*.jsonl", "-o", path / "a.jsonl")
    assert code and "is an input" in error


def test_workers_give_the_same_documents(write_files, monkeypatch):
    path = write_files({f"{n}.srt": FILES["in/a.srt"] for n in range(9)} | {"5.pdf": "damaged"})
    monkeypatch.setattr(reader, "_estimate_seconds", lambda file: 10.0)
    assert list(read_collection(path, workers=Workers(2))) == list(read_collection(path))
