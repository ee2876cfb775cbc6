from corpusbuild.formats.lexicons.dictionary import DictionaryEntry
from corpusbuild.lexicon.dictionary import TermTranslation, orient_entries

ENTRIES = [DictionaryEntry("house", "rumah"), DictionaryEntry("train", "kereta api")]


def test_orient_entries_swaps_sides_to_match_the_vocabularies():
    assert orient_entries(ENTRIES, {"kereta", "api"}, {"train", "house"}) == [
        TermTranslation(("kereta", "api"), ("train",), 1.0)
    ]
