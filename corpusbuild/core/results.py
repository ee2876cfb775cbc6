"""The interface through which the pipeline and the report read any stage's result."""

from typing import ClassVar, NamedTuple


class FunnelStep(NamedTuple):
    """One row of the report's funnel: the items that a stage retained, and those it dropped."""

    name: str
    retained: int
    dropped: dict[str, int]  # by reason

    @property
    def total(self) -> int:
        return self.retained + sum(self.dropped.values())


class StageResult:
    """Base of the frozen result dataclasses that have a section in the report."""

    TEMPLATE: ClassVar[str]  # the stem of a file in `report/templates`
    HEADING: ClassVar[str]

    def get_counts(self) -> dict[str, int]:
        """Return the main counts by label. The first is what the next stage receives."""
        return {}

    def get_funnel_steps(self) -> list[FunnelStep]:
        return []
