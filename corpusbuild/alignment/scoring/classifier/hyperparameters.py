"""The tuned values of the sentence-pair classifier."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ClassifierHyperparameters:
    """Settings of training. Whatever scoring needs of them is stored in the classifier."""

    # Lexicon
    stem_lengths: tuple[int, ...] = (0, 5, 3)  # one IBM model for each; 0 is the whole word
    em_iterations: int = 4
    null_probability: float = 0.1
    diagonal_tension: float = 2.0
    em_discount: float = 0.3
    cognate_pseudocount: float = 1.0
    frequency_pseudocount: float = 1.0  # shrinks the link strengths of rare words
    min_link_count: float = 0.05
    min_link_strength: float = 0.01
    max_training_cells: int = 12_000_000  # bounds the time and memory of EM
    use_transliteration: bool = True

    # Self-training
    reweighting_rounds: int = 4
    max_examples: int = 2000  # pairs from which synthetic negatives are made
    min_examples: int = 20  # a smaller sample keeps the initial weights
    min_edit_fraction: float = 0.2  # of a sentence, in a truncation or a replacement
    max_edit_fraction: float = 0.6
    token_l2_penalty: float = 30.0
    pair_l2_penalty: float = 500.0  # high, since noisy positives bias the weights towards 0
    free_l2_penalty: float = 0.5  # of the bias and the encoder's weight

    language_weight: float = 0.25  # of the language identifier's log odds

    # The prior of noise
    clean_noise_rate: float = 0.085
    noise_rate_scale: float = 2.0
    min_noise_prior: float = 0.005
    max_noise_prior: float = 0.5
