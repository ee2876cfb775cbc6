"""The tuned values of mining."""

from dataclasses import dataclass

from corpusbuild.alignment.scoring.classifier.hyperparameters import ClassifierHyperparameters


@dataclass(frozen=True)
class MiningHyperparameters:
    """Settings of retrieval and of the self-training loop."""

    classifier: ClassifierHyperparameters = ClassifierHyperparameters()

    # Retrieval
    search_depth: int = 24  # neighbours of each sentence, before the length penalty
    margin_neighbors: int = 6
    candidates_per_sentence: int = 3
    posting_budget_scale: float = 1.0
    max_ngrams_per_sentence: int = 64
    ngram_weight: float = 0.35
    translations_per_unit: int = 4
    length_tolerance: float = 0.3  # standard deviation of a translation's log length ratio
    document_pair_weight: float = 3.0  # the query weight of being in the paired document
    encoder_neighbors: int = 4

    # Scoring. The weights are those of the classifier's noise types, in order.
    noise_type_weights: tuple[float, ...] = (0.4, 0.1, 0.15, 0.3, 0.25, 0.15)
    score_weight: float = 0.71
    margin_weight: float = 0.34
    competitor_weights: tuple[float, float] = (0.26, 0.19)
    bias: float = -1.25
    min_scale: float = 0.7
    min_competitor_score: float = -2.0
    max_excess: float = 1.0  # of a log-likelihood ratio over the classifier's score
    close_days: int = 2  # documents this near in date are likelier to hold translations

    # Self-training
    max_rounds: int = 12
    min_rounds: int = 4
    sentence_rounds: int = 12_000_000  # a large input gets this many rounds over its sentences
    min_growth: float = 0.02  # of the expected number of translations, for another round
    transliteration_round: int = 2
    min_training_pairs: int = 60
    training_excess: float = 1.3  # training pairs per expected translation
    min_training_weight: float = 0.3
    min_scored_candidates: int = 3000
    shortlist_fraction: float = 0.125  # of the sentences: matches whose competitors are all scored
    min_shortlist: int = 300
