"""Sentence alignment of text in memory."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property

import numpy as np

from corpusbuild.alignment.scoring.bead_lexicon import extract_entries
from corpusbuild.alignment.scoring.beads import SHAPES
from corpusbuild.alignment.scoring.copy_detection import assign_surface_ids
from corpusbuild.alignment.scoring.corpus import (
    Paragraphs,
    SentenceLayout,
    encode_side,
    flatten_rows,
)
from corpusbuild.alignment.scoring.embedding_model import SpanEmbedder
from corpusbuild.alignment.scoring.encoder import Encoder
from corpusbuild.alignment.scoring.seed_lexicon import StemmedCorpus, build_stemmed_corpus
from corpusbuild.alignment.sentences.em import EmResult, run_em
from corpusbuild.alignment.sentences.hyperparameters import SentenceHyperparameters
from corpusbuild.alignment.sentences.options import ModeChoice
from corpusbuild.alignment.sentences.pair_verification import VerificationInput, verify_pairs
from corpusbuild.alignment.sentences.result import AlignmentParameters, Mode
from corpusbuild.alignment.sentences.search.forward_backward import (
    PAIRED,
    SOURCE_OMITTED,
    TARGET_OMITTED,
)
from corpusbuild.alignment.sentences.search.shard_search import (
    COMPARABLE,
    PARALLEL,
    UNRELATED,
    select_modes,
)
from corpusbuild.core.languages import are_closely_related, parse_languages
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.core.records import Bead
from corpusbuild.formats.lexicons.dictionary import DictionaryEntry
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.text.scripts import get_language_scripts

_MODES: tuple[Mode, ...] = ("parallel", "unrelated", "comparable")  # by hypothesis index
_DIGITS = 4


class SentenceAlignment:
    """The beads of every document pair, and the estimated parameters."""

    def __init__(
        self, corpus: StemmedCorpus, em: EmResult, documents: int, inputs: VerificationInput
    ):
        self._corpus, self._em = corpus, em
        hparams, beads = em.model.hparams, em.search.beads
        factors = np.where(beads.shape, hparams.merged_odds_factor, hparams.single_odds_factor)
        self._scores = posteriors = _calibrate(beads.score, factors, hparams)
        self._is_partial = np.zeros(len(posteriors), bool)
        if hparams.verifies_pairs:
            posteriors, whole = verify_pairs((corpus.source, corpus.target), em, posteriors, inputs)
            self._scores, self._is_partial = posteriors * whole, whole < posteriors
        modes = select_modes(em.search.posteriors[:documents])
        paired = np.isin(np.arange(documents), corpus.source.documents[em.search.beads.source])
        if em.model.mode == "comparable":  # the same search, but only 1-1 beads are pairs
            mask = beads.shape == 0
            self._scores, self._is_partial = self._scores[mask], self._is_partial[mask]
            search = em.search._replace(beads=beads.take(mask), copies=em.search.copies[mask])
            self._em = em._replace(search=search)
            modes[modes == PARALLEL] = COMPARABLE
        self.modes = [_MODES[mode] for mode in np.where(paired, modes, UNRELATED)]

    @cached_property
    def beads(self) -> list[list[Bead]]:
        """Per document, in source order. Every sentence is in exactly one bead."""
        search, source, target = self._em.search, self._corpus.source, self._corpus.target
        pairs, document = search.beads, source.documents[search.beads.source]
        rows = _expand_spans(pairs.source - source.starts[document], pairs.source_size)
        columns = _expand_spans(pairs.target - target.starts[document], pairs.target_size)
        hparams = self._em.model.hparams
        unaligned = (
            _calibrate(side, hparams.omission_odds_factor, hparams) for side in search.unaligned
        )
        scores, source_scores, target_scores = (
            p.round(_DIGITS).tolist() for p in (self._scores, *unaligned)
        )
        paired = list(map(Bead, rows, columns, scores, search.copies.tolist(), strict=True))
        starts = np.searchsorted(pairs.source, source.starts).tolist()
        source_starts, target_starts = source.starts.tolist(), target.starts.tolist()
        return [
            insert_omissions(
                paired[starts[d] : starts[d + 1]],
                source_scores[source_starts[d] : source_starts[d + 1] - 1],
                target_scores[target_starts[d] : target_starts[d + 1] - 1],
            )
            for d in range(len(self.modes))
        ]

    @cached_property
    def partial_pairs(self) -> set[tuple[int, int]]:
        """The document and first source sentence of each pair whose main risk is being partial."""
        rows, source = self._em.search.beads.source[self._is_partial], self._corpus.source
        documents = source.documents[rows]
        return set(zip(documents.tolist(), (rows - source.starts[documents]).tolist(), strict=True))

    @property
    def length_ratios(self) -> list[float]:
        """Per document, target characters per source character."""
        starts = self._corpus.source.starts
        ratios = np.add.reduceat(self._em.length_model.row_ratios, starts[:-1]) / np.diff(starts)
        return ratios[: len(self.modes)].round(_DIGITS).tolist()

    def lexicon(self) -> Iterator[DictionaryEntry]:
        """Yield the learned word pairs, by descending weight."""
        return extract_entries(self._corpus, self._em.model.lexicon)

    @property
    def parameters(self) -> AlignmentParameters:
        lengths, paragraphs = self._em.length_model, self._em.paragraph_model
        transitions = self._em.model.transitions[PAIRED]
        priors = {
            f"{a}-{b}": transitions[PAIRED] * p
            for (a, b), p in zip(SHAPES, lengths.shape_priors, strict=True)
        }
        priors |= {"1-0": transitions[SOURCE_OMITTED], "0-1": transitions[TARGET_OMITTED]}
        return AlignmentParameters(
            length_ratio=round(lengths.ratio, _DIGITS),
            length_variance=round(lengths.variance, _DIGITS),
            paragraph_ratio=round(paragraphs.ratio, _DIGITS) if paragraphs else None,
            paragraph_variance=round(paragraphs.variance, _DIGITS) if paragraphs else None,
            bead_priors={shape: round(float(prior), 6) for shape, prior in priors.items()},
            lexicon_entries=sum(1 for _ in self.lexicon()),
            dictionary_entries=self._corpus.dictionary_entry_count,
            rounds=self._em.round_count,
        )


def _expand_spans(starts: Ints, sizes: Ints) -> Iterator[tuple[int, ...]]:
    """Yield the sentence indices of each bead. Equal tuples are interned, to save memory."""
    get_indices = cache(lambda first, stop: tuple(range(first, stop)))
    return map(get_indices, starts.tolist(), (starts + sizes).tolist(), strict=True)


def _calibrate(
    posteriors: Floats, factors: Floats | float, hparams: SentenceHyperparameters
) -> Floats:
    """Apply Platt scaling to `posteriors`, with `factors` on the odds."""
    posteriors = np.clip(posteriors, 0, 1)
    positive = factors * posteriors**hparams.calibration_exponent
    negative = (1 - posteriors) ** hparams.calibration_exponent
    return positive / (positive + negative)


def insert_omissions(
    pairs: list[Bead], source_scores: list[float], target_scores: list[float]
) -> list[Bead]:
    """Add a bead for each sentence in no pair, scored by its probability of being in none."""
    is_unaligned = bytearray([True] * len(target_scores) + [False])
    for pair in pairs:
        for column in pair.target:
            is_unaligned[column] = False
    beads: list[Bead] = []
    row = column = 0
    for pair in [*pairs, Bead((len(source_scores),), (0,))]:
        while row < pair.source[0]:
            beads.append(Bead((row,), (), source_scores[row]))
            row += 1
        while is_unaligned[column]:
            beads.append(Bead((), (column,), target_scores[column]))
            column += 1
        beads.append(pair)
        row, column = pair.source[-1] + 1, pair.target[-1] + 1
    return beads[:-1]


def align_texts(
    documents: Sequence[tuple[Paragraphs, Paragraphs]],
    langs: Sequence[str],
    *,
    mode: ModeChoice = "auto",
    dictionaries: Iterable[Iterable[DictionaryEntry]] = (),
    encoder: Encoder | None = None,
    workers: Workers = SERIAL,
    layouts: Sequence[tuple[SentenceLayout, SentenceLayout]] = (),
    hparams: SentenceHyperparameters | None = None,
) -> SentenceAlignment:
    """Align document pairs, each side given as a list of paragraphs, each a list of sentences.

    Pass all pairs in one call: the lexicon is learned from them together.
    """
    hparams = hparams or SentenceHyperparameters()
    languages = parse_languages(langs)
    is_close = are_closely_related(*languages)
    # With no documents, an empty one gives the parameters their initial values.
    sides = list(zip(*(documents or [([], [])]), strict=True))
    (source, source_words), (target, target_words) = (
        encode_side(sides[i], workers, [pair[i] for pair in layouts]) for i in range(2)
    )
    # Between close languages, a sentence is often its own translation.
    source, target = assign_surface_ids(
        (source, target), (source_words, target_words), not is_close
    )
    if len(documents) == 1:  # only a search among many documents pairs two fillings of a template
        hparams = dataclasses.replace(hparams, detects_templates=False)
    is_short = len(documents) == 1 and 1 < source.sizes[0] <= hparams.max_lone_sentences
    if is_short and not get_language_scripts(languages[0]) & get_language_scripts(languages[1]):
        hparams = dataclasses.replace(hparams, min_bayes_factor=hparams.lone_bayes_factor)
    entries = [list(dictionary) for dictionary in dictionaries]
    corpus = build_stemmed_corpus((source, source_words), (target, target_words), entries, hparams)
    rows = flatten_rows(sides[0]), flatten_rows(sides[1])
    embedder = SpanEmbedder(encoder, *rows) if encoder else None
    em = run_em(corpus, mode, embedder, hparams, workers)
    return SentenceAlignment(corpus, em, len(documents), VerificationInput(rows, entries, embedder))
