"""Word classes for the translation engine: one or more clusterings of a vocabulary, its levels."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path

from clustering.hyperparameters import ClusteringHyperparameters
from clustering.settings import (
    BOUNDARY_CLASS,
    DEFAULT_METHOD,
    FIRST_CLASS,
    MAX_CLASSES,
    ClusteringSettings,
)
from clustering.tree import cut_tree
from corpusbuild.classes.files import ClassFile, convert_clustering_errors, read_classes_or_tree
from corpusbuild.core.errors import InputError
from corpusbuild.text.escaping import escape
lazy from clustering.counts import count_sentences
lazy from clustering.methods import cluster_counts

# Level 0 has the requested class count. Each level maps words to ids from `FIRST_CLASS`.
ClassLevels = list[dict[str, int]]

NO_CLASSES = "none"

# Further levels serve only language models, so they aim at held-out rather than training
# perplexity: stronger spelling features, and less search.
_LEVEL_HYPERPARAMETERS = ClusteringHyperparameters(spelling_weight=1.0, annealing_budget=0)
_MAX_SPLIT_MERGE_CLASSES = 100  # a larger level gains little from a round, at twice the time
_LEVEL_RATIO = 3  # of the two levels' class counts
_MIN_WORDS_PER_CLASS = 4


def choose_level_sizes(token_count: int, word_count: int) -> list[int]:
    """Return the class counts of the levels after the first, for a text of this size."""
    finest = _LEVEL_HYPERPARAMETERS.choose_class_count(token_count)
    sizes = finest, finest // _LEVEL_RATIO
    return [size for size in sizes if word_count >= _MIN_WORDS_PER_CLASS * size]


def induce_classes(
    sentences: Iterable[Sequence[str]],
    method: str,
    class_count: int,
    seed: int,
    *,
    mono: Iterable[Sequence[str]] = (),
    sizes: Sequence[int] = (),
) -> ClassLevels:
    """Cluster the words of `sentences` and `mono` by `method`; `none` gives no level.

    `sizes` are the class counts of the levels after the first, of which 0 is ignored. Without
    them, the default method chooses some, and the other methods have none.
    """
    if method == NO_CLASSES:
        return []
    with convert_clustering_errors():
        counts = count_sentences(chain(sentences, mono))
        if not sizes and method == DEFAULT_METHOD:
            sizes = choose_level_sizes(counts.token_count, len(counts.words) - 1)
        levels = [cluster_counts(counts, ClusteringSettings(class_count, method, seed))]
        for size in filter(None, sizes):
            rounds = int(size <= _MAX_SPLIT_MERGE_CLASSES)
            settings = ClusteringSettings(size, method, seed, rounds=rounds)
            levels.append(cluster_counts(counts, settings, hyperparameters=_LEVEL_HYPERPARAMETERS))
    return [level.classes for level in levels]


def load_classes(
    path: Path | str, words: Iterable[str], class_count: int, *, sizes: Sequence[int] = ()
) -> ClassLevels:
    """Read the classes of `words` from a class file, or cut them from a paths file."""
    return select_classes(read_classes_or_tree(path), words, class_count, path, sizes=sizes)


def select_classes(
    class_file: ClassFile,
    words: Iterable[str],
    class_count: int,
    name: Path | str,
    *,
    sizes: Sequence[int] = (),
) -> ClassLevels:
    """Return the levels of `class_file` for `words`, with `sizes` as in `induce_classes`.

    A flat file has one level, whatever the counts. `name` identifies the file in errors.
    """
    labelings: list[Mapping[str, object]] = [class_file.labels]
    if paths := class_file.paths:
        leaf_count, token_count = len({p.bits for p in paths}), sum(p.frequency for p in paths)
        sizes = sizes or choose_level_sizes(token_count, len(paths))
        cut_sizes = dict.fromkeys(min(size, leaf_count) for size in (class_count, *sizes) if size)
        labelings = [cut_tree(paths, size) for size in cut_sizes]
    words = list(dict.fromkeys(words))
    levels = [_encode_labels(labels, words) for labels in labelings]
    if not levels[0]:
        problem = "lists no word of its side of the bitext; check its language and tokenisation"
        raise InputError(problem, name)
    if len(set(levels[0].values())) > MAX_CLASSES:
        raise InputError(f"has more than {MAX_CLASSES:,} classes", name)
    return levels


def _encode_labels(labels: Mapping[str, object], words: Sequence[str]) -> dict[str, int]:
    """Number the labels of `words`. The label 0 means no class, as in GIZA++."""
    label_ids: dict[object, int] = {}
    classes = {}
    for word in words:
        # A file from a Moses set-up lists words in their escaped form.
        label = labels.get(word) or labels.get(escape(word))
        if label not in (None, str(BOUNDARY_CLASS)):
            classes[word] = label_ids.setdefault(label, FIRST_CLASS + len(label_ids))
    return classes
