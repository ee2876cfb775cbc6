"""Batches of document pairs. Each is loaded, split, aligned and summarised by one task.

A batch is large enough to train its own lexicon, so tasks exchange nothing, and memory follows the
batch. Batch boundaries depend on the text alone, and so does the output.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.scoring.corpus import Paragraphs
from corpusbuild.alignment.scoring.encoder import Encoder
from corpusbuild.alignment.sentences.aligned_documents import (
    AlignedDocument,
    iter_omissions,
    iter_sentence_pairs,
)
from corpusbuild.alignment.sentences.aligner import SentenceAlignment, align_texts
from corpusbuild.alignment.sentences.document_loading import (
    get_separate_title,
    split_document_pairs,
)
from corpusbuild.alignment.sentences.document_pairing import PairedCollections
from corpusbuild.alignment.sentences.hyperparameters import SentenceHyperparameters
from corpusbuild.alignment.sentences.judgement_constraints import (
    JudgementConstraints,
    replace_pairs,
)
from corpusbuild.alignment.sentences.options import SentenceOptions
from corpusbuild.alignment.sentences.result import (
    COPY,
    JUDGED_WRONG,
    LOW_SCORE,
    PARTIAL,
    Omission,
    SentenceResult,
)
from corpusbuild.alignment.sentences.result_builder import build_result
from corpusbuild.alignment.sentences.sentence_layout import compute_layout
from corpusbuild.core.languages import Language
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.core.records import Bead, Document, SentencePair
from corpusbuild.formats import ladder
from corpusbuild.formats.lexicons.dictionary import DictionaryEntry
from corpusbuild.formats.sentence_judgements import SentenceJudgements
from corpusbuild.numeric.jit import Ints
from corpusbuild.text.language_id import LanguageClassifier

_LETTER = re.compile(r"[^\W\d_]")
_WORD_PREFIX = re.compile(r"\b[^\W\d_]{2,4}")
_EXCERPT_LENGTH, _MIN_COMMON_FRACTION = 600, 0.35

MAX_BATCH_CHARACTERS = 12_000_000  # of both sides together
_DOCUMENT_OVERHEAD = 100  # characters that take as much memory as an empty document pair


class BatchSettings(NamedTuple):
    """What all batches have in common."""

    languages: tuple[Language, Language]
    options: SentenceOptions
    dictionaries: list[list[DictionaryEntry]]
    judgements: SentenceJudgements
    encoder: Encoder | None
    sample_characters: int  # of each batch's result
    lists_omissions: bool
    lists_dropped: bool


class BatchOutput(NamedTuple):
    """The rows of each output file. A list is empty unless its file was requested."""

    result: SentenceResult
    lexicon: list[DictionaryEntry]
    pairs: list[SentencePair]
    beads: list[list[Bead]]  # per document pair
    omissions: list[Omission]
    dropped: list[tuple[SentencePair, str]]


def plan_batches(sizes: Ints) -> list[slice]:
    """Divide pairs of `sizes` characters into one batch, or an even number of equal ones."""
    ends = np.cumsum(sizes + _DOCUMENT_OVERHEAD)
    total = int(ends.max(initial=0))
    if total <= MAX_BATCH_CHARACTERS:
        return [slice(0, len(sizes))]
    count = 2 * -(-total // (2 * MAX_BATCH_CHARACTERS))
    bounds = np.searchsorted(ends - sizes / 2, np.arange(count) * total / count)
    return list(starmap(slice, pairwise(np.unique([0, *bounds, len(sizes)]).tolist())))


def align_batch(
    batch: slice, collections: PairedCollections, settings: BatchSettings, workers: Workers = SERIAL
) -> BatchOutput:
    """Align the pairs `batch` of `collections`. `workers` runs the shards inside the batch."""
    options, pairs = settings.options, collections.load_pairs(batch)
    codes = settings.languages[0].code, settings.languages[1].code

    def align_trial(texts: Sequence[tuple[Paragraphs, Paragraphs]]) -> SentenceAlignment:
        return align_texts(
            texts,
            codes,
            mode=options.mode,
            dictionaries=settings.dictionaries,
            workers=workers,
            hparams=SentenceHyperparameters(verifies_pairs=False),
        )

    texts = split_document_pairs(pairs, settings.languages, options, align_trial)
    alignment = align_texts(
        texts,
        codes,
        mode=options.mode,
        dictionaries=settings.dictionaries,
        encoder=settings.encoder,
        workers=workers,
        layouts=[
            (compute_layout(source, left), compute_layout(target, right))
            for (source, target), (left, right) in zip(pairs, texts, strict=True)
        ],
    )
    documents = list(_build_documents(pairs, texts, alignment, settings))
    if settings.judgements:
        documents = list(map(JudgementConstraints(settings.judgements).apply, documents))
    rows = list(iter_sentence_pairs(documents))
    result = build_result(
        documents, codes, alignment.parameters, options, settings.sample_characters
    )
    is_bitext = options.format == "bitext"
    return BatchOutput(
        result,
        list(alignment.lexicon()),
        [pair for pair, reason in rows if is_bitext and not reason],
        []
        if is_bitext
        else [_get_file_beads(*p, options) for p in zip(documents, pairs, strict=True)],
        list(iter_omissions(documents)) if settings.lists_omissions else [],
        [row for row in rows if row[1] and settings.lists_dropped],
    )


def _build_documents(
    pairs: list[tuple[Document, Document]],
    texts: Sequence[tuple[Paragraphs, Paragraphs]],
    alignment: SentenceAlignment,
    settings: BatchSettings,
) -> Iterator[AlignedDocument]:
    """Attach the text to the beads, and decide which pairs stay out of the bitext."""
    options, ratios = settings.options, alignment.length_ratios
    sentences = [[[s for paragraph in side for s in paragraph] for side in pair] for pair in texts]
    untranslated = _find_untranslated_sentences(pairs, sentences, settings)
    for index, (source, target) in enumerate(pairs):
        beads, reasons = alignment.beads[index], {}
        for position, bead in enumerate(beads):
            if not (bead.source and bead.target):
                continue
            spans = list(enumerate((bead.source, bead.target)))
            has_letters = any(
                _LETTER.search(sentences[index][s][i]) for s, span in spans for i in span
            )
            if not has_letters or (
                untranslated
                and any(all((index, s, i) in untranslated for i in span) for s, span in spans)
            ):
                beads[position] = bead = bead._replace(copy=True)
            if bead.copy and not options.keep_copies:
                reasons[bead.source[0]] = COPY
            elif bead.score < options.min_score:
                is_partial = (index, bead.source[0]) in alignment.partial_pairs
                reasons[bead.source[0]] = PARTIAL if is_partial else LOW_SCORE
        (left, right), mode = sentences[index], alignment.modes[index]
        yield AlignedDocument(
            source.id, target.id, left, right, mode, ratios[index], beads, reasons, {}
        )


def _find_untranslated_sentences(
    pairs: list[tuple[Document, Document]],
    sentences: list[list[list[str]]],
    settings: BatchSettings,
) -> set[tuple[int, int, int]]:
    """Return (document, side, sentence) where both are in the other side's language.

    Copy detection misses such text if it was edited. A sentence alone is too short to identify.
    """
    suspects = [index for index, pair in enumerate(pairs) if _have_common_words(*pair)]
    if not (suspects and settings.options.check_languages):
        return set()
    sides = [[pair[side].text for pair in pairs] for side in range(2)]
    classifier, result = LanguageClassifier.fit(sides[0], sides[1], settings.languages), set()
    for side in range(2):
        scores = classifier.score([sides[side][index] for index in suspects], side)
        for document in np.array(suspects)[scores.other_side > 0.5].tolist():
            mask = classifier.score(sentences[document][side], side).other_side > 0.5
            result |= {(document, side, sentence) for sentence in np.flatnonzero(mask).tolist()}
    return result


def _have_common_words(source: Document, target: Document) -> bool:
    """Whether the two may be in one language. This spares most pairs language identification."""
    left, right = (set(_WORD_PREFIX.findall(d.text, 0, _EXCERPT_LENGTH)) for d in (source, target))
    return len(left & right) > _MIN_COMMON_FRACTION * min(len(left), len(right))


def _get_file_beads(
    document: AlignedDocument, pair: tuple[Document, Document], options: SentenceOptions
) -> list[Bead]:
    """Return the beads as their file has them. A pair that was judged wrong becomes omissions."""
    beads, reasons = document.beads, document.rejection_reasons
    if JUDGED_WRONG in reasons.values():
        beads = replace_pairs(
            document, [b for b in document.pairs if reasons.get(b.source[0]) != JUDGED_WRONG]
        )
    if options.format == "ladder" and options.presplit:
        lines = (
            ["title"] * bool(get_separate_title(d)) + d.text.removesuffix("\n").split("\n")
            for d in pair
        )
        return ladder.renumber_by_line(beads, *lines)
    return beads
