import pytest

from benchmarks.document_sets import compute_f1, load_set
from corpusbuild.alignment.documents.aligner import align_collections
from corpusbuild.alignment.documents.options import DocumentOptions
from corpusbuild.core.parallel import Workers
from corpusbuild.numeric import top_k


def build_identity_pairs(count):
    return {(str(number), str(number)) for number in range(count)}


def test_classifier_leaves_same_topic_articles_unpaired(news, align_by_id):
    en, ms, gold = news
    assert compute_f1(align_by_id(en, ms), gold) > 0.98


def test_self_training_pairs_documents_without_shared_spelling(generate_translations, align_by_id):
    source, target, words = generate_translations(150, named=70)
    assert compute_f1(align_by_id(source, target, rounds=0), build_identity_pairs(150)) < 0.7
    alignment = align_collections(
        source, target, ["en", "ms"], DocumentOptions(check_languages=False, ignore_names=True)
    )
    assert (
        compute_f1([(p.source.id, p.target.id) for p in alignment], build_identity_pairs(150))
        > 0.98
    )
    learned = list(alignment.scored.build_dictionary())
    assert sum(words[entry.source] == entry.target for entry in learned) > 0.95 * len(learned) > 200


def test_unrelated_collections_give_almost_no_pairs(generate_translations, align_by_id):
    source, target, _ = generate_translations(200, named=200)
    source = [document for document in source if int(document.id) < 100]
    assert (
        len(align_by_id(source, [document for document in target if int(document.id) >= 100])) <= 1
    )


def test_pivot_links_documents_without_shared_terms(
    generate_translations, align_by_id, save_collection
):
    source, target, _ = generate_translations(30, named=0)
    texts = {document.id: document.text for document in target}
    pivot = save_collection("id", [d._replace(text=f"{d.text} {texts[d.id]}") for d in source])
    assert (
        compute_f1(
            align_by_id(source, target, pivot=pivot, pivot_lang="id"), build_identity_pairs(30)
        )
        > 0.9
    )


def test_workers_and_block_sizes_do_not_change_the_result(news, monkeypatch):
    monkeypatch.setattr(top_k, "_BLOCK_ROWS", 7)
    monkeypatch.setattr(top_k, "_BLOCK_PAIRS", 100)
    runs = [list(align_collections(*news[:2], ["en", "ms"], workers=Workers(n))) for n in (1, 2)]
    monkeypatch.undo()
    assert runs[0] == runs[1] == list(align_collections(*news[:2], ["en", "ms"]))


@pytest.mark.parametrize(
    ("name", "language", "minimum"),
    [("ntrex-news", "ms", 0.99), ("ntrex-partial", "ms", 0.82), ("malaysia-stats", "ms", 0.9)],
)
def test_accuracy_on_real_collections(shared, align_by_id, name, language, minimum):
    source, target, gold = load_set(shared, name, language)
    learned, start = (
        compute_f1(align_by_id(source, target, ignore_dates=True, rounds=n), gold) for n in (8, 0)
    )
    assert learned >= max(minimum, start - 0.01)
