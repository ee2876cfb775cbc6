"""BCP 47 language codes: parsing, canonicalisation and matching."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import langcodes
from langcodes.data_dicts import MACROLANGUAGES

from corpusbuild.core.errors import OptionError
lazy from corpusbuild.core.icu import get_display_language

# Neighbours that often spell a whole sentence alike. Members of one ISO 639 macrolanguage (Malay,
# Indonesian and Minangkabau; Croatian and Serbian) are close without being listed.
_CLOSE_GROUPS = [
    {"af", "nl"},
    {"ar", "mey"},
    {"ast", "an", "ca", "es", "gl", "oc", "pt"},
    {"az", "tr"},
    {"be", "ru", "uk"},
    {"bew", "iba", "mbf", "ms"},
    {"bg", "mk"},
    {"bho", "hi", "mag", "mai"},
    {"cs", "sk"},
    {"da", "no", "sv"},
    {"de", "gsw", "lb"},
    {"en", "pcm", "sco"},
    {"nd", "nr", "ss", "xh", "zu"},
    {"nso", "st", "tn"},
    {"rn", "rw"},
]


class Language(NamedTuple):
    """`ms`, `msa`, `zsm` and `ms-MY` all have the base `ms`; `ms-x-ptk` adds a private part."""

    code: str  # as typed
    base: str
    tag: str  # the whole standard tag
    private: str = ""


def parse_language(code: str) -> Language:
    """Check a BCP 47 or ISO 639 code."""
    if not re.fullmatch(r"[A-Za-z0-9_-]+", code) or not langcodes.tag_is_valid(code):
        raise OptionError(f"{code!r} is not a language code; use one such as en, ms or ms-x-ptk")
    # zlm is colloquial Malay, as zsm is the standard language; CLDR folds only the second into ms.
    tag = re.sub("^zlm", "ms", langcodes.standardize_tag(code, macro=True))
    parsed = langcodes.Language.get(tag)
    return Language(code, parsed.language or "und", tag, parsed.private or "")


def parse_languages(codes: Sequence[str]) -> tuple[Language, Language]:
    """Check a source and a target code, which must not name one language twice."""
    if isinstance(codes, str) or len(codes) != 2:
        raise OptionError("--langs takes two codes, such as en ms")
    source, target = map(parse_language, codes)
    if is_same_language(source, target):
        raise OptionError(
            f"{source.code} and {target.code} are the same language; "
            f"tell the sides apart with a private code such as {target.base}-x-other"
        )
    return source, target


def parse_optional_language(code: str) -> Language | None:
    """Parse a file suffix, a column name or a tag. Return None if `code` is not a language."""
    try:
        return parse_language(code)
    except OptionError:
        return None


def is_same_language(first: Language, second: Language) -> bool:
    """True for `ms` and `ms-MY`; false for `pt-BR` and `pt-PT`, and for `ms` and `ms-x-ptk`."""
    return (first.base, first.private) == (second.base, second.private) and (
        langcodes.get(first.tag).maximize() == langcodes.get(second.tag).maximize()
    )


def matches_language(requested: Language, tagged: Language) -> bool:
    """Whether text in `tagged` can serve as `requested`: `pt` covers `pt-BR`, and the reverse.

    A region implies its script, so `zh-TW` is not `zh-Hans`. `no` covers `nb`.
    """
    bases = {requested.base, tagged.base}
    if requested.private != tagged.private or (len(bases) > 1 and bases != {"no", "nb"}):
        return False
    regions = [langcodes.get(language.tag).territory for language in (requested, tagged)]
    scripts = [
        get_likely_script(language) if region or has_explicit_script(language) else None
        for language, region in zip((requested, tagged), regions, strict=True)
    ]
    return all(None in values or values[0] == values[1] for values in (regions, scripts))


def get_likely_script(language: Language) -> str:
    """Return the ISO 15924 script in the tag of `language`, or else CLDR's likely script."""
    return langcodes.get(language.tag).maximize().script or "Latn"


def has_explicit_script(language: Language) -> bool:
    """Whether the code names a script. The canonical tag omits a language's default script."""
    return bool(
        re.search("[-_][A-Za-z]{4}(?![A-Za-z0-9])", re.split("[-_]x[-_]", language.code)[0])
    )


def are_closely_related(first: Language, second: Language) -> bool:
    """Whether a sentence and its translation are often equal."""
    families = {MACROLANGUAGES.get(side.base, side.base) for side in (first, second)}
    return len(families) == 1 or any(families <= group for group in _CLOSE_GROUPS)


def get_language_names(language: Language, readers: Sequence[Language]) -> list[str]:
    """Return CLDR's names for `language`, in English and in the languages of `readers`."""
    names = ["Bahasa Malaysia"] if language.base == "ms" else []
    for reader in dict.fromkeys(["en", *(reader.base for reader in readers)]):
        if name := get_display_language(language.base, reader):
            names += [name, f"Bahasa {name}"]
    return names
