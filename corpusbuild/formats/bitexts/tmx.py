"""TMX 1.4 translation memories."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.sax.saxutils import escape

import corpusbuild
from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import Language, matches_language, parse_optional_language
from corpusbuild.core.records import SentencePair
from corpusbuild.formats.bitexts.inline_markup import SegmentReader
from corpusbuild.formats.bitexts.language_codes import assign_codes, format_codes
from corpusbuild.formats.bitexts.provenance import (
    OPTIONAL_COLUMNS,
    PROVENANCE,
    format_provenance,
    parse_pair,
)
from corpusbuild.formats.io.output import open_output
from corpusbuild.formats.io.table import Row, parse_number
from corpusbuild.formats.io.xml import Element, get_local_name, read_markup, read_records
from corpusbuild.text.characters import replace_control_characters

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_PROPERTIES = {"x-" + field.replace("_", "-"): field for field in PROVENANCE}
_VARIANT_CODE = re.compile(r"""<tuv\s[^<>]*?lang\s*=\s*["']([^"'<>]*)["']""", re.IGNORECASE)
_MAX_TAG_CHARACTERS = 1000
_MAX_CODES = 2000


def read_tmx(
    path: Path | str, langs: tuple[Language, Language], encoding: str | None = None
) -> Iterator[SentencePair]:
    """Stream the units that hold either language. A missing side is empty."""
    reader, resolver = SegmentReader("TMX", {"hi"}), _SideResolver(path, langs, encoding)
    for unit in read_records(read_markup(path, encoding), path, ["{*}tu", "{*}TU"]):
        variants, properties = _read_unit(unit)
        resolver.register_codes({code for code, _ in variants})
        if len(variants) > 2:  # `pt` and `pt-BR` share a side, and the exact code must come first
            variants.sort(key=lambda variant: variant[0] in resolver.inexact_codes)
        texts: dict[int, str] = {}
        for code, variant in variants:
            side = resolver.sides.get(code)
            if side in texts:
                reader.omissions["second segments of a language"] += 1
            elif side is not None:
                segments = (child for child in variant if get_local_name(child) == "seg")
                texts[side] = " ".join(map(reader.read, segments))
        if len(texts) < 2:
            lost = [code for code, _ in variants if code in resolver.outranked_codes]
            if lost or not texts:
                kind = f"segments in {lost[0]}, as an exact code wins" if lost else ""
                reader.omissions[kind or "units in other languages"] += 1
            if not texts:
                continue
        source, target = texts.get(0, ""), texts.get(1, "")
        if properties:
            cells = dict.fromkeys(OPTIONAL_COLUMNS, "") | {"source": source, "target": target}
            yield parse_pair(Row(path, unit.sourceline, cells | properties))
        else:
            yield SentencePair(source, target, line=unit.sourceline)
    resolver.check_both_sides()
    reader.log_omissions(path)


def _read_unit(unit: Element) -> tuple[list[tuple[str, Element]], dict[str, str]]:
    """Return the (language code, `tuv`) variants of `unit`, and its `PROVENANCE` properties."""
    variants, properties = [], {}
    for child in unit:
        name = get_local_name(child)
        if name == "tuv":
            variants.append((child.get(_XML_LANG) or child.get("lang") or "", child))  # before 1.3
        elif name == "prop" and (field := _PROPERTIES.get(child.get("type"))):
            text = (child.text or "").strip()
            # Other tools use x-score too, for grades that are not numbers.
            if field != "score" or parse_number(text.removesuffix("%")) is not None:
                properties[field] = text
    return variants, properties


class _SideResolver:
    """Assigns language codes to sides as they occur in the stream."""

    def __init__(self, path: Path | str, langs: tuple[Language, Language], encoding: str | None):
        self._path, self._langs, self._encoding = path, langs, encoding
        self._codes: set[str] = set()
        self._can_scan = Path(path).is_file()
        self.sides: dict[str, int] = {}
        self.inexact_codes: set[str] = set()
        self.outranked_codes: set[str] = set()

    def register_codes(self, codes: set[str]) -> None:
        if codes <= self._codes:
            return
        self._codes |= codes
        if self._can_scan and self._find_inexact_codes():  # an exact code may occur later
            self._can_scan, tail = False, ""
            for piece in read_markup(self._path, self._encoding):
                self._codes.update(_VARIANT_CODE.findall(tail + piece))
                tail = piece[-_MAX_TAG_CHARACTERS:]
        if len(self._codes) > _MAX_CODES:
            raise InputError(f"has more than {_MAX_CODES} language codes", self._path)
        self.sides = assign_codes(self._codes, self._langs, self._path)
        self.inexact_codes = self._find_inexact_codes()
        self.outranked_codes = self.inexact_codes - self.sides.keys()

    def _find_inexact_codes(self) -> set[str]:
        return {
            code
            for code in self._codes
            if (actual := parse_optional_language(code.strip()))
            and any(matches_language(expected, actual) for expected in self._langs)
            and all(expected.tag != actual.tag for expected in self._langs)
        }

    def check_both_sides(self) -> None:
        if not self._codes:
            raise InputError("holds no translation units (<tu>)", self._path)
        if missing := [
            self._langs[side].code for side in (0, 1) if side not in self.sides.values()
        ]:
            problem = f"has no text in {' or '.join(missing)} ({format_codes(self._codes)})"
            raise InputError(problem, self._path)


def write_tmx(
    path: Path | str | None, pairs: Iterable[SentencePair], langs: tuple[Language, Language]
) -> None:
    """Write one unit a pair, with its score and origin as properties."""
    codes = [_to_bcp47(language) for language in langs]
    with open_output(path) as file:
        file.write(
            '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n'
            f'  <header creationtool="corpusbuild" creationtoolversion="{corpusbuild.__version__}"'
            f' segtype="sentence" o-tmf="corpusbuild" adminlang="en" srclang="{codes[0]}"'
            ' datatype="plaintext"/>\n  <body>\n'
        )
        for pair in pairs:
            file.write("    <tu>\n")
            for property_type, value in zip(_PROPERTIES, format_provenance(pair), strict=True):
                if value:
                    file.write(f'      <prop type="{property_type}">{escape(value)}</prop>\n')
            for code, text in zip(codes, (pair.source, pair.target), strict=True):
                segment = escape(replace_control_characters(text))
                file.write(f'      <tuv xml:lang="{code}"><seg>{segment}</seg></tuv>\n')
            file.write("    </tu>\n")
        file.write("  </body>\n</tmx>\n")


def _to_bcp47(language: Language) -> str:
    """Standardise codes such as `msa` and `ms_MY`. Two-letter codes stay: `tl`, not `fil`."""
    return language.code if len(language.code) == 2 and language.code.islower() else language.tag
