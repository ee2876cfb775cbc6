import pytest

from corpusbuild.core.records import Document

NAMINGS = {
    "file": lambda name, code: {"id": f"ch{name}.{code}"},
    "url": lambda name, code: {"id": code + name * 2, "url": f"https://a.example/{code}/p{name}"},
    "hreflang": lambda name, code: {
        "id": code + name * 2,
        "url": f"https://a.example/{code}{name}{code}",
        "alternates": (f"https://a.example/en{name}en", "https://a.example/"),
    },
}


@pytest.mark.parametrize("naming", NAMINGS.values(), ids=NAMINGS)
def test_names_decide_between_near_duplicates(generate_translations, align_by_id, naming):
    source, target, _ = generate_translations(30, named=30)
    original = next(document for document in target if document.id == "5")
    sibling = original._replace(id="99")
    target = [sibling, *(d._replace(text=d.text[7:]) if d is original else d for d in target)]
    source = [d._replace(**naming(d.id, "en")) for d in source]
    target = [d._replace(**naming(d.id, "ms")) for d in target]
    expected = naming("5", "en")["id"], naming("5", "ms")["id"]
    assert expected in align_by_id(source, target, ignore_names=False)
    assert expected not in align_by_id(source, target)


def test_equal_names_do_not_pair_unrelated_texts(news, align_by_id):
    en, ms, gold = news
    names = {target: source for source, target in gold}
    source = [d._replace(id=f"page-{d.id[3:]}.en") for d in en]
    target = [d._replace(id=f"page-{names.get(d.id, d.id + 'x')[3:]}.ms") for d in ms]
    source.append(Document("notice.en", "The ferry leaves at noon, and returns before dark."))
    target.append(Document("notice.ms", "Abang saya mengumpul setem lama sejak kecil lagi."))
    pairs = align_by_id(source, target, ignore_names=False)
    assert ("notice.en", "notice.ms") not in pairs and len(pairs) >= len(gold) - 1


def test_unrelated_row_numbers_change_nothing(news, align_by_id):
    source, target = ([d._replace(id=str(i)) for i, d in enumerate(side)] for side in news[:2])
    assert align_by_id(source, target, ignore_names=False) == align_by_id(source, target)
