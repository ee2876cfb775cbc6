"""The tuned values of the bead scoring models."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class ScoringHyperparameters:
    """A pseudocount is the number of observations that a prior is worth."""

    # Length model. Lengths are square roots, in units of a mean sentence.
    initial_spread: float = 0.13  # scale of the difference between the two sides
    initial_size_deviation: float = 0.3  # of one sentence's root length
    degrees_of_freedom: float = 6.0  # of Student's t, whose tails allow free translations
    spread_growth: float = 0.5  # fraction of the spread that grows with the root length
    pruning_threshold: float = -11.0  # length score below which a bead over 3 sentences is pruned
    extra_sentence_ratio: float = 0.12  # initial prior of a shape, per added sentence
    many_to_many_factor: float = 2.0  # rate of 2-2 over the product of the rates of 1-2 and 2-1
    shape_smoothing: float = 0.5  # weight of those products, relative to the counts
    max_ratio_deviation: float = 1.5  # of a document's length ratio from the corpus's
    ratio_window: int = 40  # sentences on each side that give the local length ratio
    moment_pseudocount: float = 10.0
    shape_pseudocount: float = 20.0
    document_shape_pseudocount: float = 60.0
    feature_pseudocount: float = 20.0
    local_ratio_pseudocount: float = 20.0
    document_ratio_pseudocount: float = 60.0

    # Seed lexicon.
    identical_word_pseudocount: float = 4.0
    short_word_pseudocount: float = 1.0
    cognate_pseudocount: float = 1.5
    dictionary_pseudocount: float = 1.5
    min_cognate_similarity: float = 0.6
    min_cognate_length: int = 4

    # Lexicon training.
    ibm1_iterations: int = 4
    null_probability: float = 0.1
    diagonal_tension: float = 2.0
    sparsity: float = 0.5
    discount: float = 0.3  # a count c becomes c * c / (c + discount)
    min_link_posterior: float = 0.05
    min_entry_fraction: float = 0.01  # of the more frequent word's occurrences
    # Leave-one-out subtracts this multiple of a bead's expected counts. It exceeds 1 because EM
    # also raises the counts that other beads give to the same word pairs.
    leave_one_out_factor: float = 2.0

    # Lexical model.
    max_link_probability: float = 0.9
    initial_max_link_probability: float = 0.6  # with the seed lexicon alone
    unlinked_pseudocount: float = 1.0
    context_window: int = 10  # sentences on each side that adapt the unigram model
    context_weight: float = 0.5  # their interpolation weight
    topic_pseudocount: float = 0.15  # of each word, in any document on the same topic
    uniform_position_weight: float = 0.2  # fraction of links that ignore the diagonal
    distortion_scale: float = 0.2  # of the other links, as a fraction of a 20-word bead
    distortion_exponent: float = 0.3  # how that scale shrinks with the bead's length
    lexical_weight: float = 0.4  # of each direction; below 1 because words are dependent

    # Embedding model.
    initial_cosine: float = 0.3  # of a translation
    embedding_weight: float = 42.0
    neutral_cosine_fraction: float = 0.27  # of a translation's cosine, which scores 0
    same_topic_cosine: float = 0.45
    embedding_length_exponent: float = 0.75

    # Time model, in seconds.
    time_window: int = 10  # beads on each side that give the local clock offset
    time_scale_factor: float = 4.0  # the scale, in median absolute differences
    min_time_scale: float = 0.2
    max_time_scale: float = 3.0  # a larger median difference means that the times are unrelated
    time_degrees_of_freedom: float = 3.0
    background_seconds: float = 5.0  # scale of the differences between neighbouring sentences
    timed_omission_score: float = 1.2  # subtitlers drop interjections and repetitions

    # Number agreement. Beta distributions of the fraction of a document's numbers that conflict.
    translation_conflict_beta: tuple[float, float] = (0.5, 6.0)  # units and calendars: a long tail
    template_conflict_beta: tuple[float, float] = (4.0, 1.5)
    max_conflicts_per_bead: int = 2  # a date or a list in another notation is one event
    template_one_sided_fraction: float = 0.4  # minimum fraction of numbers with no counterpart
    initial_one_sided_fraction: float = 0.2  # the same in translations
    one_sided_pseudocount: float = 10.0
    one_sided_concentration: float = 6.0  # of its Beta distribution over documents
    template_pair_penalty: float = 0.25  # per pair without a mismatch

    # Copy detection.
    min_copy_words: int = 3  # a shorter bead may be a name, which a translation repeats
    min_copy_overlap: float = 0.85  # fraction of each side's words
