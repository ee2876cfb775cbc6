"""Streaming, decompression and decoding of text files and standard input."""

import bz2
import codecs
import gzip
import lzma
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

import webencodings

from corpusbuild.core.errors import InputError, OptionError

STANDARD_INPUT = "-"
MAX_LINE_CHARACTERS = 32_000_000  # a whole book fits on one line of JSON
MAX_DOCUMENT_CHARACTERS = 100_000_000
COMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}
BINARY_SUFFIXES = {".xlsx", ".xls", ".ods", ".docx", ".doc", ".odt", ".pdf", ".zip", ".tar", ".tgz"}

_CHUNK_BYTES = 1 << 16
_ENCODING_HINT = "name the file's encoding with --encoding, such as --encoding windows-1252"


def strip_compression_suffix(path: Path | str) -> Path:
    """Return `news.jsonl` for `news.jsonl.gz`."""
    path = Path(path)
    return path.with_suffix("") if path.suffix.lower() in COMPRESSORS else path


def get_format_suffix(path: Path | str) -> str:
    """Return the lower-case suffix that determines the format: `.tsv` for `A.TSV.gz`."""
    return strip_compression_suffix(path).suffix.lower()


def read_chunks(path: Path | str) -> Iterator[bytes]:
    """As `read_raw_chunks`, for a `path` whose suffix must not name a binary format."""
    if get_format_suffix(path) in BINARY_SUFFIXES:
        raise InputError("is not a text file; unpack it, or save it as text or CSV", path)
    yield from read_raw_chunks(path)


def read_raw_chunks(path: Path | str) -> Iterator[bytes]:
    """Stream the decompressed bytes of `path` as soon as they arrive."""
    opener = COMPRESSORS.get(Path(path).suffix.lower(), open)
    is_stdin = str(path) == STANDARD_INPUT
    try:
        source: Any = nullcontext(sys.stdin.buffer) if is_stdin else opener(path, "rb")
        with source as file:
            while chunk := file.read1(_CHUNK_BYTES):
                yield chunk
    except FileNotFoundError:
        raise InputError("no such file", path) from None
    except IsADirectoryError:
        raise InputError("is a directory, not a file", path) from None
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or f"the archive is damaged ({error})"
        raise InputError(f"cannot be read: {reason}", path) from None


def find_encoding(name: str) -> webencodings.Encoding:
    """Look up `name` as a WHATWG label, or else as a Python text codec."""
    if encoding := webencodings.lookup(name):
        return encoding
    try:
        "".encode(name)  # rejects codecs that are not for text, such as base64
    except LookupError, ValueError:
        raise OptionError(f"{name!r} is not an encoding; {_ENCODING_HINT}") from None
    return webencodings.Encoding(name, codecs.lookup(name))


def decode_chunks(chunks: Iterable[bytes], path: Path | str, encoding: str | None) -> Iterator[str]:
    """Strictly decode `chunks` by the WHATWG rule: a byte order mark overrides `encoding`."""
    decoder = webencodings.IncrementalDecoder(find_encoding(encoding or "utf-8"), "strict")
    line = 1
    for chunk in chain(chunks, [b""]):
        # A first line shorter than a byte order mark is flushed, or a pipe would block on it.
        flush = not chunk or (decoder.encoding is None and len(chunk) < 3 and chunk[-1:] == b"\n")
        try:
            text = decoder.decode(chunk, final=flush)
        except UnicodeDecodeError as error:
            valid_text = decoder.encoding.codec_info.decode(error.object[: error.start], "ignore")[
                0
            ]
            problem = f"is not valid {decoder.encoding.name.upper()}; {_ENCODING_HINT}"
            raise InputError(problem, path, line + valid_text.count("\n")) from None
        line += text.count("\n")
        if text:
            yield text


def read_text_chunks(path: Path | str, encoding: str | None) -> Iterator[str]:
    """Stream the decoded text of `path`, which must not start with binary data."""
    chunks = decode_chunks(read_chunks(path), path, encoding)
    first = next(chunks, "")
    if first.count("\0") > max(3, len(first) // 3):
        problem = "is binary data, not text; if it is UTF-16, give --encoding utf-16le or utf-16be"
        raise InputError(problem, path, 1)
    yield from chain([first], chunks)


def read_available_lines(path: Path | str, encoding: str | None) -> Iterator[list[str]]:
    """Stream, after each read of `path`, the lines that it completes."""
    line_count = pending_size = 0
    pending: list[str] = []  # the pieces of an unterminated line
    for text in read_text_chunks(path, encoding):
        *lines, tail = text.split("\n")
        if pending_size + len(lines[0] if lines else tail) > MAX_LINE_CHARACTERS:
            raise InputError(
                f"the line is longer than {MAX_LINE_CHARACTERS:,} characters", path, line_count + 1
            )
        if lines:
            lines[0] = "".join([*pending, lines[0]])
            pending, pending_size = [], 0
            line_count += len(lines)
            has_carriage_return = "\r" in text or lines[0].endswith("\r")
            yield [line.removesuffix("\r") for line in lines] if has_carriage_return else lines
        pending.append(tail)
        pending_size += len(tail)
    if pending_size:
        last = "".join(pending).removesuffix("\r")
        yield [last] if line_count else last.split("\r")


def read_lines(path: Path | str, encoding: str | None = None) -> Iterator[str]:
    """Stream the lines of `path` without their terminators. `-` is standard input.

    Only LF or CR LF terminates a line, except in a file with no LF at all, where CR does.
    """
    return chain.from_iterable(read_available_lines(path, encoding))


def join_document(pieces: Iterable[str], path: Path | str) -> str:
    """Concatenate `pieces`, up to `MAX_DOCUMENT_CHARACTERS`."""
    retained, size = [], 0
    for piece in pieces:
        size += len(piece)
        if size > MAX_DOCUMENT_CHARACTERS:
            raise InputError(
                f"one document cannot exceed {MAX_DOCUMENT_CHARACTERS:,} characters", path
            )
        retained.append(piece)
    return "".join(retained)


def read_text(path: Path | str, encoding: str | None = None) -> str:
    """Read all of `path`, with LF for each line terminator of `read_lines`."""
    text = join_document(read_text_chunks(path, encoding), path)
    return text.replace("\r\n" if "\n" in text else "\r", "\n")


def open_aligned(paths: Sequence[Path | str], encoding: str | None) -> list[Iterator[str]]:
    """Return the lines of each of `paths`, for reading in step."""
    if [str(path) for path in paths].count(STANDARD_INPUT) > 1:
        raise InputError("only one file can come from standard input")
    return [read_lines(path, encoding) for path in paths]


def read_aligned(
    paths: Sequence[Path | str], encoding: str | None = None
) -> Iterator[tuple[str, ...]]:
    """Zip the lines of `paths`. Unequal line counts are an error once the shortest file ends."""
    return check_aligned(paths, open_aligned(paths, encoding))


def check_aligned(
    paths: Sequence[Path | str], streams: Iterable[Iterable[str]]
) -> Iterator[tuple[str, ...]]:
    """As `read_aligned`, for the `streams` of lines that the caller has opened."""
    rows: Iterator[tuple[Any, ...]] = zip_longest(*streams)
    hint = ""
    for line_number, row in enumerate(rows, 1):
        if not hint and not all(line and not line.isspace() for line in row):
            hint = _describe_one_sided_blank(paths, row, line_number)
        if None in row:
            counts = [line_number - 1] * len(paths)
            for rest in chain([row], rows):
                counts = [n + (line is not None) for n, line in zip(counts, rest, strict=True)]
            raise InputError(format_length_mismatch(paths, counts) + hint)
        yield row


def format_length_mismatch(paths: Sequence[Path | str], counts: Sequence[int]) -> str:
    """Format the error message for line-aligned `paths` with unequal line `counts`."""
    sizes = [
        f"{path} has {count}" if count else f"{path} is empty (0 lines)"
        for path, count in zip(paths, counts, strict=True)
    ]
    return f"the files must have the same number of lines: {', '.join(sizes)}"


def _describe_one_sided_blank(
    paths: Sequence[Path | str], row: Sequence[str | None], line_number: int
) -> str:
    blank = [p for p, line in zip(paths, row, strict=True) if line is not None and not line.strip()]
    return (
        f"; line {line_number} is blank only in {blank[0]}" if 0 < len(blank) < len(paths) else ""
    )
