"""Self-training: classify the candidates, select pseudo-labels, relearn the features, repeat."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from corpusbuild.alignment.documents.candidates import DocumentTask
from corpusbuild.alignment.documents.classifier.adaptation import adapt_probabilities
from corpusbuild.alignment.documents.classifier.calibration import (
    ClassifierInput,
    compute_expected_f1,
    predict_log_odds,
    predict_probabilities,
)
from corpusbuild.alignment.documents.classifier.features import (
    CandidateBatch,
    FeatureTable,
    extract_features,
)
from corpusbuild.alignment.documents.classifier.near_duplicates import group_near_duplicates
from corpusbuild.alignment.documents.classifier.neighbor_scores import compute_neighbor_scores
from corpusbuild.alignment.documents.classifier.network import DocumentClassifier
from corpusbuild.alignment.documents.classifier.representations import StaticRepresentations
from corpusbuild.alignment.documents.hyperparameters import DocumentHyperparameters
from corpusbuild.core.parallel import Workers
from corpusbuild.core.progress import report_progress
from corpusbuild.numeric.bipartite_matching import argsort_descending, match_greedily
from corpusbuild.numeric.candidate_pairs import NO_CANDIDATES, CandidatePairs
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.ragged import rank_within_groups
from corpusbuild.numeric.shards import release_pages

# Self-training is undone only below this many pairs, and if it confirms some but loses many.
_MAX_FALLBACK_PAIRS, _MIN_CONFIRMED_PAIRS, _MIN_RETAINED_FRACTION = 200, 4, 0.7


class SelfTrainingRound(NamedTuple):
    """One round's candidates and their probabilities."""

    number: int
    pseudo_labels: CandidatePairs  # what the round was trained on
    lexicon: csr_array
    features: FeatureTable
    classifier_input: ClassifierInput
    representatives: Ints  # the candidates in `classifier_input`
    represented_by: Ints  # per candidate: itself, or the best between the same near-duplicates
    log_odds: Floats  # of the pairwise network, per representative
    probabilities: Floats
    matching: Ints  # candidates that share no document, by descending probability
    is_final: bool = False


def select_pseudo_labels(
    current: SelfTrainingRound, params: DocumentHyperparameters
) -> CandidatePairs:
    """Return the likely pairs, and at least as many as are expected to be correct.

    A pair with a close competitor is left out: training on the guess would confirm it.
    """
    matched = current.probabilities[current.matching]
    count = max(np.count_nonzero(matched >= params.pseudo_label_probability), round(matched.sum()))
    own = current.probabilities[current.representatives]
    competitors = compute_neighbor_scores(current.classifier_input.features.pairs, own).best
    contested = current.representatives[competitors > params.max_competitor_ratio * own]
    likely = current.matching[:count]
    return current.features.pairs.take(likely[~np.isin(likely, contested)])


def run_self_training(
    static: StaticRepresentations, classifier: DocumentClassifier, max_rounds: int
) -> Iterator[SelfTrainingRound]:
    """Yield each round, until the pseudo-labels converge or stop growing."""
    task, params = static.task, static.task.params
    judged = task.forced.union(task.forbidden)
    with report_progress("Finding candidates"):
        pairs = static.initial_candidates
        groups = [
            group_near_duplicates(vectors, side["title_hash"], excluded, params, static.workers)
            for vectors, side, excluded in zip(
                static.monolingual, static.attributes, judged, strict=True
            )
        ]
    labels = task.forced.take(match_greedily(task.forced, np.arange(task.forced.size)))
    query_masks = [np.full(len(side), bool(labels.size or task.dictionaries)) for side in groups]
    features = FeatureTable(NO_CANDIDATES, {})
    for number in range(max_rounds + 1):
        with report_progress(f"Learning from {labels.size:,} pairs" if labels.size else "Scoring"):
            learned = static.learn(labels)
            pairs = pairs.union(judged, static.search_candidates(learned, query_masks))
            features = extract_features(CandidateBatch(pairs, static, learned), features)
            classified = _classify(features, task, groups, classifier, static.workers)
            current = SelfTrainingRound(number, labels, learned.lexicon, features, *classified)
        labels = select_pseudo_labels(current, params)
        new_count = np.count_nonzero(~labels.is_in(current.pseudo_labels))
        has_converged = new_count <= params.convergence_fraction * labels.size
        has_converged |= labels.size <= current.pseudo_labels.size
        # Further pseudo-labels would not enter the lexicon.
        has_converged |= current.pseudo_labels.size >= params.max_training_pairs
        is_final = not new_count or (has_converged and number >= params.min_rounds)
        yield current._replace(is_final=is_final or number == max_rounds)
        if is_final:
            return
        # The documents of a confirmed pair need no further search, and few competitors.
        confirmed = pairs.take(current.probabilities >= params.confirmed_probability)
        query_masks = [
            np.bincount(indices, minlength=len(side)) == 0
            for indices, side in zip(confirmed, groups, strict=True)
        ]
        order = np.argsort(-(features.cosine_sum + current.probabilities), kind="stable")
        keep_mask = np.zeros(pairs.size, np.bool_)
        for side, is_open in zip(pairs, query_masks, strict=True):
            limits = np.where(is_open, static.search_count, params.confirmed_candidate_count)
            keep_mask |= rank_within_groups(side, order) < np.maximum(limits, task.top)[side]
        pairs = pairs.take(keep_mask)
        del current, learned, classified  # much of the memory in use


def select_round(rounds: Iterator[SelfTrainingRound]) -> SelfTrainingRound:
    """Return the last round, or the first if self-training on few pairs lowered the expected F1.

    If it confirms almost no pair, the collections are unrelated and the last round is right.
    """
    last = next(rounds)
    before = last.probabilities[last.matching]
    first = last if before.sum() < _MAX_FALLBACK_PAIRS else None
    while not last.is_final:
        del last  # before the next is computed
        last = next(rounds)
    after = last.probabilities[last.matching]
    is_related = np.count_nonzero(after >= 0.5) >= _MIN_CONFIRMED_PAIRS
    has_lost_pairs = after.sum() < _MIN_RETAINED_FRACTION * before.sum()
    is_worse = has_lost_pairs and compute_expected_f1(after) < compute_expected_f1(before)
    return first if first and is_related and is_worse else last


def adapt_round(
    last: SelfTrainingRound, classifier: DocumentClassifier, static: StaticRepresentations
) -> SelfTrainingRound:
    """Classify the candidates of `last` again, with log odds adapted to this collection."""
    indices, shared = last.representatives, (classifier, static.task.params, static.workers)
    initial = last.probabilities[indices]
    adapted = adapt_probabilities(last.classifier_input, last.log_odds, initial, *shared)
    probabilities, matching = _match(last.features, indices, last.represented_by, adapted)
    return last._replace(probabilities=probabilities, matching=matching)


def _classify(
    features: FeatureTable,
    task: DocumentTask,
    groups: Sequence[Ints],
    classifier: DocumentClassifier,
    workers: Workers,
) -> tuple[ClassifierInput, Ints, Ints, Floats, Floats, Ints]:
    """Classify each pair of near-duplicate `groups` once, through its best candidate."""
    pairs = features.pairs
    allowed = np.flatnonzero(~pairs.is_in(task.forbidden))
    grouped = CandidatePairs(groups[0][pairs.source], groups[1][pairs.target])
    sizes = [np.bincount(side) for side in groups]
    shared = allowed[(sizes[0][grouped.source] * sizes[1][grouped.target] > 1)[allowed]]
    shared = shared[np.argsort(-features.take(shared).tie_break, kind="stable")]
    _, best, inverse = np.unique(grouped.take(shared).keys, return_index=True, return_inverse=True)
    represented_by = np.arange(pairs.size, dtype=np.int32)
    represented_by[shared] = shared[best][inverse]
    representatives = allowed[represented_by[allowed] == allowed]
    subset = (
        features if len(representatives) == pairs.size else features.take(representatives, workers)
    )
    data = ClassifierInput(
        subset._replace(pairs=grouped.take(representatives)),
        pairs.is_in(task.forced)[representatives],
        (len(sizes[0]), len(sizes[1])),
    )
    release_pages()
    log_odds = predict_log_odds(data, classifier.pairwise, workers)
    predicted = log_odds  # empty if every candidate is forbidden
    if len(allowed):
        predicted = predict_probabilities(data, log_odds, classifier.calibrator)
    matched = _match(features, representatives, represented_by, predicted)
    return data, representatives, represented_by, log_odds, *matched


def _match(
    features: FeatureTable, representatives: Ints, represented_by: Ints, predicted: Floats
) -> tuple[Floats, Ints]:
    """Extend the representatives' `predicted` probabilities to all pairs, and match greedily."""
    probabilities = np.zeros(features.pairs.size)
    probabilities[representatives] = predicted
    probabilities = probabilities[represented_by]
    plausible = np.flatnonzero(probabilities)
    order = plausible[argsort_descending(probabilities[plausible], features.tie_break[plausible])]
    release_pages()
    return probabilities, match_greedily(features.pairs, order)
