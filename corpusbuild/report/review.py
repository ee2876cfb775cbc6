"""The `review` page: a sample of a bitext, stratified by score, for a person to judge."""

import math
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import batched, chain
from pathlib import Path
from typing import Any

import numpy as np

from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import parse_languages
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.core.results import StageResult
from corpusbuild.filtering.cleaning import PairCleaner
from corpusbuild.filtering.filter_options import FilterOptions
from corpusbuild.filtering.pair_filter import LanguagePair
from corpusbuild.filtering.rejection_log import CheckedPair
from corpusbuild.filtering.scoring import SHARD_PAIRS, score_pairs
from corpusbuild.filtering.spool import PairSpool
from corpusbuild.formats.bitexts.bitext import read_bitext
from corpusbuild.formats.io.output import check_outputs
from corpusbuild.formats.sentence_judgements import SentenceJudgements, read_sentence_judgements
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.ragged import rank_within_groups
from corpusbuild.report.pages import write_page
from corpusbuild.report.review_options import ReviewOptions

_BAND_COUNT = 10


@dataclass(frozen=True)
class ReviewResult(StageResult):
    """What the page holds. `has_own_scores` is false if `filter`'s classifier gave the scores."""

    langs: tuple[str, str]
    pairs: int
    has_own_scores: bool
    bands: list[dict[str, float]]  # the `threshold` and the `size` of each, by ascending score
    sample: list[dict[str, Any]]  # in the order of review

    TEMPLATE = "review"
    HEADING = "Review of sentence pairs"

    def get_page_data(self) -> dict[str, Any]:
        return {"langs": self.langs, "bands": self.bands, "pairs": self.sample}

    def summary(self) -> str:
        return f"The page has {len(self.sample):,} of {self.pairs:,} pairs to judge."


def review(
    bitext: Sequence[Path | str],
    langs: Sequence[str],
    output: Path | str,
    options: ReviewOptions | None = None,
    workers: Workers = SERIAL,
) -> ReviewResult:
    """Write one offline page to `output`. A bitext that lacks scores is scored as by `filter`."""
    options, languages = options or ReviewOptions(), parse_languages(langs)
    check_outputs([output], [*bitext, *options.judgements])
    judgements = read_sentence_judgements(options.judgements)
    with tempfile.TemporaryFile(dir=workers.temporary_directory) as file:
        spool, own_scores = PairSpool(file), []
        for batch in batched(read_bitext(bitext, languages, options), SHARD_PAIRS):
            spool.append([CheckedPair(pair.source, pair.target, pair, "") for pair in batch])
            own_scores.append(np.array([pair.score for pair in batch], np.float64))
        if not spool.pair_count:
            raise InputError("holds no pairs", bitext[0])
        scores: Floats = np.concatenate(own_scores)
        if not (has_own_scores := not np.isnan(scores).any()):
            scores = _score_spool(spool, languages, options.seed, workers)
        thresholds = compute_thresholds(scores)
        bands = np.searchsorted(thresholds, scores, "right") - 1
        selected = dict.fromkeys(draw_stratified(bands, options.sample_size, options.seed).tolist())
        for index, pair in enumerate(chain.from_iterable(spool.read_batches())):
            if index in selected:
                position = {"score": scores.item(index), "band": bands.item(index)}
                selected[index] = _describe_pair(pair, judgements) | position
    sizes = np.bincount(bands, minlength=len(thresholds)).tolist()
    result = ReviewResult(
        (languages[0].code, languages[1].code),
        len(scores),
        has_own_scores,
        [{"threshold": t, "size": size} for t, size in zip(thresholds, sizes, strict=True)],
        list(filter(None, selected.values())),
    )
    write_page(result, output)
    return result


def compute_thresholds(scores: Floats) -> list[float]:
    """Return the lower bounds of equal score bands: tenths for probabilities, else round steps."""
    low, high = float(scores.min()), float(scores.max())
    if low >= 0 and high <= 1:
        low, high = 0.0, 1.0
    step = float(f"{(high - low) / _BAND_COUNT:.1g}") or 1.0
    first = math.floor(low / step)
    bounds = range(first, max(math.ceil(high / step), first + 1))
    return [min(low, first * step), *(float(f"{step * index:.12g}") for index in bounds[1:])]


def draw_stratified(bands: Ints, size: int, seed: int) -> Ints:
    """Draw `size` indices, taking from the `bands` in turn, so that any prefix covers them all."""
    order = np.random.default_rng(seed).permutation(len(bands))
    ranks = rank_within_groups(bands, order)
    return order[np.argsort(ranks[order], kind="stable")[:size]]


def _score_spool(spool: PairSpool, langs: LanguagePair, seed: int, workers: Workers) -> Floats:
    options = FilterOptions(seed=seed)
    originals = (pair.original for batch in spool.read_batches() for pair in batch)
    pairs = PairCleaner(langs, options).check([("", originals)], workers)
    with tempfile.TemporaryFile(dir=workers.temporary_directory) as file:
        return score_pairs(pairs, PairSpool(file), langs, options, workers)[0]


def _describe_pair(pair: CheckedPair, judgements: SentenceJudgements) -> dict[str, Any]:
    judgement = judgements.get(pair.source, pair.target)
    stored = judgement and {
        "verdict": "yes" if judgement.is_accepted else "no",
        "texts": [judgement.source, judgement.target],
    }
    return {"source": pair.source, "target": pair.target, "judgement": stored}
