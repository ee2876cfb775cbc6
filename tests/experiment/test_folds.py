import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from corpusbuild.core.errors import OptionError
from corpusbuild.core.records import SentencePair
from corpusbuild.experiment.folds import split_into_folds
from corpusbuild.experiment.options import CrossvalOptions


def create_pairs(documents):
    return [
        SentencePair("s" * (line + 1), "t" * (line + 1), source_document=document, line=line)
        for line, document in enumerate(documents)
    ]


def get_fold_lines(pairs, **options):
    split = split_into_folds(pairs, CrossvalOptions(**options))
    return [[pair.line for pair in fold.test] for fold in split.folds]


def test_folds_are_contiguous_and_nearly_equal():
    assert get_fold_lines(create_pairs([""] * 8), folds=3) == [[0, 1, 2], [3, 4, 5], [6, 7]]


def test_folds_end_at_the_nearest_document_boundary():
    pairs = create_pairs("aaaabbcccccd")
    assert list(map(len, get_fold_lines(pairs, folds=3))) == [4, 2, 6]
    assert list(map(len, get_fold_lines(pairs, folds=3, cut="lines"))) == [4, 4, 4]


@given(st.text("abcdefg", min_size=2, max_size=40), st.integers(2, 5), st.booleans())
def test_each_pair_is_tested_once_and_no_document_is_split(documents, folds, shuffle):
    assume(len(set(documents)) >= folds)
    lines = get_fold_lines(create_pairs(documents), folds=folds, shuffle=shuffle)
    assert sorted(line for fold in lines for line in fold) == list(range(len(documents)))
    assert all(lines)
    assert sum(len({documents[line] for line in fold}) for fold in lines) == len(set(documents))


@pytest.mark.parametrize("documents", [[""] * 12, "aabbccddeeff"])
def test_digit_variants_stay_in_one_fold(documents):
    pairs = create_pairs(documents)
    for line, year in (0, 2020), (11, 2022):
        pairs[line] = pairs[line]._replace(source=f"Trade Report: Dec {year}")
    assert {0, 11} <= set(get_fold_lines(pairs, folds=3)[0])
    assert get_fold_lines(pairs, folds=3, keep_duplicates=True)[0] == [0, 1, 2, 3]


def test_boilerplate_does_not_merge_every_document():
    pairs = create_pairs("aabbccddeeff")
    pairs[::2] = [pair._replace(target="Hubungi kami") for pair in pairs[::2]]
    assert list(map(len, get_fold_lines(pairs, folds=3))) == [4, 4, 4]


def test_single_document_is_split_between_lines_with_a_note():
    split = split_into_folds(create_pairs("a" * 12), CrossvalOptions())
    assert [len(fold.test) for fold in split.folds] == [2] * 6
    assert "fewer documents (1) than folds" in split.notes[0]


def test_shuffle_depends_on_seed():
    pairs = create_pairs([""] * 30)
    first, again, other = (get_fold_lines(pairs, shuffle=True, seed=seed) for seed in (1, 1, 2))
    assert first == again != other
    assert get_fold_lines(pairs, shuffle=True, only_fold=4) == [first[3]]


def test_split_rejects_more_folds_than_pairs():
    with pytest.raises(OptionError, match="--folds 6 is more than the 3"):
        get_fold_lines(create_pairs("abc"))
