"""Selection of the files of a collection, from a directory tree or a glob pattern."""

import glob
import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import Language, matches_language, parse_optional_language
from corpusbuild.formats.collections.registry import (
    PLAIN_TEXT,
    CollectionFormat,
    UnsupportedFormatError,
    detect_format,
)
from corpusbuild.formats.io.lines import get_format_suffix, strip_compression_suffix

_GLOB_CHARACTERS = re.compile(r"[*?[]")
# Hidden files, macOS resource forks and the lock files of Microsoft Office.
_HIDDEN_PREFIXES = (".", "__MACOSX", "~$")
_AUXILIARY_STEM = re.compile(
    r"(?i)read_?me|licen[cs]e|copying|notice|changelog|authors|source|index|sitemap|robots"
    r"|manifest|metadata|makefile|(md5|sha\d+)sums?"
)
_PACKAGE_NOTE = re.compile(r"(README|LICEN[CS]E|COPYING)(\.txt)?")


class CollectionFile(NamedTuple):
    path: Path
    name: str  # the path below the collection's root, without a compression suffix
    format: CollectionFormat


class FileSelection(NamedTuple):
    files: list[CollectionFile]  # sorted by path
    ignored: list[Path]  # of other kinds than documents
    errors: list[InputError]  # one for each file that is damaged, or not what its suffix says


def is_glob(path: Path | str) -> bool:
    """Whether `path` is a pattern: it has a wildcard, and no file has that literal name."""
    return bool(_GLOB_CHARACTERS.search(str(path))) and not os.path.lexists(path)


def get_glob_root(pattern: Path | str) -> Path:
    """Return the longest leading directory of `pattern` that has no wildcard."""
    parents = reversed(Path(pattern).parents)
    return list(takewhile(lambda parent: not is_glob(parent), parents))[-1]


def expand_glob(pattern: Path | str) -> list[Path]:
    """Return the sorted files that `pattern` matches, and those in the directories it matches."""
    root = get_glob_root(pattern)
    names = glob.iglob(str(Path(pattern).relative_to(root)), root_dir=root, recursive=True)  # noqa: PTH207
    matches = [root / name for name in names]
    files = {file for match in matches for file in (_walk(match) if match.is_dir() else [match])}
    if not files:
        raise InputError("no such file or directory, and no file matches it as a pattern", pattern)
    return sorted(files, key=Path.as_posix)


def expand_inputs(paths: Iterable[Path | str | None]) -> list[Path]:
    """Return `paths` with each glob replaced by its files, for `check_outputs`."""
    groups = (expand_glob(path) if is_glob(path) else [Path(path)] for path in paths if path)
    return [file for group in groups for file in group]


def _walk(directory: Path) -> list[Path]:
    """Return the files under `directory` that are not hidden, following symbolic links."""

    def raise_walk_error(error: OSError) -> None:
        raise InputError(f"cannot be read: {error.strerror}", error.filename)

    files, visited = [], set()
    for parent, children, names in os.walk(directory, onerror=raise_walk_error, followlinks=True):
        real_path = os.path.realpath(parent)
        if real_path in visited:  # a symbolic link cycle
            children.clear()
            continue
        visited.add(real_path)
        children[:] = sorted(name for name in children if not name.startswith(_HIDDEN_PREFIXES))
        files += [Path(parent, name) for name in names if not name.startswith(_HIDDEN_PREFIXES)]
    return sorted(files, key=Path.as_posix)


def select_files(path: Path, languages: Sequence[Language]) -> FileSelection:
    """Select the document files of the directory or glob `path`.

    `languages` are those of the collection, whose codes may serve as suffixes of plain text.
    """
    root, paths = (get_glob_root(path), expand_glob(path)) if is_glob(path) else (path, _walk(path))
    if not paths:
        raise InputError("is an empty directory", path)
    formats: dict[Path, CollectionFormat | None] = {}
    errors, failed_paths = [], set()
    for file in paths:
        try:
            formats[file] = detect_format(file)
        except UnsupportedFormatError:
            pass
        except InputError as error:
            errors.append(error)
            failed_paths.add(file)
    for file in _find_auxiliary_files(list(formats)):
        del formats[file]
    # Corpora also name their texts `001.en` or `001`. Such a suffix may be anything else too
    # (`.bak`, `.pl`), so it counts if it is the collection's language or its files are numerous.
    unknown_counts = Counter(get_format_suffix(file) for file in formats if not formats[file])
    known_count = len(formats) - unknown_counts.total()
    text_suffixes = set()
    for suffix, count in unknown_counts.items():
        language = parse_optional_language(suffix[1:])
        is_expected = language and any(matches_language(side, language) for side in languages)
        is_possible = language or not suffix or root != path
        if is_expected or (is_possible and count >= known_count):
            text_suffixes.add(suffix)
    files = [
        CollectionFile(
            file, strip_compression_suffix(file).relative_to(root).as_posix(), entry or PLAIN_TEXT
        )
        for file, entry in formats.items()
        if entry or get_format_suffix(file) in text_suffixes
    ]
    considered = failed_paths.union(file.path for file in files)
    return FileSelection(files, [file for file in paths if file not in considered], errors)


def _find_auxiliary_files(paths: list[Path]) -> list[Path]:
    """Return the files such as `README.txt` or `index.html` whose suffix no document shares.

    A plain-text README or LICENSE is always one. A mirrored site, whose pages are all called
    `index.html`, has none.
    """
    suffixes = {path: get_format_suffix(path) for path in paths}
    auxiliary = {p for p in paths if _AUXILIARY_STEM.fullmatch(strip_compression_suffix(p).stem)}
    document_suffixes = {suffixes[path] for path in paths if path not in auxiliary}
    name_counts = Counter(path.name for path in auxiliary)
    return [
        path
        for path in auxiliary
        if document_suffixes
        and (suffixes[path] not in document_suffixes or _PACKAGE_NOTE.fullmatch(path.name))
        and name_counts[path.name] == 1
    ]
