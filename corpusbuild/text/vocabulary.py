"""Vocabularies, and text as ragged arrays of word ids: the form in which kernels read it."""

from array import array
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from corpusbuild.numeric.jit import Ints
from corpusbuild.numeric.ragged import compute_offsets, concatenate_ranges


class EncodedText(NamedTuple):
    """Row `i` (a sentence or a document) is `words[offsets[i]:offsets[i + 1]]`."""

    words: Ints  # int32
    offsets: Ints  # int64

    @property
    def row_count(self) -> int:
        return len(self.offsets) - 1

    @property
    def lengths(self) -> Ints:
        return np.diff(self.offsets)

    def get_row(self, index: int) -> Ints:
        return self.words[self.offsets[index] : self.offsets[index + 1]]

    def join_spans(self, starts: Ints, stops: Ints) -> EncodedText:
        """Return a text whose row `i` joins the rows from `starts[i]` up to `stops[i]`."""
        lengths = self.offsets[stops] - self.offsets[starts]
        positions = concatenate_ranges(self.offsets[starts], lengths)
        return EncodedText(self.words[positions], compute_offsets(lengths))

    def take(self, rows: Ints) -> EncodedText:
        return self.join_spans(rows, rows + 1)


def concatenate_texts(texts: Sequence[EncodedText]) -> EncodedText:
    words = np.concatenate([text.words for text in texts], dtype=np.int32)
    return EncodedText(words, compute_offsets(np.concatenate([text.lengths for text in texts])))


class Vocabulary(dict[str, int]):
    """Assigns word ids from 0 by first appearance: indexing with a new word adds it.

    `list(vocabulary)` gives the words in id order.
    """

    def __missing__(self, word: str) -> int:
        self[word] = word_id = len(self)
        return word_id

    def encode(self, rows: Iterable[Iterable[str]]) -> EncodedText:
        words, offsets = array("i"), array("q", [0])
        get_id = self.__getitem__
        for row in rows:
            words.extend(map(get_id, row))
            offsets.append(len(words))
        return EncodedText(np.asarray(words, np.int32), np.asarray(offsets, np.int64))
