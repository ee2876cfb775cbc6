import pytest

from corpusbuild.alignment.documents.aligner import align_collections
from corpusbuild.alignment.documents.options import DocumentOptions
from corpusbuild.alignment.documents.result import summarize_alignment
from corpusbuild.core.records import Document

every_method = pytest.mark.parametrize("method", ["auto", "hapax"])


@every_method
def test_empty_documents_are_counted_and_skipped(news, align_by_id, method):
    en, ms, _ = news
    options = DocumentOptions(method=method)
    alignment = align_collections([Document("blank", " \n"), *en], ms, ["en", "ms"], options)
    assert list(alignment) == list(align_by_id(en, ms, method=method).values())
    assert "41 read" in summarize_alignment(alignment).summary()
    assert summarize_alignment(alignment).source.empty == 1
    assert not align_by_id([Document("blank", "")], ms, method=method)
    assert not align_by_id([Document("marks", "?!")], [Document("dots", "…")], method=method)


@every_method
def test_duplicates_are_paired_in_input_order(news, story, align_by_id, method):
    en, ms, _ = news
    copies = [document._replace(id="copy") for document in story]
    plain = set(align_by_id(en, ms, method=method))
    assert set(align_by_id([*en, copies[0]], ms, method=method)) == plain
    assert set(align_by_id([*en, copies[0]], [*ms, copies[1]], method=method)) == plain | {
        ("copy",) * 2
    }
