import pytest

from corpusbuild.text.abbreviations import WordStatistics, is_listed_abbreviation
from corpusbuild.text.sentence_splitter import SentenceSplitter

SWAHILI = [
    "Jana mgeni wetu Bw. Juma alifika mjini kwa gari. Leo yeye na watoto wake wako juu.",
    "Leo mwalimu na Bw. Ali walikwenda sokoni mapema sana. Jana wote walikaa juu.",
    "Watu wengi walimwona Bw. Omari jana na leo pia akipanda mlima hadi juu.",
]


def test_is_abbreviation_learns_title_but_not_final_word():
    statistics = WordStatistics(SWAHILI, "sw")
    assert [statistics.is_abbreviation(word) for word in ("Bw", "juu", "gari")] == [
        True,
        False,
        False,
    ]
    sentences = SentenceSplitter(SWAHILI, "sw").split_text(
        "Alikuja Bw. Musa. Alikaa juu. Musa alilala."
    )
    assert sentences == [["Alikuja Bw. Musa.", "Alikaa juu.", "Musa alilala."]]


@pytest.mark.parametrize(
    ("word", "language", "is_listed"),
    [("Messrs", "en", True), ("Sept", "en", True), ("NATO", "en", False), ("Go", "en", False)],
)
def test_is_listed_abbreviation_uses_moses_and_cldr(word, language, is_listed):
    assert is_listed_abbreviation(word, language) == is_listed
