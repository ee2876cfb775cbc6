"""`PairCleaner`: streams a bitext through a chain of pair filters, in parallel shards."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import batched, chain, compress, islice, repeat
from operator import ne
from typing import Any, NamedTuple

from corpusbuild.core.errors import InputError
from corpusbuild.core.options import TokenizerName
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.core.progress import log, report_progress
from corpusbuild.core.records import SentencePair
from corpusbuild.filtering.deduplication import DuplicateFilter, FingerprintSet
from corpusbuild.filtering.mojibake import repair_mojibake
from corpusbuild.filtering.options import CleaningOptions
from corpusbuild.filtering.pair_filter import BatchSide, LanguagePair, PairBatch, PairFilter
from corpusbuild.filtering.preparation import (
    TextPreparation,
    count_tokens,
    prepare_side,
)
from corpusbuild.filtering.registry import build_filters
from corpusbuild.filtering.rejection_log import CheckedPair
from corpusbuild.formats.sentence_judgements import read_sentence_judgements
from corpusbuild.text.characters import count_control_characters
from corpusbuild.text.escaping import has_escapes

_SHARD_CHARACTERS = 1_000_000
_PAIR_OVERHEAD_CHARACTERS = 50  # bounds the size of a shard of tiny pairs
_SECONDS_PER_SHARD = 0.25
_LOOKAHEAD_SHARDS = 8
_RECHECK_BATCH_SIZE = 5000
_FIT_SAMPLE_SIZE = 2000

# Sources, targets, scores and judgements.
_ShardColumns = tuple[list[str], list[str], list[float | None], list[bool | None]]


class _FilterOutcome(NamedTuple):
    reasons: list[str | None]  # for each pair of a batch
    fingerprints: dict[str, dict[int, int]]  # by a duplicate filter's reason and a pair's index

    def mark_duplicates(self, seen: defaultdict[str, FingerprintSet]) -> list[str | None]:
        """Complete `reasons` with the pairs that are in `seen`, and add the others to it."""
        for reason, fingerprints in self.fingerprints.items():
            indices = [index for index in fingerprints if not self.reasons[index]]
            is_new = seen[reason].add([fingerprints[index] for index in indices])
            for index in compress(indices, [not value for value in is_new]):
                self.reasons[index] = reason
        return self.reasons


def _apply_filters(batch: PairBatch, filters: Sequence[PairFilter]) -> _FilterOutcome:
    reasons: list[str | None] = [None] * len(batch.scores)
    indices = list(range(len(reasons)))
    for pair_filter in filters:
        if isinstance(pair_filter, DuplicateFilter) or not indices:
            continue
        rejection_mask = list(pair_filter.compute_rejection_mask(batch))
        if pair_filter.is_overridable and True in batch.judgements:
            verdicts = zip(rejection_mask, batch.judgements, strict=True)
            rejection_mask = [is_rejected and not verdict for is_rejected, verdict in verdicts]
        if any(rejection_mask):
            for index in compress(indices, rejection_mask):
                reasons[index] = pair_filter.reason
            keep_mask = [not is_rejected for is_rejected in rejection_mask]
            batch, indices = batch.select(keep_mask), list(compress(indices, keep_mask))
    fingerprints = {
        item.reason: dict(zip(indices, item.compute_fingerprints(batch), strict=True))
        for item in filters
        if isinstance(item, DuplicateFilter)
    }
    return _FilterOutcome(reasons, fingerprints)


def split_into_shards(pairs: Iterable[SentencePair]) -> Iterator[list[SentencePair]]:
    """Group `pairs` into consecutive shards with about the same number of characters."""
    shard, size = [], 0
    for pair in pairs:
        shard.append(pair)
        size += len(pair.source) + len(pair.target) + _PAIR_OVERHEAD_CHARACTERS
        if size > _SHARD_CHARACTERS:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard


class _ShardTask(NamedTuple):
    """All that a worker needs to filter the shards of one bitext."""

    langs: LanguagePair
    tokenizer: TokenizerName | None  # None if no filter and no output needs tokens
    preparation: TextPreparation
    filters: list[PairFilter]

    def prepare_batch(self, columns: _ShardColumns) -> tuple[PairBatch, Counter[str]]:
        """Return the batch of `columns`, and the counts of what preparing it met."""
        raw = columns[:2]
        texts = [
            list(map(repair_mojibake, side)) if self.preparation.repair else side for side in raw
        ]
        source, target = (
            prepare_side(side, language, self.tokenizer, self.preparation)
            for side, language in zip(texts, self.langs, strict=True)
        )
        counts = Counter(
            repaired=sum(map(ne, zip(*raw, strict=True), zip(*texts, strict=True), strict=True)),
            control_characters=sum(map(count_control_characters, chain(*texts))),
            escaped=sum(has_escapes(a) or has_escapes(b) for a, b in zip(*raw, strict=True)),
            unscored=columns[2].count(None),
            pairs=len(columns[0]),
        )
        return PairBatch(source, target, *columns[2:]), counts


def _check_shard(
    columns: _ShardColumns, task: _ShardTask
) -> tuple[list[str], list[str], _FilterOutcome, Counter[str]]:
    batch, counts = task.prepare_batch(columns)
    return batch.source.outputs, batch.target.outputs, _apply_filters(batch, task.filters), counts


def _to_columns(pairs: Sequence[SentencePair]) -> _ShardColumns:
    sources, targets, scores, *_, judgements = map(list, zip(*pairs, strict=True))
    return sources, targets, scores, judgements


class PairCleaner:
    """Applies the filters that `options` enable, then `custom_filters`, then deduplication.

    `preparation` selects the form of the returned text. `counts` describes the pairs that `check`
    has streamed: `pairs`, `repaired`, `escaped` and `unscored` pairs, and `control_characters`.
    """

    def __init__(
        self,
        langs: LanguagePair,
        options: CleaningOptions,
        custom_filters: Sequence[PairFilter] = (),
        preparation: TextPreparation | None = None,
    ):
        self.langs, self.options = langs, options
        self.preparation = preparation or TextPreparation()
        self.filters = build_filters(options, langs, custom_filters)
        self.counts: Counter[str] = Counter()
        self._judgements = read_sentence_judgements(options.judgements)

    def check(
        self, bitexts: Iterable[tuple[str, Iterable[SentencePair]]], workers: Workers = SERIAL
    ) -> Iterator[CheckedPair]:
        """Stream every pair of `bitexts`, (file name, pairs) tuples, with its rejection reason."""
        seen: defaultdict[str, FingerprintSet] = defaultdict(FingerprintSet)
        with report_progress("Cleaning pairs") as advance:
            for name, pairs in bitexts:
                judged = map(self._apply_judgement, pairs) if self._judgements else pairs
                for shard, (sources, targets, outcome, counts) in self._map_shards(judged, workers):
                    self.counts += counts
                    reasons = outcome.mark_duplicates(seen)
                    yield from map(CheckedPair, sources, targets, shard, repeat(name), reasons)
                    advance(len(shard))
        if (unscored_count := self.counts["unscored"]) and self.options.min_score is not None:
            if unscored_count == self.counts["pairs"]:
                raise InputError("--min-score needs a bitext with scores, and this one has none")
            log.warning(f"--min-score could not judge {unscored_count:,} pairs that have no score")

    def _apply_judgement(self, pair: SentencePair) -> SentencePair:
        verdict = self._judgements.get(pair.source, pair.target) or self._judgements.get(
            repair_mojibake(pair.source), repair_mojibake(pair.target)
        )
        if not verdict:
            return pair
        return pair._replace(
            source=verdict.source, target=verdict.target, judgement=verdict.is_accepted
        )

    def _map_shards(
        self, pairs: Iterable[SentencePair], workers: Workers
    ) -> Iterator[tuple[list[SentencePair], Any]]:
        """Fit the filters on the first shards of `pairs`, and stream each shard with its result."""
        shards = split_into_shards(pairs)
        head = list(islice(shards, _LOOKAHEAD_SHARDS))
        if not head:
            return
        leading_pairs = list(chain.from_iterable(head))
        sample = leading_pairs[:: math.ceil(len(leading_pairs) / _FIT_SAMPLE_SIZE)]
        task = _ShardTask(self.langs, None, self.preparation._replace(output="raw"), [])
        sample_batch, _ = task.prepare_batch(_to_columns(sample))
        tokenizer = self.options.tokenizer if self.options.needs_tokens else None
        filters = [pair_filter.fit(sample_batch) for pair_filter in self.filters]
        task = _ShardTask(self.langs, tokenizer, self.preparation, filters)
        workers = workers.scale_to(len(head) * _SECONDS_PER_SHARD)
        pending: deque[list[SentencePair]] = deque()  # the workers get only the columns

        def iter_columns() -> Iterator[_ShardColumns]:
            for shard in chain(head, shards):
                pending.append(shard)
                yield _to_columns(shard)

        for result in workers.map(_check_shard, iter_columns(), task):
            yield pending.popleft(), result

    def check_retokenized(self, pairs: Iterable[CheckedPair]) -> Iterator[CheckedPair]:
        """Filter retokenised `pairs`: subwords lengthen a pair, and truecasing can equate two."""
        filters = [pair_filter for pair_filter in self.filters if pair_filter.depends_on_tokens]
        seen: defaultdict[str, FingerprintSet] = defaultdict(FingerprintSet)
        for batch in batched(pairs, _RECHECK_BATCH_SIZE):
            sources, targets, originals, files, _ = map(list, zip(*batch, strict=True))
            source, target = (BatchSide(t, t, count_tokens(t), t) for t in (sources, targets))
            outcome = _apply_filters(
                PairBatch(source, target, [None] * len(batch), [None] * len(batch)), filters
            )
            reasons = outcome.mark_duplicates(seen)
            yield from map(CheckedPair, sources, targets, originals, files, reasons, strict=True)


def check_pairs(
    pairs: Iterable[SentencePair],
    langs: LanguagePair,
    options: CleaningOptions,
    workers: Workers = SERIAL,
) -> Iterator[CheckedPair]:
    """Stream every one of `pairs` in order, untokenised and repaired, with its rejection reason."""
    return PairCleaner(langs, options).check([("", pairs)], workers)
