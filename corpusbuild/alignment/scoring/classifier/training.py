"""Self-training of the pair classifier on a noisy bitext, against synthetic negatives.

The cross-fitted lexicon is trained on all pairs, since a wrong pair's word pairs seldom recur. EM
then alternates between estimating the noise rate and the posteriors, and refitting the weights.
"""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np
from scipy.special import expit

from corpusbuild.alignment.scoring.classifier.examples import TrainingExamples, select_examples
from corpusbuild.alignment.scoring.classifier.hyperparameters import ClassifierHyperparameters
from corpusbuild.alignment.scoring.classifier.language_penalty import fit_language_penalties
from corpusbuild.alignment.scoring.classifier.model import FeatureModel, PairClassifier
from corpusbuild.alignment.scoring.classifier.noise_rate import (
    combine_noise_types,
    compute_prior_log_odds,
    estimate_noise_rate,
)
from corpusbuild.alignment.scoring.classifier.training_corpus import TrainingCorpus
from corpusbuild.alignment.scoring.classifier.weights import ClassifierWeights, load_initial_weights
from corpusbuild.alignment.scoring.encoder import Encoder, embed_texts
from corpusbuild.core.languages import Language
from corpusbuild.core.progress import report_progress
from corpusbuild.formats.lexicons.dictionary import DictionaryEntry
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Bools, Floats, Ints

SAMPLE_PAIRS = 50_000  # a larger sample than this adds nothing to `fit_pair_classifier`

_MIN_EXAMPLES = 300  # a smaller corpus is topped up from the seed bitext


def fit_pair_classifier(
    sources: Sequence[str],
    targets: Sequence[str],
    *,
    languages: Sequence[Language] = (),
    seed_pairs: Sequence[tuple[str, str]] = (),
    dictionaries: Sequence[Iterable[DictionaryEntry]] = (),
    encoder: Encoder | None = None,
    labels: Mapping[int, bool] | None = None,
    seed: int = 1,
    hyperparameters: ClassifierHyperparameters | None = None,
) -> PairClassifier:
    """Train on a uniform sample of a noisy bitext, of at most about `SAMPLE_PAIRS` pairs.

    `languages`, if given, adds the evidence of language identification. `seed_pairs` are known
    translations from elsewhere. `labels` says, by index, which pairs of the sample a person
    accepted or rejected. `encoder` embeds only a few thousand pairs.
    """
    hyperparameters, labels = hyperparameters or ClassifierHyperparameters(), labels or {}
    random = np.random.default_rng(seed)
    corpus = TrainingCorpus(sources, targets, seed_pairs, dictionaries, hyperparameters)
    # 1 for an accepted pair or a seed pair, -1 for a rejected pair, and 0 for the rest.
    verdicts = np.repeat([0, 1], [len(sources), len(seed_pairs)])
    verdicts[list(labels)] = [1 if is_accepted else -1 for is_accepted in labels.values()]
    # Judged pairs come first, so that they are examples.
    rows = random.permutation(len(sources))
    rows = rows[np.argsort(verdicts[rows] == 0, kind="stable")]
    rows = np.append(rows, corpus.seed_pairs.source[: max(_MIN_EXAMPLES - len(rows), 0)])
    pairs, verdicts = CandidatePairs(rows, rows), verdicts[rows]
    with report_progress("Training the classifier"):
        corpus.fit_transliteration(pairs.take(verdicts >= 0))
        model = corpus.fit_feature_model(pairs.take(verdicts >= 0), np.ones(np.sum(verdicts >= 0)))

    def embed(pairs: CandidatePairs) -> list[Floats]:
        assert encoder is not None
        sides = zip(corpus.sentences, pairs, strict=True)
        return [embed_texts(encoder, [texts[row] for row in rows]) for texts, rows in sides]

    classifier = fit_classifier_weights(
        corpus, model, pairs, verdicts, embed if encoder else None, random
    )
    side_penalties = fit_language_penalties(
        (sources, targets), languages, hyperparameters.language_weight
    )
    return dataclasses.replace(classifier, language_penalties=side_penalties)


def fit_classifier_weights(
    corpus: TrainingCorpus,
    model: FeatureModel,
    pairs: CandidatePairs,
    verdicts: Ints,
    embed: Callable[[CandidatePairs], list[Floats]] | None,
    random: np.random.Generator,
) -> PairClassifier:
    """Fit the weights and the noise rate to the first few thousand `pairs`, given the lexicon.

    `verdicts` is 1 for a known translation, -1 for a known error, and otherwise 0. `embed` returns
    the embeddings of both sides of some pairs.
    """
    hyperparameters, indices = corpus.hyperparameters, select_examples(corpus, pairs)
    # Too few pairs show no noise rate, and are presumed clean.
    weights, noise_rate = load_initial_weights(), 0.0
    if len(indices) >= hyperparameters.min_examples:
        pairs = pairs.take(indices)
        examples = TrainingExamples(corpus, model, pairs, embed(pairs) if embed else None, random)
        is_sampled = ~pairs.is_in(corpus.seed_pairs)
        weights, noise_rate = _run_em(examples, verdicts[indices], is_sampled, hyperparameters)
    prior_log_odds = compute_prior_log_odds(noise_rate, hyperparameters)
    return PairClassifier(model, weights, noise_rate, prior_log_odds, embed is not None)


def _run_em(
    examples: TrainingExamples,
    verdicts: Ints,
    is_sampled: Bools,
    hyperparameters: ClassifierHyperparameters,
) -> tuple[ClassifierWeights, float]:
    """Return the weights and the noise rate among the examples in `is_sampled`."""
    weights = initial = load_initial_weights()
    for step in range(hyperparameters.reweighting_rounds + 1):
        ratios = combine_noise_types(examples.positives.pool(weights.tokens) @ weights.pairs.T)
        noise_rate = estimate_noise_rate(ratios[is_sampled])
        posteriors = np.where(
            verdicts,
            verdicts > 0,
            expit(ratios + compute_prior_log_odds(noise_rate, hyperparameters)),
        )
        if step < hyperparameters.reweighting_rounds:
            tokens = (
                weights.tokens
                if step % 2
                else examples.fit_token_weights(posteriors, initial.tokens)
            )
            weights = examples.fit_weights(posteriors, tokens, verdicts < 0)
    return weights, noise_rate
