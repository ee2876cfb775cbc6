import pytest

from corpusbuild.text.casing import capitalize, lowercase
from corpusbuild.text.truecaser import Truecaser


@pytest.mark.parametrize(
    ("language", "lower", "upper"),
    [
        ("tr", "iki", "İki"),
        ("az", "ılıq", "Ilıq"),
        ("en", "it", "It"),
        ("nl", "ijs", "IJs"),
        ("hr", "ǆep", "ǅep"),
        ("ka", "ხიდი", "ხიდი"),
    ],
)
def test_case_mapping_follows_language(language, lower, upper):
    assert (lowercase(upper, language), capitalize(lower, language)) == (lower, upper)
    truecaser = Truecaser.fit([["X", lower]], language)
    assert truecaser.truecase([upper]) == [lower]
    assert truecaser.recase([lower]) == [upper]


def test_lowercase_hyphenates_irish_prefix():
    assert lowercase("Ár nAthair", "ga") == "ár n-athair"
