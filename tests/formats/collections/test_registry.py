import random
from importlib import import_module

import pytest

from corpusbuild.core.errors import InputError
from corpusbuild.formats.collections.registry import FORMATS


@pytest.mark.parametrize("entry", FORMATS, ids=lambda entry: entry.name)
def test_random_bytes_give_input_error_in_every_format(read_file, entry):
    assert import_module(f"corpusbuild.formats.collections.readers.{entry.module}").read_documents
    with pytest.raises(InputError):
        read_file(f"a{''.join(entry.suffixes.split()[:1])}", random.Random(1).randbytes(3000))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.rtf", "{\\rtf1 Words}", "office format that is not read"),
        ("a.tex", "\\section{Words}", "markup that is not read"),
        ("a.tmx", "<tmx/>", "a bitext, not a collection"),
        ("a.txt", "%PDF-1.4", "is a PDF file, and cannot be read as text"),
        ("a", "{\\rtf1 Words}", "is an RTF file"),
        ("a.dat", bytes(range(1, 256)) * 8, "binary data"),
    ],
)
def test_unsupported_format_is_named_and_not_read_as_text(read_file, name, content, message):
    with pytest.raises(InputError, match=message):
        read_file(name, content, encoding="koi8-r")
