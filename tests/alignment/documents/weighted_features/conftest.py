"""A tiny model-written lexicon in the formats of SentiWordNet and Wordnet Bahasa."""

import pytest

from corpusbuild.alignment.documents.weighted_features.preprocessing import tag_collection
from corpusbuild.alignment.documents.weighted_features.wordnets import join_wordnets
from corpusbuild.core.records import Document

# Part of speech, positive and negative score, English senses, Malay lemmas.
SYNSETS = [
    ("a", 0.75, 0, "good#1 fine#1", "baik,bagus"),
    ("a", 0, 0.75, "bad#1", "buruk"),
    ("a", 0, 0.75, "dirty#1", "kotor"),
    ("n", 0, 0, "fine#2 penalty#1", "denda"),
    ("n", 0, 0, "ship#1 vessel#1", "kapal"),
    ("n", 0, 0, "harbour#1", "pelabuhan"),
    ("n", 0, 0, "storm#1", "ribut"),
    ("n", 0, 0, "school#1", "sekolah"),
    ("n", 0, 0, "teacher#1", "guru"),
    ("n", 0, 0, "book#1", "buku"),
    ("n", 0, 0, "price#1", "harga"),
    ("n", 0, 0, "rice#1", "beras"),
    ("n", 0, 0, "water#1", "air"),
    ("n", 0, 0, "air#1", "udara"),
    ("n", 0, 0, "health#1", "kesihatan"),
    ("n", 0, 0, "ministry#1", "kementerian"),
    ("n", 0, 0, "prime_minister#1", "perdana menteri"),
    ("v", 0, 0, "write#1", "menulis"),
    ("v", 0, 0, "carry#1", "bawa"),
    ("v", 0, 0, "stop#1", "berhenti"),
    ("r", 0, 0, "yesterday#1", "semalam"),
]


@pytest.fixture(scope="session")
def lexicons(tmp_path_factory):
    directory = tmp_path_factory.mktemp("lexicons")
    english = ["# POS\tID\tPosScore\tNegScore\tSynsetTerms\tGloss"]
    malay = ["# Test\tzsm\tnowhere\tnone"]
    for number, (part, positive, negative, senses, lemmas) in enumerate(SYNSETS):
        english.append(f"{part}\t{number:08}\t{positive}\t{negative}\t{senses}\ta gloss")
        malay += [f"{number:08}-{part}\tzsm:lemma\t{lemma}" for lemma in lemmas.split(",")]
    malay.append("00000000-a\tzsm:def\t0\tsatu takrif")
    (directory / "SentiWordNet_3.0.0.txt").write_text("\n".join(english) + "\n\t\t\t\t#\t\n")
    (directory / "wn-data-zsm.tab").write_text("\n".join(malay) + "\n")
    (directory / "wn-data-ind.tab").write_text("\n".join(malay).replace("zsm", "ind") + "\n")
    return directory


@pytest.fixture(scope="session")
def lexicon(lexicons):
    return join_wordnets(lexicons / "SentiWordNet_3.0.0.txt", lexicons / "wn-data-zsm.tab")


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache in place of the user's."""
    monkeypatch.setattr("pooch.os_cache", lambda project: tmp_path / "cache" / project)
    return tmp_path / "cache" / "corpusbuild" / "lexicons"


def tag_texts(lexicon, language, *texts):
    return tag_collection([Document("", text) for text in texts], lexicon, language == "en")
