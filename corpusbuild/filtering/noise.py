"""Filters of the noise in crawled bitexts (Khayrallah and Koehn, 2018)."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import regex

from corpusbuild.core.languages import are_closely_related
from corpusbuild.filtering.copies import is_copy
from corpusbuild.filtering.options import CleaningOptions
from corpusbuild.filtering.pair_filter import LanguagePair, PairBatch, PairFilter
from corpusbuild.text.characters import URL_OR_EMAIL
from corpusbuild.text.escaping import unescape
from corpusbuild.text.scripts import ScriptDetector
lazy from corpusbuild.text.language_id import LanguageClassifier

_HTML_TAGS = (
    "a|b|body|br|button|div|em|font|form|h[1-6]|head|hr|html|i|iframe|img|input|li|link|meta|ol|"
    "option|p|ref|script|span|strong|style|su[bp]|table|t[dhr]|u|ul"
)
_MARKUP = regex.compile(
    rf"</\w+>|<(?:{_HTML_TAGS})(?:\s+[\w:-]+\s*=[^<>]{{0,500}})?\s?/?>|<!--|<\?(?:php|xml)"  # HTML
    r"|\[\[[^\[\]]{1,200}\]\]|\[/(?:[biu]|url|img|quote)\]"  # MediaWiki links, BBCode
    r"|\{\s*[a-z-]+\s*:[^{};]{1,80};|\)\s*\{[^{}]{0,200};\s*\}",  # CSS and JavaScript blocks
    regex.IGNORECASE,
)
_PLACEHOLDER = regex.compile(r"%\d*\$?[a-z]\b|\{+\w*\}+|&#?\w+;")
_LETTER = regex.compile(r"\p{L}")
# The start of a UTF-8 sequence misread as Windows-1252, which ftfy could not restore.
_MOJIBAKE_RESIDUE = regex.compile(r"\ufffd|â€|(?<=\p{Ll})Ã|Ã[©¨ª«¢£§±³´¶¼]")
_REPLACED_LETTER = regex.compile(r"\p{Ll}\?+\p{Ll}|\?\?+ \?\?+")
_SENTENCE_END = regex.compile(r"(?r)(?<!\.)[\p{Sentence_Terminal};:།][^\p{L}\p{N}.…]*$")
_SENTENCE_END_WINDOW = 8  # characters: room for closing quotation marks and brackets


@dataclass(frozen=True)
class ScriptFilter(PairFilter):
    """Rejects a side in a script that neither its language nor much of the corpus uses."""

    reason, description = "script", "wrong script"
    langs: LanguagePair
    detectors: tuple[ScriptDetector, ...] = ()

    @classmethod
    def from_options(cls, options: CleaningOptions, langs: LanguagePair) -> Self | None:
        return cls(langs) if options.cleans or cls.reason in options.rules else None

    def fit(self, sample: PairBatch) -> Self:
        texts = sample.source.texts, sample.target.texts
        return replace(
            self, detectors=tuple(map(ScriptDetector.fit, texts, self.langs, strict=True))
        )

    def compute_rejection_mask(self, batch: PairBatch) -> Iterable[bool]:
        mask = np.zeros(len(batch.scores), bool)
        for detector, side in zip(self.detectors, (batch.source, batch.target), strict=True):
            expects_ascii = "Latn" in detector.scripts
            indices = [
                i for i, text in enumerate(side.texts) if not (expects_ascii and text.isascii())
            ]
            if indices:
                mask[indices] |= detector.detect_wrong_script([side.texts[i] for i in indices])
        return mask.tolist()


@dataclass(frozen=True)
class LanguageFilter(PairFilter):
    """Rejects a side that is probably in the other side's language, or in a third."""

    reason, description = "language", "wrong language"
    langs: LanguagePair
    classifier: LanguageClassifier | None = None
    threshold: float = 0.9

    @classmethod
    def from_options(cls, options: CleaningOptions, langs: LanguagePair) -> Self | None:
        return cls(langs) if cls.reason in options.rules else None

    def fit(self, sample: PairBatch) -> Self:
        classifier = LanguageClassifier.fit(sample.source.texts, sample.target.texts, self.langs)
        return replace(self, classifier=classifier)

    def compute_rejection_mask(self, batch: PairBatch) -> Iterable[bool]:
        assert self.classifier
        scores = map(
            self.classifier.score, (batch.source.texts, batch.target.texts), (0, 1), strict=True
        )
        probabilities = [side.other_side + side.third_language for side in scores]
        mask = np.maximum(*probabilities) > self.threshold
        if are_closely_related(*self.langs):  # a copy is then a translation
            mask &= ~np.array(
                list(map(is_copy, batch.source.texts, batch.target.texts, strict=True))
            )
        return mask.tolist()


class EncodingFilter(PairFilter):
    """Rejects replacement characters, unrepaired mojibake, and `?` in the place of letters."""

    reason, description = "encoding", "unrepairable encoding damage"

    def is_rejected(self, source: str, target: str) -> bool:
        return any(
            (not text.isascii() and _MOJIBAKE_RESIDUE.search(text))
            or (
                "?" in text
                and "?" not in other
                and "=" not in text
                and _REPLACED_LETTER.search(text)
            )
            for text, other in ((source, target), (target, source))
        )


class MarkupFilter(PairFilter):
    reason, description = "markup", "markup or code"

    def is_rejected(self, source: str, target: str) -> bool:
        text = unescape(f"{source} {target}")
        return ("<" in text or "[" in text or "{" in text) and _MARKUP.search(text) is not None


class NoWordsFilter(PairFilter):
    """Rejects a side with no letter outside addresses and placeholders."""

    reason, description = "no_words", "a side without words"

    def is_rejected(self, source: str, target: str) -> bool:
        return not (self._has_words(source) and self._has_words(target))

    def _has_words(self, text: str) -> bool:
        if text.partition(" ")[0].isalpha():
            return True
        return _LETTER.search(_PLACEHOLDER.sub("", URL_OR_EMAIL.sub("", text))) is not None


def _compute_log_ratio(source: str, target: str) -> float:
    return math.log(max(len(source), 1) / max(len(target), 1))


def _has_sentence_end(text: str) -> bool:
    return _SENTENCE_END.search(text.rstrip()[-_SENTENCE_END_WINDOW:]) is not None


@dataclass(frozen=True)
class TruncationFilter(PairFilter):
    """Rejects a pair whose one side stops without ending its sentence, and is much too short.

    The log length ratio of complete pairs is modelled by its median and median absolute deviation.
    """

    reason, description = "truncated", "a truncated side"
    max_length_fraction: float = 0.72  # of the expected length
    min_deviations: float = 2.5
    # If this fraction of the pairs of normal length lack one side's final punctuation, its absence
    # is weak evidence, and the deviation must be twice as large.
    max_unterminated_fraction: float = 0.1
    min_bytes: int = 40  # of the complete side
    min_sample_size: int = 3
    median_log_ratio: float = 0.0  # of source over target characters
    min_log_deficit: float = math.inf

    def fit(self, sample: PairBatch) -> Self:
        texts = sample.source.texts, sample.target.texts
        ratios = np.array(list(map(_compute_log_ratio, *texts, strict=True)))
        source_ends, target_ends = (np.array(list(map(_has_sentence_end, side))) for side in texts)
        complete_ratios, is_one_sided = ratios[source_ends & target_ends], source_ends ^ target_ends
        # A language such as Thai has no final punctuation whose absence could be a sign.
        if len(complete_ratios) < max(self.min_sample_size, is_one_sided.sum() / 2):
            return self
        center = float(np.median(complete_ratios))
        deviation = 1.4826 * float(np.median(np.abs(complete_ratios - center)))
        deficit = max(-math.log(self.max_length_fraction), self.min_deviations * deviation)
        if is_one_sided[np.abs(ratios - center) < deficit].mean() > self.max_unterminated_fraction:
            deficit = max(deficit, 2 * self.min_deviations * deviation)
        return replace(self, median_log_ratio=center, min_log_deficit=deficit)

    def is_rejected(self, source: str, target: str) -> bool:
        excess = _compute_log_ratio(source, target) - self.median_log_ratio
        complete, short = (source, target) if excess > 0 else (target, source)
        return (
            abs(excess) > self.min_log_deficit
            and len(complete.encode()) >= self.min_bytes
            and _has_sentence_end(complete)
            and not _has_sentence_end(short)
        )
