"""A suffix array over the word-aligned corpus, for phrase extraction on demand.

A table of every phrase pair would be dozens of times larger than the text, and a translation
uses almost none of it (Callison-Burch et al., 2005; Lopez, 2008).
"""

from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.words.symmetrization import WordLinks
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.keys import factorize_keys, pack_keys
from corpusbuild.numeric.ragged import compute_offsets, compute_row_indices
from corpusbuild.text.boundaries import BOUNDARY, insert_boundaries
from corpusbuild.text.vocabulary import EncodedText
from corpusbuild.translation.phrase_table.extraction import AlignedSide, count_extractions


class AlignedCorpus(NamedTuple):
    """Positions index a side's whole text. The sentence boundaries are linked to each other."""

    source: AlignedSide
    target: AlignedSide
    suffixes: Ints  # source positions, sorted by the words that start there
    target_counts: Ints  # (positions, length - 1): extracted pairs with this target phrase
    source_weights: Floats  # log p(word | the words linked to it), by position
    target_weights: Floats

    @property
    def pair_count(self) -> int:
        return int(np.count_nonzero(self.source.words == BOUNDARY)) - 1

    @property
    def max_phrase_length(self) -> int:
        return self.target_counts.shape[1]


def index_corpus(
    source_text: EncodedText,
    target_text: EncodedText,
    links: WordLinks,
    max_phrase_length: int,
    discount: float,
) -> AlignedCorpus:
    """Index aligned pairs. `discount` is subtracted from each link count of the lexical weights."""
    pair = compute_row_indices(np.diff(links.offsets))
    source_positions = _locate_links(source_text, pair, links.source)
    target_positions = _locate_links(target_text, pair, links.target)
    source = _build_side(source_text, source_positions, target_positions)
    target = _build_side(target_text, target_positions, source_positions)
    return AlignedCorpus(
        source,
        target,
        _sort_suffixes(source.words, max_phrase_length),
        _count_target_phrases(source, target, max_phrase_length),
        _compute_lexical_weights(source, target, discount),
        _compute_lexical_weights(target, source, discount),
    )


def _compute_lexical_weights(side: AlignedSide, other: AlignedSide, discount: float) -> Floats:
    """Return for each position the log of the mean p(word | linked word), or of p(word | NULL).

    A phrase pair holds all the links of its words, so its lexical weight (Koehn et al., 2003)
    is the sum of these.
    """
    degrees = np.diff(side.link_offsets)
    positions = compute_row_indices(degrees)
    given = other.words[side.links]
    ids, _ = factorize_keys(pack_keys(side.words[positions], given))
    totals = np.bincount(other.words, np.maximum(np.diff(other.link_offsets), 1))
    probabilities = (np.bincount(ids)[ids] - discount) / totals[given]
    weights = np.bincount(positions, probabilities, len(side.words)) / np.maximum(degrees, 1)
    unaligned = side.words[degrees == 0]
    weights[degrees == 0] = (np.bincount(unaligned)[unaligned] - discount) / max(len(unaligned), 1)
    return np.log(weights).astype(np.float32)


def get_linked_words(side: AlignedSide, other: AlignedSide) -> tuple[Ints, Ints]:
    """Return the first and the last linked word of each position, or `BOUNDARY`."""
    is_aligned = np.diff(side.link_offsets) > 0
    first, last = (
        np.where(is_aligned, other.words[side.links[link]], BOUNDARY)
        for link in (side.link_offsets[:-1], side.link_offsets[1:] - 1)
    )
    return first, last


def _locate_links(text: EncodedText, pair: Ints, positions: Ints) -> Ints:
    boundaries = text.offsets + np.arange(text.row_count + 1)
    return np.concatenate([boundaries, boundaries[pair] + 1 + positions]).astype(np.int32)


def _build_side(text: EncodedText, positions: Ints, other_positions: Ints) -> AlignedSide:
    words = insert_boundaries(text)
    links = np.sort(pack_keys(positions, other_positions)).astype(
        np.int32
    )  # the keys' lower halves
    starts = compute_offsets(np.bincount(positions, minlength=len(words))).astype(np.int32)
    return AlignedSide(words, starts, links)


def _sort_suffixes(words: Ints, depth: int) -> Ints:
    """Sort the positions by at least their next `depth` words, by prefix doubling."""
    ranks, compared = words, 1
    while compared < depth:
        following = np.pad(ranks, (0, compared))[compared:]
        ranks, _ = factorize_keys(pack_keys(ranks, following))
        compared *= 2
    return np.sort(pack_keys(ranks, np.arange(len(words)))).astype(np.int32)


def _count_target_phrases(source: AlignedSide, target: AlignedSide, max_phrase_length: int) -> Ints:
    counts = np.zeros((len(target.words), max_phrase_length), np.int32)
    count_extractions(target, source, counts)
    suffixes = _sort_suffixes(target.words, max_phrase_length)
    differs = np.zeros(len(suffixes), np.bool_)
    for offset in range(max_phrase_length):
        words = target.words.take(suffixes + offset, mode="clip")
        differs[1:] |= words[1:] != words[:-1]
        phrase = np.cumsum(differs, dtype=np.int32)
        counts[suffixes, offset] = np.bincount(phrase, counts[suffixes, offset])[phrase]
    return counts
