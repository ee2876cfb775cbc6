"""The result of document alignment, and the sample of pairs that its HTML page shows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

lazy import numpy as np

from corpusbuild.core.records import Document
from corpusbuild.core.results import FunnelStep, StageResult
from corpusbuild.core.schema import declare_schema
from corpusbuild.formats.collections.statistics import CollectionStatistics
lazy from corpusbuild.alignment.documents.aligner import DocumentAlignment
lazy from corpusbuild.alignment.documents.assignment import Assignment
lazy from corpusbuild.alignment.documents.collection import PreparedCollection
lazy from corpusbuild.formats.judgements import Level

SAMPLE_PAIRS = 400  # about 500 KB as JSON
PAGE_SAMPLE_PAIRS = 2400

_HISTOGRAM_BINS = 20
_PREVIEW_CHARACTERS = 160
_SCORE_NAMES = {"auto": "probability", "features": "combined score", "hapax": "shared words"}


@declare_schema("language read empty paired unpaired duplicates untranslated")
@dataclass(frozen=True, kw_only=True)
class CollectionCounts:
    """One collection. `read` is `empty + untranslated + paired + unpaired`."""

    language: str
    read: int
    empty: int
    paired: int
    unpaired: int
    duplicates: int = 0  # documents that repeat an earlier one; counted among the others too
    untranslated: int = 0  # documents in the other side's language, which are set aside


@declare_schema("id title opening date")
@dataclass(frozen=True, kw_only=True)
class DocumentPreview:
    """The id, title and first words of a document."""

    id: str
    title: str  # may be empty
    opening: str  # the first words of the text
    date: str = ""  # ISO 8601, where known


@declare_schema("source target score level accepted names terms parts judged")
@dataclass(frozen=True, kw_only=True)
class PairPreview:
    """A pair with its shared terms. A translated word reads `ship=kapal`."""

    source: DocumentPreview
    target: DocumentPreview
    score: float
    level: str
    accepted: bool
    names: list[str]  # shared names and numbers
    terms: list[str]  # other shared or translated words
    parts: dict[str, float] = field(default_factory=dict)  # the method's scores behind `score`
    judged: bool = False  # a person's judgement decided it


@declare_schema("rounds training_pairs word_pairs examples partner_share length_ratio date_lag")
@dataclass(frozen=True, kw_only=True)
class SelfTrainingSummary:
    """What self-training estimated from the two collections."""

    rounds: int  # of learning a lexicon and scoring again
    training_pairs: int
    word_pairs: int  # translations in the last lexicon
    examples: list[tuple[str, str, float]]  # source word, target word, probability
    partner_share: float  # estimated fraction of the smaller side that has a match
    length_ratio: float | None  # median target length over source length
    date_lag: int | None  # median days from source to target; None without dates


@declare_schema(
    "method source target pairs rows levels cut score_name histogram histogram_top forced "
    "forbidden learned sample sampled reading"
)
@dataclass(frozen=True, kw_only=True)
class DocumentResult(StageResult):
    """The outcome of `align_documents`."""

    method: str
    source: CollectionCounts
    target: CollectionCounts
    pairs: int  # accepted, one to one
    rows: int  # written to the file: more than `pairs` with --top or --min-level
    levels: dict[str, int]  # rows per level, from "highly related" down
    cut: float  # the lowest score that is accepted
    score_name: str  # what a score is, such as "probability"
    histogram: list[int]  # each source's best score, rejected ones included, in equal bins
    histogram_top: float  # the bins run from 0 to this: 1, but for `hapax`, which counts words
    forced: int  # judgements that made a pair
    forbidden: int  # judgements that ruled one out
    learned: SelfTrainingSummary | None
    sample: list[PairPreview]  # best first; with the lowest accepted and best rejected pairs
    sampled: bool  # some accepted pairs are not in `sample`
    reading: list[CollectionStatistics] = field(default_factory=list)  # for each side

    TEMPLATE = "documents"
    HEADING = "Document pairs"

    def get_counts(self) -> dict[str, int]:
        return {"document pairs": self.rows} | {
            f"{side.language} unpaired": side.read - side.paired
            for side in (self.source, self.target)
        }

    def get_funnel_steps(self) -> list[FunnelStep]:
        return [
            FunnelStep(
                f"Documents, {side.language}",
                side.paired,
                {
                    "no partner": side.unpaired,
                    "empty": side.empty,
                    "untranslated": side.untranslated,
                },
            )
            for side in (self.source, self.target)
        ]

    def summary(self) -> str:
        lines = [statistics.summary() for statistics in self.reading]
        lines += [
            f"{side.language}: {side.read:,} read, {side.paired:,} paired, "
            f"{side.unpaired:,} without a partner"
            + (f", {side.empty:,} empty" if side.empty else "")
            + (f", {side.untranslated:,} set aside as untranslated" if side.untranslated else "")
            + (f" ({side.duplicates:,} repeat another)" if side.duplicates else "")
            for side in (self.source, self.target)
        ]
        if self.learned and self.learned.word_pairs:
            lines.append(
                f"Learned {self.learned.word_pairs:,} word translations "
                f"from {self.learned.training_pairs:,} pairs."
            )
        if self.forced or self.forbidden:
            lines.append(f"Judgements: {self.forced:,} forced, {self.forbidden:,} forbidden.")
        outcome = f"Document pairs: {self.pairs:,}" if self.pairs else "No document pair was found"
        lines.append(f"{outcome} ({self.method}; {self.score_name} at least {self.cut:.3g}).")
        if self.rows:
            levels = ", ".join(f"{count:,} {name}" for name, count in self.levels.items() if count)
            lines.append(f"Rows written: {self.rows:,} ({levels}).")
        return "\n".join(lines)


def summarize_alignment(
    alignment: DocumentAlignment,
    sample: int = SAMPLE_PAIRS,
    reading: Sequence[CollectionStatistics] = (),
) -> DocumentResult:
    """Count the pairs of `alignment`, and preview up to `sample` of them."""
    assignment, pairs = alignment.assignment, alignment.scored.pairs
    accepted = np.flatnonzero(assignment.is_accepted)
    copy_counts = {row: len(alignment.get_duplicate_pairs(row)) for row in accepted.tolist()}
    copy_count = sum(copy_counts.values())
    levels: Counter[int] = Counter(assignment.levels[assignment.rows].tolist())
    for row in assignment.rows[assignment.is_accepted[assignment.rows]].tolist():
        levels[assignment.levels[row]] += copy_counts[row]
    best = np.zeros(len(alignment.source.documents))
    best[pairs.source[assignment.best_per_source]] = assignment.scores[assignment.best_per_source]
    max_score = float(best.max(initial=1))
    sample_rows = _sample_rows(assignment, sample)
    source, target = (
        _count_documents(side, language, len(np.unique(indices[accepted])) + copy_count)
        for side, language, indices in zip(
            (alignment.source, alignment.target), alignment.langs, pairs, strict=True
        )
    )
    return DocumentResult(
        method=alignment.method,
        source=source,
        target=target,
        pairs=len(accepted) + copy_count,
        rows=levels.total(),
        levels={level.label: levels[level] for level in Level},
        cut=float(assignment.threshold),
        score_name=_SCORE_NAMES[alignment.method],
        histogram=np.histogram(best, _HISTOGRAM_BINS, (0, max_score))[0].tolist(),
        histogram_top=max_score,
        forced=alignment.task.forced.size,
        forbidden=alignment.task.forbidden.size,
        learned=alignment.scored.learned,
        sample=[_preview_pair(alignment, row) for row in sample_rows],
        sampled=int(assignment.is_accepted[sample_rows].sum()) < len(accepted) + copy_count,
        reading=list(reading),
    )


def _sample_rows(assignment: Assignment, size: int) -> list[int]:
    """Select the best rejected pairs, the lowest accepted ones, and evenly spaced others."""
    best = assignment.best_per_source
    rejected = best[~assignment.is_accepted[best]][: size // 4]
    accepted = np.flatnonzero(assignment.is_accepted)
    accepted = accepted[np.argsort(-assignment.scores[accepted], kind="stable")]
    capacity = size - len(rejected)
    if len(accepted) > capacity:
        high, low = np.split(accepted, [len(accepted) - capacity // 2])
        positions = np.linspace(0, len(high), capacity - len(low), endpoint=False).astype(int)
        accepted = np.concatenate([high[positions], low])
    return np.concatenate([accepted, rejected]).tolist()


def _count_documents(side: PreparedCollection, language: str, paired: int) -> CollectionCounts:
    duplicate_count = sum(map(len, side.duplicate_indices.values()))
    document_count = len(side.documents) + duplicate_count
    return CollectionCounts(
        language=language,
        read=document_count + side.empty_count + side.untranslated_count,
        empty=side.empty_count,
        paired=paired,
        unpaired=document_count - paired,
        duplicates=duplicate_count,
        untranslated=side.untranslated_count,
    )


def _preview_pair(alignment: DocumentAlignment, row: int) -> PairPreview:
    pair = alignment.get_pair(row)
    return PairPreview(
        source=_preview_document(pair.source),
        target=_preview_document(pair.target),
        score=pair.score,
        level=pair.level.label,
        accepted=bool(alignment.assignment.is_accepted[row]),
        names=pair.shared.names,
        terms=pair.shared.terms,
        parts=pair.subscores,
        judged=bool(alignment.assignment.is_judged[row]),
    )


def _preview_document(document: Document) -> DocumentPreview:
    title, opening = _truncate(document.title), _truncate(document.text)
    date = document.date.isoformat() if document.date else ""
    return DocumentPreview(id=document.id, title=title, opening=opening, date=date)


def _truncate(text: str) -> str:
    start = " ".join(text.lstrip()[: 2 * _PREVIEW_CHARACTERS].split())
    return start if len(start) <= _PREVIEW_CHARACTERS else start[:_PREVIEW_CHARACTERS] + "…"
