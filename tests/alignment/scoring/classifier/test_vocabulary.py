from corpusbuild.alignment.scoring.classifier.vocabulary import (
    CAPITALIZED,
    NUMBER,
    WORD,
    UnitVocabulary,
    tokenize_side,
)


def classify_words(sentences, other_sentences):
    side = tokenize_side(sentences)
    own, other = (
        UnitVocabulary.from_side(s, (0, 4)) for s in (side, tokenize_side(other_sentences))
    )
    return dict(
        zip(side.terms, own.describe_words(side, side.phonetic_keys, other).classes, strict=True)
    )


def test_variants_of_a_sentence_have_one_hash():
    hashes = tokenize_side(["Report: Dec 2020", "report dec 2022!", "Report: Jan 2020"]).hashes
    assert hashes[0] == hashes[1] != hashes[2]


def test_tibetan_syllable_marks_are_spaces():
    assert tokenize_side(["པར་ཆས་དང།"]).get_terms(0) == ["པར", "ཆས", "དང", "།"]


def test_capital_marks_a_name_unless_the_word_occurs_in_lower_case():
    classes = classify_words(["to the port", "The Ipoh port"], ["x"])
    assert (classes["the"], classes["ipoh"]) == (WORD, CAPITALIZED)


def test_digit_that_the_other_language_lacks_is_no_number():
    classes = classify_words(["a 4 b 7 c 2020"] * 10, ["x 7 y"] * 10)
    assert classes["4"] != NUMBER and classes["7"] == classes["2020"] == NUMBER
