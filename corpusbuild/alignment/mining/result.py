"""The result of `mine`, and the sampling of pairs for its page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from corpusbuild.core.records import SentencePair
from corpusbuild.core.results import FunnelStep, StageResult
from corpusbuild.core.schema import declare_schema
from corpusbuild.formats.collections.statistics import CollectionStatistics

HISTOGRAM_BINS = 20
LOW_SCORE, PARTIAL, COPY = "low score", "partial translation", "untranslated copy"

_EXAMPLES_PER_REASON = 30
_EXAMPLE_CHARACTERS = 500


@declare_schema("training_pairs candidates pairs added")
@dataclass(frozen=True)
class MiningRound:
    """One round of self-training."""

    training_pairs: int  # mined pairs that its lexicon was trained on
    candidates: int  # scored by the classifier
    pairs: int  # more likely to correspond than not
    added: int  # of those, the pairs that the previous round lacked


@declare_schema("source target score reason")
@dataclass(frozen=True)
class MinedExample:
    source: str
    target: str
    score: float
    reason: str  # why it was dropped; empty for a pair in the bitext


@declare_schema(
    "langs sentences skipped pairs aligned_pairs dropped rounds spelling_rules min_score "
    "histogram examples reading"
)
@dataclass(frozen=True)
class MiningResult(StageResult):
    """The counts of `mine`, what each round added, and a sample of the pairs."""

    langs: tuple[str, str]
    sentences: tuple[int, int]  # searched, per side
    skipped: tuple[dict[str, int], dict[str, int]]  # the other sentences, by reason
    pairs: int  # mined
    aligned_pairs: int  # copied from `aligned` to the output
    dropped: dict[str, int]  # matches that are not in the bitext, by reason
    rounds: list[MiningRound]
    spelling_rules: list[str]
    min_score: float
    histogram: list[int]  # of the matches' scores, in equal bins from 0 to 1
    examples: list[MinedExample]
    reading: list[CollectionStatistics] = field(default_factory=list)

    TEMPLATE = "mining"
    HEADING = "Mined pairs"

    def get_counts(self) -> dict[str, int]:
        counts = {"sentence pairs": self.pairs + self.aligned_pairs}
        return counts | {"mined": self.pairs, "dropped": sum(self.dropped.values())}

    def get_funnel_steps(self) -> list[FunnelStep]:
        return [FunnelStep(self.HEADING, self.pairs, self.dropped)]

    def summary(self) -> str:
        lines = [statistics.summary() for statistics in self.reading]
        for language, count, skipped in zip(self.langs, self.sentences, self.skipped, strict=True):
            lines.append(
                f"{count:,} {language} sentences searched; skipped: {_format_counts(skipped)}"
            )
        if self.rounds:
            lines.append("matches by round: " + ", ".join(f"{r.pairs:,}" for r in self.rounds))
        lines.append(
            f"{self.pairs:,} sentence pair{'s' * (self.pairs != 1)} mined at a score of "
            f"{self.min_score:g} or more; dropped: {_format_counts(self.dropped)}"
        )
        if not self.pairs:
            lines.append("if there are translations, --seed-bitext or --dictionary may find them")
        return "\n".join(lines)


def _format_counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {reason}" for reason, count in counts.items()) or "none"


def sample_examples(pairs_by_reason: Mapping[str, Sequence[SentencePair]]) -> list[MinedExample]:
    """Return pairs of each reason, evenly spaced by descending score."""
    examples = []
    for reason, pairs in pairs_by_reason.items():
        ranked = sorted(pairs, key=lambda pair: -(pair.score or 0))
        examples += [
            MinedExample(
                source[:_EXAMPLE_CHARACTERS], target[:_EXAMPLE_CHARACTERS], score or 0, reason
            )
            for source, target, score, *_ in ranked[:: len(ranked) // _EXAMPLES_PER_REASON + 1]
        ]
    return examples
