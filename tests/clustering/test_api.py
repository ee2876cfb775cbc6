import subprocess
import sys
from collections import defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clustering import METHODS, ClusteringError, WordClasses, cluster_file, cluster_sentences


def group_words(classes):
    members = defaultdict(list)
    for word, number in classes.items():
        members[number].append(word)
    return sorted(map(sorted, members.values()))


@pytest.mark.parametrize("method", ["ewsb-exchange", "exchange"])
def test_cluster_sentences_recovers_grammar_categories(sentences, categories, method):
    assert group_words(cluster_sentences(sentences, 4, method).classes) == categories


def test_ewsb_recovers_grammar_categories_when_all_words_are_merged(sentences, categories):
    assert group_words(cluster_sentences(sentences, 4, "ewsb", merge_words=0).classes) == categories


@given(
    st.lists(st.lists(st.sampled_from("abcdefghijkl$"), min_size=1), min_size=1, max_size=12),
    st.integers(2, 15),
    st.sampled_from(METHODS),
    st.integers(1, 3),
)
def test_cluster_sentences_assigns_every_word_and_fills_every_class(
    text, classes, method, min_count
):
    actual = cluster_sentences(text, classes, method, min_count=min_count)
    tokens = [word for sentence in text for word in sentence]
    rare = {word for word in tokens if tokens.count(word) < min_count}
    used = min(classes, len(set(tokens) - rare))
    assert actual.classes.keys() == set(tokens)
    assert {word for word, number in actual.classes.items() if number == 1} == rare
    assert set(actual.classes.values()) - {1} == set(range(2, 2 + used))
    heights = [merge.height for merge in actual.dendrogram()]
    assert len(heights) == max(used - 1, 0)
    assert heights == sorted(heights)


@pytest.mark.parametrize("method", METHODS)
def test_cluster_file_equals_cluster_sentences(tmp_path, zipf_sentences, method):
    (tmp_path / "text").write_text("".join(" ".join(s) + "\r\n\n" for s in zipf_sentences))
    actual = cluster_file(tmp_path / "text", 7, method)
    assert isinstance(actual, WordClasses)
    assert actual.classes == cluster_sentences(iter(zipf_sentences), 7, method).classes


def test_random_method_depends_on_seed(zipf_sentences):
    first, second = (cluster_sentences(zipf_sentences, 7, "random", seed) for seed in (1, 2))
    assert first.classes != second.classes


def test_cluster_sentences_supports_1000_classes(zipf_sentences):
    text = [[f"{word}-{i % 16}" for word in s] for i, s in enumerate(zipf_sentences * 3)]
    assert len(set(cluster_sentences(text, 1000).classes.values())) == 1000


@pytest.mark.parametrize(
    ("text", "settings", "message"),
    [
        ([[], []], {}, "holds no words"),
        (["a"], {"classes": 1}, "from 2 to 5,000"),
        (["a"], {"method": "brown"}, "choose from"),
        (["a"], {"seed": -1}, "seed cannot be negative"),
    ],
)
def test_cluster_sentences_rejects_invalid_input(text, settings, message):
    with pytest.raises(ClusteringError, match=message):
        cluster_sentences(text, **settings)


def test_package_import_does_not_load_numpy():
    code = "import sys, clustering.mkcls; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_automatic_class_count_grows_with_the_text(zipf_sentences):
    results = (cluster_sentences(zipf_sentences * copies, 0, "random") for copies in (1, 4))
    assert [len(set(result.classes.values())) for result in results] == [30, 50]
