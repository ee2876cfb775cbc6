"""Bilingual selection of sentence boundaries: the translation decides the doubtful ones.

Text with terminators is split at its doubtful boundaries too, and a trial alignment keeps those at
which two beads meet. Text that often lacks terminators is segmented by `unmarked_boundaries`.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise

import regex

from corpusbuild.alignment.scoring.corpus import Paragraphs
from corpusbuild.alignment.sentences.aligner import SentenceAlignment
from corpusbuild.core.records import Bead
from corpusbuild.text.sentence_boundaries import LIKELY, UNLIKELY, BoundaryDetector
from corpusbuild.text.sentence_splitter import SegmentedText, insert_candidates, join_sentences
lazy from corpusbuild.alignment.sentences.unmarked_boundaries import (
    BoundaryProjector,
    ProjectionHyperparameters,
)

SplitPair = tuple[Paragraphs, Paragraphs]
TrialAligner = Callable[[Sequence[SplitPair]], SentenceAlignment]

# Thai has no terminator, and the Tibetan shad ends clauses too, if it is written at all.
_UNMARKED_LANGUAGES = ("bo", "dz", "lbj", "sip", "th")
_UNTERMINATED = regex.compile(r"(?r)[\p{L}\p{M}\p{N}][\p{Pe}\p{Pf}\"'་]*\Z")
_MIN_PARAGRAPH_LENGTH = 100  # a shorter one may be a heading, which has no terminator
_MIN_UNTERMINATED_EXCESS = 0.08  # fraction of the paragraphs, above the other side's
_MIN_UNTERMINATED_COUNT = 3
_MIN_SENTENCE_BYTES = 20
_MIN_BEAD_SCORE = 0.5
_MIN_ANCHOR_SCORE = 0.9
_MAX_UNANCHORED_SENTENCES = 40
_SENTENCES_PER_GROUP = 3000  # the documents of one group share the projection's models


def select_boundaries(
    texts: Sequence[Sequence[SegmentedText]],
    detectors: Sequence[BoundaryDetector],
    align: TrialAligner,
) -> list[SplitPair]:
    """Split the document pairs `zip(*texts)`. `texts` and `detectors` have one entry a side."""
    sides: list[list[Paragraphs]] = [[text.to_paragraphs() for text in side] for side in texts]
    rates = [
        1.0 if detector.language in _UNMARKED_LANGUAGES else _measure_unterminated_rate(side)
        for side, detector in zip(sides, detectors, strict=True)
    ]
    side = int(rates[1] >= rates[0])
    if rates[side] - rates[1 - side] >= _MIN_UNTERMINATED_EXCESS or rates[side] == 1:
        _project_boundaries(texts[side], sides, side, rates[side], align)
    else:
        _confirm_ambiguous_boundaries(texts, detectors, sides, align)
    return list(zip(*sides, strict=True))


def _measure_unterminated_rate(documents: Sequence[Paragraphs]) -> float:
    """Return the fraction of long paragraphs that end without punctuation, or 0 if too few do."""
    flags = [
        bool(_UNTERMINATED.search(paragraph[-1][-8:]))
        for document in documents
        for paragraph in document
        if len(paragraph[-1]) >= _MIN_PARAGRAPH_LENGTH or len(paragraph) > 1
    ]
    return sum(flags) / len(flags) if sum(flags) >= _MIN_UNTERMINATED_COUNT else 0.0


def _count_sentences(paragraphs: Paragraphs) -> int:
    return sum(map(len, paragraphs))


def _project_boundaries(
    texts: Sequence[SegmentedText],
    sides: list[list[Paragraphs]],
    side: int,
    unterminated_rate: float,
    align: TrialAligner,
) -> None:
    """Replace the documents of `sides[side]` by the projection of the other side's boundaries."""
    references = sides[1 - side]
    sizes = {
        index: _count_sentences(reference)
        for index, reference in enumerate(references)
        if reference and texts[index].segments
    }
    anchors: dict[int, list[tuple[int, int]]] = {index: [] for index in sizes}
    # Only paragraphs are comparable units as yet, so they anchor the search in long documents.
    long_indices = [
        index
        for index in sizes
        if sizes[index] > _MAX_UNANCHORED_SENTENCES
        and 0.5 < len(sides[0][index]) / len(sides[1][index]) < 2
    ]
    if long_indices:
        trial = align(
            [(_join_paragraphs(sides[0][i]), _join_paragraphs(sides[1][i])) for i in long_indices]
        )
        for index, beads in zip(long_indices, trial.beads, strict=True):
            anchors[index] = list(_iter_anchors(beads, side))
    total = sum(sizes.values())
    groups: list[list[int]] = [[] for _ in range(total // _SENTENCES_PER_GROUP + 1)]
    for index, end in zip(sizes, accumulate(sizes.values()), strict=True):
        groups[(end - 1) * len(groups) // total].append(index)
    for indices in filter(None, groups):
        projector = BoundaryProjector(
            [texts[index] for index in indices],
            [references[index] for index in indices],
            [anchors[index] for index in indices],
            ProjectionHyperparameters(),
        )
        for index, text in zip(indices, projector.project(unterminated_rate), strict=True):
            sides[side][index] = text.to_paragraphs()


def _join_paragraphs(paragraphs: Paragraphs) -> Paragraphs:
    """Return a document of one paragraph, whose sentences are the given `paragraphs`."""
    return [list(map(join_sentences, paragraphs))]


def _iter_anchors(beads: Sequence[Bead], side: int) -> Iterator[tuple[int, int]]:
    """Yield the first indices of confident beads, the other side's first, in ascending order."""
    last = (0, 0)
    for bead in beads:
        if bead.source and bead.target and bead.score >= _MIN_ANCHOR_SCORE:
            anchor = bead[1 - side][0], bead[side][0]  # type: ignore[index]
            if anchor[0] > last[0] and anchor[1] > last[1]:
                yield (last := anchor)


def _confirm_ambiguous_boundaries(
    texts: Sequence[Sequence[SegmentedText]],
    detectors: Sequence[BoundaryDetector],
    sides: list[list[Paragraphs]],
    align: TrialAligner,
) -> None:
    """Add to `sides` each doubtful boundary that aligns with a likely one of the other side."""
    trials: dict[int, list[SegmentedText]] = {}
    for index, pair in enumerate(zip(*sides, strict=True)):
        candidates = [
            _add_unmarked_candidates(texts[side][index], detectors[side])
            if _has_fewer_sentences(pair[side], pair[1 - side])
            else None
            for side in (0, 1)
        ]
        if any(text and UNLIKELY in text.probabilities for text in candidates):
            trials[index] = [text or texts[side][index] for side, text in enumerate(candidates)]
    if not trials:
        return
    trial = align(
        [(s.to_paragraphs(UNLIKELY), t.to_paragraphs(UNLIKELY)) for s, t in trials.values()]
    )
    for (index, (source, target)), beads in zip(trials.items(), trial.beads, strict=True):
        for first, second in pairwise(beads):
            if not all(
                b.source and b.target and b.score >= _MIN_BEAD_SCORE for b in (first, second)
            ):
                continue
            ends = (source, first.source[-1]), (target, first.target[-1])
            doubtful = [(text, end) for text, end in ends if text.probabilities[end] < LIKELY]
            if len(doubtful) == 1 and not _is_near_boundary(*doubtful[0]):
                text, end = doubtful[0]
                text.probabilities[end] = LIKELY
        sides[0][index], sides[1][index] = source.to_paragraphs(), target.to_paragraphs()


def _is_near_boundary(text: SegmentedText, index: int) -> bool:
    """Whether a cut after segment `index` leaves a fragment too short to align, such as "St."."""
    before = text.segments[index] if text.probabilities[index - 1] >= LIKELY else None
    after = text.segments[index + 1] if text.probabilities[index + 1] >= LIKELY else None
    return any(
        len(part.encode(errors="replace")) < _MIN_SENTENCE_BYTES for part in (before, after) if part
    )


def _has_fewer_sentences(paragraphs: Paragraphs, other: Paragraphs) -> bool:
    if len(paragraphs) == len(other):
        return any(len(a) < len(b) for a, b in zip(paragraphs, other, strict=True))
    return _count_sentences(paragraphs) < _count_sentences(other)


def _add_unmarked_candidates(text: SegmentedText, detector: BoundaryDetector) -> SegmentedText:
    return insert_candidates(text, map(detector.find_unmarked_boundaries, text.segments), UNLIKELY)
