"""The results of `export` and `stats`."""

from dataclasses import dataclass

from corpusbuild.core.results import FunnelStep, StageResult
from corpusbuild.core.schema import declare_schema
from corpusbuild.filtering.rejection_log import DroppedPair, describe_reason


@declare_schema(
    "format langs read written dropped control_characters files dropped_sample repaired"
)
@dataclass(frozen=True)
class ExportResult(StageResult):
    """`dropped_sample` holds the first few pairs of each reason; `dropped.tsv` holds them all."""

    format: str
    langs: tuple[str, str]
    read: int
    written: dict[str, int]  # pairs in "corpus", and in "dev" and "test" if there are such
    dropped: dict[str, int]  # by rejection reason
    control_characters: int
    files: tuple[str, ...]  # names inside the output directory
    dropped_sample: tuple[DroppedPair, ...]
    repaired: int = 0  # pairs in which mojibake was repaired

    TEMPLATE = "export"
    HEADING = "Training files"

    def get_counts(self) -> dict[str, int]:
        return {"pairs written": self.kept, "dropped": self.read - self.kept}

    def get_funnel_steps(self) -> list[FunnelStep]:
        dropped = {describe_reason(reason): count for reason, count in self.dropped.items()}
        return [FunnelStep("Exported pairs", self.kept, dropped)]

    def describe_reason(self, reason: str) -> str:
        return describe_reason(reason)

    @property
    def kept(self) -> int:
        return sum(self.written.values())

    def summary(self) -> str:
        lines = [f"Exported {self.kept:,} of {self.read:,} pairs as {self.format}."]
        if len(self.written) > 1:
            lines += [f"  {count:>9,}  in {split}" for split, count in self.written.items()]
        lines += [
            f"  {n:>9,}  dropped: {describe_reason(reason)}" for reason, n in self.dropped.items()
        ]
        if self.control_characters:
            lines.append(f"  {self.control_characters:>9,}  control characters became spaces")
        if self.repaired:
            lines.append(f"  {self.repaired:>9,}  repaired: mojibake, such as Ã© for é")
        if self.dropped and "dropped.tsv" in self.files:
            lines.append("The dropped pairs are in dropped.tsv.")
        return "\n".join(lines)


@declare_schema("language lines empty characters tokens vocabulary seen_once median_length longest")
@dataclass(frozen=True)
class SideStats:
    """One language of a bitext. Lengths are in tokens."""

    language: str
    lines: int
    empty: int
    characters: int
    tokens: int
    vocabulary: int
    seen_once: int
    median_length: int
    longest: int


@declare_schema("file line last_line offset")
@dataclass(frozen=True)
class LineOffset:
    """From `line` to about `last_line`, a source's translation is `offset` rows further down."""

    file: str
    line: int
    last_line: int
    offset: int

    def describe(self) -> str:
        rows = f"{abs(self.offset)} line{'s' if abs(self.offset) > 1 else ''}"
        direction = "below" if self.offset > 0 else "above"
        return (
            f"the sides appear to slip apart at line {self.line} of {self.file}: until about line "
            f"{self.last_line}, each translation is {rows} {direction} its source"
        )


@declare_schema(
    "pairs source target length_ratio duplicates copies past_length_limits control_characters "
    "slips unequal"
)
@dataclass(frozen=True)
class BitextStats:
    """A description of a bitext."""

    pairs: int
    source: SideStats
    target: SideStats
    length_ratio: dict[str, float]  # target tokens over source tokens, by percentile
    duplicates: int  # pairs that repeat an earlier one
    copies: int
    past_length_limits: int
    control_characters: int
    slips: tuple[LineOffset, ...]
    unequal: tuple[str, ...]  # one message for each two files of different lengths

    def summary(self) -> str:
        sides = self.source, self.target
        rows = [
            ("lines", "lines"),
            ("empty lines", "empty"),
            ("characters", "characters"),
            ("tokens", "tokens"),
            ("vocabulary", "vocabulary"),
            ("words seen once", "seen_once"),
            ("median length", "median_length"),
            ("longest line", "longest"),
        ]
        lines = [f"{'':<16}" + "".join(f"{side.language:>14}" for side in sides)]
        lines += [
            f"{label:<16}" + "".join(f"{getattr(side, name):>14,}" for side in sides)
            for label, name in rows
        ]
        ratios = ", ".join(f"{name} {value:.2f}" for name, value in self.length_ratio.items())
        lines += [
            "",
            f"pairs: {self.pairs:,}",
            f"length ratio, {sides[1].language} to {sides[0].language}: {ratios or 'none'}",
            f"duplicates: {self.duplicates:,}",
            f"equal sides: {self.copies:,}",
            f"past GIZA++'s length or ratio limit: {self.past_length_limits:,}",
            f"control characters: {self.control_characters:,}",
        ]
        return "\n".join(lines + ([s.describe() for s in self.slips] or ["the sides stay in step"]))
