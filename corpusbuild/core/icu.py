"""Language names and script codes, through the C API of the ICU library that icu4py bundles.

icu4py does not wrap these functions, so they are called with ctypes.
"""

import ctypes
from functools import cache
from importlib.metadata import files
from typing import Any

import icu4py.locale

_BUFFER_LENGTH = 256  # UTF-16 code units
_USING_DEFAULT_WARNING = -127  # ICU's status when the locale has no name for the language


@cache
def _load_function(name: str, result_type: type = ctypes.c_int) -> Any:
    """Return ICU's C function `name`, whose symbol ends in the major version."""
    bundled = [file.locate() for file in files("icu4py") or () if "icuuc" in file.name]
    # A build from source bundles no library, and its extension module links to the system's.
    library = ctypes.CDLL(str(bundled[0]) if bundled else icu4py.locale.__file__)
    function = getattr(library, f"{name}_{icu4py.icu_version_info[0]}")
    function.restype = result_type
    return function


def get_display_language(code: str, locale: str) -> str | None:
    """Return the name of the language `code` in the language `locale`, or None if it has none."""
    buffer, status = (ctypes.c_uint16 * _BUFFER_LENGTH)(), ctypes.c_int()
    length = _load_function("uloc_getDisplayLanguage")(
        code.encode(), locale.encode(), buffer, _BUFFER_LENGTH, ctypes.byref(status)
    )
    if status.value > 0 or status.value == _USING_DEFAULT_WARNING:
        return None
    return bytes(buffer)[: 2 * length].decode("utf-16")


@cache
def get_character_script(character: str) -> str:
    """Return the ISO 15924 code of the Script property of `character`, such as `Latn`."""
    script = _load_function("uscript_getScript")(ord(character), ctypes.byref(ctypes.c_int()))
    return _load_function("uscript_getShortName", ctypes.c_char_p)(script).decode()
