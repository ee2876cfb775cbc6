"""Scoring of a bitext of any size: train the pair classifier on a sample, then stream shards."""

import heapq
import random
from collections.abc import Iterable, Iterator
from itertools import batched
from typing import Any

import numpy as np

from corpusbuild.alignment.scoring.classifier.model import PairClassifier
from corpusbuild.alignment.scoring.classifier.serialization import load_classifier
from corpusbuild.alignment.scoring.classifier.training import SAMPLE_PAIRS, fit_pair_classifier
from corpusbuild.alignment.scoring.encoder import Encoder, load_encoder
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.core.progress import report_progress
from corpusbuild.filtering.filter_options import FilterOptions
from corpusbuild.filtering.pair_filter import LanguagePair
from corpusbuild.filtering.rejection_log import CheckedPair
from corpusbuild.filtering.spool import PairSpool
from corpusbuild.formats.bitexts.bitext import read_bitext
from corpusbuild.formats.bitexts.options import BitextInput
from corpusbuild.formats.lexicons.dictionary import read_dictionary
from corpusbuild.numeric.jit import Floats

SHARD_PAIRS = 10_000

_PAIRS_PER_SECOND = 10_000
# These reasons say nothing against the translation, so the pair still gets a score.
_SCORED_REASONS = {None, "duplicate", "near_duplicate", "excluded", "low_score", "numbers"}


def sample_uniformly[T](items: Iterable[T], size: int, seed: int) -> list[T]:
    """Draw up to `size` of `items` in one pass, and return them in their original order."""
    generator = random.Random(seed)
    sample = heapq.nsmallest(size, enumerate(items), key=lambda _: generator.random())
    return [item for _, item in sorted(sample, key=lambda indexed: indexed[0])]


def score_pairs(
    pairs: Iterable[CheckedPair],
    spool: PairSpool,
    langs: LanguagePair,
    options: FilterOptions,
    workers: Workers,
) -> tuple[Floats, PairClassifier | None]:
    """Append `pairs` to `spool`, and return the probability that each one is a translation.

    A pair that a rule shows to be none scores 0. One that a person accepted scores 1, as do all
    others under `rules_only`, when no classifier is returned.
    """
    encoder = load_encoder(options.encoder) if options.encoder else None
    classifier = load_classifier(options.classifier, langs) if options.classifier else None
    is_trained = not options.rules_only and not classifier
    resources = _read_resources(langs, options) if is_trained else {}
    judged: list[CheckedPair] = []

    def iter_unjudged() -> Iterator[tuple[str, str]]:
        for batch in batched(pairs, SHARD_PAIRS):
            spool.append(batch)
            for pair in batch:
                if pair.original.judgement is not None and len(judged) < SAMPLE_PAIRS // 2:
                    judged.append(pair)
                elif not pair.rejection_reason:
                    yield pair.source, pair.target

    sample = sample_uniformly(iter_unjudged(), SAMPLE_PAIRS, options.seed)
    if is_trained:
        sample = [*(pair[:2] for pair in judged), *sample]
        classifier = fit_pair_classifier(
            [source for source, _ in sample],
            [target for _, target in sample],
            labels={index: bool(pair.original.judgement) for index, pair in enumerate(judged)},
            encoder=encoder,
            languages=langs,
            seed=options.seed,
            **resources,
        )
    del sample
    workers = workers.scale_to(spool.pair_count / _PAIRS_PER_SECOND)
    shards = map(_prepare_shard, spool.read_batches())
    scores: list[Floats] = [np.zeros(0)]
    with report_progress("Scoring pairs", spool.pair_count) as advance:
        where = SERIAL if encoder or not classifier else workers
        for shard_scores in where.map(_score_shard, shards, classifier, encoder):
            scores.append(shard_scores)
            advance(len(shard_scores))
    return np.concatenate(scores), classifier


def _read_resources(langs: LanguagePair, options: FilterOptions) -> dict[str, Any]:
    """Read the seed bitext and the dictionaries first, so that a bad file fails at once."""
    seed_options = BitextInput(encoding=options.encoding, check_languages=options.check_languages)
    seed = read_bitext(options.seed_bitext, langs, seed_options) if options.seed_bitext else ()
    return {
        "seed_pairs": sample_uniformly((pair[:2] for pair in seed), SAMPLE_PAIRS, options.seed),
        "dictionaries": [
            list(read_dictionary(path, options.encoding)) for path in options.dictionary
        ],
    }


def _prepare_shard(batch: list[CheckedPair]) -> tuple[Floats, list[str], list[str]]:
    """Return the scores that are already known, NaN elsewhere, and the text of those others."""
    scores = np.full(len(batch), np.nan)
    scores[[pair.rejection_reason not in _SCORED_REASONS for pair in batch]] = 0
    scores[[pair.original.judgement is True for pair in batch]] = 1
    unscored = [batch[index] for index in np.flatnonzero(np.isnan(scores)).tolist()]
    return scores, [pair.source for pair in unscored], [pair.target for pair in unscored]


def _score_shard(
    shard: tuple[Floats, list[str], list[str]],
    classifier: PairClassifier | None,
    encoder: Encoder | None,
) -> Floats:
    scores, sources, targets = shard[0].copy(), shard[1], shard[2]
    if sources:
        scores[np.isnan(scores)] = classifier.score(sources, targets, encoder) if classifier else 1
    return scores
