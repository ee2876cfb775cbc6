"""The tuned values of sentence alignment."""

from dataclasses import dataclass

from corpusbuild.alignment.scoring.hyperparameters import ScoringHyperparameters


@dataclass(frozen=True, kw_only=True)
class SentenceHyperparameters(ScoringHyperparameters):
    """Adds the values of search and EM to those of scoring. Penalties are log likelihoods."""

    # EM.
    max_rounds: int = 8
    warmup_rounds: int = 2  # these search around anchors; later ones around the previous path
    convergence_tolerance: float = 0.01  # fraction of the beads that may change in the last round
    min_training_posterior: float = 0.3  # of a bead that trains the lexicon
    min_paragraph_breaks: int = 10  # for initialisation from paragraphs
    ratio_tolerance: float = 1.15  # initial length ratios that are closer count as one

    # Document hypotheses: parallel, unrelated, then comparable with each of `paired_fractions`.
    hypothesis_pseudocounts: tuple[float, ...] = (1.5, 0.6, 0.3, 0.3, 0.3)
    paired_fractions: tuple[float, ...] = (0.15, 0.4, 0.8)  # of the shorter document
    # The length model is fitted to the corpus, so a few suitable lengths must not suffice.
    min_bayes_factor: float = 30.0
    # A lone pair of a few sentences in different scripts can offer no lexical evidence.
    lone_bayes_factor: float = 7.0
    max_lone_sentences: int = 10
    detects_templates: bool = True
    min_template_prior: float = 0.04
    # Over this range of coverage, a template comes to cost only the pairs whose numbers differ.
    template_coverage_range: tuple[float, float] = (0.4, 0.7)

    # Match penalties.
    token_penalty_fraction: float = 0.2  # of a token's mean score in the training beads
    min_token_penalty: float = 0.08  # in a large corpus
    monotone_sentence_penalty: float = 0.22  # in a small corpus
    unordered_sentence_penalty: float = 0.75
    small_corpus_sentences: int = 300  # the size at which both kinds of penalty are halved

    # Transitions of the pair HMM.
    initial_omission_probability: float = 0.03  # after a pair
    initial_repeat_probability: float = 0.2  # of another omission on the same side
    transition_pseudocount: float = 20.0
    max_omission_probability: float = 0.6  # or unrelated text would pass as parallel
    gap_open_probability: float = 1e-4
    gap_extend_probability: float = 0.95
    warmup_gap_extend_probability: float = 0.5  # with no lexicon, weak pairs are better than none
    gap_close_probability: float = 0.02

    # Minimum Bayes risk decoding.
    bead_cost: float = 0.3  # a bead adds its posterior minus this to a path's gain
    omission_weight: float = 0.5  # an omission decides one sentence, and a pair at least two

    # Anchors and band.
    anchors_per_sentence: int = 2
    min_anchor_entry_fraction: float = 0.2  # of the more frequent word's occurrences
    max_anchor_word_frequency: float = 0.05  # fraction of a document's sentences
    anchor_jump_cost: float = 12.0  # of leaving the diagonal by any distance
    max_anchor_gain: float = 3.0
    band_drift: float = 1.5  # half-width per square root of the distance to the guide
    max_band_drift: int = 40
    band_cells_per_row: int = 30
    band_extra_cells: int = 1_500_000  # past both limits, a gap is searched only in part
    max_band_attempts: int = 4
    max_comparable_band_sentences: int = 200  # in comparable mode, a longer band is not widened
    min_guide_posterior: float = 0.8
    warmup_shape_count: int = 5

    # Unordered matching.
    min_unordered_posterior: float = 0.4
    max_monotone_coverage: float = 0.8  # of the shorter side; above it, matching is skipped
    max_warmup_coverage: float = 0.3  # the same for long documents, in the first rounds
    candidates_per_sentence: int = 16  # in each direction
    postings_budget_scale: float = 0.6
    min_candidate_entry_fraction: float = 0.1

    # Reordered blocks.
    min_block_sentences: int = 4
    max_block_passes: int = 4  # each finds one more monotone chain of blocks
    block_priors: tuple[float, ...] = (0.1, 0.9, 1e-4, 1e-4, 1e-4)

    # Verification by the pair classifier.
    verifies_pairs: bool = True
    suspect_deviation_range: tuple[float, float] = (0.15, 0.3)  # bounds on 3 spreads of length
    classifier_cell_range: tuple[int, int] = (500_000, 3_000_000)  # for clean and noisy corpora
    min_full_scoring_rate: float = 0.01  # under a lower prior, only suspect beads are scored
    reference_quantile: float = 0.7  # of the ratios, which are shifted if it is under the minimum
    min_reference_ratio: float = 1.8
    content_weight: float = 1.5  # scale and bias of the classifier's log likelihood ratio
    content_bias: float = 1.55
    position_weight: float = 0.35  # of the log odds of corresponding, beyond their median
    deviation_weight: float = 7.0  # of the length deviation, beyond its median
    min_content_ratio: float = -4.5  # a soft bound on their sum
    literal_median_ratio: float = 1.3  # literalness grows from 0 to 1 above this median
    literal_ratio_extension: float = 3.5
    noise_estimate_bias: float = 2.3  # in free translation, only clear failures count as noise
    noise_rate_scale: float = 2.7
    clean_noise_rate: float = 0.095  # a lower estimate is shrunk: free translation explains it
    unpaired_noise_rate: float = 0.8  # times the squared unpaired fraction of the document
    noise_prior_range: tuple[float, float] = (0.001, 0.5)
    editing_midpoint: float = 0.009  # of the omitted fraction times the mean uncertainty
    editing_pseudocount: float = 100.0  # beads
    article_sentences: float = 40.0  # the document length at which editing is half as likely
    edit_noise_rate: float = 0.28  # added to the prior of noise in fully edited text
    edited_merge_penalty: float = 4.5  # on a bead of several sentences there
    edited_position_discount: float = 0.7  # of the log posterior of a 1-1 bead

    # Platt scaling of the posteriors, which are overconfident: the features are not independent.
    calibration_exponent: float = 0.65
    omission_odds_factor: float = 0.85
    single_odds_factor: float = 1.2  # of a 1-1 bead
    merged_odds_factor: float = 0.65
