from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.core.records import Document

texts = st.lists(st.sampled_from(["boat", "Boat", "boat,", "sea", "river", "1999", "quay"]))


def build_documents(*texts):
    return [Document(str(number), text) for number, text in enumerate(texts)]


def find_hapaxes(words):
    return {word for word, count in Counter(words).items() if count == 1 and len(word) >= 4}


@given(texts, texts)
def test_score_counts_shared_long_hapaxes(align_by_id, left, right):
    actual = align_by_id(
        build_documents(" ".join(left)), build_documents("\n".join(right)), method="hapax"
    )
    assert sum(pair.score for pair in actual.values()) == len(
        find_hapaxes(left) & find_hapaxes(right)
    )


def test_pigeonhole_gives_a_target_to_its_best_source(align_by_id):
    source = build_documents("Anna Boris Carl", "Anna Boris Dora")
    target = build_documents("Anna Boris Carl", "Dora Emil")
    assert set(align_by_id(source, target, method="hapax", pigeonhole=False)) == {
        ("0", "0"),
        ("1", "0"),
    }
    assert set(align_by_id(source, target, method="hapax")) == {("0", "0"), ("1", "1")}
    assert set(align_by_id(source, target, method="hapax", top=5)) == {("0", "0"), ("1", "1")}


def test_pivot_breaks_a_tie(align_by_id, save_collection):
    source, target = (
        build_documents("Anna Boris Carl"),
        build_documents("Anna Dora", "Anna Emil Fritz"),
    )
    pivot = {
        "pivot": save_collection("id", build_documents("Boris Carl Emil", "Dora")),
        "pivot_lang": "id",
    }
    assert set(align_by_id(source, target, method="hapax", **pivot)) == {("0", "1")}
    assert set(align_by_id(source, target, method="hapax", cross_lingual=False, **pivot)) == {
        ("0", "0")
    }


def test_shared_terms_separate_names_from_terms(align_by_id):
    actual = align_by_id(
        build_documents("(Anna) radio 1999"), build_documents("1999 radio (Anna)"), method="hapax"
    )
    assert actual["0", "0"].shared == (["Anna", "1999"], ["radio"])
