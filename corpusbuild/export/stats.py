"""The `stats` command: corpus statistics and line offsets of a bitext."""

from array import array
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import Language, parse_languages
from corpusbuild.core.progress import report_progress
from corpusbuild.export.line_offsets import RowFeatures, find_line_offsets, hash_anchors
from corpusbuild.export.options import StatsOptions
from corpusbuild.export.result import BitextStats, LineOffset, SideStats
from corpusbuild.filtering.cleaning import split_into_shards
from corpusbuild.filtering.copies import is_copy
from corpusbuild.filtering.deduplication import FingerprintSet, compute_pair_fingerprint
from corpusbuild.filtering.preparation import (
    MAX_SIDE_CHARACTERS,
    count_tokens,
)
from corpusbuild.formats.bitexts.bitext import (
    group_bitexts,
    read_named_bitexts,
)
from corpusbuild.formats.bitexts.line_aligned import PaddingLine
from corpusbuild.formats.io.lines import format_length_mismatch
from corpusbuild.text.characters import count_control_characters, replace_control_characters
from corpusbuild.text.length_limits import get_length_violation
from corpusbuild.text.preprocessor import Preprocessor

_PERCENTILES = {"5%": 5, "median": 50, "95%": 95}


class _SideCounter:
    """Accumulates the token counts and per-row features of one language."""

    def __init__(self, language: Language, options: StatsOptions):
        self.language, self._tokenize = (
            language,
            Preprocessor(language, options.tokenizer).tokenize_to_string,
        )
        self.words: Counter[str] = Counter()
        self.characters, self.tokens, self.anchors = array("q"), array("q"), array("Q")
        self.controls = self.missing = 0

    def add(self, texts: list[str]) -> list[str]:
        """Count `texts`, and return them tokenised."""
        self.controls += sum(map(count_control_characters, texts))
        self.characters.extend(len(text.strip()) for text in texts)
        texts = [replace_control_characters(text[:MAX_SIDE_CHARACTERS]) for text in texts]
        tokenized = list(map(self._tokenize, texts))
        self.words.update(" ".join(tokenized).split())
        self.tokens.extend(count_tokens(tokenized))
        self.anchors.extend(map(hash_anchors, texts))
        return tokenized

    def get_row_features(self, start: int, count: int) -> RowFeatures:
        rows = slice(start, start + count)
        return RowFeatures(np.asarray(self.characters[rows]), np.asarray(self.anchors[rows]))

    def compute_stats(self) -> SideStats:
        lengths = np.asarray(self.tokens)
        return SideStats(
            self.language.code,
            len(lengths) - self.missing,
            self.tokens.count(0) - self.missing,
            sum(self.characters),
            self.words.total(),
            len(self.words),
            sum(count == 1 for count in self.words.values()),
            int(np.median(lengths[lengths > 0])) if lengths.any() else 0,
            max(self.tokens),
        )


def describe(
    bitext: Sequence[Path | str], langs: Sequence[str], options: StatsOptions | None = None
) -> BitextStats:
    """Compute the statistics and line offsets of `bitext`, whose files may differ in length."""
    options, languages = options or StatsOptions(), parse_languages(langs)
    bitexts = group_bitexts(bitext, languages, options)
    source, target = (_SideCounter(language, options) for language in languages)
    seen, offsets, unequal = FingerprintSet(), [], []
    duplicates = copies = 0
    named_pairs = read_named_bitexts(bitexts, languages, options, pad=True)
    for files, (name, pairs) in zip(bitexts, named_pairs, strict=True):
        first, lines, missing = len(source.tokens), array("q"), [0, 0]
        with report_progress(f"Reading {name}") as advance:
            for shard in split_into_shards(pairs):
                sources = source.add([pair.source for pair in shard])
                targets = target.add([pair.target for pair in shard])
                nonempty = [sides for sides in zip(sources, targets, strict=True) if all(sides)]
                duplicates += seen.add(
                    [compute_pair_fingerprint(*sides) for sides in nonempty]
                ).count(False)
                copies += sum(is_copy(*sides) for sides in nonempty)
                missing[0] += sum(isinstance(pair.source, PaddingLine) for pair in shard)
                missing[1] += sum(isinstance(pair.target, PaddingLine) for pair in shard)
                lines.extend(pair.line for pair in shard)
                advance(len(shard))
        counts = [len(lines) - absent for absent in missing]
        source.missing, target.missing = source.missing + missing[0], target.missing + missing[1]
        if any(missing):
            unequal.append(format_length_mismatch(files, counts))
        for run in find_line_offsets(
            source.get_row_features(first, counts[0]), target.get_row_features(first, counts[1])
        ):
            offsets.append(LineOffset(name, lines[run.start], lines[run.stop - 1], run.offset))
    if not source.tokens:
        raise InputError("holds no pairs", bitexts[0][0])
    violations = Counter(map(get_length_violation, source.tokens, target.tokens, strict=True))
    return BitextStats(
        len(source.tokens) - source.missing - target.missing,
        source.compute_stats(),
        target.compute_stats(),
        _compute_length_ratios(source, target),
        duplicates,
        copies,
        violations["too_long"] + violations["ratio"],
        source.controls + target.controls,
        tuple(offsets),
        tuple(unequal),
    )


def _compute_length_ratios(source: _SideCounter, target: _SideCounter) -> dict[str, float]:
    sources, targets = np.asarray(source.tokens), np.asarray(target.tokens)
    nonempty = (sources > 0) & (targets > 0)
    if not nonempty.any():
        return {}
    values = np.percentile(targets[nonempty] / sources[nonempty], list(_PERCENTILES.values()))
    return dict(zip(_PERCENTILES, values.round(3).tolist(), strict=True))
