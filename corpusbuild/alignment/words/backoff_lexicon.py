"""Word translation probabilities with hierarchical Dirichlet back-off: word, affixes, class.

Each level groups the words of both sides by a key. A level's estimate is its link counts plus a
pseudocount times the estimate of the next coarser level. All values are likelihood ratios
p(t | s) / p(t), which are comparable between levels and give the same posteriors as p(t | s).
"""

import unicodedata
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from corpusbuild.alignment.words.hyperparameters import WordAlignmentHyperparameters
from corpusbuild.lexicon.cognates import compute_cognate_similarities
from corpusbuild.lexicon.translation_table import TranslationTable, WordPairs
from corpusbuild.numeric import sparse_rows
from corpusbuild.numeric.jit import Floats, Ints, kernel
from corpusbuild.text.vocabulary import Vocabulary

_MIN_RATIO = 1e-6  # keeps every link possible, and products clear of denormal numbers


class SideStatistics(NamedTuple):
    """The lower-cased vocabulary of one side. Each array has the shape (words,)."""

    words: list[str]
    classes: Ints  # from 1; `BOUNDARY` has 0
    frequencies: Ints  # in the training text; 0 for a new word


class LinkCounts(NamedTuple):
    """The sufficient statistics of the lexicon."""

    links: csr_array  # (source words, target words): expected link counts
    source_unaligned: Floats  # (source words,): expected counts of having no link
    target_unaligned: Floats


class _LevelSide(NamedTuple):
    keys: Ints  # by word
    inverse_probabilities: Floats  # by word: 1 / p(its key)
    scales: Floats  # by word: 1 / (its key's link count + the pseudocount)


class BackoffLexicon:
    """Turns `LinkCounts` into the translation table of the co-occurring word `pairs`."""

    def __init__(
        self,
        sides: tuple[SideStatistics, SideStatistics],
        pairs: WordPairs,
        hyperparameters: WordAlignmentHyperparameters,
    ):
        self._sides, self._pairs, self._hyperparameters = sides, pairs, hyperparameters
        source, target = spellings = [list(map(_strip_accents, side.words)) for side in sides]
        self._keys = [
            [
                side.classes,
                *(_encode_affixes(words, length) for length in hyperparameters.affix_lengths),
                np.arange(len(words), dtype=np.int32),
            ]
            for side, words in zip(sides, spellings, strict=True)
        ]
        similarities = compute_cognate_similarities(source, target, pairs.sources, pairs.targets)
        self._cognates = np.flatnonzero(similarities)
        self._similarities = similarities[self._cognates] ** hyperparameters.cognate_exponent

    def compute_table(
        self, counts: LinkCounts, own_counts: Floats | None = None
    ) -> TranslationTable:
        """Return both directions' likelihood ratios.

        `own_counts` holds, for each entry of the pairs, the mean count of one co-occurrence. It is
        subtracted at every level (leave-one-out), so that a rare word cannot support its own links.
        """
        pairs, hyperparameters = self._pairs, self._hyperparameters
        pseudocount = hyperparameters.backoff_pseudocount
        forward, backward = np.ones((2, len(pairs.targets)), np.float32)
        own_weight = float(own_counts is not None)
        own_counts = np.zeros_like(forward) if own_counts is None else own_counts
        totals = counts.links.sum(axis=1), counts.links.sum(axis=0)
        entries = counts.links.tocoo()
        for keys in zip(*self._keys, strict=True):
            source, target = (
                _summarize_level(side_keys, side.frequencies, total, own_weight, pseudocount)
                for side_keys, side, total in zip(keys, self._sides, totals, strict=True)
            )
            shape = keys[0].max() + 1, keys[1].max() + 1
            pooled = sparse_rows.build_from_coordinates(
                entries.data, keys[0][entries.row], keys[1][entries.col], shape
            )
            level = sparse_rows.get_arrays(pooled), source, target, np.argsort(keys[0])
            _interpolate(pairs, *level, own_counts, pseudocount, forward, backward)
        for ratios in (forward, backward):
            ratios[self._cognates] += hyperparameters.cognate_weight * self._similarities
            ratios[self._cognates] *= 1 + hyperparameters.cognate_factor * self._similarities
        source_null, target_null = (
            _compute_null_ratios(unaligned, side.frequencies, own_weight)
            for unaligned, side in zip(counts[1:], self._sides, strict=True)
        )
        return TranslationTable(forward, backward, target_null, source_null)


def _strip_accents(word: str) -> str:
    decomposed = word if word.isascii() else unicodedata.normalize("NFD", word)
    return "".join([c for c in decomposed if not "\u0300" <= c <= "\u036f"])


def _encode_affixes(words: list[str], length: int) -> Ints:
    affixes = (word[:length] if length > 0 else word[length:] for word in words)
    return Vocabulary().encode([affixes]).words


def _summarize_level(
    keys: Ints, frequencies: Ints, link_totals: Floats, own_weight: float, pseudocount: float
) -> _LevelSide:
    key_frequencies = np.maximum(np.bincount(keys, frequencies)[keys], 1)
    own_totals = own_weight * link_totals / np.maximum(frequencies, 1)
    key_totals = np.maximum(np.bincount(keys, link_totals)[keys] - own_totals, 0)
    return _LevelSide(
        keys.astype(np.int32),
        (frequencies.sum() / key_frequencies).astype(np.float32),
        (1 / (key_totals + pseudocount)).astype(np.float32),
    )


def _compute_null_ratios(unaligned: Floats, frequencies: Ints, own_weight: float) -> Floats:
    """Return p(word | NULL) / p(word), smoothed towards 1 by one occurrence."""
    rate = (unaligned.sum() + 1) / (frequencies.sum() + 1)
    others = np.maximum(frequencies - own_weight, 0)
    return ((unaligned * others / np.maximum(frequencies, 1) / rate + 1) / (others + 1)).astype(
        np.float32
    )


@kernel
def _interpolate(
    pairs: WordPairs,
    counts: sparse_rows.CsrArrays,
    source: _LevelSide,
    target: _LevelSide,
    words_by_key: Ints,
    own_counts: Floats,
    pseudocount: float,
    forward: Floats,
    backward: Floats,
) -> None:
    """Replace the coarser level's ratios in `forward` and `backward` by this level's."""
    values, columns, offsets = counts
    row, key, prior = np.zeros(target.keys.max() + 1, np.float32), 0, np.float32(pseudocount)
    for index, word in enumerate(words_by_key):
        if index == 0 or source.keys[word] != key:
            for entry in range(offsets[key], offsets[key + 1]):
                row[columns[entry]] = 0
            key = source.keys[word]
            for entry in range(offsets[key], offsets[key + 1]):
                row[columns[entry]] = values[entry]
        scale, inverse = source.scales[word], source.inverse_probabilities[word]
        for entry in range(np.uint64(pairs.starts[word]), np.uint64(pairs.starts[word + 1])):
            other = np.uint32(pairs.targets[entry])
            count = max(row[np.uint32(target.keys[other])] - own_counts[entry], np.float32(0))
            ratio = (count * target.inverse_probabilities[other] + prior * forward[entry]) * scale
            forward[entry] = max(ratio, _MIN_RATIO)
            ratio = (count * inverse + prior * backward[entry]) * target.scales[other]
            backward[entry] = max(ratio, _MIN_RATIO)
