"""Reserved word ids for sentence boundaries and unknown words."""

from collections.abc import Iterable

import numpy as np

from corpusbuild.numeric.jit import Ints
from corpusbuild.text.vocabulary import EncodedText, Vocabulary

BOUNDARY = 0  # the word before, between and after sentences
UNKNOWN = 1


def create_vocabulary(words: Iterable[str] = ()) -> Vocabulary:
    """Create a vocabulary whose `BOUNDARY` and `UNKNOWN` are strings that no token can equal."""
    return Vocabulary((word, word_id) for word_id, word in enumerate(["\n", " ", *words]))


def insert_boundaries(text: EncodedText) -> Ints:
    """Return one array of word ids, in which row `i` starts at `text.offsets[i] + i + 1`."""
    return np.insert(text.words, text.offsets, BOUNDARY)
