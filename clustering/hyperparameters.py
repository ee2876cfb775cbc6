"""The tuned values of the clustering methods."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class ClusteringHyperparameters:
    """Pass a modified copy to `cluster_counts` for an ablation."""

    # Held-out perplexity is lowest near this multiple of the token count's square root.
    classes_per_root_token: float = 0.6
    max_automatic_classes: int = 500

    # EWSB merges this many words per class, each with at least this frequency.
    merged_words_per_class: int = 2
    min_merged_word_count: int = 3
    min_context_words: int = 100

    # A split-merge round splits this fraction of the classes.
    split_fraction: float = 0.75
    max_splits: int = 256
    # A word is revisited while its margin is below this multiple of its frequency's square root.
    revisit_margin: float = 2.0
    revisit_count: int = 3

    # Simulated annealing gets this budget, in distinct bigrams times classes times sweeps. A small
    # text runs several cycles of rounds and annealing, of `sweeps_per_cycle` each.
    annealing_budget: int = 150_000_000
    annealing_sweeps: int = 20
    min_annealing_sweeps: int = 8
    sweeps_per_cycle: int = 40
    annealing_cycle_range: tuple[int, int] = (3, 5)
    # A word's temperature falls through this range, times its frequency to this power.
    temperature_range: tuple[float, float] = (0.9, 0.15)
    temperature_exponent: float = 0.65

    affix_length: int = 2  # characters
    max_feature_values: int = 1_000  # per feature type; rarer values are pooled into one more
    # Spelling features raise perplexity, and a larger text needs them less: above
    # `spelling_decay_tokens` their weight falls with the square root of the token count.
    spelling_weight: float = 0.35
    spelling_decay_tokens: int = 700_000
    # Weight of the prior p(class) over word types, relative to a spelling feature. It assigns rare
    # words to open classes, such as nouns, rather than to those of a few function words.
    class_prior_weight: float = 1.6

    def choose_class_count(self, token_count: int) -> int:
        """Return the class count for a text of `token_count` tokens, a multiple of ten."""
        class_count = round(self.classes_per_root_token * token_count**0.5 / 10) * 10
        return min(max(class_count, 10), self.max_automatic_classes)
