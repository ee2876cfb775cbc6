"""Suffix array lookup, and extraction of alignment-consistent phrase pairs (Koehn et al., 2003)."""

from typing import NamedTuple

import numpy as np

from corpusbuild.numeric.jit import Ints, as_int, unmanaged_kernel
from corpusbuild.numeric.keys import HASH_MULTIPLIER
from corpusbuild.text.boundaries import BOUNDARY

MONOTONE, SWAP, DISCONTINUOUS = range(3)
MAX_PHRASE_LENGTH = 7  # so that the links inside a phrase pair fit 64 bits

INSTANCE = np.dtype(
    [
        ("key", np.int64),  # a hash of the source phrase id and the target words
        ("phrase", np.int32),
        ("source", np.int32),  # start positions in the corpus
        ("target", np.int32),
        ("length", np.int8),  # of the target phrase
        ("previous", np.int8),  # orientation to the previous phrase
        ("next", np.int8),
        ("is_inconsistent", np.bool_),  # a single word with its first link, or with nothing
    ]
)


def _rank_position_sets() -> Ints:
    """Return the lexicographic rank of each set of positions, indexed by its bit mask."""
    masks = range(1 << MAX_PHRASE_LENGTH)
    ordered = sorted(masks, key=lambda mask: [i for i in range(MAX_PHRASE_LENGTH) if mask >> i & 1])
    return np.argsort(ordered)


_SET_RANKS = _rank_position_sets()


class AlignedSide(NamedTuple):
    """One side's text. Position `p` is linked to `links[link_offsets[p]:link_offsets[p + 1]]`."""

    words: Ints
    link_offsets: Ints
    links: Ints  # positions of the other side, ascending for each word


@unmanaged_kernel
def find_phrases(words: Ints, suffixes: Ints, text: Ints, firsts: Ints, counts: Ints) -> None:
    """For each [position, length - 1] of `text`, write the range of `suffixes` that matches."""
    for start in range(len(text)):
        low, high = as_int(0), len(suffixes)
        for offset in range(firsts.shape[1]):
            word = as_int(text[start + offset])
            if word == BOUNDARY:
                break
            low = _find_lower_bound(words, suffixes, offset, word, low, high)
            high = _find_lower_bound(words, suffixes, offset, word + 1, low, high)
            if low == high:
                break
            firsts[start, offset], counts[start, offset] = low, high - low


@unmanaged_kernel
def _find_lower_bound(
    words: Ints, suffixes: Ints, offset: int, word: int, low: int, high: int
) -> int:
    while low < high:
        middle = (low + high) >> 1
        if words[suffixes[middle] + offset] < word:
            low = middle + 1
        else:
            high = middle
    return low


@unmanaged_kernel
def _project_span(
    side: AlignedSide, other: AlignedSide, start: int, stop: int, max_length: int
) -> tuple[int, ...]:
    """Project a span onto the `other` side, and extend it over unaligned words.

    Returns (extended start, start, stop, extended stop), all 0 if the span is inconsistent.
    """
    low, high = len(other.words), 0
    for link in range(side.link_offsets[start], side.link_offsets[stop]):
        low, high = min(low, side.links[link]), max(high, side.links[link] + 1)
    if not 0 < high - low <= max_length:
        return 0, 0, 0, 0
    link_count = side.link_offsets[stop] - side.link_offsets[start]
    if other.link_offsets[high] - other.link_offsets[low] != link_count:
        return 0, 0, 0, 0
    left, right = low, high
    while high - left < max_length and other.link_offsets[left - 1] == other.link_offsets[left]:
        left -= 1
    while right - low < max_length and other.link_offsets[right] == other.link_offsets[right + 1]:
        right += 1
    return left, low, high, right


@unmanaged_kernel
def count_extractions(side: AlignedSide, other: AlignedSide, counts: Ints) -> None:
    """Add to `counts[position, length - 1]` the number of phrase pairs with that span."""
    max_length = counts.shape[1]
    for start in range(len(side.words)):
        for offset in range(max_length):
            if side.words[start + offset] == BOUNDARY:
                break
            left, low, high, right = _project_span(
                side, other, start, start + offset + 1, max_length
            )
            if high:
                for first in range(left, low + 1):
                    counts[start, offset] += min(right, first + max_length) - high + 1


def extract_instances(
    source: AlignedSide,
    target: AlignedSide,
    phrases: Ints,
    starts: Ints,
    lengths: Ints,
    max_length: int,
) -> np.ndarray:
    """Return the `INSTANCE` records of the source spans, whose phrase ids are `phrases`."""
    spans = phrases.astype(np.int64), starts.astype(np.int64), lengths.astype(np.int64)
    instances = np.empty(2 * len(starts), INSTANCE)
    while (count := _extract_instances(source, target, *spans, max_length, instances)) > len(
        instances
    ):
        instances = np.empty(count, INSTANCE)
    return instances[:count]


@unmanaged_kernel
def _extract_instances(
    source: AlignedSide,
    target: AlignedSide,
    phrases: Ints,
    starts: Ints,
    lengths: Ints,
    max_length: int,
    instances: np.ndarray,
) -> int:
    """Fill `instances` up to its capacity, and return the number needed."""
    count = 0
    for span in range(len(starts)):
        start, stop = starts[span], starts[span] + lengths[span]
        left, low, high, right = _project_span(source, target, start, stop, max_length)
        is_inconsistent = high == 0
        if is_inconsistent:
            if lengths[span] > 1:
                continue
            left = low = high = right = 1
            if source.link_offsets[start] < source.link_offsets[stop]:
                left = low = source.links[source.link_offsets[start]]
                high = right = low + 1
        for first in range(left, low + 1):
            for last in range(high, min(right, first + max_length) + 1):
                if count < len(instances):
                    instance = instances[count]
                    key = (phrases[span] + 1) * HASH_MULTIPLIER  # a seed of 0 would collide
                    for position in range(first, last):
                        key = (key ^ key >> 29 ^ target.words[position]) * HASH_MULTIPLIER
                    instance.key, instance.phrase, instance.is_inconsistent = (
                        key,
                        phrases[span],
                        is_inconsistent,
                    )
                    instance.source, instance.target, instance.length = start, first, last - first
                    instance.previous = _get_orientation(target, first - 1, start - 1, stop)
                    instance.next = _get_orientation(target, last, stop, start - 1)
                    if first == last:
                        instance.previous = instance.next = MONOTONE
                count += 1
    return count


@unmanaged_kernel
def _get_orientation(target: AlignedSide, neighbor: int, monotone_link: int, swap_link: int) -> int:
    """Return Moses's word-based orientation from the links of the target position `neighbor`."""
    is_monotone = is_swap = False
    for link in range(target.link_offsets[neighbor], target.link_offsets[neighbor + 1]):
        is_monotone |= target.links[link] == monotone_link
        is_swap |= target.links[link] == swap_link
    if is_monotone == is_swap:
        return DISCONTINUOUS
    return MONOTONE if is_monotone else SWAP


@unmanaged_kernel
def encode_link_patterns(
    side: AlignedSide, starts: Ints, lengths: Ints, other_starts: Ints, patterns: Ints
) -> None:
    """Encode each phrase pair's internal alignment as an integer that sorts as in Moses."""
    for pair in range(len(starts)):
        pattern = 0
        for position in range(starts[pair], starts[pair] + lengths[pair]):
            positions = 0
            for link in range(side.link_offsets[position], side.link_offsets[position + 1]):
                offset = side.links[link] - other_starts[pair]
                if 0 <= offset < MAX_PHRASE_LENGTH:
                    positions |= 1 << offset
            pattern = pattern << MAX_PHRASE_LENGTH | _SET_RANKS[positions]
        patterns[pair] = pattern
