"""A lexicon trained by IBM Model 1 on confident beads, with per-bead counts for leave-one-out."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.scoring.beads import Beads
from corpusbuild.alignment.scoring.corpus import CorpusSide
from corpusbuild.alignment.scoring.hyperparameters import ScoringHyperparameters
from corpusbuild.alignment.scoring.seed_lexicon import UNKNOWN, StemmedCorpus
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.formats.lexicons.dictionary import DictionaryEntry
from corpusbuild.lexicon.ibm1 import Ibm1Config, compute_cell_posteriors, train_ibm1
from corpusbuild.lexicon.translation_table import WordPairs, build_grid
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.ragged import sum_by_index
from corpusbuild.text.vocabulary import EncodedText

_MIN_SAVED_DICE = 0.1

# A cell is a pair of a source and a target token of one bead.
_MAX_BEAD_CELLS = 25_000
_BASE_SAMPLE_CELLS, _BASE_SAMPLE_FRACTION = 1_000_000, 0.1
_MAX_SAMPLE_CELLS = 16_000_000


class LexiconStatistics(NamedTuple):
    """One side of the lexicon's training beads."""

    text: EncodedText  # a row per bead
    bead_by_bag: Ints  # the training bead of each bag id; an empty last bead where there is none
    occurrences: Floats  # per stem, weighted by the beads' scores
    linked: Floats  # per stem, the discounted counts of its entries
    seeded: Floats  # per stem, the pseudocounts of its entries
    link_words: Ints  # this side's stem in each link
    frequency: Floats  # per stem, relative to the whole side
    weight: float  # of a token, so that a side with more tokens does not count for more


class BeadLinks(NamedTuple):
    """The expected counts that each bead gave to the entries: bead `b` has `starts[b]` onwards."""

    starts: Ints
    entries: Ints
    counts: Floats
    losses: Floats  # the decrease of the entry's discounted count without the link
    weights: Floats  # per bead


class BeadLexicon(NamedTuple):
    """Per entry of `pairs`, its expected count and its seed pseudocounts."""

    pairs: WordPairs
    counts: Floats
    forward_seeds: Floats
    backward_seeds: Floats
    links: BeadLinks
    source: LexiconStatistics
    target: LexiconStatistics


def discount_counts(counts: Floats, discount: float) -> Floats:
    """Shrink `counts`, small ones relatively more: they are mostly noise."""
    return counts * counts / (counts + discount)


def train_lexicon(
    corpus: StemmedCorpus,
    beads: Beads,
    hparams: ScoringHyperparameters,
    sample_scale: float = 1,
    workers: Workers = SERIAL,
) -> BeadLexicon:
    """Run EM on `beads` or, if they are many, on a sample that grows with `sample_scale`."""
    beads = _sample_training_beads(corpus, beads, sample_scale)
    texts = (
        corpus.source.text.join_spans(beads.source, beads.source_stop),
        corpus.target.text.join_spans(beads.target, beads.target_stop),
    )
    frequencies = corpus.source_stems.frequency, corpus.target_stems.frequency
    occurrences = [
        sum_by_index(text.words, np.repeat(beads.score, text.lengths), len(frequency))
        for text, frequency in zip(texts, frequencies, strict=True)
    ]
    size, seeds = len(frequencies[1]), corpus.seeds
    link_beads, link_keys, link_counts = _find_links(corpus, *texts, beads.score, hparams, workers)

    keys, inverse = np.unique(np.concatenate([seeds.keys, link_keys]), return_inverse=True)
    seed_entries, entries = inverse[: len(seeds.keys)], inverse[len(seeds.keys) :]
    counts = sum_by_index(entries, link_counts, len(keys))
    sources, targets = np.divmod(keys, size)
    max_occurrences = np.maximum(occurrences[0][sources], occurrences[1][targets])
    keep_mask = counts > hparams.min_entry_fraction * max_occurrences
    keep_mask &= (sources != UNKNOWN) & (targets != UNKNOWN)
    keep_mask[seed_entries] = True
    new_ids, mask = np.cumsum(keep_mask) - 1, keep_mask[entries]
    counts, sources, targets = counts[keep_mask], sources[keep_mask], targets[keep_mask]
    forward, backward = (sum_by_index(new_ids[seed_entries], v, len(counts)) for v in seeds[1:])
    links = _group_links(
        link_beads[mask], new_ids[entries[mask]], link_counts[mask], counts, beads.score, hparams
    )

    def build_statistics(side: int, bead_ids: Ints, words: Ints, seed: Floats) -> LexiconStatistics:
        text, totals = texts[side], [frequency.sum() for frequency in frequencies]
        return LexiconStatistics(
            EncodedText(text.words, np.append(text.offsets, text.offsets[-1])),
            bead_ids,
            occurrences[side],
            sum_by_index(words, discount_counts(counts, hparams.discount), len(occurrences[side])),
            sum_by_index(words, seed, len(occurrences[side])),
            words[links.entries],
            frequencies[side] / totals[side],
            float(min(totals) / totals[side]),
        )

    source_beads = _map_bags_to_beads(corpus.source, beads.source, beads.source_size)
    target_beads = _map_bags_to_beads(corpus.target, beads.target, beads.target_size)
    source = build_statistics(0, source_beads, sources, forward)
    target = build_statistics(1, target_beads, targets, backward)
    starts = np.searchsorted(sources, np.arange(len(frequencies[0]) + 1))
    pairs = WordPairs(starts, targets.astype(np.int32), size)
    return BeadLexicon(pairs, counts, forward, backward, links, source, target)


def _group_links(
    beads: Ints,
    entries: Ints,
    counts: Floats,
    entry_counts: Floats,
    bead_weights: Floats,
    hparams: ScoringHyperparameters,
) -> BeadLinks:
    """Sum the `counts` of the links that one bead gave to one entry."""
    keys, inverse = np.unique(beads * len(entry_counts) + entries, return_inverse=True)
    beads, entries = np.divmod(keys, max(len(entry_counts), 1))
    counts = hparams.leave_one_out_factor * sum_by_index(inverse, counts, len(keys))
    losses = discount_counts(entry_counts[entries], hparams.discount)
    losses -= discount_counts(np.maximum(entry_counts[entries] - counts, 0), hparams.discount)
    starts = np.searchsorted(beads, np.arange(len(bead_weights) + 2))
    return BeadLinks(starts, entries, counts, losses, np.append(bead_weights, 0.0))


def _sample_training_beads(corpus: StemmedCorpus, beads: Beads, sample_scale: float) -> Beads:
    """Deduplicate `beads` by source and by target sentence, then subsample by `sample_scale`.

    Duplicates would leak a bead's own counts past leave-one-out scoring.
    """
    beads = beads.take(np.sort(np.unique(corpus.source.bag_ids[beads.source], True)[1]))
    beads = beads.take(np.sort(np.unique(corpus.target.bag_ids[beads.target], True)[1]))
    source, target = corpus.source.text.offsets, corpus.target.text.offsets
    cells = source[beads.source_stop] - source[beads.source]
    cells *= target[beads.target_stop] - target[beads.target]
    usable = np.flatnonzero((cells > 0) & (cells <= _MAX_BEAD_CELLS))
    total = cells[usable].sum()
    base_cells = max(_BASE_SAMPLE_CELLS, _BASE_SAMPLE_FRACTION * total)
    max_cells = int(min(sample_scale * base_cells, _MAX_SAMPLE_CELLS))
    if total > max_cells:
        count = len(usable) * max_cells // total
        usable = usable[np.arange(count) * len(usable) // count]
    return beads.take(usable)


def _find_links(
    corpus: StemmedCorpus,
    source: EncodedText,
    target: EncodedText,
    weights: Floats,
    hparams: ScoringHyperparameters,
    workers: Workers,
) -> tuple[Ints, Ints, Floats]:
    """Return the bead, the stem pair's key and the expected count of every likely link."""
    if not source.row_count:
        return np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0)
    size = len(corpus.target_stems.names)
    pairs, grid = build_grid(source, target, len(corpus.source_stems.names), size)
    keys = pairs.sources.astype(np.int64) * size + pairs.targets
    seeds, prior = corpus.seeds, np.zeros(len(keys), np.float32)
    indices = np.minimum(np.searchsorted(keys, seeds.keys), len(keys) - 1)
    is_present = keys[indices] == seeds.keys
    prior[indices[is_present]] = np.sqrt(seeds.forward * seeds.backward)[is_present]
    config = Ibm1Config(hparams.null_probability, hparams.diagonal_tension, use_agreement=True)
    iterations, sparsity = hparams.ibm1_iterations, hparams.sparsity
    table = train_ibm1(pairs, grid, iterations, config, weights, prior, sparsity, workers)
    posteriors = compute_cell_posteriors(grid, table, config)[0]
    cells = np.flatnonzero(posteriors > hparams.min_link_posterior)
    beads = np.searchsorted(grid.cells, cells, "right") - 1
    return beads, keys[grid.entries[cells]], posteriors[cells] * weights[beads]


def _map_bags_to_beads(side: CorpusSide, starts: Ints, sizes: Ints) -> Ints:
    bead_by_bag = np.full(side.bag_ids.max() + 1, len(starts))
    for offset in reversed(range(sizes.max(initial=0))):
        beads = np.flatnonzero(sizes > offset)
        bead_by_bag[side.bag_ids[starts[beads] + offset]] = beads
    return bead_by_bag


def extract_entries(corpus: StemmedCorpus, lexicon: BeadLexicon) -> Iterator[DictionaryEntry]:
    """Yield the word pairs that were linked more than once, by descending Dice coefficient."""
    sources, targets = lexicon.pairs.sources, lexicon.pairs.targets
    occurrences = lexicon.source.occurrences[sources] + lexicon.target.occurrences[targets]
    dice = np.minimum(2 * lexicon.counts / (occurrences + 1), 1)
    selected = np.flatnonzero((lexicon.counts > 1) & (dice > _MIN_SAVED_DICE))
    for entry in selected[np.argsort(-dice[selected], kind="stable")].tolist():
        source = corpus.source_stems.names[sources[entry]]
        target = corpus.target_stems.names[targets[entry]]
        if source[0].isalpha() and target[0].isalpha():
            yield DictionaryEntry(source, target, float(dice[entry]))
