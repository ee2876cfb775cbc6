import pytest

from corpusbuild.alignment.documents.hyperparameters import DEFAULT_HYPERPARAMETERS
from corpusbuild.alignment.documents.weighted_features.word_translation import (
    STOP,
    translate_vocabulary,
)
from corpusbuild.formats.lexicons.dictionary import DictionaryEntry
from tests.alignment.documents.weighted_features.conftest import tag_texts

PARAMS = DEFAULT_HYPERPARAMETERS.weighted_features


def translate(lexicon, english, malay, dictionaries=()):
    sides = tag_texts(lexicon, "en", *english), tag_texts(lexicon, "ms", *malay)
    terms = translate_vocabulary(*sides, lexicon, dictionaries, PARAMS.identity_translation_weight)
    pairs = zip(sides[1].tokens, terms.malay, strict=True)
    return {word: terms.spellings[term] for word, term in pairs if term != STOP}


def test_translation_occurs_in_collection_and_unknown_words_are_copied(lexicon):
    actual = translate(
        lexicon, ["Vessels carry water by air to Semarin"], ["kapal yang bawa air ke Semarin lubuk"]
    )
    expected = {"kapal": "vessel", "bawa": "carri", "air": "water", "Semarin": "semarin"}
    assert actual == expected | {"lubuk": "lubuk"}


@pytest.mark.parametrize("entry", [("fishermen", "nelayan"), ("nelayan", "fishermen")])
def test_user_dictionary_adds_translations(lexicon, entry):
    dictionaries = [[DictionaryEntry(*entry), DictionaryEntry("the", "nelayan")], []]
    actual = translate(lexicon, ["the fishermen"], ["nelayan"], dictionaries)
    assert actual == {"nelayan": "fishermen"}
