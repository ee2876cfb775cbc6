"""The result of sentence alignment, as plain data."""

from dataclasses import dataclass, field
from typing import Literal

from corpusbuild.core.results import FunnelStep, StageResult
from corpusbuild.core.schema import declare_schema
from corpusbuild.formats.collections.statistics import CollectionStatistics

Mode = Literal["parallel", "comparable", "unrelated"]
SideName = Literal["source", "target"]

HISTOGRAM_BINS = 20
LOW_SCORE, PARTIAL, COPY, JUDGED_WRONG = REASONS = (
    "low score",
    "partial",
    "untranslated",
    "judged wrong",
)


@declare_schema("source target source_text target_text score copy kept reason")
@dataclass(frozen=True)
class SampledBead:
    """A bead with its text. An empty side marks an omission; sentences count from 0."""

    source: list[int]
    target: list[int]
    source_text: str
    target_text: str
    score: float
    copy: bool  # the text was left untranslated
    kept: bool  # it is in the bitext
    reason: str = ""  # why a two-sided bead is not


@declare_schema(
    "source target mode source_sentences target_sentences length_ratio bead_count beads path"
)
@dataclass(frozen=True)
class SampledDocument:
    """One document pair, with its first beads or all of them."""

    source: str
    target: str
    mode: Mode
    source_sentences: int
    target_sentences: int
    length_ratio: float  # target characters per source character
    bead_count: int  # more than `len(beads)` when the sample is truncated
    beads: list[SampledBead]
    path: list[tuple[int, int]]  # first sentences of paired beads, thinned, over the whole pair


@declare_schema("side document first last text")
@dataclass(frozen=True)
class Omission:
    """A run of sentences that the other side lacks."""

    side: SideName
    document: str
    first: int
    last: int
    text: str  # its beginning


@declare_schema(
    "length_ratio length_variance paragraph_ratio paragraph_variance bead_priors "
    "lexicon_entries dictionary_entries rounds"
)
@dataclass(frozen=True)
class AlignmentParameters:
    """The parameters that EM estimated."""

    length_ratio: float  # target characters per source character
    length_variance: float  # of the target length, per source character
    paragraph_ratio: float | None  # the same two from paragraphs, where both sides have them
    paragraph_variance: float | None
    bead_priors: dict[str, float]  # by shape, such as "2-1"
    lexicon_entries: int
    dictionary_entries: int  # those whose words occur in the text
    rounds: int


@declare_schema(
    "langs documents unpaired_documents modes source_sentences target_sentences beads pairs "
    "dropped copies omission_count omissions parameters min_score histogram sample "
    "sample_is_complete reading partial_pairs"
)
@dataclass(frozen=True)
class SentenceResult(StageResult):
    """Counts, learned parameters and a sample of the aligned documents."""

    langs: tuple[str, str]
    documents: int  # document pairs
    unpaired_documents: tuple[int, int]  # per side, those in no document pair
    modes: dict[str, int]  # document pairs by the mode chosen
    source_sentences: int
    target_sentences: int
    beads: dict[str, int]  # by shape, "1-0" and "0-1" included
    pairs: int  # two-sided beads that the bitext keeps
    dropped: dict[str, int]  # the other two-sided beads, by reason
    copies: int
    omission_count: int  # runs; `beads` has the numbers of sentences
    omissions: list[Omission]  # the longest runs
    parameters: AlignmentParameters
    min_score: float
    histogram: list[int]  # scores of two-sided beads, in equal bins from 0 to 1
    sample: list[SampledDocument]
    sample_is_complete: bool
    reading: list[CollectionStatistics] = field(default_factory=list)  # per side
    partial_pairs: list[SampledBead] = field(default_factory=list)  # a sample

    TEMPLATE = "sentences"
    HEADING = "Sentence pairs"

    def get_counts(self) -> dict[str, int]:
        dropped = sum(self.dropped.values())
        return {"sentence pairs": self.pairs, "dropped": dropped, "omissions": self.omission_count}

    def get_funnel_steps(self) -> list[FunnelStep]:
        totals = self.source_sentences, self.target_sentences
        omissions = self.beads.get("1-0", 0), self.beads.get("0-1", 0)
        return [
            FunnelStep(f"Sentences, {language}", total - unaligned, {"no translation": unaligned})
            for language, total, unaligned in zip(self.langs, totals, omissions, strict=True)
        ] + [FunnelStep("Sentence pairs", self.pairs, self.dropped)]

    def summary(self) -> str:
        source, target = self.langs
        learned = self.parameters
        lines = [
            f"{self.documents:,} document {_pluralize_pair(self.documents)} "
            f"({_format_counts(self.modes)}): "
            f"{self.source_sentences:,} {source} and {self.target_sentences:,} {target} sentences",
            f"beads: {_format_counts(self.beads, '{name}: {count:,}')}",
            f"without a translation: {self.beads.get('1-0', 0):,} {source} and "
            f"{self.beads.get('0-1', 0):,} {target} sentences, in {self.omission_count:,} runs",
            f"learned: length ratio {learned.length_ratio:.2f}, variance "
            f"{learned.length_variance:.2f}, {learned.lexicon_entries:,} word pairs",
            f"{self.pairs:,} sentence {_pluralize_pair(self.pairs)} kept at a score of "
            f"{self.min_score:g} or more; dropped: {_format_counts(self.dropped)}",
        ]
        if any(self.unpaired_documents):
            unpaired = self.unpaired_documents
            lines.insert(
                1, f"in no pair: {unpaired[0]:,} {source} and {unpaired[1]:,} {target} documents"
            )
        return "\n".join([*(side.summary() for side in self.reading), *lines])


def _pluralize_pair(count: int) -> str:
    return "pair" if count == 1 else "pairs"


def _format_counts(counts: dict[str, int], template: str = "{count:,} {name}") -> str:
    listed = (template.format(name=name, count=count) for name, count in counts.items() if count)
    return ", ".join(listed) or "none"
