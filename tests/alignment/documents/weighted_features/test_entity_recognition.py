import pytest

from corpusbuild.alignment.documents.weighted_features.entity_recognition import recognize_entities
from tests.alignment.documents.weighted_features.conftest import tag_texts


@pytest.mark.parametrize(
    ("language", "text", "name", "kind"),
    [
        ("ms", "oleh Menteri Kesihatan Datuk Seri Aman Kemudi", "Aman Kemudi", "person"),
        ("ms", "Tan Sri Dr. Lim Senduk hadir", "Lim Senduk", "person"),
        ("ms", "oleh Firhan bin Pauhan semalam", "Firhan bin Pauhan", "person"),
        ("ms", '"Baik," kata Halimah.', "Halimah", "person"),
        ("ms", "Rosnah berkata ya", "Rosnah", "person"),
        ("ms", "oleh Cerdik Sdn. Bhd. semalam", "Cerdik Sdn Bhd", "organisation"),
        ("ms", "Kementerian Kesihatan berkata", "Kementerian Kesihatan", "organisation"),
        ("ms", "tiba di Sri Kerinang", "Sri Kerinang", "location"),
        ("ms", "melalui Jalan Tun Semarin", "Jalan Tun Semarin", "location"),
        ("en", "Yesterday Mr. Foo came", "Foo", "person"),
        ("en", "The Ministry of Health said", "Ministry of Health", "organisation"),
        ("en", "sold to Lembayung Ltd", "Lembayung Ltd", "organisation"),
        ("en", "it sank off Kerinang Island", "Kerinang Island", "location"),
        ("en", "Ships stop in Semarin, and ships go", "Semarin", "location"),
        ("en", "it ended in March", "March", ""),
    ],
)
def test_recognize_entities_uses_context(lexicon, language, text, name, kind):
    assert recognize_entities(tag_texts(lexicon, language, text))[0] == [(name, kind)]
