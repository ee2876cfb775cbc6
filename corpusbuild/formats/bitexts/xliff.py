"""XLIFF 1.2 and 2.x localisation files."""

from collections.abc import Iterator
from pathlib import Path

from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import Language
from corpusbuild.core.records import SentencePair
from corpusbuild.formats.bitexts.inline_markup import SegmentReader
from corpusbuild.formats.bitexts.language_codes import format_codes, is_reversed
from corpusbuild.formats.io.xml import Element, read_markup, read_records

_UNTRANSLATED_STATES = {"new", "needs-translation"}  # of XLIFF 1.2; the target is a placeholder


def read_xliff(
    path: Path | str, langs: tuple[Language, Language], encoding: str | None = None
) -> Iterator[SentencePair]:
    """Stream the segments of the files in `langs`, in either direction. A missing side is empty."""
    reader = SegmentReader("XLIFF", {"g", "pc", "mrk"})
    directions: dict[tuple[str, str], bool | None] = {}
    for unit in read_records(read_markup(path, encoding), path, ["{*}trans-unit", "{*}unit"]):
        codes = (
            _get_inherited(unit, "source-language", "srcLang"),
            _get_inherited(unit, "target-language", "trgLang"),
        )
        if codes not in directions:
            directions[codes] = is_reversed(codes, langs)
        if directions[codes] is None:
            reader.omissions["units in other languages"] += 1
        elif _get_inherited(unit, "translate") == "no":
            reader.omissions['units marked translate="no"'] += 1
        elif unit.get("restype") != "x-gettext-domain-header":
            for source, target in _find_segments(unit):
                if target is not None and target.get("state") in _UNTRANSLATED_STATES:
                    target = None
                texts = ["" if side is None else reader.read(side) for side in (source, target)]
                source_text, target_text = texts[::-1] if directions[codes] else texts
                yield SentencePair(source_text, target_text, line=unit.sourceline)
    if not directions:
        raise InputError("holds no XLIFF units (<trans-unit> or <unit>)", path)
    if set(directions.values()) == {None}:
        expected = " and ".join(language.code for language in langs)
        declared_codes = format_codes({code for codes in directions for code in codes})
        raise InputError(f"has no text in {expected} ({declared_codes})", path)
    reader.log_omissions(path)


def _get_inherited(element: Element, *attributes: str) -> str:
    """Return the value of one of `attributes` on `element` or on its nearest ancestor."""
    elements = (element, *element.iterancestors())
    return next((value for e in elements for name in attributes if (value := e.get(name))), "")


def _find_segments(unit: Element) -> list[tuple[Element, Element]]:
    """Return the (source, target) elements of `unit`. Suggested matches are not among them."""
    if segments := unit.findall("{*}segment"):
        return [(segment.find("{*}source"), segment.find("{*}target")) for segment in segments]
    sources, targets = (
        {mark.get("mid"): mark for mark in unit.iterfind(f"{{*}}{tag}//{{*}}mrk[@mtype='seg']")}
        for tag in ("seg-source", "target")
    )
    if sources and targets:
        return [(sources.get(mark_id), targets.get(mark_id)) for mark_id in sources | targets]
    return [(unit.find("{*}source"), unit.find("{*}target"))]
