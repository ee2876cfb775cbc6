"""Selection of one language's documents from a collection that mixes two or more.

Markers in names and URLs decide first. Language identification assigns the unmarked documents.
"""

import pickle
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from corpusbuild.core.languages import (
    Language,
    are_closely_related,
    matches_language,
    parse_optional_language,
)
from corpusbuild.formats.collections.files import CollectionFile
from corpusbuild.formats.collections.language_markers import find_language_markers, find_marked_side
from corpusbuild.formats.collections.raw_document import RawDocument
from corpusbuild.formats.collections.statistics import CollectionStatistics
lazy from corpusbuild.text.language_id import is_identifiable, sample_excerpts
lazy from corpusbuild.text.side_assignment import assign_sides

_UNKNOWN, _NEITHER = -1, 2  # beside the sides 0 and 1
_MAX_GROUP_SIZE = 50_000  # excerpts that are identified together, which bounds memory


class LanguageSelector:
    """Selects the documents in `languages[0]`, and counts the others in `statistics`."""

    def __init__(
        self,
        languages: Sequence[Language],
        statistics: CollectionStatistics,
        temporary_directory: Path | str | None,
    ):
        # Both sides must divide the collection alike, so the languages get a canonical order.
        first, second = sorted(languages)
        self.languages = first, second
        self.side = self.languages.index(languages[0])
        self.statistics, self.temporary_directory = statistics, temporary_directory
        self.file_sides: dict[Path | str, int] = {}
        self.is_decided_by_files = False

    @cached_property
    def needs_self_training(self) -> bool:
        """Whether the pretrained identifier alone cannot separate the two languages."""
        return are_closely_related(*self.languages) or not all(map(is_identifiable, self.languages))

    def get_skip_reason(self, url: str) -> str:
        """Return why the record at `url` need not be parsed, or an empty string."""
        is_other_side = find_marked_side(url, self.languages) == 1 - self.side
        is_skipped = is_other_side and not self.needs_self_training
        return self._describe_side(1 - self.side) if is_skipped else ""

    def select_files(self, files: list[CollectionFile]) -> list[CollectionFile]:
        """Return the `files` that must be parsed, judging by their names."""
        names = ["" if file.format.layout == "crawl" else file.name for file in files]
        sides = self._read_markers(names)
        self.file_sides = {file.path: side for file, side in zip(files, sides, strict=True)}
        self.is_decided_by_files = _UNKNOWN not in sides
        is_other_needed = not self.is_decided_by_files and self.needs_self_training
        excluded = {_NEITHER} if is_other_needed else {_NEITHER, 1 - self.side}
        for side in sides:
            if side in excluded:
                self.statistics.add_skipped(self._describe_side(side))
        return [file for file in files if self.file_sides[file.path] not in excluded]

    def select_documents(self, documents: Iterable[RawDocument]) -> Iterator[RawDocument]:
        """Yield the selected `documents`. Unless file names decide, they are spooled to disk."""
        if self.is_decided_by_files:
            yield from documents
            return
        with (
            tempfile.TemporaryFile(dir=self.temporary_directory) as document_spool,
            tempfile.TemporaryFile(dir=self.temporary_directory) as excerpt_spool,
        ):
            sides, names, declared_sides = [], [], []
            for document in documents:
                pickle.dump(document, document_spool)
                pickle.dump(sample_excerpts([f"{document.title}\n{document.text}"]), excerpt_spool)
                sides.append(self.file_sides.get(document.path, _UNKNOWN))
                names.append(document.url or document.id)
                declared_sides.append(self._get_declared_side(document))
            # Templates often declare one language on every page, so declarations rank last.
            is_declared = {0, 1} <= set(declared_sides) and self.needs_self_training
            for fallback in (self._read_markers(names), *[declared_sides] * is_declared):
                sides = [b if a == _UNKNOWN else a for a, b in zip(sides, fallback, strict=True)]
            if _UNKNOWN in sides:
                self._identify_sides(sides, excerpt_spool)
            for side, document in zip(sides, _replay(document_spool, len(sides)), strict=True):
                if side == self.side:
                    yield document
                else:
                    self.statistics.add_skipped(self._describe_side(side))

    def _read_markers(self, names: Sequence[str]) -> list[int]:
        """Return the side of each name. Another code counts where the two languages' also stand."""
        marker_prefixes = {
            name[: marker.start]
            for name in names
            for marker in find_language_markers(name, self.languages)
            if marker.side is not None
        }
        sides = []
        for name in names:
            if (side := find_marked_side(name, self.languages)) is None:
                markers = find_language_markers(name, self.languages)
                is_other = any(name[: marker.start] in marker_prefixes for marker in markers)
                side = _NEITHER if is_other else _UNKNOWN
            sides.append(side)
        return sides

    def _get_declared_side(self, document: RawDocument) -> int:
        declared = parse_optional_language(document.language) if document.language else None
        matches = [bool(declared and matches_language(each, declared)) for each in self.languages]
        return matches.index(True) if sum(matches) == 1 else _UNKNOWN

    def _identify_sides(self, sides: list[int], excerpt_spool: IO[bytes]) -> None:
        """Fill in the unknown `sides`. Groups are strided, so that each holds both languages."""
        stride = len(sides) // _MAX_GROUP_SIZE + 1
        for offset in range(stride):
            excerpts = {
                index: excerpt
                for index, (excerpt,) in enumerate(_replay(excerpt_spool, len(sides)))
                if index % stride == offset and sides[index] != _NEITHER
            }
            known_sides = [sides[index] for index in excerpts]
            assigned = assign_sides(list(excerpts.values()), self.languages, known_sides)
            for index, side in zip(excerpts, assigned.tolist(), strict=True):
                sides[index] = side if side >= 0 else _NEITHER

    def _describe_side(self, side: int) -> str:
        return "in neither language" if side == _NEITHER else f"in {self.languages[side].code}"


def _replay(spool: IO[bytes], count: int) -> Iterator[Any]:
    spool.seek(0)
    return (pickle.load(spool) for _ in range(count))
