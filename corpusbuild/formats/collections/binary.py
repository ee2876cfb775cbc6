"""Byte-level access to document files: decompression, ZIP containers, and their size limits."""

import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from corpusbuild.core.errors import InputError
from corpusbuild.formats.io.lines import COMPRESSORS, decode_chunks

MAX_UNPACKED_BYTES = 256_000_000  # of a compressed document, or the text members of a ZIP container
MAX_ZIP_MEMBERS = 20_000
MAX_SHORT_TEXT_BYTES = 10_000_000

_HEAD_BYTES = 2048
_CHUNK_BYTES = 1 << 16
_ENCRYPTED_FLAG = 0x1
_MEDIA_MEMBER = re.compile(r"(?i)\.(jpe?g|png|gif|tiff?|bmp|[ew]mf|svg|webp|mp[34]|[ot]tf|bin)$")


@contextmanager
def open_binary(path: Path) -> Iterator[io.BufferedIOBase]:
    """Open `path`, decompressed. An I/O error in the block becomes an `InputError`."""
    try:
        with COMPRESSORS.get(path.suffix.lower(), open)(path, "rb") as file:
            yield file
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or f"the archive is damaged ({error})"
        raise InputError(f"cannot be read: {reason}", path) from None


def read_head(path: Path) -> bytes:
    """Return the first bytes of `path`, for matching signatures."""
    with open_binary(path) as file:
        return file.read1(_HEAD_BYTES)  # `read` would fail on a short, truncated archive


def read_bytes(path: Path, max_bytes: int = MAX_UNPACKED_BYTES) -> bytes:
    """Return the decompressed content of `path`, refusing more than `max_bytes`."""
    content = bytearray()
    with open_binary(path) as file:
        while chunk := file.read(_CHUNK_BYTES):
            content += chunk
            if len(content) > max_bytes:
                raise InputError(f"this format cannot exceed {max_bytes:,} bytes", path)
    return bytes(content)


def read_short_text(path: Path, encoding: str | None) -> str:
    """Return the text of a format whose parser needs many times its size in memory."""
    text = "".join(decode_chunks([read_bytes(path, MAX_SHORT_TEXT_BYTES)], path, encoding))
    return text.replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def open_zip(path: Path, format_name: str) -> Iterator[zipfile.ZipFile]:
    """Open the ZIP container of a `format_name` document, after checking its declared sizes.

    `zipfile` never returns more bytes than a member declares. A missing member (`KeyError`) or
    corrupt data in the block becomes an `InputError`.
    """
    try:
        with open_binary(path) as file, zipfile.ZipFile(file) as archive:
            members = archive.infolist()
            if len(members) > MAX_ZIP_MEMBERS:
                raise InputError(f"cannot hold more than {MAX_ZIP_MEMBERS:,} members", path)
            text_members = [m for m in members if not _MEDIA_MEMBER.search(m.filename)]
            if any(member.flag_bits & _ENCRYPTED_FLAG for member in text_members):
                raise InputError("is encrypted; save it without a password", path)
            if sum(member.file_size for member in text_members) > MAX_UNPACKED_BYTES:
                raise InputError(f"cannot unpack to more than {MAX_UNPACKED_BYTES:,} bytes", path)
            yield archive
    except (zipfile.BadZipFile, KeyError, RuntimeError, ValueError) as error:
        cause = error.args[0] if error.args else type(error).__name__
        raise InputError(f"is damaged, or is not {format_name} ({cause})", path) from None


def read_member(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """Stream the bytes of the member `name`."""
    with archive.open(name) as member:
        while chunk := member.read(_CHUNK_BYTES):
            yield chunk
