"""The result of a run."""

import dataclasses
from pathlib import Path

from corpusbuild.core.results import StageResult
from corpusbuild.experiment.result import CrossvalResult

REPORT = "report.html"
RESULTS = "results"  # the directory that holds each job's result as JSON


@dataclasses.dataclass(frozen=True)
class RunResult:
    """`results` and `reused` name jobs: the stages, with `cluster` once for each language."""

    folder: Path
    results: dict[str, StageResult]
    reused: tuple[str, ...]
    left_nothing: str | None  # the job after which no text remained, which ended the run

    @property
    def report(self) -> Path:
        return self.folder / REPORT

    def summary(self) -> str:
        """The counts of each stage, then the BLEU table."""
        lines, tables = [], []
        for name, result in self.results.items():
            counts = ", ".join(f"{count:,} {label}" for label, count in result.get_counts().items())
            lines.append(f"{name:<16} {counts}")
            if isinstance(result, CrossvalResult):
                tables += ["", result.scores.summary()]
        return "\n".join([*lines, *tables, "", f"Report: {self.report}"])
