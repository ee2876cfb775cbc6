"""Moses's XML-style escaping of its reserved characters."""

import re

_ESCAPES = {
    "&": "&amp;",  # first, or it would escape the others again
    "|": "&#124;",
    "<": "&lt;",
    ">": "&gt;",
    "'": "&apos;",
    '"': "&quot;",
    "[": "&#91;",
    "]": "&#93;",
}
_CHARACTERS = {escaped: character for character, escaped in _ESCAPES.items()}
_ESCAPED = re.compile("|".join(_CHARACTERS))


def escape(text: str) -> str:
    """Escape raw text. `unescape` inverts it, even if `text` contains `&amp;`."""
    for character, escaped in _ESCAPES.items():
        if character in text:
            text = text.replace(character, escaped)
    return text


def unescape(text: str) -> str:
    """Undo one round of escaping."""
    return _ESCAPED.sub(lambda match: _CHARACTERS[match[0]], text) if "&" in text else text


def escape_once(text: str) -> str:
    """Escape text that may be escaped already, leaving the escapes that it has."""
    return escape(unescape(text))


def has_escapes(text: str) -> bool:
    return "&" in text and _ESCAPED.search(text) is not None
