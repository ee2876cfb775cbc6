"""The public clustering functions. NumPy and Numba are imported on the first call."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from clustering.settings import DEFAULT_CLASSES, DEFAULT_METHOD, DEFAULT_ROUNDS, ClusteringSettings
lazy from clustering.counts import count_file, count_sentences
lazy from clustering.methods import WordClasses, cluster_counts


def cluster_sentences(
    sentences: Iterable[Sequence[str]],
    classes: int = DEFAULT_CLASSES,
    method: str = DEFAULT_METHOD,
    seed: int = 1,
    *,
    merge_words: int | None = None,
    min_count: int = 1,
    rounds: int = DEFAULT_ROUNDS,
) -> WordClasses:
    """Cluster the words of `sentences`: lists of tokens, or strings to split at ASCII whitespace.

    `classes` of 0 is chosen from the text's size. `method` is one of `METHODS`. EWSB merges the
    `merge_words` most frequent words (0: all; None: twice `classes`). Words with a frequency below
    `min_count` get class 1. The exchange algorithm runs `rounds` split-merge rounds.
    """
    settings = ClusteringSettings(classes, method, seed, merge_words, min_count, rounds)
    return cluster_counts(count_sentences(sentences), settings)


def cluster_file(
    path: Path | str,
    classes: int = DEFAULT_CLASSES,
    method: str = DEFAULT_METHOD,
    seed: int = 1,
    *,
    merge_words: int | None = None,
    min_count: int = 1,
    rounds: int = DEFAULT_ROUNDS,
) -> WordClasses:
    """As `cluster_sentences`, for a file of one sentence a line, whose words are read as bytes."""
    settings = ClusteringSettings(classes, method, seed, merge_words, min_count, rounds)
    return cluster_counts(count_file(path), settings)
