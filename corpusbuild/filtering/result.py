"""The result of `filter`."""

from dataclasses import dataclass

from corpusbuild.core.results import FunnelStep, StageResult
from corpusbuild.core.schema import declare_schema
from corpusbuild.filtering.rejection_log import DroppedPair, describe_reason

BELOW_THRESHOLD, OVER_BUDGET = "not_translation", "over_budget"

_DESCRIPTIONS = {BELOW_THRESHOLD: "probably no translation", OVER_BUDGET: "not among the best"}


@declare_schema("langs read kept dropped threshold noise_rate histogram examples")
@dataclass(frozen=True)
class FilterResult(StageResult):
    """The counts of `filter`. Without a classifier, its three fields are None or empty."""

    langs: tuple[str, str]
    read: int
    kept: int
    dropped: dict[str, int]  # by reason
    threshold: float | None  # the lowest score that was admitted
    noise_rate: float | None  # the classifier's estimate, among the pairs that passed the rules
    histogram: tuple[int, ...]  # of those pairs' scores, in equal bins from 0 to 1
    examples: tuple[DroppedPair, ...]  # a few of each reason

    TEMPLATE = "filter"
    HEADING = "Filtered pairs"

    def get_counts(self) -> dict[str, int]:
        return {"pairs kept": self.kept, "dropped": self.read - self.kept}

    def get_funnel_steps(self) -> list[FunnelStep]:
        dropped = {self.describe_reason(reason): count for reason, count in self.dropped.items()}
        return [FunnelStep(self.HEADING, self.kept, dropped)]

    def describe_reason(self, reason: str) -> str:
        return _DESCRIPTIONS.get(reason) or describe_reason(reason)

    def summary(self) -> str:
        lines = [f"Kept {self.kept:,} of {self.read:,} pairs."]
        lines += [f"{n:>9,}  {self.describe_reason(reason)}" for reason, n in self.dropped.items()]
        if self.noise_rate is not None:
            lines.append(
                f"Estimated noise after the rules: {self.noise_rate:.1%}. "
                f"Threshold: {self.threshold:.3g}."
            )
        return "\n".join(lines)
