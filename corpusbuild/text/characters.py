"""Unicode normalisation, and removal of control and invisible characters."""

import re
import unicodedata

# Line terminators of any reader, and code points that are invalid in XML.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
# Soft hyphen, direction marks, word joiner and stray byte order marks. The zero-width joiner and
# non-joiner are not here: they are part of the spelling of Persian and of Indic scripts.
_INVISIBLE = re.compile("[\xad\u061c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_ZERO_WIDTH_SPACE = "\u200b"
# A URL or email address, without trailing punctuation.
URL_OR_EMAIL = re.compile(
    r"(?<![\w.+-])((?:https?://|www\.)[!#-;=?-~]*[\w/]|[\w.+-]+@[\w-]+(?:\.[\w-]+)+)", re.ASCII
)
_ASCII_TOKEN = re.compile(r"[^ \t\n\r\f\v]+")


def count_control_characters(text: str) -> int:
    """Count the characters that `replace_control_characters` replaces."""
    return 0 if text.isprintable() else len(_CONTROL.findall(text))


def replace_control_characters(text: str) -> str:
    """Replace each tab, line break and control character by a space."""
    return text if text.isprintable() else _CONTROL.sub(" ", text)


def normalize_text(text: str) -> str:
    """Return `text` on one line, in NFC, without invisible formatting characters."""
    if not text.isprintable():
        text = _INVISIBLE.sub("", replace_control_characters(text)).replace(_ZERO_WIDTH_SPACE, " ")
    return unicodedata.normalize("NFC", text)


def split_at_ascii_spaces(text: str) -> list[str]:
    """Split as GIZA++, mkcls and Moses do: a no-break space is part of a token."""
    return text.split() if text.isprintable() else _ASCII_TOKEN.findall(text)
