from corpusbuild.formats.collections.document_cache import cache_documents
from corpusbuild.formats.collections.reader import read_collection


def test_collection_is_parsed_once_and_the_cache_is_removed(write_files, statistics):
    path = write_files({"in/a.md": "One.", "in/b.md": "Two.", "cache/.keep": ""})
    with cache_documents(path / "cache"):
        next(read_collection(path / "in"))  # a partial reading makes no entry
        expected = list(read_collection(path / "in"))
        (path / "in/b.md").unlink()
        assert list(read_collection(path / "in", statistics=statistics)) == expected
    assert statistics.formats["Markdown"].documents == len(expected) == 2
    assert len(list(read_collection(path / "in"))) == 1
    assert [file.name for file in (path / "cache").iterdir()] == [".keep"]
