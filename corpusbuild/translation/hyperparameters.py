"""The tuned values of the translation engine, apart from its starting feature weights."""

from typing import NamedTuple

from corpusbuild.alignment.words.hyperparameters import WordAlignmentHyperparameters


class Smoothing(NamedTuple):
    """Smoothing of the phrase table and of the lexicalised reordering model."""

    lexical_discount: float = 0.75  # absolute discount of each link count
    phrase_discount: float = 0.85  # absolute discount of each phrase pair count
    uniform_orientation_pseudocount: float = 0.0  # added to each orientation
    backoff_orientation_pseudocount: float = 3.0  # distributed by the boundary words' model


MOSES_SMOOTHING = Smoothing(0.0, 0.0, 0.5, 0.0)


class LexicalSelectionHyperparameters(NamedTuple):
    hidden_size: int = 32
    epochs: int = 4
    learning_rate: float = 0.02  # decays linearly to 0
    dropout: float = 0.3  # of the input features
    initialization_range: float = 0.1
    max_examples_per_epoch: int = 2_000_000
    hash_rows_per_word: int = 4
    hash_row_bounds: tuple[int, int] = (1 << 13, 1 << 19)


class MemoryHyperparameters(NamedTuple):
    neighbor_count: int = 30
    cosine_exponent: int = 3  # a neighbour's vote is its cosine to this power
    vote_pseudocount: float = 0.01  # distributed over a word's labels by their priors
    max_document_frequency: int = 1000  # more frequent words are not indexed, to bound the time


class TransliterationHyperparameters(NamedTuple):
    lm_order: int = 7
    min_similarity: float = 0.65  # of a cognate pair
    min_cognate_fraction: float = 0.6  # of the linked word pairs, for languages to count as close
    min_link_fraction: float = 0.2  # of a source word's links; rarer pairs are mostly errors
    max_deleted_characters: int = 2  # a word that loses more has probably been split in two
    min_examples: int = 100
    max_examples: int = 100_000
    nbest_size: int = 6
    min_log_probability: float = -6.0
    distant_copy_log_probability: float = -2.0  # of copying a word, without a transliterator


class TuningHyperparameters(NamedTuple):
    held_out_fraction: float = 0.15
    min_pairs: int = 100
    max_pairs: int = 1500
    max_sentence_length: int = 80
    block_size: int = 20  # adjacent pairs have names and topics in common, so they stay together
    max_pooled_count: int = 3  # target words this rare have one class during tuning
    iterations: int = 3
    epochs: int = 10
    max_step: float = 0.002  # MIRA's C
    shrinkage_pseudocount: int = 200  # with this many sentences, half of the update is applied
    # Tuned weights must raise BLEU (0 to 1) on n held-out pairs by this times
    # (1 / n - 1 / max_pairs), since overfitting alone gains about that much on a small set.
    overfitting_gain: float = 8.0
    background_decay: float = 0.999  # of the pseudo-document that sentence BLEU is measured in


class EngineHyperparameters(NamedTuple):
    """Pass a modified copy to `Trainer` for an ablation. Loaded models use the defaults."""

    alignment: WordAlignmentHyperparameters = WordAlignmentHyperparameters()
    smoothing: Smoothing = Smoothing()
    lexical_selection: LexicalSelectionHyperparameters = LexicalSelectionHyperparameters()
    memory: MemoryHyperparameters = MemoryHyperparameters()
    transliteration: TransliterationHyperparameters = TransliterationHyperparameters()
    tuning: TuningHyperparameters = TuningHyperparameters()
    symmetrization: str = "posterior"
    link_threshold: float = 0.3  # lower than for AER: extra links prune bad phrase pairs
    bilingual_lm_order: int = 3
    orientation_sample_size: int = 300_000  # source positions
    orientation_pseudocount: float = 10.0  # from word to class, and from class to corpus
    phrase_sample_size: int = 2000  # occurrences of a source phrase
    table_limit: int = 30  # translation options of a source phrase
    max_rare_count: int = 3  # a source word this rare may also be copied or transliterated
    pops_per_beam_entry: int = 4  # the cube pruning pop limit, as a multiple of the beam size
    beam_threshold: float = 8.0
    nbest_size: int = 100  # for tuning and MBR decoding
    mbr_scale: float = 0.5  # converts model scores to log posteriors


DEFAULT_HYPERPARAMETERS = EngineHyperparameters()
