"""Scoring of retrieved candidates with the pair classifier, in two passes.

The first pass scores the candidates of highest margin and shortlists the best matches. The second
scores their remaining competitors, which `estimate_posteriors` needs.
"""

from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.mining.candidates import Candidates, merge_candidates
from corpusbuild.alignment.mining.context import DocumentContext, EmbeddingSpace
from corpusbuild.alignment.mining.hyperparameters import MiningHyperparameters
from corpusbuild.alignment.mining.posteriors import MatchFeatures, estimate_posteriors
from corpusbuild.alignment.scoring.classifier.model import FeatureModel
from corpusbuild.alignment.scoring.classifier.training_corpus import TrainingCorpus
from corpusbuild.alignment.scoring.classifier.weights import load_initial_weights
from corpusbuild.core.parallel import Workers
from corpusbuild.numeric.bipartite_matching import argsort_descending
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Floats, Ints

_MAX_CANDIDATES_PER_SENTENCE = 10  # of the smaller side, in the first pass


class CandidateScorer(NamedTuple):
    """What stays the same from round to round."""

    corpus: TrainingCorpus
    sentence_counts: tuple[int, int]
    context: DocumentContext | None
    space: EmbeddingSpace | None
    rejected: CandidatePairs
    hyperparameters: MiningHyperparameters

    def match(
        self, candidates: Candidates, model: FeatureModel, expected_count: float, workers: Workers
    ) -> tuple[CandidatePairs, Floats, int]:
        """Return one-to-one pairs, their descending probabilities, and the candidates scored.

        `expected_count` is the previous round's estimate of the number of translations.
        """
        hyperparameters, sentence_count = self.hyperparameters, min(self.sentence_counts)
        if self.space:
            nearest = self.space.nearest_pairs
            candidates = merge_candidates([candidates, Candidates(nearest, np.zeros(nearest.size))])
        candidates = candidates.take(np.flatnonzero(~candidates.pairs.is_in(self.rejected)))
        pairs = candidates.pairs
        limit = min(sum(self.sentence_counts) // 2, _MAX_CANDIDATES_PER_SENTENCE * sentence_count)
        limit = max(limit, 3 * int(expected_count), hyperparameters.min_scored_candidates)
        is_scored = (
            pairs.is_in(self.space.nearest_pairs) if self.space else np.zeros(pairs.size, np.bool_)
        )
        is_scored[argsort_descending(candidates.margins)[:limit]] = True
        shortlist_size = int(
            max(
                hyperparameters.shortlist_fraction * sentence_count,
                2 * expected_count,
                hyperparameters.min_shortlist,
            )
        )
        scores = np.zeros(pairs.size)

        def score_and_match(new_indices: Ints) -> tuple[CandidatePairs, Floats]:
            scores[new_indices] = self._score_pairs(pairs.take(new_indices), model, workers)
            is_scored[new_indices] = True
            scored = pairs.take(is_scored)
            features = MatchFeatures(
                scored,
                scores[is_scored],
                candidates.margins[is_scored],
                self.context.classify_relations(scored, hyperparameters.close_days)
                if self.context
                else None,
                self.space.compute_margins(scored) if self.space else None,
            )
            matches, posteriors = estimate_posteriors(
                features, sentence_count, shortlist_size, hyperparameters
            )
            return scored.take(matches), posteriors

        shortlist, _ = score_and_match(np.flatnonzero(is_scored))
        is_competitor = np.isin(pairs.source, shortlist.source) | np.isin(
            pairs.target, shortlist.target
        )
        return *score_and_match(np.flatnonzero(is_competitor & ~is_scored)), int(is_scored.sum())

    def _score_pairs(self, pairs: CandidatePairs, model: FeatureModel, workers: Workers) -> Floats:
        """Return a weighted sum of the classifier's log-likelihood ratios.

        The classifier keeps its initial weights here. Refitted to the pairs that it has selected
        itself, it would only grow more confident of them.
        """
        weights = load_initial_weights()
        batch = self.corpus.create_batch(pairs, model)
        features = model.compute_pair_features(batch, self.corpus.words, weights.tokens, workers)
        return np.vecdot(
            features, np.array(self.hyperparameters.noise_type_weights) @ weights.pairs
        )
