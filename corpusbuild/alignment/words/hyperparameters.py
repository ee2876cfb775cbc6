"""The tuned values of the word aligner."""

from typing import NamedTuple


class WordAlignmentHyperparameters(NamedTuple):
    ibm1_iterations: int = 3
    ibm1_null_probability: float = 0.1
    diagonal_tension: float = 2.0
    hmm_iterations: int = 3
    null_probability: float = 0.2  # of the HMM
    affix_lengths: tuple[int, ...] = (-4, 3, 5)  # levels, coarsest first; negative: a suffix
    backoff_pseudocount: float = 25.0  # the weight of the next coarser level, in tokens
    use_leave_one_out: bool = True  # in every M-step but the last
    cognate_weight: float = 30.0  # added to the likelihood ratio of two equal spellings
    cognate_factor: float = 20.0  # which is then multiplied by 1 plus this
    cognate_exponent: int = 4  # both scale with the similarity to this power
    min_count: float = 0.01  # smaller expected counts of a word pair are pruned
    uniform_jump_weight: float = 0.2
    jump_pseudocount: float = 50.0  # jumps of the average class that are added to each class
    growth_ratio: float = 0.7  # of the threshold, for a link that adjoins a kept one


DEFAULT_ALIGNMENT_HYPERPARAMETERS = WordAlignmentHyperparameters()
