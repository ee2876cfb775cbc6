"""Filters on judgements, lengths (as Moses's clean-corpus-n.perl), numbers, scores."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from corpusbuild.filtering.mojibake import repair_mojibake
from corpusbuild.filtering.options import CleaningOptions
from corpusbuild.filtering.overlap import OverlapIndex
from corpusbuild.filtering.pair_filter import BatchSide, LanguagePair, PairBatch, PairFilter
from corpusbuild.filtering.preparation import MAX_SIDE_CHARACTERS
from corpusbuild.formats.bitexts.bitext import read_sentences
from corpusbuild.text.escaping import unescape
from corpusbuild.text.numbers import have_different_numbers

MAX_TOKEN_CHARACTERS = 1000  # as in clean-corpus-n.perl


class JudgementFilter(PairFilter):
    """Rejects the pairs that a `judgement` column or `--judgements` rejects."""

    reason, description = "judged", "judged wrong"

    @classmethod
    def from_options(cls, options: CleaningOptions, langs: LanguagePair) -> Self | None:
        return cls()

    def compute_rejection_mask(self, batch: PairBatch) -> Iterable[bool]:
        return [judgement is False for judgement in batch.judgements]


class EmptyFilter(PairFilter):
    reason, description = "empty", "an empty side"
    depends_on_tokens, is_overridable = True, False

    @classmethod
    def from_options(cls, options: CleaningOptions, langs: LanguagePair) -> Self | None:
        return cls() if options.limits_lengths else None

    def compute_rejection_mask(self, batch: PairBatch) -> Iterable[bool]:
        counts = zip(batch.source.token_counts, batch.target.token_counts, strict=True)
        return [not (source and target) for source, target in counts]


@dataclass(frozen=True)
class LengthFilter(PairFilter):
    """Rejects overlong sides and tokens. Without `max_tokens`, only sides too long to tokenise."""

    reason, description = "too_long", "too long"
    depends_on_tokens, is_overridable = True, False
    max_tokens: int | None

    @classmethod
    def from_options(cls, options: CleaningOptions, langs: LanguagePair) -> Self | None:
        max_tokens = options.length_limits[0] if options.limits_lengths else None
        return cls(max_tokens) if options.needs_tokens else None

    def compute_rejection_mask(self, batch: PairBatch) -> Iterable[bool]:
        return map(max, self._check_side(batch.source), self._check_side(batch.target), strict=True)

    def _check_side(self, side: BatchSide) -> list[bool]:
        if self.max_tokens is None:
            return [len(text) > MAX_SIDE_CHARACTERS for text in side.texts]
        return [
            count > self.max_tokens
            or (
                len(tokens) > MAX_TOKEN_CHARACTERS
                and max(map(len, tokens.split())) > MAX_TOKEN_CHARACTERS
            )
            for tokens, count in zip(side.tokenized, side.token_counts, strict=True)
        ]


@dataclass(frozen=True)
class LengthRatioFilter(PairFilter):
    reason, description = "ratio", "lengths too unequal"
    depends_on_tokens, is_overridable = True, False
    max_ratio: float

    @classmethod
    def from_options(cls, options: CleaningOptions, langs: LanguagePair) -> Self | None:
        return cls(options.length_limits[1]) if options.limits_lengths else None

    def compute_rejection_mask(self, batch: PairBatch) -> Iterable[bool]:
        counts = zip(batch.source.token_counts, batch.target.token_counts, strict=True)
        return [a > self.max_ratio * b or b > self.max_ratio * a for a, b in counts]


@dataclass(frozen=True)
class ExclusionFilter(PairFilter):
    reason, description, is_overridable = "excluded", "in an excluded set", False
    index: OverlapIndex

    @classmethod
    def from_options(cls, options: CleaningOptions, langs: LanguagePair) -> Self | None:
        texts = (
            t for path in options.exclude for t in read_sentences(path, langs, options.encoding)
        )
        return cls(OverlapIndex(map(repair_mojibake, texts))) if options.exclude else None

    def is_rejected(self, source: str, target: str) -> bool:
        return self.index.has_overlap(source, target)


class NumberFilter(PairFilter):
    reason, description = "numbers", "mismatched numbers"

    @classmethod
    def from_options(cls, options: CleaningOptions, langs: LanguagePair) -> Self | None:
        return cls() if options.match_numbers else None

    def is_rejected(self, source: str, target: str) -> bool:
        return have_different_numbers(unescape(source), unescape(target))


@dataclass(frozen=True)
class ScoreFilter(PairFilter):
    """Rejects scores below `min_score`, and retains pairs without a score."""

    reason, description = "low_score", "low alignment score"
    min_score: float

    @classmethod
    def from_options(cls, options: CleaningOptions, langs: LanguagePair) -> Self | None:
        return None if options.min_score is None else cls(options.min_score)

    def compute_rejection_mask(self, batch: PairBatch) -> Iterable[bool]:
        return [score is not None and score < self.min_score for score in batch.scores]
