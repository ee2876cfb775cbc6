"""Tokenised pairs as word ids, and word classes as class ids."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import batched
from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.words.hmm import MAX_WORDS
from corpusbuild.core.errors import InputError
from corpusbuild.numeric.jit import Bools, Ints
from corpusbuild.text.boundaries import BOUNDARY, UNKNOWN, create_vocabulary
from corpusbuild.text.vocabulary import EncodedText, concatenate_texts

Classes = Mapping[str, Hashable]

_SHARD_PAIRS = 5000


class EncodedSide(NamedTuple):
    """One language of a bitext."""

    text: EncodedText
    words: list[str]  # by word id

    def take(self, rows: Ints) -> EncodedSide:
        return EncodedSide(self.text.take(rows), self.words)

    def iter_sentences(self) -> Iterator[list[str]]:
        get_word = self.words.__getitem__
        return (
            list(map(get_word, self.text.get_row(row).tolist()))
            for row in range(self.text.row_count)
        )

    def encode_classes(self, classes: Classes) -> Ints:
        """Return a class id from 1 for each word. Unlisted words get the class of rare words."""
        class_ids: dict[Hashable, int] = {}
        result = np.array(
            [
                class_ids.setdefault(classes[w], len(class_ids) + 1) if w in classes else 0
                for w in self.words
            ],
            np.int32,
        )
        counts = np.bincount(self.text.words, minlength=len(self.words))
        votes = np.bincount(result, 1 / np.maximum(counts, 1) ** 2, minlength=2)
        result[result == 0] = result[UNKNOWN] = votes[1:].argmax() + 1
        result[BOUNDARY] = 0
        return result


class EncodedBitext(NamedTuple):
    """The pairs that can be aligned."""

    source: EncodedSide
    target: EncodedSide
    mono: EncodedText  # more target text
    keep_mask: Bools  # of all the pairs given
    notes: tuple[str, ...]


def encode_bitext(
    pairs: Iterable[tuple[list[str], list[str]]], mono: Iterable[list[str]] = ()
) -> EncodedBitext:
    """Leave out, and count in the notes, the pairs with an empty or overlong side."""
    vocabularies = create_vocabulary(), create_vocabulary()
    parts: tuple[list[EncodedText], ...] = [], []
    keep_mask: list[bool] = []
    empty = 0
    for shard in batched(pairs, _SHARD_PAIRS):
        fits = [0 < len(left) <= MAX_WORDS and 0 < len(right) <= MAX_WORDS for left, right in shard]
        keep_mask += fits
        empty += sum(not left or not right for left, right in shard)
        usable = [pair for pair, fit in zip(shard, fits, strict=True) if fit]
        for side, vocabulary in enumerate(vocabularies):
            parts[side].append(vocabulary.encode(pair[side] for pair in usable))
    reasons = {
        "an empty side": empty,
        f"more than {MAX_WORDS} words on a side": keep_mask.count(False) - empty,
    }
    if not any(keep_mask):
        why = " or ".join(reason for reason, count in reasons.items() if count)
        raise InputError(f"every pair has {why}" if why else "the bitext has no pairs")
    notes = tuple(
        f"Left out {count:,} of {len(keep_mask):,} pairs for {reason}."
        for reason, count in reasons.items()
        if count
    )
    encoded_mono = vocabularies[1].encode(filter(None, mono))
    source, target = (
        EncodedSide(concatenate_texts(parts[side]), list(vocabularies[side])) for side in (0, 1)
    )
    return EncodedBitext(source, target, encoded_mono, np.array(keep_mask), notes)
