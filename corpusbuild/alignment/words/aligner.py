"""Word alignment by EM: IBM Model 1, then two HMMs trained by agreement (Liang et al., 2006).

Words are lower-cased, and the lexicon backs off to affixes and classes. Links come from posterior
decoding, or from a symmetrisation heuristic.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.words import hmm
from corpusbuild.alignment.words.backoff_lexicon import BackoffLexicon, LinkCounts, SideStatistics
from corpusbuild.alignment.words.encoded_bitext import EncodedSide
from corpusbuild.alignment.words.hyperparameters import (
    DEFAULT_ALIGNMENT_HYPERPARAMETERS,
    WordAlignmentHyperparameters,
)
from corpusbuild.alignment.words.symmetrization import WordLinks, symmetrize
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.core.progress import track_progress
from corpusbuild.lexicon import ibm1
from corpusbuild.lexicon.translation_table import (
    CooccurrenceGrid,
    TranslationTable,
    build_grid,
    create_table,
)
from corpusbuild.numeric import sparse_rows
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.keys import is_in_sorted
from corpusbuild.numeric.ragged import compute_offsets, compute_row_indices
from corpusbuild.text.boundaries import UNKNOWN
from corpusbuild.text.vocabulary import EncodedText, Vocabulary

_SHARD_PAIRS = 2000
_STRIDE = hmm.MAX_WORDS + 1  # of packed (pair, source, target) keys; rows never adjoin


class WordAlignment(NamedTuple):
    """Both directions' posteriors on a bitext, from which links are decoded."""

    source_offsets: Ints
    target_offsets: Ints
    cells: Ints  # ascending indices of the likely links, as in `CooccurrenceGrid`
    probabilities: Floats  # (cells,): the mean of the two posteriors
    best: tuple[Ints, Ints]  # as in `hmm.LinkPosteriors`

    def decode(self, method: str, threshold: float, growth_ratio: float = 1.0) -> WordLinks:
        """Symmetrise by the heuristic `method`, or decode by hysteresis if it is `posterior`.

        Links above `threshold` are kept. So are links above `growth_ratio * threshold` that extend
        a kept link to an adjacent word, which finds multi-word translations.
        """
        if method != "posterior":
            return symmetrize(*self.best, self.source_offsets, self.target_offsets, method)
        candidates = np.flatnonzero(self.probabilities > growth_ratio * threshold)
        cells, starts = self.cells[candidates], self._compute_cell_offsets()
        pairs = np.searchsorted(starts, cells, "right") - 1
        source, target = np.divmod(cells - starts[pairs], np.diff(self.target_offsets)[pairs])
        keys = ((pairs + 1) * _STRIDE + source) * _STRIDE + target
        is_linked = self.probabilities[candidates] > threshold
        frontier = keys[is_linked]
        while len(frontier):
            pending = np.flatnonzero(~is_linked)
            neighbors = keys[pending] + np.array([[-_STRIDE], [-1], [1], [_STRIDE]])
            added = pending[is_in_sorted(neighbors, frontier).any(axis=0)]
            is_linked[added], frontier = True, keys[added]
        pairs, source, target = pairs[is_linked], source[is_linked], target[is_linked]
        order = np.lexsort((source, target, pairs))
        offsets = compute_offsets(np.bincount(pairs, minlength=len(starts) - 1))
        return WordLinks(source[order].astype(np.int16), target[order].astype(np.int16), offsets)

    def get_probabilities(self, links: WordLinks) -> Floats:
        """Return the probability of each of `links`, or 0 where it is negligible."""
        pairs = compute_row_indices(np.diff(links.offsets))
        widths = np.diff(self.target_offsets)[pairs]
        cells = self._compute_cell_offsets()[pairs] + links.source * widths + links.target
        indices = np.searchsorted(self.cells, cells)
        is_listed = np.append(self.cells, -1)[indices] == cells
        return np.minimum(np.append(self.probabilities, 0)[indices], 1) * is_listed

    def _compute_cell_offsets(self) -> Ints:
        return compute_offsets(np.diff(self.source_offsets) * np.diff(self.target_offsets))


class WordAligner(NamedTuple):
    """A trained aligner. Sentences have from 1 to `hmm.MAX_WORDS` words."""

    sides: tuple[SideStatistics, SideStatistics]
    counts: LinkCounts
    jump_counts: tuple[Floats, Floats]
    hyperparameters: WordAlignmentHyperparameters

    def align(
        self, source: EncodedSide, target: EncodedSide, workers: Workers = SERIAL
    ) -> WordAlignment:
        """Align new pairs, each independently. New words back off to their affixes."""
        (source_text, source_side), (target_text, target_side) = (
            _extend_side(source, self.sides[0]),
            _extend_side(target, self.sides[1]),
        )
        sides, shape = (source_side, target_side), (len(source_side.words), len(target_side.words))
        pairs, grid = build_grid(source_text, target_text, *shape)
        links = self.counts.links.copy()
        links.resize(shape)
        counts = LinkCounts(links, *map(_pad, self.counts[1:], shape, strict=True))
        table = BackoffLexicon(sides, pairs, self.hyperparameters).compute_table(counts)
        return _collect_alignment(grid, _run_hmm(self._replace(sides=sides), grid, table, workers))


def train_aligner(
    source: EncodedSide,
    target: EncodedSide,
    classes: tuple[Ints, Ints],
    workers: Workers = SERIAL,
    hyperparameters: WordAlignmentHyperparameters = DEFAULT_ALIGNMENT_HYPERPARAMETERS,
) -> tuple[WordAligner, WordAlignment]:
    """Train on a bitext with each side's word `classes` (from 1), and align it."""
    source_text, source_side = _fold_case(source, classes[0])
    target_text, target_side = _fold_case(target, classes[1])
    sides, shape = (source_side, target_side), (len(source_side.words), len(target_side.words))
    pairs, grid = build_grid(source_text, target_text, *shape)
    lexicon = BackoffLexicon(sides, pairs, hyperparameters)
    cooccurrences = np.zeros(len(pairs.targets), np.int32)
    np.add.at(cooccurrences, grid.entries, np.int32(1))

    def run_m_step(
        expected: TranslationTable, is_last: bool = False
    ) -> tuple[LinkCounts, TranslationTable]:
        links = expected.forward
        links[links < hyperparameters.min_count] = 0
        entries = np.flatnonzero(links)
        offsets = np.searchsorted(entries, pairs.starts)
        matrix = sparse_rows.build_csr(links[entries], pairs.targets[entries], offsets, shape[1])
        counts = LinkCounts(matrix, expected.backward_null, expected.forward_null)
        use_all = is_last or not hyperparameters.use_leave_one_out
        own_counts = None if use_all else np.divide(links, cooccurrences, dtype=np.float32)
        return counts, lexicon.compute_table(counts, own_counts)

    config = ibm1.Ibm1Config(
        hyperparameters.ibm1_null_probability, hyperparameters.diagonal_tension, use_agreement=True
    )
    counts, table = run_m_step(create_table(pairs, 0.0))
    for _ in track_progress(range(hyperparameters.ibm1_iterations), "Aligning words (IBM 1)"):
        counts, table = run_m_step(ibm1.compute_expected_counts(pairs, grid, table, config))
    forward, backward = (hmm.create_initial_jump_counts(side.classes.max() + 1) for side in sides)
    aligner = WordAligner(sides, counts, (forward, backward), hyperparameters)
    for iteration in track_progress(range(hyperparameters.hmm_iterations), "Aligning words (HMM)"):
        expected, jump_counts = _sum_counts(aligner, grid, table, workers)
        counts, table = run_m_step(expected, iteration + 1 == hyperparameters.hmm_iterations)
        aligner = WordAligner(sides, counts, jump_counts, hyperparameters)
    return aligner, _collect_alignment(grid, _run_hmm(aligner, grid, table, workers))


def _run_hmm(
    aligner: WordAligner, grid: CooccurrenceGrid, table: TranslationTable, workers: Workers
) -> Iterator[hmm.LinkPosteriors]:
    values, row_count = aligner.hyperparameters, grid.source.row_count
    smoothing = values.jump_pseudocount, values.uniform_jump_weight, values.null_probability
    jumps = (
        hmm.estimate_jumps(side.classes, counts, *smoothing)
        for side, counts in zip(aligner.sides, aligner.jump_counts, strict=True)
    )
    shards = [range(row_count)[i : i + _SHARD_PAIRS] for i in range(0, row_count, _SHARD_PAIRS)]
    return workers.map(hmm.run_e_step, shards, grid, table, *jumps, threads=True)


def _sum_counts(
    aligner: WordAligner, grid: CooccurrenceGrid, table: TranslationTable, workers: Workers
) -> tuple[TranslationTable, tuple[Floats, Floats]]:
    """Return the expected link and jump counts. A link counts the product of its posteriors."""
    links, unaligned = np.zeros_like(table.forward), []
    forward_jumps, backward_jumps = map(np.zeros_like, aligner.jump_counts)
    for shard in _run_hmm(aligner, grid, table, workers):
        forward, backward = shard.posteriors.T
        np.add.at(links, grid.entries[shard.cells], forward * backward)
        forward_jumps += shard.jump_counts[0]
        backward_jumps += shard.jump_counts[1]
        unaligned.append(shard.unaligned)
    of_target, of_source = map(np.concatenate, zip(*unaligned, strict=True))
    forward_null = np.bincount(grid.target.words, of_target, len(table.forward_null))
    backward_null = np.bincount(grid.source.words, of_source, len(table.backward_null))
    expected = TranslationTable(links, links, forward_null.astype("f4"), backward_null.astype("f4"))
    return expected, (forward_jumps, backward_jumps)


def _collect_alignment(
    grid: CooccurrenceGrid, shards: Iterator[hmm.LinkPosteriors]
) -> WordAlignment:
    parts = [(shard.cells, shard.posteriors.mean(axis=1), *shard.best) for shard in shards]
    cells, probabilities, of_target, of_source = map(np.concatenate, zip(*parts, strict=True))
    offsets = grid.source.offsets, grid.target.offsets
    return WordAlignment(*offsets, cells, probabilities, (of_target, of_source))


def _fold_case(side: EncodedSide, classes: Ints) -> tuple[EncodedText, SideStatistics]:
    """Merge case variants. A merged word has the class of its most frequent variant."""
    vocabulary = Vocabulary()
    ids = vocabulary.encode([map(str.casefold, side.words)]).words
    order = np.argsort(-np.bincount(side.text.words, minlength=len(ids)), kind="stable")
    variants = order[np.unique(ids[order], return_index=True)[1]]
    text = EncodedText(ids[side.text.words], side.text.offsets)
    frequencies = np.bincount(text.words, minlength=len(vocabulary))
    return text, SideStatistics(list(vocabulary), classes[variants], frequencies)


def _extend_side(side: EncodedSide, known: SideStatistics) -> tuple[EncodedText, SideStatistics]:
    """Encode `side` with the vocabulary of `known`, which its new words extend."""
    vocabulary = Vocabulary(zip(known.words, range(len(known.words)), strict=True))
    ids, size = vocabulary.encode([map(str.casefold, side.words)]).words, len(vocabulary)
    classes = _pad(known.classes, size, known.classes[UNKNOWN])
    statistics = SideStatistics(list(vocabulary), classes, _pad(known.frequencies, size))
    return EncodedText(ids[side.text.words], side.text.offsets), statistics


def _pad(values: np.ndarray, size: int, fill_value: int = 0) -> np.ndarray:
    return np.pad(values, (0, size - len(values)), constant_values=fill_value)
