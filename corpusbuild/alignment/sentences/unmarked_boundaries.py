"""Sentence boundaries for text with few or no terminators, projected from its translation.

Every space is a candidate. Viterbi EM alternates between the segmentation that best matches the
other side's sentences, and the estimation of a length model, an IBM Model 1 lexicon and a naive
Bayes model of the characters around a boundary. The last two are cross-fitted, so that no
iteration merely confirms the previous one.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise, starmap
from typing import NamedTuple

import numpy as np
import regex
from scipy.sparse import csr_array, eye_array
from scipy.special import expit, logit

from corpusbuild.alignment.scoring.classifier.logistic_regression import fit_logistic_regression
from corpusbuild.alignment.scoring.corpus import Paragraphs
from corpusbuild.alignment.sentences.search.segmentation import (
    SegmentationCosts,
    SegmentLattice,
    search_segmentation,
)
from corpusbuild.lexicon.ibm1 import Ibm1Config, train_ibm1
from corpusbuild.lexicon.translation_table import build_grid
from corpusbuild.numeric.jit import Bools, Floats, Ints
from corpusbuild.numeric.ragged import compute_offsets
from corpusbuild.numeric.sparse_rows import (
    binarize,
    build_csr,
    build_from_coordinates,
    count_terms,
    filter_values,
    get_arrays,
    stack_rows,
)
from corpusbuild.text.index_terms import extract_index_terms
from corpusbuild.text.phonetic_keys import compute_consonant_skeleton, compute_phonetic_keys
from corpusbuild.text.sentence_boundaries import CERTAIN, LIKELY, UNLIKELY, is_sentence_continued
from corpusbuild.text.sentence_splitter import PARAGRAPH_END, SegmentedText, insert_candidates
from corpusbuild.text.vocabulary import EncodedText, Vocabulary

_SPACE = re.compile(r"(?<=\S)\s+(?=\S)")
_TRAILING_PUNCTUATION = regex.compile(r"(?r)[\p{P}\s]+\Z")
_SPACE_PROBABILITY = 0.01  # marks a candidate that no rule proposed
_MAX_TRAINING_TERMS = 100


@dataclass(frozen=True, kw_only=True)
class ProjectionHyperparameters:
    """The tuned values of boundary projection. Scores and penalties are log likelihoods."""

    iterations: int = 3
    fold_count: int = 5
    stem_length: int = 5
    skeleton_length: int = 4  # consonants that a cognate pair shares; shorter words need 3
    cognate_probability: float = 0.2
    label_weight: float = 0.6  # of a boundary that the previous iteration selected
    doubtful_bonus: float = 2.0  # for a terminator that the rules did not split at
    continuation_penalty: float = 3.0
    suffix_lengths: tuple[int, ...] = (1, 2, 3, 5, 8)  # of the text before a candidate
    prefix_lengths: tuple[int, ...] = (1, 3, 5, 8)  # of the text after it
    context_weight: float = 0.4  # of each of those overlapping features
    context_l2_penalty: float = 30.0
    context_pseudocount: float = 1.0  # expected boundaries
    certain_boundary_score: float = 3.0
    paragraph_boundary_score: float = 6.0
    min_translation_probability: float = 0.02
    band_sentences: int = 25
    costs: SegmentationCosts = SegmentationCosts(
        length_variance=3.0,
        lexical_smoothing=0.3,
        term_penalty=0.22,
        merge_penalty=7.0,
        omission_penalty=9.0,
        paragraph_bonus=5.0,
        band_width=0,
        beam_width=30.0,
    )


class _PathSteps(NamedTuple):
    """Steps of the best paths, as spans of references and of positions. Each is (steps,)."""

    reference_starts: Ints
    reference_stops: Ints
    starts: Ints
    stops: Ints

    def take(self, mask: Bools) -> _PathSteps:
        return _PathSteps(*(values[mask] for values in self))


def _encode_terms(
    sentences: list[str], segments: list[str], hparams: ProjectionHyperparameters
) -> tuple[EncodedText, EncodedText, csr_array]:
    """Return both sides as stems of one vocabulary, and a table of equal stems and cognates."""
    words, stems, skeletons = Vocabulary(), Vocabulary(), Vocabulary()
    texts = [
        # The Tibetan syllable separator would be the most frequent term.
        words.encode(extract_index_terms(text.replace("་", " "), punctuation=True) for text in side)
        for side in (sentences, segments)
    ]
    stem_ids = stems.encode([(word[: hparams.stem_length] for word in words)]).words
    keys = [
        compute_consonant_skeleton(key)[: hparams.skeleton_length]
        for key in compute_phonetic_keys(list(words))
    ]
    has_key = np.array([len(key) >= 3 and key.isalpha() for key in keys], bool)
    key_ids, size = skeletons.encode([keys]).words[has_key], len(stems) + 1
    groups = build_from_coordinates(
        np.ones(len(key_ids)), stem_ids[has_key], key_ids, (size, len(skeletons) + 1)
    )
    table = hparams.cognate_probability * binarize(groups @ groups.T) + eye_array(
        size, format="csr"
    )
    references, terms = (text._replace(words=stem_ids[text.words]) for text in texts)
    return references, terms, table


class BoundaryProjector:
    """Segments `texts` to match the sentences of their `references`. No document may be empty.

    `anchors` has, for each document, (reference paragraph, paragraph) index pairs that are
    known to start together. They divide a long document into blocks, which are searched apart.
    """

    def __init__(
        self,
        texts: Sequence[SegmentedText],
        references: Sequence[Paragraphs],
        anchors: Sequence[Sequence[tuple[int, int]]],
        hparams: ProjectionHyperparameters,
    ):
        self.hparams = hparams
        self.texts = [
            insert_candidates(
                text,
                ([match.end() for match in _SPACE.finditer(segment)] for segment in text.segments),
                _SPACE_PROBABILITY,
            )
            for text in texts
        ]
        segments = [segment for text in self.texts for segment in text.segments]
        paragraphs = list(chain.from_iterable(references))
        sentences = list(chain.from_iterable(paragraphs))
        # Arrays over positions have one more element than there are segments.
        self.priors = np.concatenate([[PARAGRAPH_END], *(t.probabilities for t in self.texts)])
        self.position_offsets = compute_offsets(np.array([len(t.segments) for t in self.texts]))
        self.reference_terms, self.terms, self.seed_table = _encode_terms(
            sentences, segments, hparams
        )
        self.vocabulary_size = self.seed_table.shape[0]
        is_continued = [False, *starmap(is_sentence_continued, pairwise([*segments, ""]))]
        self.rule_scores = hparams.doubtful_bonus * (self.priors == UNLIKELY)
        self.rule_scores -= hparams.continuation_penalty * np.array(is_continued)
        self.contexts = self._encode_contexts(segments)
        self.blocks = self._find_blocks(references, anchors)
        self.lattice = self._build_lattice(paragraphs, segments)

    def _encode_contexts(self, segments: list[str]) -> Ints:
        """Return the feature ids of each position after a segment: (templates, segments)."""
        before = [_TRAILING_PUNCTUATION.sub("", segment) or segment for segment in segments]
        after = [*segments[1:], ""]
        templates = [
            *([text[-length:] for text in before] for length in self.hparams.suffix_lengths),
            *([text[:length] for text in after] for length in self.hparams.prefix_lengths),
            [segment.rstrip()[-1:] for segment in segments],
        ]
        return np.array([Vocabulary().encode([features]).words for features in templates])

    def _find_blocks(
        self, references: Sequence[Paragraphs], anchors: Sequence[Sequence[tuple[int, int]]]
    ) -> Ints:
        """Return the (reference, position) states that every path visits: (blocks + 1, 2)."""
        paragraph_positions = np.flatnonzero(self.priors == PARAGRAPH_END)
        first_paragraphs = np.searchsorted(paragraph_positions, self.position_offsets[:-1])
        states, row = [], 0
        for reference, first, pairs in zip(references, first_paragraphs, anchors, strict=True):
            rows = list(accumulate(map(len, reference), initial=row))
            states += [(rows[i], paragraph_positions[first + j]) for i, j in [(0, 0), *pairs]]
            row = rows[-1]
        return np.array([*states, (row, len(self.priors) - 1)])

    def _build_lattice(self, paragraphs: Paragraphs, segments: list[str]) -> SegmentLattice:
        lengths = np.array([len(sentence) + 1 for sentence in chain(*paragraphs)])
        ends = compute_offsets(np.array(list(map(len, segments)))).astype(float)
        rows, positions = self.blocks.T
        # Each block's length ratio is shrunk to the median, since an omission may distort it.
        ratios = np.diff(ends[positions]) / np.diff(compute_offsets(lengths)[rows])
        median = np.median(ratios)
        ratios = np.where(abs(np.log(ratios / median)) < 0.35, (2 * ratios + median) / 3, median)
        reference_ends = np.append(0, np.cumsum(lengths * ratios.repeat(np.diff(rows))))
        centers = np.interp(reference_ends, reference_ends[rows], positions).astype(np.int64)
        is_paragraph_start = np.zeros(len(lengths) + 1, bool)
        is_paragraph_start[compute_offsets(np.array(list(map(len, paragraphs))))] = True
        return SegmentLattice(
            reference_ends,
            self.reference_terms.lengths,
            is_paragraph_start,
            ends,
            self.terms.words,
            self.terms.offsets,
            self.priors == PARAGRAPH_END,
            centers,
        )

    def project(self, unterminated_rate: float = 1.0) -> list[SegmentedText]:
        """Return the texts, with the probability `CERTAIN` at each selected boundary.

        `unterminated_rate` estimates the fraction of the sentences that have no terminator.
        """
        hparams, lattice = self.hparams, self.lattice
        reference_count = len(lattice.reference_term_counts)
        band_width = int(hparams.band_sentences * max(len(self.priors) / reference_count, 1))
        costs = hparams.costs._replace(band_width=band_width)
        is_boundary = self.priors >= CERTAIN
        pairs = _PathSteps(*np.zeros((4, 0), np.int64))
        for _ in range(hparams.iterations):
            boundary_scores = self._score_boundaries(is_boundary, unterminated_rate)
            beads = self._search(boundary_scores, self._compute_term_ratios(pairs), costs)
            is_boundary = self.priors >= CERTAIN
            is_boundary[beads.stops] = True
            advances = beads.take(beads.reference_stops > beads.reference_starts)
            lattice.band_centers[advances.reference_starts] = advances.starts  # follow the path
            pairs = beads.take(
                (beads.reference_stops > beads.reference_starts) & (beads.stops > beads.starts)
            )
            expected = lattice.reference_ends[pairs.reference_stops]
            expected = expected - lattice.reference_ends[pairs.reference_starts]
            errors = (
                lattice.segment_ends[pairs.stops] - lattice.segment_ends[pairs.starts] - expected
            )
            variances = np.append(errors**2 / (expected + 20), [hparams.costs.length_variance] * 10)
            costs = costs._replace(length_variance=float(np.median(variances)) * 1.8)
        probabilities = np.where(is_boundary, np.maximum(self.priors, CERTAIN), 0)[1:]
        return [
            SegmentedText(text.segments, probabilities[start:stop].tolist())
            for text, (start, stop) in zip(self.texts, pairwise(self.position_offsets), strict=True)
        ]

    def _score_boundaries(self, is_boundary: Bools, unterminated_rate: float) -> Floats:
        """Return the log odds at each position, learned from the labels `is_boundary`."""
        hparams = self.hparams
        labels = np.where(self.priors >= CERTAIN, 1, hparams.label_weight * is_boundary)[1:]
        rate = (labels.sum() + 1) / (len(labels) + 2)
        pseudocount = hparams.context_pseudocount / rate
        log_ratios = []
        for features in self.contexts:  # each count leaves its own position out
            positives = np.bincount(features, labels)[features] - labels + pseudocount * rate
            totals = np.bincount(features)[features] - 1 + pseudocount
            log_ratios.append(logit(positives / totals) - logit(rate))
        # The templates overlap. Their weights are fitted to predict the certain boundaries alone.
        design = np.column_stack([np.ones(len(labels)), *log_ratios[:-1]]).astype(np.float32)
        is_certain = self.priors[1:] >= CERTAIN
        prior = np.array([logit(rate), *[hparams.context_weight] * (design.shape[1] - 1)])
        penalties = np.array([1e-2, *[hparams.context_l2_penalty] * (design.shape[1] - 1)])
        weights = fit_logistic_regression(
            design, is_certain, np.ones(len(labels)), prior, penalties, 1
        )
        scores = design[:, 1:] @ weights[1:] + hparams.context_weight * log_ratios[-1]
        scores = np.append(0, scores) + self.rule_scores
        # The intercept gives this side as many sentences as the references have.
        is_open = self.priors < CERTAIN
        reference_count = self.reference_terms.row_count
        missing_count = np.minimum(
            reference_count + 1 - (~is_open).sum(), unterminated_rate * reference_count
        )
        missing_count = np.clip(missing_count, 0.001 * is_open.sum(), 0.9 * is_open.sum())
        low, high = -30.0, 30.0
        for _ in range(12):
            intercept = (low + high) / 2
            is_high = expit(scores[is_open] + intercept).sum() > missing_count
            low, high = (low, intercept) if is_high else (intercept, high)
        scores = np.where(
            is_open,
            np.minimum(scores + low, hparams.certain_boundary_score),
            hparams.certain_boundary_score,
        )
        return np.where(self.priors == PARAGRAPH_END, hparams.paragraph_boundary_score, scores)

    def _compute_term_ratios(self, pairs: _PathSteps) -> csr_array:
        """Return the sums of P(term | word) / P(term) over each reference: (references, terms)."""
        hparams, size = self.hparams, self.vocabulary_size
        source = self.reference_terms.join_spans(pairs.reference_starts, pairs.reference_stops)
        target = self.terms.join_spans(pairs.starts, pairs.stops)
        is_short = np.maximum(source.lengths, target.lengths) <= _MAX_TRAINING_TERMS
        counts = count_terms(self.reference_terms, size)
        edges = np.linspace(0, counts.shape[0], hparams.fold_count + 1).astype(int)
        blocks = []
        for start, stop in pairwise(edges):
            table = self.seed_table
            is_outside = (pairs.reference_stops <= start) | (pairs.reference_starts >= stop)
            if len(rows := np.flatnonzero(is_short & is_outside)):
                word_pairs, grid = build_grid(source.take(rows), target.take(rows), size, size)
                config = Ibm1Config(diagonal_tension=1.0, use_agreement=True)
                values = train_ibm1(word_pairs, grid, 4, config, discount=0.5).forward
                learned = build_csr(values, word_pairs.targets, word_pairs.starts, size)
                table = table + filter_values(
                    learned, values >= hparams.min_translation_probability
                )
            blocks.append(counts[start:stop] @ table)
        ratios = stack_rows(blocks)
        frequencies = np.bincount(self.terms.words, minlength=size) + 1
        ratios.data *= (frequencies.sum() / frequencies)[ratios.indices]
        return ratios

    def _search(
        self, boundary_scores: Floats, ratios: csr_array, costs: SegmentationCosts
    ) -> _PathSteps:
        defaults = np.flatnonzero((self.priors >= LIKELY) | (boundary_scores > 0))
        indices = np.searchsorted(defaults, np.arange(len(boundary_scores)), "right")
        next_default = defaults.take(indices, mode="clip")
        arguments = get_arrays(ratios), np.zeros(self.vocabulary_size), costs
        steps = []
        for rows, positions in zip(*map(pairwise, self.blocks.T), strict=True):
            bounds = np.array([*rows, *positions])
            path = search_segmentation(
                self.lattice, boundary_scores, next_default, *arguments, bounds
            )
            if not len(path):
                cuts = defaults[(defaults >= positions[0]) & (defaults <= positions[1])]
                path = np.column_stack([np.full(len(cuts), rows[0]), cuts])
            steps.append([path[:-1, 0], path[1:, 0], path[:-1, 1], path[1:, 1]])
        return _PathSteps(*np.hstack(steps))
