"""Training examples of the pair classifier: presumed translations and their synthetic negatives."""

from collections.abc import Sequence

import numpy as np

from corpusbuild.alignment.scoring.classifier import negatives
from corpusbuild.alignment.scoring.classifier.features import PAIR_FEATURES, compute_cosines
from corpusbuild.alignment.scoring.classifier.model import FeatureModel, count_cells
from corpusbuild.alignment.scoring.classifier.training_corpus import TrainingCorpus
from corpusbuild.alignment.scoring.classifier.weights import (
    ClassifierWeights,
    fit_pair_weights,
    fit_token_weights,
    load_initial_weights,
)
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Bools, Floats, Ints

_MAX_EXAMPLE_CELLS = 2_000_000


def select_examples(corpus: TrainingCorpus, pairs: CandidatePairs) -> Ints:
    """Return the indices of the first distinct `pairs`, as many as `TrainingExamples` can take."""
    indices = corpus.select_distinct(pairs)[: corpus.hyperparameters.max_examples]
    cells = count_cells(*corpus.get_lengths(pairs.take(indices)))
    return indices[np.cumsum(cells) <= _MAX_EXAMPLE_CELLS]


class TrainingExamples:
    """The features of some presumed translations, and of one negative per pair and noise type."""

    def __init__(
        self,
        corpus: TrainingCorpus,
        model: FeatureModel,
        pairs: CandidatePairs,
        vectors: Sequence[Floats] | None,
        random: np.random.Generator,
    ):
        """`vectors` holds the embeddings of both sides of `pairs`, row by row."""

        def compare_rows(rows: Ints) -> Floats:
            if vectors is None:
                return np.zeros(pairs.size, np.float32)
            return compute_cosines(vectors[0], vectors[1][rows])

        self._hyperparameters = corpus.hyperparameters
        batch = corpus.create_batch(pairs, model, compare_rows(np.arange(pairs.size)))
        self._misaligned_rows = negatives.choose_misaligned_rows(batch, random)
        similar_rows = negatives.choose_similar_rows(
            batch, len(corpus.sides[1].terms), self._misaligned_rows
        )
        batches = [
            batch._replace(target=batch.target.take(rows), cosines=compare_rows(rows))
            for rows in (self._misaligned_rows, similar_rows)
        ]
        batches += negatives.create_edited_pairs(
            batch, corpus.words, batches[0].cosines, corpus.hyperparameters, random
        )
        # For each noise type, the positives from which its negatives were made.
        self.origins = [np.arange(pairs.size)] + [
            np.flatnonzero(negatives.find_changed_rows(batch, edited)) for edited in batches[1:]
        ]
        self.positives = model.extract_features(batch, corpus.words)
        self.negatives = [
            model.extract_features(edited.take(rows), corpus.words)
            for edited, rows in zip(batches, self.origins, strict=True)
        ]

    def fit_token_weights(self, posteriors: Floats, prior: Floats) -> Floats:
        """Tell the tokens of the positives, weighted by `posteriors`, from misaligned ones."""
        return np.array(
            [
                fit_token_weights(
                    (self.positives.tokens[side], self.negatives[0].tokens[side]),
                    (posteriors, posteriors[rows]),
                    prior[side],
                    self._hyperparameters.token_l2_penalty,
                )
                for side, rows in enumerate((self.origins[0], self._misaligned_rows))
            ]
        )

    def fit_weights(
        self, posteriors: Floats, token_weights: Floats, is_rejected: Bools | None = None
    ) -> ClassifierWeights:
        """Fit the pair weights. A positive and its negatives are weighted by its posterior.

        A pair that a person rejected is a negative of the noise type that it resembles most.
        """
        priors = load_initial_weights().pairs
        penalties = np.full(len(PAIR_FEATURES), self._hyperparameters.pair_l2_penalty)
        penalties[[0, -1]] = self._hyperparameters.free_l2_penalty
        positives = self.positives.pool(token_weights)
        rejected = positives[:0] if is_rejected is None else positives[is_rejected]
        rejected_types = (rejected @ priors.T).argmin(1)
        pair_weights = []
        for noise_type, (features, rows) in enumerate(
            zip(self.negatives, self.origins, strict=True)
        ):
            judged = rejected[rejected_types == noise_type]
            matrices = positives, np.concatenate([features.pool(token_weights), judged])
            weights = posteriors, np.append(posteriors[rows], np.ones(len(judged)))
            pair_weights.append(fit_pair_weights(matrices, weights, priors[noise_type], penalties))
        return ClassifierWeights(token_weights, np.array(pair_weights))
