"""The component models of the log-linear translation model, estimated from an aligned corpus."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.keys import factorize_keys, pack_keys
from corpusbuild.text.boundaries import BOUNDARY, UNKNOWN
from corpusbuild.translation.features.lexical_selection import SelectionModel, train_selection_model
from corpusbuild.translation.features.reordering import ReorderingModel, estimate_reordering
from corpusbuild.translation.features.transliterator import Transliterator
from corpusbuild.translation.hyperparameters import EngineHyperparameters, Smoothing
from corpusbuild.translation.language_model import NgramModels, estimate_lm, merge_lms
from corpusbuild.translation.options import EngineOptions
from corpusbuild.translation.phrase_table.suffix_array import AlignedCorpus, get_linked_words


class ModelComponents(NamedTuple):
    """Everything that training estimates, apart from the feature weights."""

    corpus: AlignedCorpus
    lms: NgramModels  # the word LM, the bilingual LM, and a class LM per target class level
    lm_tokens: Ints  # (target words, LMs): each LM's token for a word without a source word
    bilingual_tokens: Ints  # (target positions,): the id of the word and its linked source word
    class_emissions: Floats  # (target words,): log p(word | class), averaged over levels
    reordering: ReorderingModel
    lexical_selection: SelectionModel
    transliterator: Transliterator | None
    smoothing: Smoothing


def estimate_components(
    corpus: AlignedCorpus,
    lm_text: Ints,
    word_lm: NgramModels,
    source_classes: Ints,
    target_levels: Sequence[Ints],
    transliterator: Transliterator | None,
    options: EngineOptions,
    hyperparameters: EngineHyperparameters,
) -> ModelComponents:
    """`lm_text` is the training text of `word_lm`. A level with one class gives no class LM.

    Reordering and lexical selection use the first of `target_levels`.
    """
    target_classes = target_levels[0]
    counts = np.bincount(lm_text, minlength=len(target_classes))
    words = np.where(counts > 0, np.arange(len(counts)), UNKNOWN)
    bilingual = _encode_bilingual_tokens(corpus)
    bilingual_lm, _ = estimate_lm(
        bilingual, bilingual.max() + 2, hyperparameters.bilingual_lm_order
    )
    lms, lm_tokens = [word_lm, bilingual_lm], [words, np.full(len(words), UNKNOWN)]
    emissions, smoothed = np.zeros(len(words)), np.maximum(counts, 0.5)
    levels = [classes for classes in target_levels if classes.max() > 1]
    for classes in levels:
        lms.append(estimate_lm(classes[lm_text], classes.max() + 1, options.class_lm_order)[0])
        lm_tokens.append(classes[words])
        emissions += np.log(smoothed / np.bincount(classes, smoothed)[classes])[words] / len(levels)
    return ModelComponents(
        corpus,
        merge_lms(lms),
        np.column_stack(lm_tokens).astype(np.int32),
        bilingual,
        emissions.astype(np.float32),
        estimate_reordering(corpus, source_classes, target_classes, hyperparameters),
        train_selection_model(
            corpus.source.words,
            get_linked_words(corpus.source, corpus.target),
            (source_classes, target_classes),
            options.seed,
            hyperparameters.lexical_selection,
        ),
        transliterator,
        hyperparameters.smoothing,
    )


def _encode_bilingual_tokens(corpus: AlignedCorpus) -> Ints:
    """Give an id to each (target word, first linked source word) pair (Niehues et al., 2011)."""
    words = corpus.target.words
    ids, _ = factorize_keys(pack_keys(words, get_linked_words(corpus.target, corpus.source)[0]))
    return np.where(words == BOUNDARY, BOUNDARY, ids + UNKNOWN).astype(np.int32)
