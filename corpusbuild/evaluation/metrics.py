"""BLEU and chrF. sacrebleu extracts sufficient statistics, and NumPy scores many sums at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics import BLEU, CHRF

from corpusbuild.core.errors import ToolError
from corpusbuild.core.parallel import SERIAL, Workers

# The last axis holds sacrebleu's statistics: output length, reference length, four match counts
# and four totals for BLEU, then (output, reference, matches) for each of chrF's six orders.
Statistics = NDArray[np.number]
ScoreArray = NDArray[np.float64]

_MATCHES, _TOTALS, _CHRF = slice(2, 6), slice(6, 10), slice(10, 28)
_SHARD_SENTENCES = 250  # bounds sacrebleu's cache of references, which takes 40 KB a sentence
_SENTENCES_PER_SECOND = 10_000


class MetricSettings(NamedTuple):
    """The settings that sacrebleu's signatures name."""

    tokenizer: str
    ignore_case: bool = False

    def build_metrics(self, references: Sequence[Sequence[str]]) -> tuple[BLEU, CHRF]:
        try:
            bleu = BLEU(
                self.ignore_case, force=True, tokenize=self.tokenizer, references=references
            )
        except RuntimeError as error:  # MeCab is not installed
            raise ToolError(" ".join(str(error).split())) from error
        return bleu, CHRF(lowercase=self.ignore_case, references=references)

    def get_signatures(self, reference_sets: int) -> tuple[str, str]:
        bleu, chrf = self.build_metrics([[""]] * reference_sets)
        return str(bleu.get_signature()), str(chrf.get_signature())

    def extract_statistics(
        self,
        outputs: Sequence[Sequence[str]],
        references: Sequence[Sequence[str]],
        workers: Workers = SERIAL,
    ) -> Statistics:
        """Return the sufficient statistics: (outputs, sentences, statistics)."""
        sentences = len(references[0])
        spans = (slice(i, i + _SHARD_SENTENCES) for i in range(0, sentences, _SHARD_SENTENCES))
        shards = (
            ([lines[span] for lines in outputs], [lines[span] for lines in references])
            for span in spans
        )
        workers = workers.scale_to(sentences * len(outputs) / _SENTENCES_PER_SECOND)
        return np.concatenate(list(workers.map(_extract_shard, shards, self)), axis=1)


def _extract_shard(
    shard: tuple[Sequence[Sequence[str]], ...], metrics: MetricSettings
) -> Statistics:
    outputs, references = shard
    # A private method, which sacrebleu's own significance tests use. A test pins its layout.
    counts = [
        [metric._extract_corpus_statistics(lines, None) for lines in outputs]
        for metric in metrics.build_metrics(references)
    ]
    return np.concatenate(counts, axis=-1, dtype=np.int32)


def has_four_grams(counts: Statistics) -> NDArray[np.bool_]:
    return counts[..., _TOTALS][..., -1] > 0


def is_smoothed(counts: Statistics) -> NDArray[np.bool_]:
    """Return whether BLEU is above 0 only because an order without a match was smoothed."""
    matches = counts[..., _MATCHES]
    return (matches[..., -1] == 0) & (matches[..., 0] > 0) & has_four_grams(counts)


def compute_bleu(counts: Statistics, effective_order: bool = False) -> ScoreArray:
    """Return sacrebleu's BLEU, with exponential smoothing, for each row of summed statistics.

    `effective_order` skips the orders that an output is too short for, as sentence BLEU does.
    """
    length, reference_length = counts[..., 0], counts[..., 1]
    matches, totals = counts[..., _MATCHES], counts[..., _TOTALS]
    smoothed = np.where(matches > 0, matches, 0.5 ** np.cumsum(matches == 0, axis=-1))
    log_precisions = np.where(totals > 0, np.log(smoothed / np.maximum(totals, 1)), 0)
    orders = np.maximum((totals > 0).sum(axis=-1), 1)
    log_brevity = np.minimum(0, 1 - reference_length / np.maximum(length, 1))
    scored = (matches[..., 0] > 0) & (effective_order | has_four_grams(counts))
    return np.where(scored, 100 * np.exp(log_brevity + log_precisions.sum(axis=-1) / orders), 0)


def compute_chrf(counts: Statistics) -> ScoreArray:
    """Return sacrebleu's chrF for each row of summed statistics."""
    output, reference, matches = (counts[..., _CHRF][..., first::3] for first in range(3))
    orders = np.maximum(((output > 0) & (reference > 0)).sum(axis=-1), 1)
    precision = (matches / np.maximum(output, 1)).sum(axis=-1) / orders
    recall = (matches / np.maximum(reference, 1)).sum(axis=-1) / orders
    weight = CHRF.BETA**2
    denominator = np.where(recall > 0, weight * precision + recall, 1)
    return (100 * (1 + weight) * precision * recall / denominator).astype(np.float64)
