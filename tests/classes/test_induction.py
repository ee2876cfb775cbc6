import pytest

from corpusbuild.classes.induction import choose_level_sizes, induce_classes, load_classes
from corpusbuild.core.errors import InputError
from tests.classes.sample import TEXT

SENTENCES = [line.split() for line in TEXT.splitlines()]


def test_induce_classes_gives_one_level_per_size():
    levels = induce_classes(SENTENCES, "ewsb-exchange", 3, 1, sizes=(5,))
    assert [len(set(level.values())) for level in levels] == [3, 5]
    assert induce_classes(SENTENCES, "none", 3, 1) == []


@pytest.mark.parametrize(
    ("token_count", "word_count", "expected"),
    [(120_000, 9000, [210, 70]), (120_000, 500, [70]), (9000, 1700, [60, 20]), (72, 9, [])],
)
def test_choose_level_sizes_follows_text_size(token_count, word_count, expected):
    assert choose_level_sizes(token_count, word_count) == expected


def test_induce_classes_covers_words_of_mono_text():
    (level,) = induce_classes(SENTENCES, "exchange", 3, 1, mono=[["lin", "buys", "ink"]])
    assert level["ink"] == level["tea"]


def test_load_classes_matches_escaped_words_and_skips_label_zero(tmp_path):
    (tmp_path / "classes").write_text("&amp; C\ntea 0\nrice N\nfish N\n")
    levels = load_classes(tmp_path / "classes", ["rice", "tea", "&", "ink"], 50)
    assert levels == [{"rice": 2, "&": 3}]
    with pytest.raises(InputError, match="lists no word"):
        load_classes(tmp_path / "classes", ["tea"], 50)


def test_load_classes_cuts_a_paths_file(tmp_path):
    (tmp_path / "tree").write_text("0\ta\t1\n10\tb\t1\n11\tc\t1\n")
    assert load_classes(tmp_path / "tree", "abc", 2)[0] == {"a": 2, "b": 3, "c": 3}
