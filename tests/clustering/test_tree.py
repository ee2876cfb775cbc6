import pytest
from hypothesis import given
from hypothesis import strategies as st

from clustering import METHODS, ClusteringError, cluster_sentences
from clustering.tree import WordPath, cut_tree, format_paths, parse_paths
from tests.clustering.reference import is_same_partition


@pytest.mark.parametrize("min_count", [1, 3, 10_000])
@pytest.mark.parametrize("method", METHODS)
def test_paths_are_a_prefix_code_of_the_classes(zipf_sentences, method, min_count):
    word_classes = cluster_sentences(zipf_sentences, 12, method, min_count=min_count)
    bits = [path.bits for path in word_classes.paths]
    assert is_same_partition(bits, list(word_classes.classes.values()))
    assert not any(a != b and a.startswith(b) for a in set(bits) for b in set(bits))
    assert sum(path.frequency for path in word_classes.paths) == sum(map(len, zipf_sentences))
    assert set(parse_paths(format_paths(word_classes.paths).split(b"\n"))) == {*word_classes.paths}


@given(st.dictionaries(st.text("01", min_size=1, max_size=6), st.integers(1, 50), min_size=1))
def test_cuts_have_every_size_and_are_nested(token_counts):
    paths = [WordPath(bits, f"w{bits}", count) for bits, count in token_counts.items()]
    coarser = cut_tree(paths, 1)
    for size in range(1, len(paths) + 1):
        finer = cut_tree(paths, size)
        assert finer == cut_tree(paths[::-1], size)
        assert set(finer.values()) == set(range(2, 2 + size))
        assert len({(finer[word], coarser[word]) for word in finer}) == size
        coarser = finer


def test_cut_splits_the_subtree_with_the_most_tokens():
    paths = parse_paths([b"00\ta\t1", b"01\tb\t1", b"10\tc\t5", b"11\td\t4"])
    assert cut_tree(paths, 3) == {"c": 2, "d": 3, "a": 4, "b": 4}


@pytest.mark.parametrize("line", [b"012 b 1", b"01 b", b"01 b x", b"11 a 1"])
def test_parse_paths_reports_invalid_line(line):
    with pytest.raises(ClusteringError, match="tree:2: "):
        parse_paths([b"0 a 1", line], "tree")
