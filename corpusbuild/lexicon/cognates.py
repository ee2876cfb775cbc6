"""Cognate detection by normalised longest-common-subsequence (indel) similarity."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.ragged import compute_offsets

_MIN_LETTER_DICE = 0.6  # prefilter: the Dice coefficient of the two sets of letters
_MIN_SIMILARITY = 0.5
_MAX_WORD_LENGTH = 50  # longer words are truncated
_BLOCK_PAIRS = 1 << 18


def compute_cognate_similarities(
    source_words: Sequence[str], target_words: Sequence[str], sources: Ints, targets: Ints
) -> Floats:
    """Return the similarity of `source_words[sources[i]]` and `target_words[targets[i]]`.

    The result has shape (pairs,), and is 0 where the similarity is below `_MIN_SIMILARITY`.
    """
    source_spellings, source_letters = _sketch_words(source_words)
    target_spellings, target_letters = _sketch_words(target_words)
    similarities = np.zeros(len(sources), np.float32)
    for start in range(0, len(sources), _BLOCK_PAIRS):
        block = slice(start, start + _BLOCK_PAIRS)
        source, target = sources[block], targets[block]
        left, right = source_letters[source], target_letters[target]
        mean_size = (np.bitwise_count(left) + np.bitwise_count(right)) * np.float32(0.5)
        indices = np.flatnonzero(np.bitwise_count(left & right) >= _MIN_LETTER_DICE * mean_size)
        similarities[start + indices] = cpdist(
            source_spellings[source[indices]].tolist(),
            target_spellings[target[indices]].tolist(),
            scorer=Indel.normalized_similarity,
            score_cutoff=_MIN_SIMILARITY,
        )
    return similarities


def _sketch_words(words: Sequence[str]) -> tuple[np.ndarray, Ints]:
    """Return the lower-cased `words`, and a 64-bit bitset of each word's hashed letters."""
    spellings = [word[:_MAX_WORD_LENGTH].lower() or " " for word in words]
    codes = np.frombuffer("".join(spellings).encode("utf-32-le", "surrogatepass"), np.uint32)
    starts = compute_offsets(np.array([len(word) for word in spellings], np.int64))[:-1]
    letters = np.bitwise_or.reduceat(np.uint64(1) << codes % np.uint64(64), starts)
    return np.array(spellings, object), letters
