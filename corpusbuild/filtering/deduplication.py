"""Streaming deduplication by 64-bit fingerprints: ten million pairs take 80 MB."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray

from corpusbuild.filtering.options import CleaningOptions
from corpusbuild.filtering.overlap import compute_fingerprint, compute_overlap_key
from corpusbuild.filtering.pair_filter import LanguagePair, PairBatch, PairFilter
from corpusbuild.text.characters import normalize_text
from corpusbuild.text.escaping import unescape
from corpusbuild.text.numbers import NUMBER_PATTERN

_SIGNED_NUMBER = re.compile(f"-?{NUMBER_PATTERN}")


def compute_pair_fingerprint(source: str, target: str) -> int:
    """Hash a pair up to Unicode form and spacing."""
    text = f"{source}\t{target}"
    if not text.isascii():
        text = unicodedata.normalize("NFKC", f"{normalize_text(source)}\t{normalize_text(target)}")
    return compute_fingerprint(text.replace(" ", ""))


class FingerprintSet:
    """A set of fingerprints, stored as sorted runs of geometrically falling size (an LSM tree)."""

    def __init__(self) -> None:
        self._runs: list[NDArray[np.int64]] = []

    def add(self, fingerprints: Sequence[int]) -> list[bool]:
        """Add `fingerprints` in order, and return for each whether it is new."""
        values, indices = np.unique(np.array(fingerprints, np.int64), return_index=True)
        for run in self._runs:
            is_unseen = run.take(run.searchsorted(values), mode="clip") != values
            values, indices = values[is_unseen], indices[is_unseen]
        if len(values):
            while self._runs and len(self._runs[-1]) <= 2 * len(values):
                values = np.concatenate([self._runs.pop(), values])
                values.sort(kind="stable")  # merges two sorted halves in linear time
            self._runs.append(values)
        is_new = np.zeros(len(fingerprints), bool)
        is_new[indices] = True
        return is_new.tolist()


class DuplicateFilter(PairFilter):
    """Rejects a pair whose fingerprint an earlier retained pair has.

    Workers compute the fingerprints. The cleaner holds the set, and consults it after every filter
    of another type, so that a rejected pair never suppresses a later one.
    """

    reason, description, depends_on_tokens = "duplicate", "duplicate", True

    @classmethod
    def from_options(cls, options: CleaningOptions, langs: LanguagePair) -> Self | None:
        return cls() if options.cleans and not options.keep_duplicates else None

    def compute_fingerprints(self, batch: PairBatch) -> list[int]:
        sides = batch.source.outputs, batch.target.outputs
        return list(map(compute_pair_fingerprint, *sides, strict=True))


class NearDuplicateFilter(DuplicateFilter):
    """Rejects a pair that repeats another up to case and punctuation, with the same numbers."""

    reason, description, depends_on_tokens = "near_duplicate", "near-duplicate", False

    @classmethod
    def from_options(cls, options: CleaningOptions, langs: LanguagePair) -> Self | None:
        return cls() if cls.reason in options.rules and not options.keep_duplicates else None

    def compute_fingerprints(self, batch: PairBatch) -> list[int]:
        sides = (map(self._compute_key, side.texts) for side in (batch.source, batch.target))
        return list(map(compute_fingerprint, map("\t".join, zip(*sides, strict=True))))

    def _compute_key(self, text: str) -> str:
        return " ".join([compute_overlap_key(text), *_SIGNED_NUMBER.findall(unescape(text))])
