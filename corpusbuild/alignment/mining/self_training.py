"""Bitext mining by self-training: retrieve, score, retrain on the best pairs, and repeat.

The lexicon is cross-fitted, so a pair that was trained on gains nothing from that. A last step
fits the pair classifier to the mined pairs, to tell whole translations from partial ones.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.mining.candidates import CandidateRetriever
from corpusbuild.alignment.mining.context import DocumentContext, EmbeddingSpace
from corpusbuild.alignment.mining.hyperparameters import MiningHyperparameters
from corpusbuild.alignment.mining.result import MiningRound
from corpusbuild.alignment.mining.scoring import CandidateScorer
from corpusbuild.alignment.scoring.classifier.features import compute_cosines
from corpusbuild.alignment.scoring.classifier.model import DEFAULT_THRESHOLD, FeatureModel
from corpusbuild.alignment.scoring.classifier.training import fit_classifier_weights
from corpusbuild.alignment.scoring.classifier.training_corpus import TrainingCorpus
from corpusbuild.alignment.scoring.encoder import Encoder, embed_texts
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.core.progress import track_progress
from corpusbuild.formats.lexicons.dictionary import DictionaryEntry
from corpusbuild.numeric.candidate_pairs import NO_CANDIDATES, CandidatePairs
from corpusbuild.numeric.jit import Bools, Floats

MIN_PROBABILITY = 0.05  # of a pair that is returned


class MinedPairs(NamedTuple):
    """One-to-one sentence pairs, the likeliest to correspond first."""

    pairs: CandidatePairs
    match_probabilities: Floats  # that the two sentences correspond, wholly or in part
    probabilities: Floats  # that they are a whole translation
    is_copy: Bools  # both sides have the same letters
    rounds: list[MiningRound]
    model: FeatureModel


def mine_sentences(
    sources: Sequence[str],
    targets: Sequence[str],
    *,
    seed_pairs: Sequence[tuple[str, str]] = (),
    dictionaries: Sequence[Iterable[DictionaryEntry]] = (),
    encoder: Encoder | None = None,
    context: DocumentContext | None = None,
    rejected: CandidatePairs = NO_CANDIDATES,
    seed: int = 1,
    hyperparameters: MiningHyperparameters | None = None,
    workers: Workers = SERIAL,
) -> MinedPairs:
    """Find the translations among two non-empty lists of distinct sentences.

    `seed_pairs` are known translations from elsewhere, and `rejected` pairs are never returned.
    """
    hyperparameters = hyperparameters or MiningHyperparameters()
    counts = len(sources), len(targets)
    corpus = TrainingCorpus(sources, targets, seed_pairs, dictionaries, hyperparameters.classifier)
    if seed_pairs:
        corpus.fit_transliteration(NO_CANDIDATES)
    vectors = [embed_texts(encoder, side) for side in (sources, targets)] if encoder else None
    space = EmbeddingSpace(vectors, hyperparameters.encoder_neighbors) if vectors else None
    retriever = CandidateRetriever(corpus, counts, context, hyperparameters)
    scorer = CandidateScorer(corpus, counts, context, space, rejected, hyperparameters)
    max_rounds = np.clip(
        hyperparameters.sentence_rounds // sum(counts),
        hyperparameters.min_rounds,
        hyperparameters.max_rounds,
    )
    training, weights, accepted = NO_CANDIDATES, np.zeros(0), NO_CANDIDATES
    rounds: list[MiningRound] = []
    expected_count = 0.0
    for round_index in track_progress(range(max_rounds), "Mining"):
        if round_index == hyperparameters.transliteration_round:
            corpus.fit_transliteration(training)
            retriever.index_spellings()
        model = corpus.fit_feature_model(training, weights)
        retrieved = retriever.retrieve(model, workers)
        pairs, posteriors, scored_count = scorer.match(retrieved, model, expected_count, workers)
        previous, accepted = accepted, pairs.take(posteriors >= DEFAULT_THRESHOLD)
        added_count = int(np.count_nonzero(~accepted.is_in(previous)))
        rounds.append(MiningRound(training.size, scored_count, accepted.size, added_count))
        growth = float(posteriors.sum()) - expected_count
        expected_count += growth
        if (
            len(rounds) >= hyperparameters.min_rounds
            and growth <= hyperparameters.min_growth * expected_count
        ):
            break
        # Copies would teach the lexicon that words translate as themselves.
        indices = np.flatnonzero(~np.equal(*corpus.get_hashes(pairs)))
        size = hyperparameters.training_excess * posteriors[indices].sum()
        indices = indices[: int(size) + hyperparameters.min_training_pairs]
        training = pairs.take(indices)
        weights = np.maximum(posteriors[indices], hyperparameters.min_training_weight)
    pairs, posteriors = (
        pairs.take(posteriors >= MIN_PROBABILITY),
        posteriors[posteriors >= MIN_PROBABILITY],
    )
    is_copy = np.equal(*corpus.get_hashes(pairs))
    examples = pairs.take((posteriors >= DEFAULT_THRESHOLD) & ~is_copy)
    whole = _score_completeness(corpus, model, pairs, examples, vectors, seed, workers)
    return MinedPairs(pairs, posteriors, posteriors * whole, is_copy, rounds, model)


def _score_completeness(
    corpus: TrainingCorpus,
    model: FeatureModel,
    pairs: CandidatePairs,
    examples: CandidatePairs,
    vectors: list[Floats] | None,
    seed: int,
    workers: Workers,
) -> Floats:
    """Fit the classifier to `examples` as to a bitext, and return its scores of `pairs`."""

    def embed(pairs: CandidatePairs) -> list[Floats]:
        return [side[rows] for side, rows in zip(vectors or (), pairs, strict=True)]

    random = np.random.default_rng(seed)
    examples = examples.take(random.permutation(examples.size))
    verdicts = np.zeros(examples.size, np.int8)
    classifier = fit_classifier_weights(
        corpus, model, examples, verdicts, embed if vectors else None, random
    )
    cosines = compute_cosines(*embed(pairs)) if vectors else None
    return classifier.score_batch(corpus.create_batch(pairs, model, cosines), corpus.words, workers)
