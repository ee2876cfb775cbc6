"""Phrase scoring: Moses's four phrase table scores and orientation counts, computed on demand."""

from typing import NamedTuple

import numpy as np

from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.keys import HASH_MULTIPLIER, factorize_keys
from corpusbuild.numeric.ragged import compute_row_indices, concatenate_ranges
from corpusbuild.translation.phrase_table.extraction import (
    AlignedSide,
    encode_link_patterns,
    extract_instances,
    find_phrases,
)
from corpusbuild.translation.phrase_table.suffix_array import AlignedCorpus


class SourcePhrases(NamedTuple):
    """Each phrase occurs at `corpus.suffixes[first : first + count]`."""

    first: Ints
    counts: Ints
    length: Ints


class PhrasePairs(NamedTuple):
    """Distinct pairs, each represented by an instance with its most frequent alignment."""

    phrase: Ints  # the source phrase id
    source: Ints  # start positions of the instance
    target: Ints
    source_length: Ints
    target_length: Ints
    pair_count: Floats
    source_count: Floats
    target_count: Floats
    inconsistent_fraction: Floats  # of the instances
    inverse_lexical: Floats  # log lex(source | target)
    direct_lexical: Floats  # log lex(target | source)
    orientation_counts: Floats  # (pairs, previous or next, orientation)

    def take(self, rows: Ints) -> PhrasePairs:
        return PhrasePairs._make(column[rows] for column in self)

    def compute_scores(self, discount: float) -> Floats:
        """Return log p(f|e), lex(f|e), p(e|f) and lex(e|f), with absolute discounting."""
        discounted = self.pair_count - discount
        inverse, direct = (
            np.log(discounted / self.target_count),
            np.log(discounted / self.source_count),
        )
        return np.column_stack([inverse, self.inverse_lexical, direct, self.direct_lexical])


def look_up_phrases(corpus: AlignedCorpus, text: Ints) -> tuple[SourcePhrases, Ints]:
    """Return the known phrases of the bounded `text`, and their ids by [start, length - 1]."""
    firsts, counts = np.zeros((2, len(text), corpus.max_phrase_length), np.int64)
    find_phrases(corpus.source.words, corpus.suffixes, text, firsts, counts)
    positions, offsets = np.nonzero(counts)
    ids, examples = factorize_keys(firsts[positions, offsets] * corpus.max_phrase_length + offsets)
    spans = np.full(counts.shape, -1, np.int32)
    spans[positions, offsets] = ids
    cells = positions[examples], offsets[examples]
    return SourcePhrases(firsts[cells], counts[cells], offsets[examples] + 1), spans


def count_phrase_pairs(
    corpus: AlignedCorpus,
    phrases: SourcePhrases,
    sample_size: int | None = None,
    allow_inconsistent: bool = False,
) -> PhrasePairs:
    """Extract and count, from at most `sample_size` evenly spaced occurrences of each phrase.

    `allow_inconsistent` pairs a word that has no phrase pair with its first link, or NULL.
    """
    sampled = np.minimum(phrases.counts, sample_size or len(corpus.suffixes))
    stride = phrases.counts / sampled
    phrase_ids = compute_row_indices(sampled)
    steps = (concatenate_ranges(np.zeros_like(sampled), sampled) * stride[phrase_ids]).astype(
        np.int64
    )
    positions = corpus.suffixes[phrases.first[phrase_ids] + steps]
    instances = extract_instances(
        corpus.source,
        corpus.target,
        phrase_ids,
        positions,
        phrases.length[phrase_ids],
        corpus.max_phrase_length,
    )
    if not allow_inconsistent:
        instances = instances[~instances["is_inconsistent"]]
    pair, first = factorize_keys(np.ascontiguousarray(instances["key"]))
    counts = np.bincount(pair)
    phrase, target_length = instances["phrase"][first], instances["length"][first].astype(np.int64)
    source_length = phrases.length[phrase]
    sources, targets = instances["source"], instances["target"]
    # Moses chooses the most frequent alignment for each direction separately.
    examples = _select_alignments(pair, corpus.target, targets, target_length[pair], sources)
    inverse = _select_alignments(pair, corpus.source, sources, source_length[pair], targets)
    count = counts * stride[phrase]
    target_count = corpus.target_counts[targets[examples], target_length - 1]
    orientation_counts = [
        np.bincount(pair * 3 + instances[side], minlength=3 * len(first)).reshape(-1, 3)
        for side in ("previous", "next")
    ]
    return PhrasePairs(
        phrase=phrase,
        source=sources[examples],
        target=targets[examples],
        source_length=source_length,
        target_length=target_length,
        pair_count=count,
        source_count=np.bincount(phrase, count)[phrase],
        target_count=np.where(target_length > 0, np.maximum(target_count, count), count),
        inconsistent_fraction=np.bincount(pair, instances["is_inconsistent"]) / counts,
        inverse_lexical=sum_spans(corpus.source_weights, sources[inverse], source_length),
        direct_lexical=sum_spans(corpus.target_weights, targets[examples], target_length),
        orientation_counts=np.stack(orientation_counts, axis=1),
    )


def sum_spans(values: np.ndarray, starts: Ints, lengths: Ints) -> np.ndarray:
    """Return the sum of `values` over each span."""
    return np.bincount(
        compute_row_indices(lengths), values[concatenate_ranges(starts, lengths)], len(starts)
    )


def _select_alignments(
    pair: Ints, side: AlignedSide, starts: Ints, lengths: Ints, other_starts: Ints
) -> Ints:
    """Return an instance of each pair with its most frequent alignment; ties break as in Moses."""
    patterns = np.empty(len(pair), np.int64)
    encode_link_patterns(
        side, starts.astype(np.int64), lengths, other_starts.astype(np.int64), patterns
    )
    variant, examples = factorize_keys(patterns * HASH_MULTIPLIER + pair)
    order = np.lexsort((patterns[examples], np.bincount(variant), pair[examples]))
    return examples[order[np.cumsum(np.bincount(pair[examples])) - 1]]
