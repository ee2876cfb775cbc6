"""The features of the log-linear model and their initial weights. Archives store these names."""

from collections.abc import Mapping

import numpy as np

from corpusbuild.numeric.jit import Floats

# Stateless features of a translation option.
_OPTION_WEIGHTS = {
    "inverse_phrase": 0.3,  # log p(source | target)
    "inverse_lexical": 0.7,
    "direct_phrase": 0.7,  # log p(target | source)
    "direct_lexical": 0.2,
    "words": 1.8,
    "phrases": 0.8,
    "rarity": -0.4,  # 1 / the pair's count
    "source_rarity": -0.1,
    "extractability": 0.9,  # log of the pairs extracted per occurrence of the source phrase
    "unlinked_source": -0.1,  # words
    "unlinked_target": -0.3,
    "loose": -2.0,  # a word and its first link, where they form no consistent phrase pair
    "dropped": -2.3,  # deletion of a word that was unaligned
    "copied": -1.5,  # a rare or unknown word, passed through
    "respelt": -2.5,  # a transliterated word
    "spelling": 2.5,  # log probability of that spelling
    "unseen": -0.8,  # out-of-vocabulary words of the word LM
    "membership": 0.55,  # log p(word | its class)
}
# Features that depend on its context, in the order that `nbest.read_paths` writes.
_CONTEXT_WEIGHTS = {
    "distortion": 0.2,
    "monotone_before": 0.7,
    "swap_before": 0.3,
    "discontinuous_before": 0.5,
    "monotone_after": 0.5,
    "swap_after": 0.1,
    "discontinuous_after": 0.9,
    "context": 1.1,  # lexical selection
    "memory": 1.3,  # translation memory
}
_LM_WEIGHTS = {"word_lm": 0.37, "bilingual_lm": 0.1}
_CLASS_LM_WEIGHTS = (0.45, 0.6, 0.66)  # the total of one, two, or more class LMs


def get_initial_weights(lm_count: int) -> dict[str, float]:
    """Return the weights by name, in the order of the decoder's features."""
    levels = range(1, lm_count - len(_LM_WEIGHTS) + 1)
    total = _CLASS_LM_WEIGHTS[min(len(levels), len(_CLASS_LM_WEIGHTS)) - 1]
    class_lms = {f"class_lm{n if n > 1 else ''}": total / len(levels) for n in levels}
    return _OPTION_WEIGHTS | _CONTEXT_WEIGHTS | _LM_WEIGHTS | class_lms


def build_feature_matrix(row_count: int, values: Mapping[str, np.ndarray | float]) -> Floats:
    """Return (row_count, option features) from columns by name. Missing features are 0."""
    matrix = np.zeros((row_count, len(_OPTION_WEIGHTS)), np.float32)
    for name, column in values.items():
        matrix[:, list(_OPTION_WEIGHTS).index(name)] = column
    return matrix
