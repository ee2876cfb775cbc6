import json

import pytest

from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import parse_languages
from corpusbuild.formats.collections.reader import read_side

ENGLISH = "The ferry left the harbour two hours late because one of its engines had failed."
MALAY = "Feri itu meninggalkan pelabuhan dua jam lewat kerana salah satu enjinnya telah rosak."
FRENCH = "Le ferry a quitté le port avec deux heures de retard à cause d'une panne de moteur."


def read_sides(path, statistics=None):
    languages = parse_languages(["en", "ms"])
    return [
        [
            d.id
            for d in read_side(
                (path, path), side, languages, statistics=None if side else statistics
            )
        ]
        for side in (0, 1)
    ]


def test_markers_divide_a_directory(write_files, statistics):
    path = write_files({"1.en": "One.", "1.ms": "Satu.", "id/2.txt": MALAY, "ms/2.txt": MALAY})
    assert read_sides(path, statistics) == [["1"], ["1", "ms/2"]]
    assert statistics.skipped == {"in ms": 2, "in neither language": 1}


def test_identification_divides_unmarked_files(write_files):
    path = write_files({"a.txt": MALAY, "b.txt": ENGLISH, "c.txt": FRENCH, "d.ms.txt": "Ya."})
    assert read_sides(path) == [["b"], ["a", "d.ms"]]


def test_urls_divide_one_file(write_files):
    records = [{"url": f"https://x.test/{code}/a", "text": "OK."} for code in ("ms", "id", "en")]
    path = write_files({"a.jsonl": "\n".join(map(json.dumps, records))}) / "a.jsonl"
    assert read_sides(path) == [["3"], ["1"]]


def test_absent_language_is_named(write_files):
    with pytest.raises(InputError, match=r"holds no documents in ms \(skipped: 1 in en\)"):
        read_sides(write_files({"a.txt": ENGLISH}))
