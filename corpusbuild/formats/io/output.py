"""Atomic output: write under a temporary name, then rename."""

import gzip
import io
import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

lazy import filelock

from corpusbuild.core.errors import OutputError
from corpusbuild.formats.io.lines import COMPRESSORS, STANDARD_INPUT

PARTIAL_SUFFIX = ".corpusbuild-partial"
STANDARD_OUTPUT = "-"

_STANDARD_OUTPUT_NAMES = {STANDARD_OUTPUT, "/dev/stdout", "/dev/fd/1"}
_LOCK_FILE = "lock"
_MAX_NAME_PREFIX = 40  # keeps a temporary name within the file system's length limit


def check_outputs(
    files: Iterable[Path | str | None],
    inputs: Iterable[Path | str | None],
    directories: Iterable[Path | str | None] = (),
) -> None:
    """Raise `OutputError` if an output is unwritable, or would replace an input or output."""
    named = (Path("/dev/stdin" if str(path) == STANDARD_INPUT else path) for path in inputs if path)
    sources = [path for path in named if path.exists()]
    outputs = [(Path(path), False) for path in files if path]
    outputs += [(Path(path), True) for path in directories if path]
    seen = set()
    for output, is_directory in outputs:
        if is_stream(output):
            continue
        resolved = Path(os.path.realpath(output))
        if resolved in seen:
            raise OutputError(f"{output} is named for two outputs; choose another for one")
        seen.add(resolved)
        for source in sources if output.exists() else []:
            if output.samefile(source):
                raise OutputError(f"{output} is an input; choose another output")
            if output.is_file() and resolved.is_relative_to(source.resolve()):
                raise OutputError(
                    f"{output} is in the input directory {source}; choose another output"
                )
        if resolved.is_dir() and not is_directory:
            raise OutputError(f"{output} is a directory; name a file for the output")
        parent = next(
            path for path in [resolved] * is_directory + [*resolved.parents] if path.exists()
        )
        if not parent.is_dir():
            raise OutputError(f"cannot write {output}: {parent} is a file, not a directory")
        if not os.access(parent, os.W_OK):
            raise OutputError(f"cannot write {output}: the directory {parent} is read-only")


def is_stream(path: Path) -> bool:
    """Return whether `path` is standard output, a device or a pipe, which is never replaced."""
    named = str(path) in {*_STANDARD_OUTPUT_NAMES, "/dev/stderr"} or path.parent == Path("/dev/fd")
    return named or (path.exists() and not path.is_file() and not path.is_dir())


def _make_temporary_name(name: str) -> str:
    return f".{name[:_MAX_NAME_PREFIX]}.{secrets.token_hex(4)}{PARTIAL_SUFFIX}"


@contextmanager
def _convert_write_errors(path: Path | str) -> Iterator[None]:
    """Convert an `OSError` on a temporary file into an `OutputError` that names `path`."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        if error.filename and PARTIAL_SUFFIX not in str(error.filename):
            raise
        raise OutputError(f"cannot write {path}: {error.strerror or error}") from None


@contextmanager
def _create_directory(directory: Path) -> Iterator[None]:
    """Create `directory` and its parents, and remove the new ones if the block raises."""
    new = [path for path in (directory, *directory.parents) if not path.exists()]
    try:
        directory.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        reason = "a file has that name" if isinstance(error, FileExistsError) else error.strerror
        raise OutputError(f"cannot create the directory {directory}: {reason}") from None
    try:
        yield
    except BaseException:
        for path in new:
            with suppress(OSError):
                path.rmdir()
        raise


@contextmanager
def stage_file(path: Path | str) -> Iterator[Path]:
    """Yield a temporary path that is renamed to `path` if the block succeeds."""
    path = Path(path)
    if is_stream(path):
        with _convert_write_errors(path):
            yield Path("/dev/stdout") if str(path) == STANDARD_OUTPUT else path
        return
    if path.is_dir():
        raise OutputError(f"{path} is a directory; name a file for the output")
    resolved = Path(os.path.realpath(path)) if path.is_symlink() else path
    partial = resolved.with_name(_make_temporary_name(resolved.name))
    with _create_directory(resolved.parent), _convert_write_errors(path):
        try:
            yield partial
            if resolved.exists():
                shutil.copymode(resolved, partial)
            partial.replace(resolved)
        finally:
            with suppress(OSError):
                partial.unlink()


@contextmanager
def open_output(path: Path | str | None) -> Iterator[TextIO]:
    """Write UTF-8 with LF line ends to `path` atomically, or to standard output.

    A name that ends in `.gz`, `.xz` or `.bz2` gives a compressed file.
    """
    if path is None or str(path) in _STANDARD_OUTPUT_NAMES:
        with _convert_write_errors("standard output"):
            yield sys.stdout
            sys.stdout.flush()
        return
    suffix = Path(path).suffix.lower()
    with stage_file(path) as partial, ExitStack() as stack:
        binary: Any = stack.enter_context(partial.open("ab"))
        if suffix == ".gz":  # with no name or time inside, so that equal text gives equal bytes
            binary = gzip.GzipFile("", "wb", 6, binary, mtime=0)
        elif suffix in COMPRESSORS:
            binary = COMPRESSORS[suffix](binary, "wb")
        yield stack.enter_context(io.TextIOWrapper(binary, encoding="utf-8", newline="\n"))


@contextmanager
def stage_directory(directory: Path | str, obsolete: Sequence[str] = ()) -> Iterator[Path]:
    """Yield a temporary directory whose files all move into `directory` if the block succeeds.

    The files named in `obsolete`, which the block may extend, are removed in the same step. Other
    files in `directory` stay. After a failure it holds what it held before.
    """
    directory = Path(directory)
    with _create_directory(directory), _convert_write_errors(directory):
        _remove_abandoned_stages(directory)
        temporary = Path(tempfile.mkdtemp(PARTIAL_SUFFIX, ".", directory))
        try:
            with filelock.FileLock(temporary / _LOCK_FILE):
                (temporary / "new").mkdir()
                yield temporary / "new"
                _commit_files(temporary / "new", directory, temporary / "old", obsolete)
        except OutputError as error:
            raise OutputError(str(error).replace(str(temporary / "new"), str(directory))) from None
        finally:
            shutil.rmtree(temporary, ignore_errors=True)


def _remove_abandoned_stages(directory: Path) -> None:
    """Remove the temporary directories of killed processes, whose locks died with them."""
    for temporary in directory.glob(f".*{PARTIAL_SUFFIX}/"):
        with suppress(OSError), filelock.FileLock(temporary / _LOCK_FILE, timeout=0):
            shutil.rmtree(temporary)


def _commit_files(new: Path, directory: Path, old: Path, obsolete: Sequence[str]) -> None:
    """Move every replaced file to `old` before any of `new` arrives: `kill -9` cannot mix them.

    Hidden files, such as a manifest, leave last and arrive first.
    """
    names = sorted(path.relative_to(new) for path in new.rglob("*") if path.is_file())
    for target in (directory / name for name in names):
        if target.exists() and not target.is_file():
            raise OutputError(f"{target} is in the way and is not a file")
    replaced = [n for n in (*map(Path, obsolete), *reversed(names)) if (directory / n).exists()]
    renames = [(directory / name, old / name) for name in replaced]
    renames += [(new / name, directory / name) for name in names]
    started = 0
    try:
        for source, target in renames:
            started += 1
            target.parent.mkdir(parents=True, exist_ok=True)
            source.replace(target)
    except BaseException:
        for source, target in reversed(renames[:started]):
            if not source.exists():
                target.replace(source)
        raise
    for parent in {Path(name).parent for name in obsolete} - {Path()}:
        with suppress(OSError):  # it holds other files
            (directory / parent).rmdir()
