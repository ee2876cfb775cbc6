"""The plain text of a TMX or XLIFF segment, without its native formatting code."""

import re
from collections import Counter
from pathlib import Path

from corpusbuild.core.progress import log
from corpusbuild.formats.io.xml import Element, get_local_name

_PLACEHOLDER_TAGS = {"ph", "x", "ut"}
_CODE_TAGS = _PLACEHOLDER_TAGS | {"bpt", "ept", "it", "bx", "ex", "sc", "ec", "sm", "em"}
_BREAK_TYPE = re.compile(r"[lpc]b|xlf:[lp]b|(?:x-)?(?:br|tab|break)")
_BREAK_CODE = re.compile(r"</?(?:\w+:)?(?:br|p|div|li|t[dhr]|h[1-6r]|tab)\b|\\(?:par|line|tab|n)\b")
_CHARACTER_FORMATTING = re.compile(r"</|<(?:[abius]|em|strong|span|font|su[bp]|cf)\b|&shy;|{?\\|}")
# Sentinels, which XML text cannot contain.
_BREAK, _PLACEHOLDER = "\x01", "\x02"
_WORD_SEPARATOR = re.compile(r"(?<=[^\s\x01\x02])(?:\x02*\x01[\x01\x02]*(?=\S)|\x02+(?=\w))")


class SegmentReader:
    """Extracts text, and counts what it leaves out. `text_tags` are the format's text wrappers."""

    def __init__(self, format_name: str, text_tags: set[str]):
        self._format_name, self._text_tags = format_name, text_tags
        self._unknown_tags: set[str] = set()
        self.omissions: Counter[str] = Counter()  # by a description in the plural

    def read(self, segment: Element) -> str:
        """Return the text of `segment`. A line break or placeholder between words is a space."""
        if not len(segment):
            return segment.text or ""
        text = _WORD_SEPARATOR.sub(" ", self._collect_text(segment))
        return text.replace(_BREAK, "").replace(_PLACEHOLDER, "")

    def _collect_text(self, element: Element) -> str:
        pieces = [element.text or ""]
        for child in element:
            name = get_local_name(child)
            if name in _CODE_TAGS:
                pieces.append(self._convert_code(child, name))
            elif name == "cp":  # a character that XML forbids
                pieces.append(_BREAK)
            else:
                pieces.append(self._collect_text(child))
                if name not in self._text_tags:
                    self._unknown_tags.add(name)
            pieces.append(child.tail or "")
        return "".join(pieces)

    def _convert_code(self, element: Element, name: str) -> str:
        for sub_flow in element.iterchildren("{*}sub"):
            if "".join(sub_flow.itertext()).strip():
                self.omissions["texts inside formatting code (<sub>), such as footnotes"] += 1
        code = (element.text or element.get("equiv-text") or element.get("equiv") or "").lower()
        types = (element.get(attribute, "") for attribute in ("type", "ctype", "subType"))
        if code.isspace() or _BREAK_CODE.search(code) or any(map(_BREAK_TYPE.fullmatch, types)):
            return _BREAK
        is_placeholder = name in _PLACEHOLDER_TAGS and not _CHARACTER_FORMATTING.match(code)
        return _PLACEHOLDER if is_placeholder else ""

    def log_omissions(self, path: Path | str) -> None:
        for description, count in self.omissions.items():
            log.warning(f"{path}: left out {count:,} {description}")
        if self._unknown_tags:
            tags = ", ".join(sorted(self._unknown_tags))
            log.warning(f"{path}: kept the text of tags that {self._format_name} lacks: {tags}")
