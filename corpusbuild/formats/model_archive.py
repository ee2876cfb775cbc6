"""A saved model: a ZIP file of `model.json` and NumPy arrays, with no pickle."""

import json
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from corpusbuild.core.errors import InputError
from corpusbuild.formats.io.output import stage_file

_HEADER = "model.json"
# zipfile raises RuntimeError for a corrupt flag, and OSError for a corrupt offset.
_CORRUPTION_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(KeyError, TypeError, ValueError),
)


class ArchiveFormat(NamedTuple):
    name: str
    version: int  # the newest; all earlier versions are read too
    description: str  # completes the error message "is not ..."


# Version 2 may have several class language models.
TRANSLATION_MODEL = ArchiveFormat(
    "corpusbuild translation model", 2, "a model saved by `corpusbuild train`"
)


def write_model(
    path: Path | str, parts: Mapping[str, Any], archive_format: ArchiveFormat = TRANSLATION_MODEL
) -> None:
    """Save arrays and values that JSON can hold. Equal parts give equal bytes."""
    arrays = {name: part for name, part in parts.items() if isinstance(part, np.ndarray)}
    header = {"format": archive_format.name, "version": archive_format.version}
    header |= {name: part for name, part in parts.items() if name not in arrays}
    with stage_file(path) as partial, zipfile.ZipFile(partial, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_HEADER), json.dumps(header, allow_nan=False))
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as file:
                np.lib.format.write_array(file, array, allow_pickle=False)


def read_model(
    path: Path | str, archive_format: ArchiveFormat = TRANSLATION_MODEL
) -> dict[str, Any]:
    """Return the parts that `write_model` saved, after verifying the archive's checksums."""
    try:
        with Path(path).open("rb") as file:
            return _read_archive(file, path, archive_format)
    except FileNotFoundError:
        raise InputError("no such file", path) from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", path) from None


def _read_archive(
    file: BinaryIO, path: Path | str, archive_format: ArchiveFormat
) -> dict[str, Any]:
    message = f"is not {archive_format.description}, or is damaged"
    try:
        with zipfile.ZipFile(file) as archive:
            parts = json.loads(archive.read(_HEADER))
            # Checksums come first, or NumPy would trust a damaged array's header.
            if parts["format"] != archive_format.name or archive.testzip():
                raise InputError(message, path)
            if parts["version"] > archive_format.version:
                raise InputError("was saved by a newer corpusbuild; upgrade to use it", path)
            for name in archive.namelist():
                if name.endswith(".npy"):
                    with archive.open(name) as member:
                        array = np.lib.format.read_array(member, allow_pickle=False)
                    parts[name.removesuffix(".npy")] = array
    except _CORRUPTION_ERRORS:
        raise InputError(message, path) from None
    return parts
