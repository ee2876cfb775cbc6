import pytest

from corpusbuild.core.languages import parse_languages
from corpusbuild.text.side_assignment import assign_sides


def create_documents(sentences):
    return [" ".join((sentences * 2)[start : start + 4]) for start in range(3)]


@pytest.mark.parametrize("code", ["ms", "ru", "tpi"])
def test_assign_sides_divides_without_markers(samples, code):
    texts = [*create_documents(samples["en"]), *create_documents(samples[code]), "123"]
    assert assign_sides(texts, parse_languages(["en", code])).tolist() == [0, 0, 0, 1, 1, 1, -1]


def test_assign_sides_excludes_third_language(samples):
    assert assign_sides(samples["fr"], parse_languages(["en", "ms"])).tolist() == [-1]


def test_assign_sides_needs_markers_for_two_unknown_languages(samples):
    texts = create_documents(samples["ms"]) + create_documents(samples["tpi"])
    langs = parse_languages(["qaa", "qab"])
    assert assign_sides(texts, langs).tolist() == [-1] * 6
    assert assign_sides(texts, langs, [0, -1, -1, 1, -1, -1]).tolist() == [0, 0, 0, 1, 1, 1]


def test_assign_sides_accepts_empty_collection():
    assert assign_sides([], parse_languages(["en", "tpi"])).tolist() == []


def test_assign_sides_retains_marked_side_against_identifier(samples):
    texts = create_documents(samples["en"])
    assert assign_sides(texts, parse_languages(["en", "ms"]), [1, -1, -1]).tolist() == [1, 0, 0]
