"""Builds the `SentenceResult`: counts, and a sample of the documents for the HTML page."""

import dataclasses
import heapq
from collections import Counter
from collections.abc import Iterable, Sequence

from corpusbuild.alignment.sentences.aligned_documents import (
    AlignedDocument,
    iter_omissions,
)
from corpusbuild.alignment.sentences.options import SentenceOptions
from corpusbuild.alignment.sentences.result import (
    HISTOGRAM_BINS,
    PARTIAL,
    REASONS,
    AlignmentParameters,
    Omission,
    SampledBead,
    SampledDocument,
    SentenceResult,
)
from corpusbuild.core.records import Bead

SAMPLE_CHARACTERS = 350_000
PAGE_SAMPLE_CHARACTERS = 2_500_000
MIN_BATCH_SAMPLE_CHARACTERS = 20_000

_BYTES_PER_BEAD = 130  # what a bead's other fields take in JSON
_BYTES_PER_POINT, _PATH_POINTS = 16, 200
_MIN_DOCUMENT_BYTES, _MAX_DOCUMENTS = 15_000, 2000
_MAX_OMISSIONS, _OMISSION_CHARACTERS = 200, 200
_MAX_PARTIAL_PAIRS = 30
_MAX_BEAD_CHARACTERS = 3000  # of one side of a bead


def build_result(
    documents: Sequence[AlignedDocument],
    langs: tuple[str, str],
    parameters: AlignmentParameters,
    options: SentenceOptions,
    sample_characters: int,
) -> SentenceResult:
    shapes = Counter((len(b.source), len(b.target)) for d in documents for b in d.beads)
    pairs = [bead for document in documents for bead in document.pairs]
    reasons = Counter(r for document in documents for r in document.rejection_reasons.values())
    bins = Counter(min(int(bead.score * HISTOGRAM_BINS), HISTOGRAM_BINS - 1) for bead in pairs)
    modes = Counter(document.mode for document in documents)
    runs = list(iter_omissions(documents))
    partial = [
        (d, b)
        for d in documents
        for b in d.pairs
        if d.rejection_reasons.get(b.source[0]) == PARTIAL
    ]
    sample = _sample_documents(documents, sample_characters)
    return SentenceResult(
        langs=langs,
        documents=len(documents),
        unpaired_documents=(0, 0),
        modes={mode: modes[mode] for mode in ("parallel", "comparable", "unrelated")},
        source_sentences=sum(len(document.source_sentences) for document in documents),
        target_sentences=sum(len(document.target_sentences) for document in documents),
        beads={f"{a}-{b}": count for (a, b), count in shapes.most_common()},
        pairs=len(pairs) - reasons.total(),
        dropped={reason: reasons[reason] for reason in REASONS},
        copies=sum(bead.copy for bead in pairs),
        omission_count=len(runs),
        omissions=_select_longest(runs),
        parameters=parameters,
        min_score=options.min_score,
        histogram=[bins[index] for index in range(HISTOGRAM_BINS)],
        sample=sample,
        sample_is_complete=sum(len(sampled.beads) for sampled in sample) == shapes.total(),
        partial_pairs=[_sample_bead(*pair) for pair in _subsample(partial, _MAX_PARTIAL_PAIRS)],
    )


def merge_results(
    results: list[SentenceResult], lexicon_size: int, sample_characters: int
) -> SentenceResult:
    """Add up the `results` of the batches. The parameters are those of the first."""

    def sum_counts(counts: Iterable[dict[str, int]]) -> Counter[str]:
        total: Counter[str] = Counter()
        for item in counts:
            total.update(item)
        return total

    sampled = _subsample(results, sample_characters // MIN_BATCH_SAMPLE_CHARACTERS + 1)
    return dataclasses.replace(
        results[0],
        documents=sum(r.documents for r in results),
        modes=dict(sum_counts(r.modes for r in results)),
        source_sentences=sum(r.source_sentences for r in results),
        target_sentences=sum(r.target_sentences for r in results),
        beads=dict(sum_counts(r.beads for r in results).most_common()),
        pairs=sum(r.pairs for r in results),
        dropped=dict(sum_counts(r.dropped for r in results)),
        copies=sum(r.copies for r in results),
        omission_count=sum(r.omission_count for r in results),
        omissions=_select_longest(run for r in results for run in r.omissions),
        parameters=dataclasses.replace(results[0].parameters, lexicon_entries=lexicon_size),
        histogram=list(map(sum, zip(*(r.histogram for r in results), strict=True))),
        sample=[document for r in sampled for document in r.sample],
        sample_is_complete=sampled == results and all(r.sample_is_complete for r in results),
        partial_pairs=_subsample([p for r in results for p in r.partial_pairs], _MAX_PARTIAL_PAIRS),
    )


def _subsample[T](items: Sequence[T], max_count: int) -> list[T]:
    return list(items[:: -(-len(items) // max_count) or 1])


def _select_longest(runs: Iterable[Omission]) -> list[Omission]:
    longest = heapq.nlargest(
        _MAX_OMISSIONS, runs, lambda run: (run.last - run.first, len(run.text))
    )
    return [dataclasses.replace(r, text=_truncate(r.text, _OMISSION_CHARACTERS)) for r in longest]


def _truncate(text: str, characters: int) -> str:
    return text if len(text) <= characters else text[: characters - 1] + "…"


def _estimate_size(document: AlignedDocument) -> int:
    """Return the approximate size of `document` in JSON, in bytes."""
    text = "".join(document.source_sentences + document.target_sentences).encode()
    beads = len(document.beads)
    return len(text) + _BYTES_PER_BEAD * (beads + 2) + _BYTES_PER_POINT * min(beads, _PATH_POINTS)


def _sample_documents(documents: Sequence[AlignedDocument], budget: int) -> list[SampledDocument]:
    """Return all `documents` if they fit in `budget`, else prefixes of an evenly spaced sample."""
    documents = _subsample(documents, _MAX_DOCUMENTS)
    sizes = [_estimate_size(document) for document in documents]
    if sum(sizes) <= budget:
        return [_sample_document(document, budget) for document in documents]
    typical_size = min(sum(sizes) // len(sizes), _MIN_DOCUMENT_BYTES)
    count = min(budget // typical_size, len(documents))
    sample = []
    for rank in range(count):
        index = rank * len(documents) // count
        allowance = budget // (count - rank)
        sample.append(_sample_document(documents[index], allowance))
        budget -= min(sizes[index], allowance)
    return sample


def _sample_bead(document: AlignedDocument, bead: Bead) -> SampledBead:
    source, target = (_truncate(text, _MAX_BEAD_CHARACTERS) for text in document.get_texts(bead))
    is_pair = bool(bead.source and bead.target)
    reason = document.rejection_reasons.get(bead.source[0], "") if is_pair else ""
    spans = list(bead.source), list(bead.target)
    return SampledBead(
        *spans, source, target, bead.score, bead.copy, is_pair and not reason, reason
    )


def _sample_document(document: AlignedDocument, budget: int) -> SampledDocument:
    pairs = document.pairs
    path = [(bead.source[0], bead.target[0]) for bead in pairs[:: len(pairs) // _PATH_POINTS + 1]]
    budget -= _BYTES_PER_POINT * len(path)
    beads = []
    for bead in document.beads:
        sampled = _sample_bead(document, bead)
        budget -= len((sampled.source_text + sampled.target_text).encode()) + _BYTES_PER_BEAD
        if budget < 0:
            break
        beads.append(sampled)
    return SampledDocument(
        source=document.source,
        target=document.target,
        mode=document.mode,
        source_sentences=len(document.source_sentences),
        target_sentences=len(document.target_sentences),
        length_ratio=document.length_ratio,
        bead_count=len(document.beads),
        beads=beads,
        path=path,
    )
