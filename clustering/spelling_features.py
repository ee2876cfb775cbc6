"""A naive Bayes model of a word's suffix, prefix and shape given its class, after Clark (2003).

Each word type counts once, whatever its frequency, so the features decide only for rare words.
"""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np

from clustering.class_bigram_model import WordFeatures
from clustering.counts import CorpusCounts
from clustering.hyperparameters import ClusteringHyperparameters


def _encode_values(values: Sequence[Hashable], first_id: int, max_values: int) -> list[int]:
    """Give the `max_values` commonest values ids above `first_id`, and the others `first_id`."""
    common = Counter(values).most_common(max_values)
    ids = {value: first_id + rank for rank, (value, _) in enumerate(common, 1)}
    return [ids.get(value, first_id) for value in values]


def extract_spelling_features(
    counts: CorpusCounts, hyperparameters: ClusteringHyperparameters
) -> list[WordFeatures]:
    """Return the suffix, prefix and shape of each word of `counts`."""
    words, length = counts.words, hyperparameters.affix_length
    feature_types: list[Sequence[Hashable]] = [
        [word[-length:] for word in words],
        [word[:length] for word in words],
        [(word[:1].isupper(), word[:1].isdigit(), word.isalpha(), "-" in word) for word in words],
    ]
    features = np.empty((len(words), len(feature_types)), np.int32)
    first_id = 0
    for column, values in enumerate(feature_types):
        features[:, column] = _encode_values(values, first_id, hyperparameters.max_feature_values)
        first_id = int(features[:, column].max()) + 1
    decay = min(1.0, hyperparameters.spelling_decay_tokens / counts.token_count) ** 0.5
    weight = hyperparameters.spelling_weight * decay
    # p(feature | class) divides by the class's type count, once for each feature type.
    type_weight = weight * (hyperparameters.class_prior_weight - len(feature_types))
    word_ids, ones = np.arange(len(words), dtype=np.int32), np.ones(features.size, np.int32)
    return [
        WordFeatures(word_ids.repeat(len(feature_types)), features.ravel(), ones, weight),
        WordFeatures(word_ids, np.zeros_like(word_ids), np.ones_like(word_ids), type_weight),
    ]
