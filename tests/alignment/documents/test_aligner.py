import pytest

from corpusbuild.core.records import Document

every_method = pytest.mark.parametrize("method", ["auto", "hapax"])


@every_method
def test_collection_of_one_document_is_aligned(news, story, align_by_id, method):
    expected = [(story[0].id, story[1].id)]
    assert list(align_by_id([story[0]], [story[1]], method=method)) == expected
    assert list(align_by_id([story[0]], news[1], method=method)) == expected
    assert list(align_by_id(news[0], [story[1]], method=method)) == expected


@every_method
def test_only_candidate_is_rejected_when_unrelated(align_by_id, method):
    source = [Document("a", "The ferry leaves at noon.")]
    assert not align_by_id(
        source, [Document("b", "Mein Bruder sammelt Briefmarken.")], method=method
    )


@every_method
def test_collections_of_very_unequal_size_are_aligned(generate_translations, align_by_id, method):
    source, target, _ = generate_translations(400, named=400)
    assert set(align_by_id(source[:4], target, method=method)) == {(n, n) for n in "0123"}
