"""Scores of MT systems, and the significance tests of their differences."""

from dataclasses import dataclass

from corpusbuild.core.results import StageResult
from corpusbuild.core.schema import declare_schema

SCORES_VERSION = 1


@declare_schema("value low high")
@dataclass(frozen=True)
class Estimate:
    """A point estimate and its 95% bootstrap confidence interval."""

    value: float
    low: float
    high: float

    def format_interval(self, sign: str = "") -> str:
        return f"[{self.low:{sign}.2f}, {self.high:{sign}.2f}]"


@declare_schema("name bleu chrf fold_bleu pooled_bleu run_deviation")
@dataclass(frozen=True)
class SystemScores:
    """One system. Each figure is a mean over its repeated runs."""

    name: str
    bleu: Estimate  # the mean of the folds
    chrf: Estimate  # the mean of the folds
    fold_bleu: tuple[Estimate, ...]
    pooled_bleu: float  # of all sentences as one test set
    run_deviation: float | None  # of a fold's BLEU from run to run; None without repeats


@declare_schema(
    "fold line source reference baseline_output system_output baseline_bleu system_bleu"
)
@dataclass(frozen=True)
class SentenceExample:
    """A sentence on which a system and the baseline differ. Very long texts are shortened."""

    fold: int
    line: int  # within the fold, counted from 1
    source: str  # empty if no source was given
    reference: str
    baseline_output: str
    system_output: str
    baseline_bleu: float
    system_bleu: float


@declare_schema(
    "system baseline gain relative_gain chrf_gain bootstrap_p t_test_p significant verdict "
    "differing_sentences examples sacrebleu_p holm_bootstrap_p holm_t_test_p"
)
@dataclass(frozen=True)
class SystemComparison:
    """A system against the baseline. Gains are in BLEU unless named otherwise."""

    system: str
    baseline: str
    gain: Estimate
    relative_gain: float | None  # percent; None if the baseline scores 0
    chrf_gain: Estimate
    bootstrap_p: float  # two-sided
    t_test_p: float | None  # None for a single fold
    significant: bool
    verdict: str
    differing_sentences: int
    examples: tuple[SentenceExample, ...]  # a sample: the largest gains, then the largest losses
    sacrebleu_p: float | None = None  # the bootstrap's p by sacrebleu's one-sided formula
    holm_bootstrap_p: float | None = None  # corrected for the number of comparisons
    holm_t_test_p: float | None = None


@declare_schema(
    "folds fold_sentences systems copy comparisons bleu_signature chrf_signature resamples "
    "notes version resampling_unit"
)
@dataclass(frozen=True)
class ScoreResult(StageResult):
    """The first system is the baseline, and each of the others has a comparison."""

    folds: tuple[int, ...]  # their numbers, counted from 1
    fold_sentences: tuple[int, ...]
    systems: tuple[SystemScores, ...]
    copy: SystemScores | None  # the source text, scored as if it were a translation
    comparisons: tuple[SystemComparison, ...]
    bleu_signature: str
    chrf_signature: str
    resamples: int
    notes: tuple[str, ...]
    version: int = SCORES_VERSION
    resampling_unit: str = "sentences"  # or "documents"

    TEMPLATE = "scores"
    HEADING = "Translation quality"

    def format_header(self) -> list[str]:
        return ["Fold" if len(self.folds) > 1 else "", *(s.name for s in self.get_columns())]

    def format_fold_rows(self) -> list[list[str]]:
        """Format a row of BLEU per fold. A single fold has only the summary rows."""
        if len(self.folds) == 1:
            return []
        return [
            [str(number), *(f"{s.fold_bleu[index].value:.2f}" for s in self.get_columns())]
            for index, number in enumerate(self.folds)
        ]

    def format_summary_rows(self) -> list[list[str]]:
        """Format the rows under the folds. A cell that does not apply is empty."""
        columns, has_folds = self.get_columns(), len(self.folds) > 1
        mean = "Mean " if has_folds else ""
        rows = [
            [f"{mean}BLEU", *(f"{s.bleu.value:.2f}" for s in columns)],
            ["95% interval", *(s.bleu.format_interval() for s in columns)],
            ["Pooled BLEU", *(f"{s.pooled_bleu:.2f}" for s in columns if has_folds)],
            ["Run-to-run SD", *(_format_cell(s.run_deviation, "{:.2f}") for s in columns)],
            [f"{mean}chrF", *(f"{s.chrf.value:.2f}" for s in columns)],
        ]
        others = self.comparisons
        corrected = others if len(others) > 1 else ()
        bootstrap = "document" if self.resampling_unit == "documents" else "paired"
        against_baseline = {
            "BLEU gain": [f"{c.gain.value:+.2f}" for c in others],
            "95% interval of gain": [c.gain.format_interval("+") for c in others],
            "Relative gain": [_format_cell(c.relative_gain, "{:+.2f}%") for c in others],
            f"p, {bootstrap} bootstrap": [format_p_value(c.bootstrap_p) for c in others],
            "p, one-sided as in sacrebleu": [format_p_value(c.sacrebleu_p) for c in others],
            "p, paired t-test": [format_p_value(c.t_test_p) for c in others],
            "Holm p, bootstrap": [format_p_value(c.holm_bootstrap_p) for c in corrected],
            "Holm p, t-test": [format_p_value(c.holm_t_test_p) for c in corrected],
        }
        after = [""] if self.copy else []
        rows += [[label, "", *cells, *after] for label, cells in against_baseline.items()]
        return [row for row in rows if any(row[1:])]

    def summary(self) -> str:
        rows = [self.format_header(), *self.format_fold_rows(), *self.format_summary_rows()]
        label_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        table = [
            "  ".join(
                [label.ljust(label_width), *map(str.rjust, cells, widths, strict=True)]
            ).rstrip()
            for label, *cells in rows
        ]
        return "\n".join(
            [
                *table,
                "",
                *(comparison.verdict for comparison in self.comparisons),
                f"BLEU signature: {self.bleu_signature}",
                f"chrF signature: {self.chrf_signature}",
                *(f"Note: {note}" for note in self.notes),
            ]
        )

    def get_columns(self) -> tuple[SystemScores, ...]:
        return (*self.systems, self.copy) if self.copy else self.systems


def format_p_value(p: float | None) -> str:
    return "<0.001" if p is not None and p < 0.001 else _format_cell(p, "{:.3f}")


def _format_cell(value: float | None, template: str) -> str:
    return "" if value is None else template.format(value)
