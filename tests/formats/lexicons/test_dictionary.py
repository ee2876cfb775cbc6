import gzip

import pytest

from corpusbuild.core.errors import InputError
from corpusbuild.formats.lexicons.dictionary import (
    DictionaryEntry,
    read_dictionary,
    write_dictionary,
)

ENTRIES = [DictionaryEntry("house", "rumah"), DictionaryEntry("train", "kereta api")]


def read_entries(tmp_path, text):
    (tmp_path / "words.txt").write_bytes(text.encode())
    return list(read_dictionary(tmp_path / "words.txt"))


@pytest.mark.parametrize(
    "text",
    [
        "house\trumah\ntrain\tkereta api\n",
        "\ufeffhouse\trumah\t1\r\n\r\n# remark\r\ntrain\tkereta api\t1,0\r\n",
        "My words\nSource\tTarget\tWeight\nhouse\trumah\t1\ntrain\tkereta api\t\n",
        '"house"\t"rumah"\t"１．０"\n"train"\t"kereta api"\t"1"\n',
        "house\trumah\tnoun\ntrain\tkereta api\tnoun\n",
        "rumah @ house\nkereta api @ train\n",
        'house,rumah\n"train","kereta api"\n',
        "house;rumah;\n;;\ntrain;kereta api;\n",
    ],
)
def test_read_dictionary_gives_same_entries_for_each_format(tmp_path, text):
    assert read_entries(tmp_path, text) == ENTRIES


def test_read_cedict_gives_both_scripts_and_plain_glosses(tmp_path):
    line = "# CC-CEDICT\n學習 学习 [xue2 xi2] /to learn (a skill); to study sth/CL:個|个[ge4]/\n"
    (tmp_path / "cedict.txt.gz").write_bytes(gzip.compress(line.encode()))
    pairs = {entry[:2] for entry in read_dictionary(tmp_path / "cedict.txt.gz")}
    assert pairs == {(word, gloss) for word in ("學習", "学习") for gloss in ("learn", "study")}


def test_write_dictionary_round_trips(tmp_path):
    entries = [DictionaryEntry("house", "rumah", 0.75), DictionaryEntry("source", "punca", 0.5)]
    write_dictionary(tmp_path / "lexicon.tsv", entries)
    assert list(read_dictionary(tmp_path / "lexicon.tsv")) == entries


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("just some words\nand more\n", "not a dictionary"),
        ("a\tb\nc\td\ne\tf\tnan\n", "words.txt:3: the third column"),
        ("a\tb\nc\td\nlonely\n", "words.txt:3: expected a word"),
        ("# corpusbuild lexicon, version 2\na\tb\n", "has version 2"),
    ],
)
def test_read_dictionary_reports_malformed_input(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_entries(tmp_path, text)


def test_read_dictionary_ignores_sparse_remark_column(tmp_path):
    text = "house\trumah\tnoun\n" + "train\tkereta api\n" * 60 + "house\trumah\tnoun\n"
    assert read_entries(tmp_path, text) == [ENTRIES[0], *[ENTRIES[1]] * 60, ENTRIES[0]]


def test_read_dictionary_accepts_space_separated_pairs(tmp_path):
    entries = read_entries(tmp_path, "house rumah\ncat  kucing 0.5\n, ,\n")
    assert entries == [("house", "rumah", 1), ("cat", "kucing", 0.5)]


@pytest.mark.parametrize("content", ["", "\n"])
def test_read_dictionary_accepts_empty_null_dictionary(tmp_path, content):
    (tmp_path / "null.dic").write_text(content)
    assert list(read_dictionary(tmp_path / "null.dic")) == []


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("[Ji2 long2 po1] /Kuala Lumpur, capital of Malaysia/", ["Kuala Lumpur"]),
        ("[Wang2 Zhen4] /Wang Zhen (1908-1993), political figure/", ["Wang Zhen"]),
        ("[Guang3] /Guangzhou subprovincial city and capital/Canton/", ["Guangzhou", "Canton"]),
        ("[la1 ji1] /trash/Taiwan pr. [le4 se4]/also pr. [la1]/classifier for bags/", ["trash"]),
        ("[xiao3] /tiny, cramped space/", ["tiny, cramped space"]),
    ],
)
def test_read_cedict_extracts_names_and_skips_notes(tmp_path, entry, expected):
    assert [entry.target for entry in read_entries(tmp_path, f"字 字 {entry}\n")] == expected
