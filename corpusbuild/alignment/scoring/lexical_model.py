"""Bead scores from IBM Model 1 with a diagonal prior, in both directions (after Moore, 2002).

Each token is either linked to a token on the other side, or unlinked. Against unrelated text, its
likelihood ratio is

    (1 - r) + sum over the other side's tokens w of  p(w | token) * distortion(w) / p(w)

where r is the token's link probability. An unknown word thus scores 0, and a well-known one whose
translation is absent scores below 0. The unigram model p(w) adapts to the surrounding sentences, so
that a topic word counts for little. Scoring is leave-one-out: the counts that the two sentences
gave to the lexicon are subtracted.
"""

from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.scoring.bead_lexicon import BeadLexicon, BeadLinks, LexiconStatistics
from corpusbuild.alignment.scoring.beads import LOG_ZERO, MAX_SPAN, SHAPES, Beads, Cells
from corpusbuild.alignment.scoring.corpus import CorpusSide
from corpusbuild.alignment.scoring.hyperparameters import ScoringHyperparameters
from corpusbuild.numeric.jit import Floats, Ints, kernel

_DECAY_RESOLUTION = 16  # table entries per unit of the distortion scale
_DECAY_TABLE = np.exp(-(np.arange(8 * _DECAY_RESOLUTION) + 0.5) / _DECAY_RESOLUTION)
_MATCHES_PER_CELL, _MATCHES_PER_ROW = 64, 40_000


class TokenStatistics(NamedTuple):
    """The terms of the lexical model that depend on one side only."""

    words: Ints
    offsets: Ints
    beads: Ints  # per row, the training bead to leave out
    scale: Floats  # per token, turns a count into p(w | token) / (1 - r)
    inverse_unigram: Floats  # per token, 1 / p(w)
    unlinked_sums: Floats  # the sum of log(1 - r) before each row
    weight: float


class _MatchBuffer(NamedTuple):
    """A ring buffer of the lexicon matches in the cells of the last MAX_SPAN rows."""

    offsets: Ints  # (slot, cell)
    source: Ints  # token positions
    target: Ints
    forward: Floats
    backward: Floats


class _LexiconArrays(NamedTuple):
    starts: Ints
    targets: Ints
    target_vocabulary_size: int
    counts: Floats
    forward_seeds: Floats
    backward_seeds: Floats
    discount: float


class LexicalModel:
    """Scores the beads between `source` and `target` with `lexicon`."""

    def __init__(
        self,
        source: CorpusSide,
        target: CorpusSide,
        lexicon: BeadLexicon,
        hparams: ScoringHyperparameters,
    ):
        self._lexicon, self._hparams = lexicon, hparams
        self.source = self._compute_statistics(source, lexicon.source)
        self.target = self._compute_statistics(target, lexicon.target)

    def _compute_statistics(self, side: CorpusSide, training: LexiconStatistics) -> TokenStatistics:
        hparams, links = self._hparams, self._lexicon.links
        limit = hparams.initial_max_link_probability
        limit = hparams.max_link_probability if len(links.entries) else limit
        scale, inverse_unigram = np.empty((2, len(side.text.words)))
        beads, weight = training.bead_by_bag[side.bag_ids], hparams.lexical_weight * training.weight
        sums = np.zeros(side.row_count + 1)
        tokens = TokenStatistics(*side.text, beads, scale, inverse_unigram, sums, weight)
        _fill_link_probabilities(tokens, training, links, limit, hparams.unlinked_pseudocount)
        context = hparams.context_window, hparams.context_weight, hparams.topic_pseudocount
        _fill_inverse_unigrams(tokens, side.starts, training.frequency, *context)
        return tokens

    def add_scores(self, cells: Cells, shapes: Ints, scores: Floats) -> None:
        """Add to the possible beads of `scores`: (cells, shapes). Shapes beyond 1-1 need a band."""
        lexicon, hparams = self._lexicon, self._hparams
        max_width = int(np.diff(cells.offsets).max())
        size = MAX_SPAN * (_MATCHES_PER_ROW + _MATCHES_PER_CELL * max_width)
        positions, values = np.empty((2, size), np.int32), np.empty((2, size), np.float32)
        matches = _MatchBuffer(np.zeros((MAX_SPAN, max_width + 1), np.int64), *positions, *values)
        counts = lexicon.counts, lexicon.forward_seeds, lexicon.backward_seeds
        entries = _LexiconArrays(*lexicon.pairs, *counts, hparams.discount)
        uniform_weight = hparams.uniform_position_weight
        distortion = uniform_weight, hparams.distortion_scale, hparams.distortion_exponent
        sides = self.source, self.target
        _score_rows(cells, shapes, *sides, entries, lexicon.links, matches, distortion, scores)


def score_bead_tokens(
    source: CorpusSide,
    target: CorpusSide,
    beads: Beads,
    lexicon: BeadLexicon,
    hparams: ScoringHyperparameters,
) -> tuple[Floats, Floats]:
    """Return the lexical score and the weighted token count of `beads`, sorted by source row."""
    documents, count = source.documents[beads.source], len(beads.score)
    left = source.merge_spans(beads.source, beads.source_stop, documents)
    right = target.merge_spans(beads.target, beads.target_stop, documents)
    scores, diagonal = (
        np.zeros((count, 1), np.float32),
        Cells(np.arange(count + 1), np.arange(count)),
    )
    LexicalModel(left, right, lexicon, hparams).add_scores(diagonal, SHAPES[:1], scores)
    sizes = left.text.lengths * lexicon.source.weight + right.text.lengths * lexicon.target.weight
    return scores[:, 0].astype(np.float64), sizes / 2


@kernel
def _fill_link_probabilities(
    tokens: TokenStatistics,
    training: LexiconStatistics,
    links: BeadLinks,
    max_probability: float,
    pseudocount: float,
) -> None:
    """Fill `tokens.scale` and `tokens.unlinked_sums`, leaving out each row's training bead."""
    words, offsets = tokens.words, tokens.offsets
    own_counts, own_linked = np.zeros(len(training.linked)), np.zeros(len(training.linked))
    for row in range(len(tokens.beads)):
        bead = tokens.beads[row]
        for position in range(offsets[row], offsets[row + 1]):
            own_counts[words[position]] = own_linked[words[position]] = 0.0
        for position in range(training.text.offsets[bead], training.text.offsets[bead + 1]):
            own_counts[training.text.words[position]] += links.weights[bead]
        for link in range(links.starts[bead], links.starts[bead + 1]):
            own_linked[training.link_words[link]] += links.losses[link]
        total = tokens.unlinked_sums[row]
        for position in range(offsets[row], offsets[row + 1]):
            word = words[position]
            linked = training.linked[word] - own_linked[word]
            occurrences = max(training.occurrences[word] - own_counts[word], linked)
            normalizer = max_probability / (occurrences + training.seeded[word] + pseudocount)
            unlinked = 1 - normalizer * (linked + training.seeded[word])
            tokens.scale[position] = normalizer / unlinked
            total += np.log(unlinked)
        tokens.unlinked_sums[row + 1] = total


@kernel
def _fill_inverse_unigrams(
    tokens: TokenStatistics,
    starts: Ints,
    frequency: Floats,
    radius: int,
    context_weight: float,
    topic_pseudocount: float,
) -> None:
    """Interpolate the corpus `frequency` with counts in a sliding window of sentences."""
    words, offsets, counts = tokens.words, tokens.offsets, np.zeros(len(frequency))
    low = high = 0  # the window, in token positions
    for document in range(len(starts) - 1):
        size = offsets[starts[document + 1]] - offsets[starts[document]]
        for row in range(starts[document], starts[document + 1]):
            while high < offsets[min(row + radius + 1, starts[document + 1])]:
                counts[words[high]] += 1
                high += 1
            while low < offsets[max(row - radius, starts[document])]:
                counts[words[low]] -= 1
                low += 1
            for position in range(offsets[row], offsets[row + 1]):
                word = words[position]
                local = (counts[word] - 1) / (high - low + 100)
                unigram = frequency[word] + context_weight * (local - frequency[word])
                tokens.inverse_unigram[position] = 1 / (unigram + topic_pseudocount / (size + 100))


@kernel
def _score_rows(
    cells: Cells,
    shapes: Ints,
    source: TokenStatistics,
    target: TokenStatistics,
    entries: _LexiconArrays,
    links: BeadLinks,
    matches: _MatchBuffer,
    distortion: tuple[float, float, float],
    scores: Floats,
) -> None:
    heads = np.zeros(entries.target_vocabulary_size, np.int64)
    own_counts = np.zeros((len(entries.counts), 2))
    nodes = np.zeros((_MATCHES_PER_ROW, 3), np.int64)
    support = np.zeros((2, max(len(source.words), len(target.words))))
    # A bead needs the matches of the rows below its first, so rows are visited in reverse.
    for row in range(len(cells.offsets) - 2, -1, -1):
        if cells.offsets[row] < cells.offsets[row + 1]:
            _match_row(
                row, cells, source, target, entries, links, heads, nodes, own_counts, matches
            )
            _score_row(row, cells, shapes, source, target, matches, distortion, support, scores)


@kernel
def _match_row(
    row: int,
    cells: Cells,
    source: TokenStatistics,
    target: TokenStatistics,
    entries: _LexiconArrays,
    links: BeadLinks,
    heads: Ints,
    nodes: Ints,
    own_counts: Floats,
    matches: _MatchBuffer,
) -> None:
    """Write the token pairs that the lexicon has into the slot of `row`, cell by cell."""
    # Each target word heads a linked list of (source position, entry, next node). 0 ends a list.
    node_count = 1
    for p in range(source.offsets[row], source.offsets[row + 1]):
        start, stop = entries.starts[source.words[p]], entries.starts[source.words[p] + 1]
        for entry in range(start, min(stop, start + len(nodes) - node_count)):
            nodes[node_count, 0], nodes[node_count, 1] = p, entry
            nodes[node_count, 2] = heads[entries.targets[entry]]
            heads[entries.targets[entry]] = node_count
            node_count += 1
    bead = source.beads[row]
    for link in range(links.starts[bead], links.starts[bead + 1]):
        own_counts[links.entries[link], 0] = links.counts[link]
    slot, capacity = row % MAX_SPAN, len(matches.source) // MAX_SPAN
    end, width = slot * capacity, cells.offsets[row + 1] - cells.offsets[row]
    for index in range(width):
        matches.offsets[slot, index] = end
        limit = end + ((slot + 1) * capacity - end) // (width - index)
        column = cells.columns[cells.offsets[row] + index]
        target_bead = target.beads[column]
        if target_bead != bead:
            for link in range(links.starts[target_bead], links.starts[target_bead + 1]):
                own_counts[links.entries[link], 1] = links.counts[link]
        for q in range(target.offsets[column], target.offsets[column + 1]):
            node = heads[target.words[q]]
            while node and end < limit:
                p, entry, node = nodes[node, 0], nodes[node, 1], nodes[node, 2]
                count = entries.counts[entry] - own_counts[entry, 0] - own_counts[entry, 1]
                count = max(count, 0.0)
                count *= count / (count + entries.discount)
                forward = count + entries.forward_seeds[entry]
                if forward > 1e-6:
                    backward = count + entries.backward_seeds[entry]
                    matches.source[end], matches.target[end] = p, q
                    matches.forward[end] = forward * source.scale[p] * target.inverse_unigram[q]
                    matches.backward[end] = backward * target.scale[q] * source.inverse_unigram[p]
                    end += 1
        for link in range(links.starts[target_bead], links.starts[target_bead + 1]):
            own_counts[links.entries[link], 1] = 0.0
    matches.offsets[slot, width] = end
    for link in range(links.starts[bead], links.starts[bead + 1]):
        own_counts[links.entries[link], 0] = 0.0
    for node in range(1, node_count):
        heads[entries.targets[nodes[node, 1]]] = 0


@kernel
def _score_row(
    row: int,
    cells: Cells,
    shapes: Ints,
    source: TokenStatistics,
    target: TokenStatistics,
    matches: _MatchBuffer,
    distortion: tuple[float, float, float],
    support: Floats,
    scores: Floats,
) -> None:
    """Add the scores of the beads that start in `row`. `support` is zeroed working memory."""
    uniform_weight, base_scale, exponent = distortion
    for cell in range(cells.offsets[row], cells.offsets[row + 1]):
        column = cells.columns[cell]
        for shape in range(len(shapes)):
            if scores[cell, shape] <= LOG_ZERO:
                continue
            rows, columns = shapes[shape, 0], shapes[shape, 1]
            p0, q0 = source.offsets[row], target.offsets[column]
            n, m = source.offsets[row + rows] - p0, target.offsets[column + columns] - q0
            inverse_n, inverse_m = 1 / max(n, 1), 1 / max(m, 1)
            scale = base_scale * (20 * max(inverse_n, inverse_m)) ** exponent
            peak = (1 - uniform_weight) * (1 + scale) / (2 * scale)
            resolution = _DECAY_RESOLUTION / scale
            for member in range(row, row + rows):
                first = cells.offsets[member]
                index = cell - first if member == row else column - cells.columns[first]
                width, slot = cells.offsets[member + 1] - first, member % MAX_SPAN
                start = matches.offsets[slot, min(max(index, 0), width)]
                stop = matches.offsets[slot, min(max(index + columns, 0), width)]
                for match in range(start, stop):
                    p, q = matches.source[match] - p0, matches.target[match] - q0
                    distance = abs((p + 0.5) * inverse_n - (q + 0.5) * inverse_m)
                    decay = _DECAY_TABLE[min(int(distance * resolution), len(_DECAY_TABLE) - 1)]
                    weight = uniform_weight + peak * decay
                    support[0, p] += weight * matches.forward[match]
                    support[1, q] += weight * matches.backward[match]
            forward = source.unlinked_sums[row + rows] - source.unlinked_sums[row]
            backward = target.unlinked_sums[column + columns] - target.unlinked_sums[column]
            for side in range(2):
                count, normalizer = (m, inverse_n) if side else (n, inverse_m)
                total, product = 0.0, 1.0
                for position in range(count):
                    product *= 1 + support[side, position] * normalizer
                    support[side, position] = 0.0
                    if product > 1e200:
                        total, product = total + np.log(product), 1.0
                total += np.log(product) + (backward if side else forward)
                scores[cell, shape] += total * (target.weight if side else source.weight)
