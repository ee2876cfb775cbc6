"""`PairFilter`, the interface of a rule that rejects sentence pairs, and the batch that it sees."""

from collections.abc import Iterable
from itertools import compress
from typing import NamedTuple, Self

from corpusbuild.core.languages import Language
from corpusbuild.filtering.options import CleaningOptions

LanguagePair = tuple[Language, Language]


class BatchSide(NamedTuple):
    """One language of a batch. Each list has one item for each pair."""

    texts: list[str]  # untokenised, with mojibake repaired and spaces for control characters
    tokenized: list[str]  # tokens joined by single spaces, unescaped
    token_counts: list[int]
    outputs: list[str]  # the text that the caller receives for a retained pair

    def select(self, mask: list[bool]) -> BatchSide:
        return BatchSide._make(list(compress(column, mask)) for column in self)


class PairBatch(NamedTuple):
    """Consecutive sentence pairs, stored by column."""

    source: BatchSide
    target: BatchSide
    scores: list[float | None]
    judgements: list[bool | None]  # a person's verdict on each pair

    def select(self, mask: list[bool]) -> PairBatch:
        """Return the pairs at which `mask` is true."""
        return PairBatch(
            self.source.select(mask),
            self.target.select(mask),
            list(compress(self.scores, mask)),
            list(compress(self.judgements, mask)),
        )


class PairFilter:
    """A rule that rejects sentence pairs.

    A subclass sets `reason` and implements `is_rejected`, or `compute_rejection_mask` if it needs
    tokens, scores or a whole batch. It sees only the pairs that earlier filters retained. An
    instance is pickled to worker processes, so it must not keep state between calls.
    """

    reason: str  # the identifier in `dropped.tsv` and in the counts of a result
    description = ""  # of a built-in filter's reason, for summaries
    depends_on_tokens = False  # if true, it runs again after subword splitting or truecasing
    is_overridable = True  # if true, a pair that a person accepted passes

    @classmethod
    def from_options(cls, options: CleaningOptions, langs: LanguagePair) -> Self | None:
        """Build a registered filter, or return None if `options` disable it."""
        return cls() if cls.reason in options.rules else None

    def fit(self, sample: PairBatch) -> Self:
        """Return the filter to apply to one bitext, given an untokenised `sample` of its start."""
        return self

    def is_rejected(self, source: str, target: str) -> bool:
        """Return whether to drop the pair with these untokenised sides."""
        raise NotImplementedError

    def compute_rejection_mask(self, batch: PairBatch) -> Iterable[bool]:
        """Return for each pair of `batch` whether to drop it."""
        return map(self.is_rejected, batch.source.texts, batch.target.texts, strict=True)
