"""Assignment of the language codes in a TMX, XLIFF or PO file to the sides of `--langs`."""

from collections.abc import Iterable
from pathlib import Path

from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import (
    Language,
    is_same_language,
    matches_language,
    parse_optional_language,
)


def format_codes(codes: Iterable[str]) -> str:
    return f"found {', '.join(code or 'no code' for code in sorted(codes))}"


def assign_codes(
    codes: Iterable[str], langs: tuple[Language, Language], path: Path | str
) -> dict[str, int]:
    """Return the side of each of `codes` that is read.

    An exact code wins over its variants, except those that only spell out its default region or
    script. Without one, a single variant is read, and several are an error.
    """
    parsed = {
        code: language for code in codes if (language := parse_optional_language(code.strip()))
    }
    sides: dict[str, int] = {}
    for side, expected in enumerate(langs):
        candidates = {
            code: language
            for code, language in sorted(parsed.items())
            if matches_language(expected, language) and language.tag != langs[1 - side].tag
        }
        has_exact = any(language.tag == expected.tag for language in candidates.values())
        reference = expected if has_exact else next(iter(candidates.values()), expected)
        selected = [code for code in candidates if is_same_language(reference, candidates[code])]
        if not has_exact and (others := [code for code in candidates if code not in selected]):
            problem = f"both {selected[0]} and {others[0]} fit {expected.code}"
            raise InputError(f"{problem}; name one in --langs ({format_codes(parsed)})", path)
        for code in selected:
            sides.setdefault(code, side)
    return sides


def is_reversed(codes: tuple[str, str], langs: tuple[Language, Language]) -> bool | None:
    """Return whether a file's declared (source, target) `codes` are `langs` in reverse.

    Returns None if they name another language. An empty or invalid code fits either side.
    """
    declared = [parse_optional_language(code.strip().partition("@")[0]) for code in codes]

    def rank_order(order: Iterable[Language]) -> int:
        pairs = [(a, b) for a, b in zip(order, declared, strict=True) if b]
        is_match = all(matches_language(a, b) for a, b in pairs)
        return sum(a.tag == b.tag for a, b in pairs) if is_match else -1

    forward, backward = rank_order(langs), rank_order(langs[::-1])
    return None if max(forward, backward) < 0 else backward > forward
