"""Sentence-level BLEU statistics on word ids, and minimum Bayes risk (MBR) selection.

A row of statistics holds the clipped matches of each order, the n-gram totals of each order, and
the reference length.
"""

import numpy as np

from corpusbuild.numeric.jit import Floats, Ints, unmanaged_kernel
from corpusbuild.numeric.keys import HASH_MULTIPLIER
from corpusbuild.text.vocabulary import EncodedText
from corpusbuild.translation.decoder.decoding import NbestList

ORDER = 4
_SLOT = np.dtype(
    [("key", np.int64), ("count", np.float32), ("row", np.int32), ("unmatched", np.float32)]
)


def compute_statistics(hypotheses: EncodedText, references: EncodedText, weights: Floats) -> Floats:
    """Return the statistics of `hypotheses` against the `weights`-averaged n-gram counts."""
    statistics = np.zeros((hypotheses.row_count, 2 * ORDER + 1), np.float32)
    table = np.zeros(1 << (ORDER * len(references.words)).bit_length(), _SLOT)
    _count_matches(hypotheses, references, weights, table, statistics)
    return statistics


def compute_reference_statistics(hypotheses: EncodedText, reference: Ints) -> Floats:
    references = EncodedText(reference, np.array([0, len(reference)]))
    return compute_statistics(hypotheses, references, np.ones(1))


def compute_bleu(totals: Floats) -> Floats:
    """Return BLEU in [0, 1] from the statistics in the last axis of `totals`."""
    matches, ngrams, length = totals[..., :ORDER], totals[..., ORDER:-1], totals[..., -1]
    precision = np.log(np.maximum(matches, 1e-9) / np.maximum(ngrams, 1)).mean(axis=-1)
    return np.exp(precision + np.minimum(1 - length / np.maximum(ngrams[..., 0], 1e-9), 0))


def select_mbr_hypothesis(nbest: NbestList, scale: float) -> int:
    """Return the index with the highest BLEU against expected counts (DeNero et al., 2009).

    The posterior is the softmax of `scale` times the model scores.
    """
    if nbest.text.row_count == 1:
        return 0
    posteriors = np.exp(scale * (nbest.scores - nbest.scores[0]))
    statistics = compute_statistics(nbest.text, nbest.text, posteriors / posteriors.sum())
    # Adding the 1-best statistics smooths sentence-level BLEU.
    return int(compute_bleu(statistics + statistics[0]).argmax())


@unmanaged_kernel
def _count_matches(
    hypotheses: EncodedText,
    references: EncodedText,
    weights: Floats,
    table: np.ndarray,
    statistics: Floats,
) -> None:
    length = 0.0
    for row in range(len(weights)):
        stop = references.offsets[row + 1]
        length += weights[row] * (stop - references.offsets[row])
        for start in range(references.offsets[row], stop):
            key = HASH_MULTIPLIER
            for position in range(start, min(start + ORDER, stop)):
                key = (key ^ key >> 29 ^ references.words[position]) * HASH_MULTIPLIER | 1
                slot = table[_find_slot(table, key)]
                slot.key = key
                slot.count += weights[row]
    for row in range(len(statistics)):
        stop = hypotheses.offsets[row + 1]
        statistics[row, 2 * ORDER] = length
        for start in range(hypotheses.offsets[row], stop):
            key = HASH_MULTIPLIER
            for n in range(min(ORDER, stop - start)):
                key = (key ^ key >> 29 ^ hypotheses.words[start + n]) * HASH_MULTIPLIER | 1
                slot = table[_find_slot(table, key)]
                if slot.row != row + 1:
                    slot.row, slot.unmatched = row + 1, slot.count
                matched = min(slot.unmatched, 1.0)
                slot.unmatched -= matched
                statistics[row, n] += matched
                statistics[row, ORDER + n] += 1


@unmanaged_kernel
def _find_slot(table: np.ndarray, key: int) -> int:
    """Return the slot of `key`, or the first empty one, by linear probing."""
    mask = len(table) - 1
    slot = key >> 32 & mask
    while table[slot].key and table[slot].key != key:
        slot = (slot + 1) & mask
    return slot
