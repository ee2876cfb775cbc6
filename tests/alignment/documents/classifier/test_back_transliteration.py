import pytest

from corpusbuild.alignment.documents.classifier.back_transliteration import find_respellings
from corpusbuild.alignment.documents.hyperparameters import DEFAULT_HYPERPARAMETERS
from corpusbuild.core.records import Document

# Model-written sentences.
ENGLISH = [
    Document("a", "Ships from Belfast reached Colorado."),
    Document("b", "Rain in Malaysia."),
]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("கப்பல்கள் பெல்பாஸ்டிலிருந்து நேற்று வந்தன", "belfast"),
        ("නැව් ඊයේ කොලරාඩෝ වෙත පැමිණියේය", "colorado"),
        ("昨天这些船从贝尔法斯特出发了", "belfast"),
        ("Вчера в Малайзии шёл дождь", "malaysia"),
    ],
)
def test_transliterated_name_also_counts_as_its_latin_word(text, name):
    other, latin = find_respellings([Document("x", text)], ENGLISH, DEFAULT_HYPERPARAMETERS)
    assert latin is None
    assert name in other.extract_terms(text)


@pytest.mark.parametrize("text", ["Hujan di Malaysia.", "123 456"])
def test_sides_in_one_script_have_no_respellings(text):
    assert find_respellings(ENGLISH, [Document("x", text)], DEFAULT_HYPERPARAMETERS) == [None, None]
