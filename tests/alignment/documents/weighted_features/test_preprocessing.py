import pytest

from corpusbuild.alignment.documents.weighted_features.preprocessing import (
    split_words,
)
from corpusbuild.alignment.documents.weighted_features.word_classes import Tag
from tests.alignment.documents.weighted_features.conftest import tag_texts


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("COVID-19 kanak-kanak RM3.20", "COVID kanak kanak RM"),
        ("Ana's ship can't, didn’t.", "Ana ship not , did not ."),
        ("Dr. K. Devi a/p Raju", "Dr K Devi anak Raju"),
        ("wrapped\nline", "wrapped line"),
    ],
)
def test_split_words_drops_digits_and_abbreviation_stops(text, tokens):
    assert split_words(text) == [*tokens.split(), "\n"]


@pytest.mark.parametrize(
    ("language", "word", "tag"),
    [
        ("en", "Ships", Tag.NOUN),
        ("en", "carried", Tag.VERB),
        ("en", "stopped", Tag.VERB),
        ("en", "writing", Tag.VERB),
        ("en", "dirtiest", Tag.ADJECTIVE),
        ("en", "fine", Tag.ADJECTIVE),
        ("en", "fines", Tag.NOUN),
        ("en", "us", Tag.FUNCTION),
        ("en", "US", Tag.UNKNOWN),
        ("ms", "kapalnya", Tag.NOUN),
        ("ms", "ditulis", Tag.VERB),
        ("ms", "membawakan", Tag.VERB),
        ("ms", "Tidak", Tag.NEGATOR),
    ],
)
def test_tag_collection_uses_entries_and_affixes(lexicon, language, word, tag):
    side = tag_texts(lexicon, language, word)
    assert side.tags[side.tokens.index(word)] == tag
