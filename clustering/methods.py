"""The clustering methods: EWSB, the exchange algorithm, both in sequence, and random classes.

Modules with kernels are imported lazily, because loading Numba takes longer than clustering a
small text.
"""

import functools
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from clustering.arrays import Ints
from clustering.counts import BOUNDARY, CorpusCounts
from clustering.hyperparameters import ClusteringHyperparameters
from clustering.likelihood import compute_perplexity
from clustering.linkage import ClusterMerge
from clustering.settings import BOUNDARY_CLASS, FIRST_CLASS, RARE_CLASS, ClusteringSettings
from clustering.tree import WordPath, compute_paths, cut_tree
lazy from clustering.class_bigram_model import ClassBigramModel
lazy from clustering.ewsb import cluster_by_ewsb
lazy from clustering.spelling_features import extract_spelling_features
lazy from clustering.split_merge import SplitMergeSearch


@dataclass(frozen=True, eq=False)
class WordClasses:
    """The classes of a text's words."""

    counts: CorpusCounts = field(repr=False)
    class_ids: Ints  # indexed by the word ids of `counts`
    ewsb_merges: list[ClusterMerge] | None = field(default=None, repr=False)

    @functools.cached_property
    def classes(self) -> dict[str, int]:
        """Each word's class, the most frequent word first. As in mkcls, classes start at 2."""
        return dict(zip(self.counts.words[1:], self.class_ids[1:].tolist(), strict=True))

    @functools.cached_property
    def perplexity(self) -> float:
        """The text's perplexity under its class bigram model, which mkcls minimises."""
        return compute_perplexity(self.counts, self.class_ids)

    def dendrogram(self) -> list[ClusterMerge]:
        """Return the merges, between class ids, that join the classes from 2 upwards into one.

        After `ewsb` they continue its average linkage, and heights are 1 - similarity. Otherwise
        each is the merge of minimum likelihood loss, and heights are the perplexity after it.
        """
        if self.ewsb_merges is not None:
            return [
                ClusterMerge(a + FIRST_CLASS, b + FIRST_CLASS, h) for a, b, h in self.ewsb_merges
            ]
        merges = ClassBigramModel(self.counts, self.class_ids).merge_classes(FIRST_CLASS + 1)
        losses = np.cumsum([max(merge.height, 0) for merge in merges])
        heights = self.perplexity * np.exp(losses / self.counts.bigrams.counts.sum())
        return [merge._replace(height=h) for merge, h in zip(merges, heights.tolist(), strict=True)]

    @functools.cached_property
    def tree(self) -> list[ClusterMerge]:
        """`dendrogram()`, and a last merge with class 1 if `min_count` put words there."""
        merges = self.dendrogram()
        if RARE_CLASS in self.class_ids and FIRST_CLASS in self.class_ids:
            merges.append(ClusterMerge(FIRST_CLASS, RARE_CLASS, merges[-1].height if merges else 1))
        return merges

    @functools.cached_property
    def paths(self) -> list[WordPath]:
        """Each word's bit string in the class tree, and its frequency."""
        bits = compute_paths(self.tree, min(FIRST_CLASS, int(self.class_ids.max())))
        entries = zip(self.classes.items(), self.counts.frequency[1:].tolist(), strict=True)
        return [WordPath(bits[class_id], word, count) for (word, class_id), count in entries]

    def cut(self, class_count: int) -> dict[str, int]:
        """Return each word's class when the tree is cut into at most `class_count` classes."""
        return cut_tree(self.paths, class_count)


def _renumber_classes(class_ids: Ints) -> Ints:
    """Number the classes from `FIRST_CLASS` in the order of their most frequent words."""
    is_ordinary = class_ids >= FIRST_CLASS
    _, heads, inverse = np.unique(class_ids[is_ordinary], return_index=True, return_inverse=True)
    class_ids = class_ids.copy()
    class_ids[is_ordinary] = FIRST_CLASS + heads.argsort().argsort()[inverse]
    return class_ids


def cluster_counts(
    counts: CorpusCounts,
    settings: ClusteringSettings,
    on_round: Callable[[], None] = lambda: None,
    hyperparameters: ClusteringHyperparameters | None = None,
) -> WordClasses:
    """Cluster the words of `counts`. `on_round` is called after each split-merge round."""
    hyperparameters, method = hyperparameters or ClusteringHyperparameters(), settings.method
    word_count = counts.count_frequent_words(settings.min_count)
    class_count = settings.classes or hyperparameters.choose_class_count(counts.token_count)
    class_count = min(class_count, word_count)
    class_ids: Ints = np.full(len(counts.words), RARE_CLASS, np.int32)
    class_ids[BOUNDARY] = BOUNDARY_CLASS
    if not word_count:
        return WordClasses(counts, class_ids)

    initial: Ints = np.arange(word_count) % class_count
    merges = None
    if method == "random":
        initial = np.random.default_rng(settings.seed).permutation(initial)
    elif method != "exchange":
        initial, merges = cluster_by_ewsb(
            counts, word_count, class_count, settings.merge_words, hyperparameters
        )
    class_ids[1 : word_count + 1] = FIRST_CLASS + initial
    if method == "ewsb":
        return WordClasses(counts, class_ids, merges)

    if method != "random" and word_count > class_count:
        spelling = []
        if method == "ewsb-exchange":
            spelling = extract_spelling_features(counts, hyperparameters)
        model = ClassBigramModel(counts, class_ids, spelling)
        search = SplitMergeSearch(model, counts.frequency, settings.seed, hyperparameters)
        class_ids = search.run(settings.rounds, on_round)
        if method == "ewsb-exchange" and settings.rounds:
            class_ids = search.run_annealing(settings.rounds)
    return WordClasses(counts, _renumber_classes(class_ids))
