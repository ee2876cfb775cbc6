"""The training text of each fold and system: cleaning, removal of test overlap, subsampling."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import Language
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.core.records import SentencePair
from corpusbuild.experiment.folds import Fold, get_document
from corpusbuild.experiment.options import CrossvalOptions
from corpusbuild.experiment.result import FoldStatistics
from corpusbuild.experiment.systems import SystemSpec
from corpusbuild.filtering.cleaning import check_pairs
from corpusbuild.filtering.deduplication import compute_fingerprint
from corpusbuild.filtering.mojibake import repair_mojibake
from corpusbuild.filtering.options import CLEANING_KEYS
from corpusbuild.filtering.overlap import OverlapIndex
from corpusbuild.filtering.rejection_log import CheckedPair, describe_reason
from corpusbuild.formats.io.lines import read_lines
from corpusbuild.text.characters import replace_control_characters
from corpusbuild.text.escaping import unescape

_OVERLAP, _EMPTY = "overlap", "empty"
_MAX_WRAPPED_LINES = 16  # over which a reference in `--mono` text is still found


class FoldText(NamedTuple):
    """All that an engine is given. The references are not in it."""

    pairs: list[tuple[str, str]]
    mono: list[str]
    test_source: list[str]


class TrainingSet(NamedTuple):
    text: FoldText
    counts: FoldStatistics


class TrainingData:
    """The bitext `pairs` and the `extra` pairs, from which `folds` draw their training text."""

    def __init__(
        self,
        pairs: Sequence[SentencePair],
        extra: Sequence[SentencePair],
        folds: Sequence[Fold],
        languages: tuple[Language, Language],
        options: CrossvalOptions,
        workers: Workers = SERIAL,
    ):
        self.pairs, self.extra, self.folds = pairs, extra, folds
        self.languages, self.options, self.workers = languages, options, workers
        self._checked: dict[tuple[Any, ...], list[CheckedPair]] = {}
        self._overlaps: dict[str, frozenset[int]] = {}
        self._mono: dict[Path, list[str]] = {}
        self._mono_overlaps: dict[Path, list[set[int]]] = {}
        self._sets: dict[tuple[Any, ...], TrainingSet] = {}

    def get_training_set(self, fold: Fold, system: SystemSpec) -> TrainingSet:
        """Return what `system` trains on in `fold`. Systems with the same data share the object."""
        options = system.options
        cleaning = options.tokenizer, *(getattr(options, key) for key in CLEANING_KEYS)
        cleaning_key = cleaning, system.uses_extra
        if cleaning_key not in self._checked:
            pairs = [*self.pairs, *(self.extra if system.uses_extra else ())]
            checked = check_pairs(pairs, self.languages, options, self.workers)
            self._checked[cleaning_key] = list(checked)
        key = fold.number, cleaning_key, options.mono, system.fraction
        if key not in self._sets:
            self._sets[key] = self._build_set(fold, system, self._checked[cleaning_key])
        return self._sets[key]

    def _build_set(self, fold: Fold, system: SystemSpec, checked: list[CheckedPair]) -> TrainingSet:
        options, number = system.options, fold.number
        rows, dropped = [], Counter[str]()
        for row, pair in enumerate(checked):
            if row in fold.test_rows:
                continue
            reason = pair.rejection_reason
            texts = pair.source, pair.target, pair.original.source, pair.original.target
            if not (pair.source.strip() and pair.target.strip()):
                reason = reason or _EMPTY
            elif not options.keep_duplicates and any(number in self._find_folds(t) for t in texts):
                reason = _OVERLAP
            if reason:
                dropped[reason] += 1
            else:
                rows.append(row)
        if not rows:
            raise InputError(f"fold {number} has nothing to train on: {_describe_cause(dropped)}")
        extra_rows = [row for row in rows if row >= len(self.pairs)]
        rows = self._subsample(rows[: len(rows) - len(extra_rows)], system.fraction) + extra_rows
        mono, mono_line_count = [], 0
        for path in options.mono:
            lines = self._read_mono(path)
            mono_line_count += len(lines)
            if not options.keep_duplicates:
                entries = zip(lines, self._find_mono_folds(path), strict=True)
                lines = [line for line, numbers in entries if number not in numbers]
            mono += lines
        counts = FoldStatistics(
            number=number,
            test_pairs=len(fold.test),
            training_pairs=len(rows),
            mono_lines=len(mono),
            repeated_pairs=dropped.pop(_OVERLAP, 0),
            repeated_mono_lines=mono_line_count - len(mono),
            empty_pairs=dropped.pop(_EMPTY, 0),
            rejected_pairs={describe_reason(reason): n for reason, n in sorted(dropped.items())},
            extra_pairs=len(extra_rows),
        )
        pairs = [(checked[row].source, checked[row].target) for row in rows]
        return TrainingSet(FoldText(pairs, mono, [pair.source for pair in fold.test]), counts)

    def _subsample(self, rows: list[int], fraction: float) -> list[int]:
        """Return a random `fraction` of `rows`, by document. Smaller samples are nested."""
        if fraction == 1:
            return rows

        def hash_row(row: int) -> int:
            unit = get_document(self.pairs[row]) or self.pairs[row].source
            return compute_fingerprint(f"{self.options.seed} {unit}")

        return sorted(sorted(rows, key=hash_row)[: math.ceil(fraction * len(rows))])

    @cached_property
    def _index(self) -> tuple[OverlapIndex, list[int]]:
        """One index of both sides of every test set, and the fold number of each of its texts."""
        entries = dict.fromkeys(
            (text, fold.number) for fold in self.folds for pair in fold.test for text in pair[:2]
        )
        return OverlapIndex(text for text, _ in entries), [number for _, number in entries]

    def _find_folds(self, text: str) -> frozenset[int]:
        """Return the numbers of the folds whose test sets `text` overlaps."""
        if text not in self._overlaps:
            index, numbers = self._index
            self._overlaps[text] = frozenset(numbers[i] for i in index.find_overlaps(text))
        return self._overlaps[text]

    def _read_mono(self, path: Path) -> list[str]:
        if path not in self._mono:
            lines = filter(str.strip, map(repair_mojibake, read_lines(path, self.options.encoding)))
            unescaped = lines if self.options.tokenizer == "none" else map(unescape, lines)
            self._mono[path] = list(map(replace_control_characters, unescaped))
            if not self._mono[path]:
                raise InputError("is empty, so it adds nothing to the language model", path)
        return self._mono[path]

    def _find_mono_folds(self, path: Path) -> list[set[int]]:
        """Return the folds that each line overlaps, alone or as part of a hard-wrapped sentence."""
        if path not in self._mono_overlaps:
            (index, numbers), lines = self._index, self._mono[path]
            matches = _find_wrapped_texts(lines, index)
            self._mono_overlaps[path] = [
                {numbers[i] for i in ids | index.find_overlaps(line)}
                for ids, line in zip(matches, lines, strict=True)
            ]
        return self._mono_overlaps[path]


def _find_wrapped_texts(lines: Sequence[str], index: OverlapIndex) -> list[set[int]]:
    """Return, for each of `lines`, the ids of the held-out texts that it contains or continues.

    Overlapping blocks of lines are joined and searched, and each match is narrowed to its lines.
    """
    matches = [index.find_contained(line) for line in lines]

    def find_in_span(start: int, stop: int) -> set[int]:
        return index.find_contained(" ".join(lines[start:stop]))

    for first in range(0, len(lines), _MAX_WRAPPED_LINES):
        last = min(first + 2 * _MAX_WRAPPED_LINES, len(lines))
        rows = range(first, last)
        for text_id in find_in_span(first, last).difference(*matches[first:last]):
            stop = next(row + 1 for row in rows if text_id in find_in_span(first, row + 1))
            start = next(row for row in rows[::-1] if text_id in find_in_span(row, stop))
            for ids in matches[start:stop]:
                ids.add(text_id)
    return matches


def _describe_cause(dropped: Counter[str]) -> str:
    if dropped[_OVERLAP]:
        return "its other pairs overlap the test set (--keep-duplicates keeps them)"
    return f"every other pair was dropped ({', '.join(map(describe_reason, dropped))})"
