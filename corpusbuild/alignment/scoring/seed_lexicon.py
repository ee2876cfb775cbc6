"""Stemming, and the seed lexicon from identical words, cognates and dictionaries."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from corpusbuild.alignment.scoring.corpus import CorpusSide
from corpusbuild.alignment.scoring.hyperparameters import ScoringHyperparameters
from corpusbuild.formats.lexicons.dictionary import DictionaryEntry
from corpusbuild.lexicon.dictionary import orient_entries
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.ragged import compute_offsets, concatenate_ranges, sum_by_index
from corpusbuild.text.index_terms import extract_index_terms
from corpusbuild.text.phonetic_keys import compute_coarse_keys, remove_vowels, romanize
from corpusbuild.text.stemmer import Stemmer
from corpusbuild.text.vocabulary import EncodedText, Vocabulary

UNKNOWN = 0  # the id of every stem that occurs once and has no seed

_MAX_BLOCK_PAIRS = 2000  # word pairs that share a blocking key
_BLOCKING_CONSONANTS = 3
_MAX_PHRASE_LENGTH = 7

_WeightedPairs = tuple[Ints, Ints, Floats]  # source stem ids, target stem ids, confidences


class SeedLexicon(NamedTuple):
    """Stem pairs by ascending `source * target_vocabulary_size + target`, with pseudocounts."""

    keys: Ints
    forward: Floats  # for p(target | source)
    backward: Floats


class StemVocabulary(NamedTuple):
    """One side's stems, by id."""

    names: list[str]  # the most frequent word of each stem
    frequency: Floats


class StemmedCorpus(NamedTuple):
    """Both sides with stem ids in place of word ids, and their seed lexicon."""

    source: CorpusSide
    target: CorpusSide
    source_stems: StemVocabulary
    target_stems: StemVocabulary
    seeds: SeedLexicon
    dictionary_entry_count: int


class _StemIndex:
    """One side's words, grouped by stem."""

    def __init__(self, side: CorpusSide, words: list[str]):
        self.words = words
        self.word_counts = np.bincount(side.text.words, minlength=len(words))
        self.stem = Stemmer(set(words))
        self.ids = Vocabulary({"": UNKNOWN})
        self.word_stems = self.ids.encode([map(self.stem, words)]).words
        # A word past the end of a truncated sentence is in `words`, but not in the text.
        self.counts = np.maximum(np.bincount(self.word_stems, self.word_counts, len(self.ids)), 1)
        self.romanized = [romanize(word) for word in words]

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.stem(word) in self.ids

    def weigh_phrase(self, phrase: Sequence[str]) -> Iterator[tuple[int, float]]:
        """Yield the stem ids of `phrase`, with weight 1 for the rarest and less for the others."""
        stem_ids = [self.ids[self.stem(word)] for word in phrase]
        min_count = min(self.counts[stem_id] for stem_id in stem_ids)
        return ((stem_id, (min_count / self.counts[stem_id]) ** 0.5) for stem_id in stem_ids)

    def encode(self, side: CorpusSide, seeded_stems: Ints) -> tuple[CorpusSide, StemVocabulary]:
        keep_mask = self.counts > 1
        keep_mask[seeded_stems] = True
        stems = np.where(keep_mask[self.word_stems], self.word_stems, UNKNOWN).astype(np.int32)
        names = [""] * len(self.counts)
        for word in np.argsort(self.word_counts, kind="stable").tolist():
            names[self.word_stems[word]] = self.words[word]
        text = EncodedText(stems[side.text.words], side.text.offsets)
        return side._replace(text=text), StemVocabulary(names, self.counts)


def build_stemmed_corpus(
    source: tuple[CorpusSide, list[str]],
    target: tuple[CorpusSide, list[str]],
    dictionaries: Iterable[Iterable[DictionaryEntry]],
    hparams: ScoringHyperparameters,
) -> StemmedCorpus:
    """Stem `source` and `target`, each a side with its words, and build the seed lexicon."""
    left, right = _StemIndex(*source), _StemIndex(*target)
    size = len(right.counts)
    entries = [entry for file in dictionaries for entry in _match_dictionary(file, left, right)]
    rows = np.array([pair for entry in entries for pair in entry]).reshape(-1, 3)
    listed = rows[:, 0].astype(np.int64), rows[:, 1].astype(np.int64), rows[:, 2]
    groups = [
        (_match_identical_words(left, right, hparams), hparams.identical_word_pseudocount),
        (_match_cognates(left, right, hparams), hparams.cognate_pseudocount),
        (listed, hparams.dictionary_pseudocount),
    ]
    parts = [_distribute_pseudocount(*group, left, right) for group in groups]
    keys, forward, backward = map(np.concatenate, zip(*parts, strict=True))
    keys, inverse = np.unique(keys, return_inverse=True)
    seeds = SeedLexicon(keys, *(sum_by_index(inverse, v, len(keys)) for v in (forward, backward)))
    source_side, source_stems = left.encode(source[0], keys // size)
    target_side, target_stems = right.encode(target[0], keys % size)
    return StemmedCorpus(source_side, target_side, source_stems, target_stems, seeds, len(entries))


def _distribute_pseudocount(
    pairs: _WeightedPairs, pseudocount: float, left: _StemIndex, right: _StemIndex
) -> SeedLexicon:
    """Divide each stem's `pseudocount` among its `pairs`, in proportion to their confidence."""
    keys, inverse = np.unique(pairs[0] * len(right.counts) + pairs[1], return_inverse=True)
    confidence = np.zeros(len(keys))
    np.maximum.at(confidence, inverse, pairs[2])
    sources, targets = np.divmod(keys, len(right.counts))
    # A word cannot be translated by another more often than that other word occurs.
    ratio = right.counts[targets] / left.counts[sources]
    forward, backward = confidence * np.minimum(ratio, 1), confidence * np.minimum(1 / ratio, 1)
    forward *= pseudocount / np.maximum(np.bincount(sources, forward)[sources], 1)
    backward *= pseudocount / np.maximum(np.bincount(targets, backward)[targets], 1)
    return SeedLexicon(keys, forward, backward)


def _join_on_keys(left: Sequence[str], right: Sequence[str]) -> tuple[Ints, Ints]:
    """Return the indices of all pairs of equal keys, except empty keys and oversized blocks."""
    key_ids = Vocabulary({"": 0})
    left_ids, right_ids = (key_ids.encode([keys]).words for keys in (left, right))
    sizes = np.bincount(right_ids, minlength=len(key_ids))
    is_usable = np.bincount(left_ids, minlength=len(key_ids)) * sizes <= _MAX_BLOCK_PAIRS
    counts = (sizes * is_usable)[left_ids] * (left_ids > 0)
    positions = concatenate_ranges(compute_offsets(sizes)[left_ids], counts)
    return np.repeat(np.arange(len(left)), counts), np.argsort(right_ids, kind="stable")[positions]


def _match_identical_words(
    left: _StemIndex, right: _StemIndex, hparams: ScoringHyperparameters
) -> _WeightedPairs:
    """Pair the names, numbers and punctuation that are equal after romanisation."""
    sources, targets = _join_on_keys(left.romanized, right.romanized)
    confidence = np.ones(len(sources))
    for pair, (i, j) in enumerate(zip(sources.tolist(), targets.tolist(), strict=True)):
        # Short words, and above all their transliterations, are often equal by chance.
        min_length = hparams.min_cognate_length + (left.words[i] != right.words[j])
        if left.romanized[i].isalpha() and len(left.romanized[i]) < min_length:
            confidence[pair] = hparams.short_word_pseudocount / hparams.identical_word_pseudocount
    return left.word_stems[sources].astype(np.int64), right.word_stems[targets], confidence


def _match_cognates(
    left: _StemIndex, right: _StemIndex, hparams: ScoringHyperparameters
) -> _WeightedPairs:
    """Pair words by the Indel similarity of their phonetic keys, blocked on initial consonants."""
    min_length, threshold = hparams.min_cognate_length, hparams.min_cognate_similarity
    keys = [
        compute_coarse_keys([w if len(w) >= min_length and w.isalpha() else "" for w in words])
        for words in (left.romanized, right.romanized)
    ]
    blocks = ([remove_vowels(key)[:_BLOCKING_CONSONANTS] for key in side] for side in keys)
    sources, targets = _join_on_keys(*blocks)
    first, second = (np.array(side, object) for side in keys)
    similarity = cpdist(first[sources], second[targets], scorer=Indel.normalized_similarity)
    mask = similarity > threshold
    weights = ((similarity[mask] - threshold) / (1 - threshold)).astype(np.float64)
    return left.word_stems[sources[mask]].astype(np.int64), right.word_stems[targets[mask]], weights


def _match_dictionary(
    entries: Iterable[DictionaryEntry], left: _StemIndex, right: _StemIndex
) -> Iterator[list[tuple[int, int, float]]]:
    """Yield the weighted stem pairs of each of the `entries` that occurs in the text."""
    usable = [
        entry
        for entry in orient_entries(entries, left, right, extract_index_terms)
        if entry.weight > 0 and max(len(entry.source), len(entry.target)) <= _MAX_PHRASE_LENGTH
    ]
    max_weight = max((entry.weight for entry in usable), default=1.0)
    for source, target, weight in usable:
        confidence = weight / max_weight / ((len(source) + 1) * (len(target) + 1) / 4)
        yield [
            (source_id, target_id, confidence * source_weight * target_weight)
            for source_id, source_weight in left.weigh_phrase(source)
            for target_id, target_weight in right.weigh_phrase(target)
        ]
