"""GNU gettext PO catalogues."""

import gettext
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import polib

from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import Language
from corpusbuild.core.progress import log
from corpusbuild.core.records import SentencePair
from corpusbuild.formats.bitexts.language_codes import is_reversed
from corpusbuild.formats.io.lines import decode_chunks, join_document, read_chunks

_CHARSET = re.compile(rb'"Content-Type:[^\n]*charset=(?!CHARSET)([\w.:-]+)')
_PLURAL_EXPRESSION = re.compile(r"\bplural\s*=([^;]+)")
_PLACEHOLDER = re.compile(r"[%{]")
_SINGULAR_COUNT, _PLURAL_COUNT = 1, 5  # 5 takes the general plural where 2 takes a dual or paucal


def read_po(
    path: Path | str, langs: tuple[Language, Language], encoding: str | None = None
) -> Iterator[SentencePair]:
    """Stream each message with its translation. The `Language` header gives the direction."""
    catalog = _parse_catalog(path, encoding)
    codes = catalog.metadata.get("X-Source-Language", ""), catalog.metadata.get("Language", "")
    swap_sides = is_reversed(codes, langs)
    if swap_sides is None:
        expected = " and ".join(language.code for language in langs)
        raise InputError(
            f"its header names {' and '.join(filter(None, codes))}, not {expected}", path
        )
    singular, plural = _find_plural_indices(catalog.metadata.get("Plural-Forms", ""))
    entries = [entry for entry in catalog if not entry.obsolete and not entry.fuzzy]
    for entry in entries:
        pairs = [(entry.msgid, entry.msgstr)]
        if entry.msgid_plural:
            forms = entry.msgstr_plural
            singular_form = forms.get(singular, "")
            # A form that serves other counts too, "%d fail", does not translate "One file".
            if _PLACEHOLDER.search(singular_form) and not _PLACEHOLDER.search(entry.msgid):
                singular_form = ""
            pairs = [
                (entry.msgid, singular_form),
                (
                    entry.msgid_plural,
                    forms.get(plural, forms.get(0, "") if len(forms) == 1 else ""),
                ),
            ]
        for pair in pairs:
            source, target = pair[::-1] if swap_sides else pair
            yield SentencePair(source, target, line=entry.linenum or 1)
    if len(entries) < len(catalog):
        log.warning(f"{path}: left out {len(catalog) - len(entries):,} fuzzy or obsolete messages")


def _parse_catalog(path: Path | str, encoding: str | None) -> polib.POFile:
    chunks = read_chunks(path)
    first = next(chunks, b"")
    declared = _CHARSET.search(first)
    encoding = encoding or (declared[1].decode() if declared else None)
    text = join_document(decode_chunks(chain([first], chunks), path, encoding), path)
    try:
        # polib splits at every Unicode line boundary, and opens an argument that names a file.
        catalog = polib.pofile(re.sub("[\x0b\x0c\x1c-\x1e\x85\u2028\u2029]", "\t", text) + "\n")
    except (OSError, ValueError) as error:
        line = re.search(r"\(line (\d+)\)", str(error))
        raise InputError("is not a valid PO file", path, int(line[1]) if line else None) from None
    if not catalog:
        raise InputError("holds no messages", path)
    return catalog


def _find_plural_indices(plural_forms: str) -> tuple[int, int]:
    """Return the indices of the `msgstr` that translate `msgid` and `msgid_plural`."""
    expression = _PLURAL_EXPRESSION.search(plural_forms)
    try:
        select_form = gettext.c2py(expression[1] if expression else "n != 1")
        return select_form(_SINGULAR_COUNT), select_form(_PLURAL_COUNT)
    except ValueError, ZeroDivisionError:  # such as a template's plural=EXPRESSION
        return 0, 1
