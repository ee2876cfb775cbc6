"""Detection of untranslated pairs: exact copies, and near-copies by word overlap."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import regex
from rapidfuzz import process, utils
from rapidfuzz.distance import Indel

from corpusbuild.core.languages import are_closely_related
from corpusbuild.filtering.options import CleaningOptions
from corpusbuild.filtering.overlap import compute_overlap_key
from corpusbuild.filtering.pair_filter import LanguagePair, PairBatch, PairFilter

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_COMPARED_CHARACTERS, _COMPARED_WORDS = 128, 1000  # these bound the quadratic comparisons


def is_copy(source: str, target: str) -> bool:
    """Compare the sides without case and spaces, since each has its own tokeniser."""
    return source[:1].lower() == target[:1].lower() and (
        source.replace(" ", "").lower() == target.replace(" ", "").lower()
    )


def _compute_character_similarities(batch: PairBatch) -> np.ndarray:
    """Return each pair's normalised longest common subsequence of characters: (pairs,)."""
    return process.cpdist(
        [text[:_COMPARED_CHARACTERS] for text in batch.source.texts],
        [text[:_COMPARED_CHARACTERS] for text in batch.target.texts],
        scorer=Indel.normalized_similarity,
        processor=utils.default_process,
    )


@dataclass(frozen=True)
class CopyFilter(PairFilter):
    """Rejects a pair whose sides have the same letters, or nearly the same words.

    Capitalised words alone never make a near-copy, because a list of names is translated so.
    """

    reason, description = "copy", "untranslated copy"
    min_letters: int = 4  # of equal sides that differ in punctuation or digits
    min_character_similarity: float = 0.7  # of the pairs whose words are compared
    min_word_similarity: float = 0.82
    min_lowercase_similarity: float = 0.7
    min_shared_lowercase_words: int = 3
    # Languages count as close if three quarters of a sample's unequal pairs are this similar.
    close_language_similarity: float = 0.7
    min_sample_size: int = 50
    detects_near_copies: bool = True

    @classmethod
    def from_options(cls, options: CleaningOptions, langs: LanguagePair) -> Self | None:
        is_close = are_closely_related(*langs)
        if options.copies == "drop" or (
            options.copies == "auto" and options.cleans and not is_close
        ):
            return cls(detects_near_copies=not is_close)
        return None

    def fit(self, sample: PairBatch) -> Self:
        similarities = _compute_character_similarities(sample)
        unequal = similarities[similarities < 1]
        is_close = (
            len(unequal) >= self.min_sample_size
            and np.percentile(unequal, 25) > self.close_language_similarity
        )
        return replace(self, detects_near_copies=False) if is_close else self

    def is_rejected(self, source: str, target: str) -> bool:
        if is_copy(source, target):
            return True
        if not self.detects_near_copies:
            return False
        key = compute_overlap_key(source)
        if sum(map(str.isalpha, key)) >= self.min_letters and key == compute_overlap_key(target):
            return True
        words = [_WORD.findall(text)[:_COMPARED_WORDS] for text in (source, target)]
        first, second = ([word.lower() for word in side] for side in words)
        if Indel.normalized_similarity(first, second) < self.min_word_similarity:
            return False
        first, second = ([word for word in side if not word[0].isupper()] for side in words)
        return (
            Indel.similarity(first, second) >= 2 * self.min_shared_lowercase_words
            and Indel.normalized_similarity(first, second) >= self.min_lowercase_similarity
        )

    def compute_rejection_mask(self, batch: PairBatch) -> Iterable[bool]:
        mask = list(map(is_copy, batch.source.tokenized, batch.target.tokenized, strict=True))
        similar = _compute_character_similarities(batch) >= self.min_character_similarity
        for index in np.flatnonzero(similar).tolist():
            mask[index] |= self.is_rejected(batch.source.texts[index], batch.target.texts[index])
        return mask
