"""`--method auto`: run self-training, then derive the threshold, the levels and the lexicon."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
from scipy.sparse import csr_array

from corpusbuild.alignment.documents.candidates import DocumentTask, ScoredCandidates, assign_levels
from corpusbuild.alignment.documents.classifier.calibration import select_threshold
from corpusbuild.alignment.documents.classifier.metadata import compute_median_difference
from corpusbuild.alignment.documents.classifier.representations import StaticRepresentations
from corpusbuild.alignment.documents.classifier.self_training import (
    SelfTrainingRound,
    adapt_round,
    run_self_training,
    select_round,
)
from corpusbuild.alignment.documents.classifier.serialization import load_classifier
from corpusbuild.alignment.documents.classifier.word_links import WordLinker
from corpusbuild.alignment.documents.options import DocumentOptions
from corpusbuild.alignment.documents.result import SelfTrainingSummary
from corpusbuild.core.parallel import Workers
from corpusbuild.core.progress import report_progress
from corpusbuild.core.records import Document
from corpusbuild.numeric import sparse_rows
from corpusbuild.numeric.top_k import VectorSpace

_MIN_ENTRY_PROBABILITY, _MIN_EXAMPLE_PROBABILITY = 0.15, 0.4
_EXAMPLE_COUNT = 60


def score_by_classifier(
    task: DocumentTask, options: DocumentOptions, workers: Workers
) -> ScoredCandidates:
    params = task.params
    classifier = load_classifier(params.weights_path)

    def train(
        task: DocumentTask, pivot_matches: VectorSpace | None = None
    ) -> tuple[SelfTrainingRound, StaticRepresentations]:
        with report_progress("Indexing documents"):
            static = StaticRepresentations(task, options, workers, pivot_matches)
        last = select_round(run_self_training(static, classifier, options.rounds))
        return adapt_round(last, classifier, static) if last.number else last, static

    def match_with_pivot(documents: Sequence[Document]) -> csr_array:
        last, _ = train(DocumentTask(documents, task.pivot, params=params))
        matches, shape = last.features.pairs.take(last.matching), (len(documents), len(task.pivot))
        return sparse_rows.build_from_coordinates(
            last.probabilities[last.matching], *matches, shape
        )

    last, static = train(
        task, VectorSpace(*map(match_with_pivot, task[:2])) if task.pivot else None
    )
    probabilities, similarities = last.probabilities, last.features.cosine_sum
    threshold = select_threshold(probabilities[last.matching])
    accepted = last.matching[probabilities[last.matching] >= threshold]
    median = max(np.median(similarities[accepted]) if len(accepted) else 0, 1.0)
    highly, marginally, weakly = params.level_probabilities
    levels = np.minimum(
        assign_levels(probabilities, (highly, threshold, marginally, weakly)),
        assign_levels(similarities / median, params.level_similarities),
    )
    lexicon = sparse_rows.filter_values(last.lexicon, last.lexicon.data >= _MIN_ENTRY_PROBABILITY)
    vocabulary = static.vocabulary
    return ScoredCandidates(
        last.features.pairs,
        probabilities,
        [last.features.tie_break],
        levels,
        {},
        threshold,
        WordLinker(static, lexicon).find_shared_terms,
        _summarize_training(last, lexicon, static),
        lambda: vocabulary.iter_entries(lexicon),
    )


def _summarize_training(
    last: SelfTrainingRound, lexicon: csr_array, static: StaticRepresentations
) -> SelfTrainingSummary:
    likely = sparse_rows.filter_values(lexicon, lexicon.data >= _MIN_EXAMPLE_PROBABILITY)
    entries = (x for x in static.vocabulary.iter_entries(likely) if x.source != x.target)
    expected_count = float(last.probabilities[last.matching].sum())
    (source, target), labels = static.attributes, last.pseudo_labels
    log_ratio, lag = (
        compute_median_difference(target[name][labels.target] - source[name][labels.source])
        for name in ("length", "date")
    )
    return SelfTrainingSummary(
        rounds=last.number,
        training_pairs=labels.size,
        word_pairs=int(lexicon.nnz),
        examples=[(x.source, x.target, x.weight) for x in islice(entries, _EXAMPLE_COUNT)],
        partner_share=round(expected_count / min(map(len, static.task[:2])), 3),
        length_ratio=None if log_ratio is None else round(float(np.exp(log_ratio)), 2),
        date_lag=None if lag is None or static.options.ignore_dates else int(lag),
    )
