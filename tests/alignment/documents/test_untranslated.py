import pytest

from corpusbuild.alignment.documents.aligner import align_collections
from corpusbuild.alignment.documents.options import DocumentOptions
from corpusbuild.alignment.documents.result import summarize_alignment
from corpusbuild.core.errors import InputError


def copy_documents(documents):
    return [d._replace(id=f"copy-{index}") for index, d in enumerate(documents)]


@pytest.mark.parametrize("method", ["auto", "hapax"])
def test_untranslated_documents_are_set_aside_and_counted(news, method):
    en, ms, _ = news
    options = DocumentOptions(method=method)
    target = [*copy_documents(en[:8] + en[:1]), *ms]
    alignment = align_collections([*en, *copy_documents(ms[:2])], target, ["en", "ms"], options)
    assert list(alignment) == list(align_collections(en, ms, ["en", "ms"], options))
    result = summarize_alignment(alignment)
    assert (result.source.untranslated, result.target.untranslated) == (2, 9)
    assert result.target.read == result.get_funnel_steps()[1].total == len(target)
    assert "9 set aside as untranslated" in result.summary()


def test_partly_translated_document_is_aligned(news, story, align_by_id):
    partial = story[1]._replace(text=f"{story[1].text[:400]}\n\n{story[0].text[200:]}")
    target = [partial if document == story[1] else document for document in news[1]]
    assert (story[0].id, story[1].id) in align_by_id(news[0], target, check_languages=True)


def test_mostly_untranslated_copy_does_not_displace_the_translation(news, story, align_by_id):
    copy = story[1]._replace(id="copy", text=f"{story[1].text[:150]}.\n\n{story[0].text}")
    assert (story[0].id, story[1].id) in align_by_id(
        news[0], [copy, *news[1]], check_languages=True
    )


def test_judged_document_is_never_set_aside(news, align_by_id, tmp_path):
    en, ms, _ = news
    (tmp_path / "judged.tsv").write_text(f"{en[2].id}\tcopy-2\tyes\n")
    options = {"judgements": tmp_path / "judged.tsv", "check_languages": True}
    assert (en[2].id, "copy-2") in align_by_id(en, [*copy_documents(en[:3]), *ms], **options)


def test_swapped_sides_are_an_error_unless_overruled(news):
    en, ms, _ = news
    with pytest.raises(InputError, match="swapped"):
        align_collections(ms, en, ["en", "ms"])
    assert list(align_collections(ms, en, ["en", "ms"], DocumentOptions(check_languages=False)))
