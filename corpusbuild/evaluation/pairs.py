"""Evaluation of document pairs: precision, recall, F1, P@K, MAP and a paired t-test."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import asdict, dataclass
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from corpusbuild.core.errors import InputError, OptionError
from corpusbuild.core.options import TextInput
from corpusbuild.core.progress import log
from corpusbuild.evaluation.significance import SIGNIFICANCE_LEVEL, compute_t_test_p, round_score
from corpusbuild.formats.document_pairs import parse_scored_pair, read_pair_rows, read_pairs
from corpusbuild.formats.judgements import Judgement, Level, parse_level, read_judgements

Pair = tuple[str, str]

_CUTOFFS = (50, 100, 200)
_SHORT_CUTOFF = 5


@dataclass(frozen=True)
class GoldScores:
    """The measures against a complete list of the right pairs."""

    gold: int
    predicted: int
    correct: int
    precision: float
    recall: float
    f1: float
    # Precision at K. Tied pairs count by their expected value under a random order.
    p_at_50: float
    p_at_100: float
    p_at_200: float
    best_f1: float  # of any threshold `score >= best_threshold`, and so an upper bound
    best_threshold: float | None
    # Means over the sources that have a gold target, with targets ranked by descending score.
    map: float
    success: float
    p_at_5: float


@dataclass(frozen=True)
class JudgedScores:
    """The measures on the judged pairs alone. A pair that the run lacks counts as unrelated."""

    judged: int
    accuracy: float  # the run lists the pair if, and only if, it was judged a match
    graded: int  # judgements that give a level, where the run has levels too
    level_accuracy: float | None


@dataclass(frozen=True)
class PairScores:
    """One run's measures."""

    by_gold: GoldScores | None
    by_judgements: JudgedScores | None

    def as_dict(self) -> dict[str, Any]:
        parts = [asdict(part) for part in (self.by_gold, self.by_judgements) if part]
        return {name: value for part in parts for name, value in part.items()}


@dataclass(frozen=True)
class PairedTest:
    """A two-sided paired t-test. `t` is None where every item gains the same."""

    items: int
    first_mean: float
    second_mean: float
    t: float | None
    p: float | None
    significant: bool


@dataclass(frozen=True)
class PairComparison:
    """Two runs, and a test of each measure that has a value per source or per judgement."""

    first: PairScores
    second: PairScores
    t_tests: dict[str, PairedTest]

    def as_dict(self) -> dict[str, Any]:
        return asdict(self) | {"first": self.first.as_dict(), "second": self.second.as_dict()}


def evaluate_pairs(
    pairs: Path | str,
    gold: Path | str | None = None,
    judgements: Path | str | None = None,
    options: TextInput | None = None,
) -> PairScores:
    """Score a file of pairs against the right pairs, against judgements, or both."""
    evaluator = _PairEvaluator(gold, judgements, options)
    return evaluator.score(evaluator.read_run(pairs))


def compare_pairs(
    first: Path | str,
    second: Path | str,
    gold: Path | str | None = None,
    judgements: Path | str | None = None,
    options: TextInput | None = None,
) -> PairComparison:
    """Score two runs, and test whether the second differs from the first."""
    evaluator = _PairEvaluator(gold, judgements, options)
    runs = [evaluator.read_run(path) for path in (first, second)]
    sources = sorted({*evaluator.gold_targets, *runs[0].ranked, *runs[1].ranked})
    before, after = (evaluator.compute_item_scores(run, sources) for run in runs)
    tests = {name: _run_t_test(before[name], after[name]) for name in before if name in after}
    return PairComparison(evaluator.score(runs[0]), evaluator.score(runs[1]), tests)


class _PairRun(NamedTuple):
    scores: dict[Pair, float]  # the highest, where a pair is repeated
    levels: dict[Pair, Level]
    ranked: dict[str, list[str]]  # each source's targets; equal scores keep the file's order


class _PairEvaluator:
    def __init__(
        self, gold: Path | str | None, judgements: Path | str | None, options: TextInput | None
    ):
        if not (gold or judgements):
            raise OptionError("give the right pairs with --gold, or verdicts with --judgements")
        self.encoding = (options or TextInput()).encoding
        self.gold = _read_gold(gold, self.encoding) if gold else set()
        self.judgements = read_judgements(judgements, self.encoding) if judgements else []
        if judgements and not self.judgements:
            raise InputError("has no judged pair", judgements)
        self.gold_targets: dict[str, set[str]] = {}
        for source, target in sorted(self.gold):
            self.gold_targets.setdefault(source, set()).add(target)

    def read_run(self, path: Path | str) -> _PairRun:
        run = _PairRun({}, {}, defaultdict(list))
        for row in read_pair_rows(path, self.encoding):
            source, target, score = parse_scored_pair(row)
            if score > run.scores.get((source, target), -np.inf):
                run.scores[source, target] = score
                if self.judgements and row.cells["level"]:
                    run.levels[source, target] = parse_level(row)
        for source, target in sorted(run.scores, key=lambda pair: -run.scores[pair]):
            run.ranked[source].append(target)
        known_sources = {*self.gold_targets, *(judgement.source for judgement in self.judgements)}
        if run.ranked and known_sources.isdisjoint(run.ranked):
            log.warning(f"no source of {path} is in the answers; are their columns the other way?")
        return run._replace(ranked=dict(run.ranked))

    def score(self, run: _PairRun) -> PairScores:
        return PairScores(
            self._score_against_gold(run) if self.gold else None,
            self._score_against_judgements(run) if self.judgements else None,
        )

    def compute_item_scores(self, run: _PairRun, sources: list[str]) -> dict[str, list[float]]:
        """Return each measure per source or judgement. `f1` includes sources with no gold pair."""
        listed, graded = self._compare_with_judgements(run)
        measures = {
            "f1": [self._compute_f1(run, source) for source in sources] if self.gold else [],
            "map": self._compute_average_precisions(run),
            "accuracy": listed,
            "level_accuracy": graded,
        }
        return {name: values for name, values in measures.items() if values}

    def _score_against_gold(self, run: _PairRun) -> GoldScores:
        predicted = correct = 0
        best_f1, best_threshold = 0.0, None
        top = [0.0] * len(_CUTOFFS)
        ranked = sorted(run.scores, key=run.scores.__getitem__, reverse=True)
        for score, group in groupby(ranked, run.scores.__getitem__):
            hits = [pair in self.gold for pair in group]
            for index, cutoff in enumerate(_CUTOFFS):
                top[index] += min(max(cutoff - predicted, 0), len(hits)) * sum(hits) / len(hits)
            predicted, correct = predicted + len(hits), correct + sum(hits)
            if (f1 := 2 * correct / (predicted + len(self.gold))) > best_f1:
                best_f1, best_threshold = f1, score
        lists = self._mark_hits(run)
        return GoldScores(
            gold=len(self.gold),
            predicted=predicted,
            correct=correct,
            precision=correct / predicted if predicted else 0.0,
            recall=correct / len(self.gold),
            f1=2 * correct / (predicted + len(self.gold)),
            **{f"p_at_{k}": relevant / k for k, relevant in zip(_CUTOFFS, top, strict=True)},
            best_f1=best_f1,
            best_threshold=best_threshold,
            map=fmean(self._compute_average_precisions(run)),
            success=fmean(sum(hits[:1]) for hits in lists),
            p_at_5=fmean(sum(hits[:_SHORT_CUTOFF]) / _SHORT_CUTOFF for hits in lists),
        )

    def _mark_hits(self, run: _PairRun) -> list[list[bool]]:
        return [
            [target in relevant for target in run.ranked.get(source, [])]
            for source, relevant in self.gold_targets.items()
        ]

    def _compute_average_precisions(self, run: _PairRun) -> list[float]:
        measures = []
        for hits, relevant in zip(self._mark_hits(run), self.gold_targets.values(), strict=True):
            ranks = [rank for rank, hit in enumerate(hits, 1) if hit]
            measures.append(
                sum(count / rank for count, rank in enumerate(ranks, 1)) / len(relevant)
            )
        return measures

    def _compute_f1(self, run: _PairRun, source: str) -> float:
        relevant, retrieved = self.gold_targets.get(source, set()), run.ranked.get(source, [])
        size = len(relevant) + len(retrieved)
        return 2 * len(relevant.intersection(retrieved)) / size if size else 1.0

    def _score_against_judgements(self, run: _PairRun) -> JudgedScores:
        listed, graded = self._compare_with_judgements(run)
        return JudgedScores(
            len(listed), fmean(listed), len(graded), fmean(graded) if graded else None
        )

    def _compare_with_judgements(self, run: _PairRun) -> tuple[list[float], list[float]]:
        """Return 1 or 0 per judgement: whether `run` agrees on the match, and on its level."""
        has_levels = bool(run.levels) or not run.scores
        return (
            [float((judged[:2] in run.scores) == judged.is_match) for judged in self.judgements],
            [
                float(run.levels.get(judged[:2], Level.UNRELATED) == judged.level)
                for judged in self.judgements
                if judged.level is not None and has_levels
            ],
        )


def _read_gold(path: Path | str, encoding: str | None) -> set[Pair]:
    gold = {(pair.source, pair.target) for pair in read_pairs(path, encoding)}
    if not gold:
        raise InputError("has no pairs", path)
    judged: list[Judgement] = []
    with suppress(InputError):  # most gold files have no column of verdicts
        judged = read_judgements(path, encoding) if Path(path).is_file() else []
    if not all(judgement.is_match for judgement in judged):
        raise InputError("lists pairs that are judged wrong; give it as --judgements", path)
    return gold


def _run_t_test(first: list[float], second: list[float]) -> PairedTest:
    gains = np.subtract(second, first)
    varies = round_score(float(np.ptp(gains)))
    t = gains.mean() / gains.std(ddof=1) * np.sqrt(len(gains)) if varies else None
    p = compute_t_test_p(gains)
    significant = p is not None and p < SIGNIFICANCE_LEVEL
    return PairedTest(len(gains), fmean(first), fmean(second), t and round_score(t), p, significant)
