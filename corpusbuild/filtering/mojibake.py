"""Repair of UTF-8 text that was decoded with a single-byte encoding, by ftfy (Speer, 2019)."""

import re

lazy import ftfy

_SINGLE_BYTE_ENCODINGS = ("latin-1", "cp1252", "cp1250", "cp1251", "cp1253", "mac-roman", "cp437")


def _build_character_class(first_byte: int, last_byte: int) -> str:
    data = bytes(range(first_byte, last_byte + 1))
    characters = {c for name in _SINGLE_BYTE_ENCODINGS for c in data.decode(name, "ignore")}
    return f"[{''.join(sorted(characters))}\ufffd]"


# A misdecoded UTF-8 lead byte and continuation byte; that of à is often turned into a space.
# Matching this first spares clean text the much slower heuristics of ftfy.
_MISDECODED_SEQUENCE = re.compile(
    _build_character_class(0xC2, 0xF4) + f"(?:{_build_character_class(0x80, 0xBF)}|(?<=[ÃÂ]) )"
)


def _has_misdecoded_sequence(text: str) -> bool:
    return not text.isascii() and _MISDECODED_SEQUENCE.search(text) is not None


def repair_mojibake(text: str) -> str:
    """Return `text` with sequences such as `Ã©` restored, and all else unchanged."""
    return (
        ftfy.fix_encoding(text, fix_c1_controls=False) if _has_misdecoded_sequence(text) else text
    )
