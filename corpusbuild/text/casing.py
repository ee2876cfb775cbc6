"""Language-dependent case mapping, after Unicode's SpecialCasing and CLDR's casing transforms."""

import re

_DOTLESS_I_LANGUAGES = frozenset(["az", "crh", "gag", "kaa", "tr", "tt"])
_DOTLESS_I_LOWERCASE = str.maketrans("Iİ", "ıi")
# Irish writes the prefixes n and t without a hyphen before a capital vowel: nAthair, n-athair.
_IRISH_PREFIX = re.compile(r"\b([nt])(?=[AEIOUÁÉÍÓÚ])")


def lowercase(text: str, language: str) -> str:
    """Lowercase `text` by the rules of the base code `language`."""
    if language in _DOTLESS_I_LANGUAGES:
        text = text.translate(_DOTLESS_I_LOWERCASE)
    elif language == "ga":
        text = _IRISH_PREFIX.sub(r"\1-", text)
    return text.lower()


def capitalize(word: str, language: str) -> str:
    """Titlecase the first letter of the non-empty `word`, and leave the others unchanged."""
    if language in _DOTLESS_I_LANGUAGES and word[0] == "i":
        return "İ" + word[1:]
    if language == "nl" and word.startswith("ij"):
        return "IJ" + word[2:]
    return word[0].title() + word[1:]
