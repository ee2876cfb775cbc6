from corpusbuild.core.records import Document
from corpusbuild.text.phonetic_keys import compute_phonetic_keys


def test_ngrams_match_names_across_scripts(align_by_id):
    names = {
        "Tolstoy": "Толстой",
        "Mendeleev": "Менделеев",
        "Gagarin": "Гагарин",
        "Pavlov": "Павлов",
    }
    source = [Document(name, f"{name} was born here.", name) for name in names]
    target = [
        Document(name, f"Здесь родился {cyrillic}.", cyrillic) for name, cyrillic in names.items()
    ]
    actual = align_by_id(source, target)
    assert set(actual) == {(name, name) for name in names}
    assert actual["Gagarin", "Gagarin"].shared.names == ["Gagarin=Гагарин"]
    assert compute_phonetic_keys(["physics", "Café", "—"]) == ["fisiks", "kafe", ""]
