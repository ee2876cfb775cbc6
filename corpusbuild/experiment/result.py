"""The result of an experiment, which `results.json` stores."""

from dataclasses import dataclass, field
from typing import NamedTuple

from corpusbuild.core.results import StageResult
from corpusbuild.core.schema import declare_schema
from corpusbuild.evaluation.result import Estimate, ScoreResult

RESULTS_VERSION = 1

_BAR_WIDTH = 36  # characters


@declare_schema(
    "number test_pairs training_pairs mono_lines repeated_pairs repeated_mono_lines empty_pairs "
    "rejected_pairs extra_pairs"
)
@dataclass(frozen=True)
class FoldStatistics:
    """What one fold was trained and tested on, and what was left out."""

    number: int
    test_pairs: int
    training_pairs: int
    mono_lines: int
    repeated_pairs: int  # left out, because they overlap the test set
    repeated_mono_lines: int  # left out, because they overlap the test set
    empty_pairs: int  # left out, because a side is empty
    rejected_pairs: dict[str, int] = field(default_factory=dict)  # by other cleaning rules
    extra_pairs: int = 0  # among `training_pairs`


@declare_schema("name source_classes target_classes may_have_seen_test folds uses_extra curve")
@dataclass(frozen=True)
class MethodSummary:
    """The classes and the training data of one column."""

    name: str
    source_classes: str
    target_classes: str
    may_have_seen_test: bool  # a user's class file, which was not made per fold
    folds: tuple[FoldStatistics, ...] = ()
    uses_extra: bool = False
    curve: str | None = None  # the name of its learning curve; empty if there is only one

    @property
    def mean_training_pairs(self) -> int:
        return round(sum(fold.training_pairs for fold in self.folds) / len(self.folds))


class CurvePoint(NamedTuple):
    """A point of a learning curve, as means over the folds."""

    training_pairs: int
    bleu: Estimate


@declare_schema(
    "languages engine design pairs methods folds scores settings corpusbuild_version version"
)
@dataclass(frozen=True)
class CrossvalResult(StageResult):
    """`scores` holds the table, verdicts, example sentences and every note."""

    languages: tuple[str, str]
    engine: str
    design: str  # one sentence on the data, the folds and the engine
    pairs: int
    methods: tuple[MethodSummary, ...]
    folds: tuple[FoldStatistics, ...]  # of the baseline
    scores: ScoreResult
    settings: dict[str, str | int | float | bool | None]  # the options that name no file
    corpusbuild_version: str
    version: int = RESULTS_VERSION

    TEMPLATE = "crossval"
    HEADING = "Translation quality"

    def get_counts(self) -> dict[str, int]:
        return {"pairs": self.pairs, "folds": len(self.folds), "methods": len(self.methods)}

    @property
    def learning_curves(self) -> dict[str, list[CurvePoint]]:
        """The points of each learning curve, by increasing size. Empty unless one was asked for."""
        curves: dict[str, list[CurvePoint]] = {}
        for method, system in zip(self.methods, self.scores.systems, strict=True):
            if method.curve is not None:
                point = CurvePoint(method.mean_training_pairs, system.bleu)
                curves.setdefault(method.curve, []).insert(0, point)
        return curves

    def describe_curves(self) -> list[str]:
        """Return a sentence per learning curve, with the gain of its last step."""
        return [
            f"{name and name + ': '}BLEU changes by {full.bleu.value - half.bleu.value:+.2f} "
            f"from {half.training_pairs:,} to {full.training_pairs:,} training pairs."
            for name, (*_, half, full) in self.learning_curves.items()
        ]

    def summary(self) -> str:
        parts = [self.design, self.scores.summary()]
        curves = self.learning_curves
        max_bleu = max((p.bleu.value for points in curves.values() for p in points), default=0)
        for points, sentence in zip(curves.values(), self.describe_curves(), strict=True):
            lines = [
                f"{pairs:>11,} pairs  {bleu.value:6.2f} {bleu.format_interval():<16}  "
                + "#" * round(_BAR_WIDTH * bleu.value / (max_bleu or 1))
                for pairs, bleu in points
            ]
            parts.append("\n".join([*lines, sentence]))
        return "\n\n".join(parts)
