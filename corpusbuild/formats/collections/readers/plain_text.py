"""Plain text: one document, unchanged."""

import re
from pathlib import Path

from corpusbuild.core.errors import InputError
from corpusbuild.formats.collections.raw_document import RawDocument, ReadContext
from corpusbuild.formats.io.lines import read_text

_BINARY_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_SAMPLE_CHARACTERS = 2000
_MAX_CONTROL_CHARACTERS = 40  # in the sample; random bytes have about 160


def read_documents(path: Path, context: ReadContext) -> list[RawDocument]:
    text = read_text(path, context.encoding)
    if len(_BINARY_CONTROL.findall(text, 0, _SAMPLE_CHARACTERS)) > _MAX_CONTROL_CHARACTERS:
        raise InputError("holds binary data, not text", path)
    return [RawDocument(path, text)]
