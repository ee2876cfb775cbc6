"""The tuned values of document alignment. An ablation passes `dataclasses.replace` of them."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class WeightedFeatureHyperparameters:
    """The tuned values of `--method features`."""

    # The minimum mean of the three lexical scores at each level, from highly to weakly related.
    level_thresholds: tuple[float, ...] = (0.30, 0.10, 0.06, 0.03)
    baseline_agreement: float = 0.95  # in sentiment, between unrelated documents
    identity_translation_weight: float = 0.25  # a word's wordnet translations sum to 1
    min_name_similarity: float = 0.75  # one edit in four characters
    name_pseudocount: float = 6  # about two rare names, so that one shared name scores below 1
    # Sentiment
    part_of_speech_weights: tuple[float, ...] = (0.5, 0.5, 1.0, 0.5)  # noun, verb, adj., adverb
    sense_pseudocount: float = 0.5  # shrinks the polarity of a word with few senses
    polarity_noise: float = 0.1  # soft threshold on each word's polarity
    negation_scope: int = 3  # tokens, within the clause
    negation_factor: float = -0.5  # "not bad" is weaker than "good"
    negator_polarity: float = -0.1
    intensifier_factor: float = 2.0
    length_pseudocount: int = 10  # words; shrinks the polarity of a short text
    neutral_band: float = 0.001
    strong_polarity: float = 0.05


@dataclass(frozen=True, kw_only=True)
class DocumentHyperparameters:
    """The tuned values of `align-docs`. Those below `weights_path` are for `--method auto`."""

    candidate_count: int = 10  # per document and search
    untranslated_fraction: float = 0.9  # of its passages in the other side's language
    mostly_untranslated_fraction: float = 0.5  # from here those passages are not scored
    graded_candidate_count: int = 30  # the same for --min-level
    hapax_level_thresholds: tuple[float, ...] = (10, 6, 4, 2)
    weighted_features: WeightedFeatureHyperparameters = WeightedFeatureHyperparameters()
    weights_path: Path = Path(__file__).parent / "classifier" / "weights.json"

    # Term matrices
    title_weight: float = 4
    lead_weight: float = 3  # extra weight of the first token, which decays exponentially
    lead_decay_tokens: float = 15
    opening_tokens: int = 22
    stem_length: int = 7
    max_matrix_values: int = 4_000_000  # rows are pruned to fit, down to `min_row_values`
    min_row_values: int = 120

    # Character n-grams
    whole_word_weight: float = 5
    balance_exponent: float = 0.35  # discounts a feature that is more frequent in one language
    small_collection_prior: float = 0.3
    title_search_weight: float = 0.4

    # Back-transliteration
    name_prior: float = 0.3  # that a capitalised word has a transliteration on the other side
    word_prior: float = 0.02  # the same for any other word
    min_transliteration_posterior: float = 0.05
    min_transliteration_score: float = 1.0  # log-likelihood ratio of the letters alone
    max_ideograph_score: float = 4.0
    transducer_iterations: int = 3

    # Candidates
    search_count: int = 6  # per document and search, and retained from round to round
    confirmed_candidate_count: int = 3
    search_budget_scale: float = 0.5

    # Passages
    max_passage_documents: int = 500  # a side; above it the lexicon finds as much, at less cost
    passages_per_document: int = 12
    passages_per_side: int = 6_000
    passage_length_penalty: float = 3.0

    # The cross-fitted lexicon
    seed_link_weight: float = 0.5  # of a dictionary entry or cognate, as a probability
    certain_link_weight: float = 0.45  # seed links this heavy are removed from the training rows
    min_cooccurrences: int = 2
    word_pseudocount: float = 3.0  # keeps the translation probabilities of rare words low
    association_exponent: float = 1.7  # sharpens the table from which EM starts
    min_translation_probability: float = 0.03
    expected_translation_probability: float = 0.3  # from here a word is expected in the match
    cells_per_training_pair: int = 1100
    min_training_cells: int = 1_500_000
    max_training_pairs: int = 12_000

    # Topic vectors, metadata and the pivot
    anchors_per_neighbor: int = 8
    max_anchor_neighbors: int = 160
    topic_budget_scale: float = 1.5  # frequent words indicate the topic too
    max_anchors: int = 6000
    metadata_pseudocount: float = 4  # pairs; the prior says that an attribute is uninformative
    reliability_pseudocount: int = 70  # with this many pseudo-labels, learned features count half
    pivot_odds: float = 30  # of two documents with the same match in the pivot language
    pivot_precision: float = 0.9
    name_agreement_prior: float = 0.5  # that a true pair has equal names, unless they are numbers
    max_name_log_odds: float = 7.0
    encoder_log_odds_scale: float = 25.0  # per unit of cosine margin
    encoder_neutral_margin: float = 0.12  # which the best of several wrong candidates reaches too

    # Self-training. Editions of a monthly notice are nearly equal too, but their titles differ.
    duplicate_cosine_same_title: float = 0.9
    duplicate_cosine_other_title: float = 0.98
    min_rounds: int = 1
    convergence_fraction: float = 0.04  # of the pseudo-labels, which may be new in the last round
    pseudo_label_probability: float = 0.35  # a near miss shares the topic, and so still teaches
    max_competitor_ratio: float = 0.5  # of a pseudo-label's own probability
    confirmed_probability: float = 0.98

    # Adaptation
    min_adaptation_pairs: int = 300
    adaptation_iterations: int = 6
    adaptation_penalty: float = 30.0  # L2, on standardised inputs
    posterior_weight: float = 0.5  # of the adapted posteriors, beside the calibrator's output
    decoy_weight: float = 0.3  # of the decoy documents in all, relative to the unmatched ones
    full_adaptation_distance: float = 0.03  # squared change in probability, per expected pair
    min_adaptation_weight: float = 0.3

    # Levels. The threshold of "fairly related" is the acceptance threshold.
    level_probabilities: tuple[float, float, float] = (0.9, 0.1, 0.01)
    level_similarities: tuple[float, ...] = (float("inf"), 0.9, 0.65, 0.45)  # of the median pair's

    def get_row_limit(self, document_count: int) -> int:
        """Return how many values a row may keep in a matrix of `document_count` rows."""
        return max(self.max_matrix_values // document_count, self.min_row_values)


DEFAULT_HYPERPARAMETERS = DocumentHyperparameters()
