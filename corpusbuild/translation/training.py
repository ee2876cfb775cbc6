"""Training: word alignment, estimation of the component models, and tuning on held-out pairs."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from corpusbuild.alignment.words.aligner import train_aligner
from corpusbuild.alignment.words.encoded_bitext import (
    Classes,
    EncodedBitext,
    EncodedSide,
    encode_bitext,
)
from corpusbuild.alignment.words.symmetrization import WordLinks
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.core.progress import report_progress
from corpusbuild.filtering.overlap import OverlapIndex
from corpusbuild.numeric.jit import Ints
from corpusbuild.text.boundaries import BOUNDARY, insert_boundaries
from corpusbuild.text.vocabulary import EncodedText, concatenate_texts
from corpusbuild.translation.components import estimate_components
from corpusbuild.translation.features.transliterator import train_transliterator
from corpusbuild.translation.features.weights import get_initial_weights
from corpusbuild.translation.hyperparameters import (
    DEFAULT_HYPERPARAMETERS,
    MOSES_SMOOTHING,
    EngineHyperparameters,
)
from corpusbuild.translation.language_model import NgramModels, estimate_lm
from corpusbuild.translation.model import TranslationModel, create_search_limits
from corpusbuild.translation.options import EngineOptions
from corpusbuild.translation.phrase_table.suffix_array import index_corpus
from corpusbuild.translation.tuning import tune_weights

_NOT_TUNED = "There were too few pairs to tune on, so the feature weights are the defaults."
_FALLBACK = "The text was too small to estimate the language model's discounts; it used fixed ones."


class Trainer:
    """Trains several models on one bitext, and caches the work that word classes do not affect.

    Pairs with an empty or overlong side are dropped, and counted in the model's notes.
    """

    def __init__(
        self,
        pairs: Iterable[tuple[list[str], list[str]]],
        options: EngineOptions,
        mono: Iterable[list[str]] = (),
        workers: Workers = SERIAL,
        hyperparameters: EngineHyperparameters = DEFAULT_HYPERPARAMETERS,
    ):
        if not options.smoothing:
            hyperparameters = hyperparameters._replace(smoothing=MOSES_SMOOTHING)
        self._options, self._workers, self._hyperparameters = options, workers, hyperparameters
        self.bitext = encode_bitext(pairs, mono)
        # By the seed of the tuning split; None for the whole bitext.
        self._word_lms: dict[int | None, tuple[NgramModels, bool]] = {}

    def train(
        self,
        source_levels: Sequence[Classes],
        target_levels: Sequence[Classes],
        seed: int,
        links: WordLinks | None = None,
    ) -> TranslationModel:
        """Tune on held-out pairs with a model of the others, then estimate a model of all pairs.

        A level maps words to classes and may lack some. Each target level gives a class LM, and
        all else uses the first levels. `links` replaces word alignment.
        """
        bitext, options = self.bitext, replace(self._options, seed=seed)
        source_classes = bitext.source.encode_classes(next(iter(source_levels), {}))
        levels = list(map(bitext.target.encode_classes, target_levels or [{}]))
        if links is None:
            links = self._align_words((source_classes, levels[0]))
        classes = source_classes, levels
        if options.classes_in == "alignment":
            classes = np.minimum(source_classes, 1), [np.minimum(levels[0], 1)]
        weights = self._tune(links, classes, options) if options.tune else None
        model = self._estimate(bitext, links, classes, options, None)
        notes = bitext.notes + (_NOT_TUNED,) * (options.tune and not weights) + model.notes
        return replace(model, weights=weights or model.weights, notes=notes)

    def _align_words(self, classes: tuple[Ints, Ints]) -> WordLinks:
        values, (source, target, *_) = self._hyperparameters, self.bitext
        _, alignment = train_aligner(source, target, classes, self._workers, values.alignment)
        return alignment.decode(values.symmetrization, values.link_threshold)

    def _tune(
        self, links: WordLinks, classes: tuple[Ints, list[Ints]], options: EngineOptions
    ) -> dict[str, float] | None:
        """Return tuned weights, or None if the bitext is too small for a tuning set."""
        rng, tuning = np.random.default_rng(options.seed), self._hyperparameters.tuning
        source, target, mono = self.bitext.source, self.bitext.target, self.bitext.mono
        pair_count, size = source.text.row_count, tuning.block_size
        block_count = min(int(tuning.held_out_fraction * pair_count), tuning.max_pairs) // size
        blocks = np.sort(rng.permutation(pair_count // size)[:block_count])
        held_out = (blocks[:, None] * size + np.arange(size)).ravel()
        held_out = held_out[source.text.lengths[held_out] <= tuning.max_sentence_length]
        if len(held_out) < tuning.min_pairs:
            return None
        index = OverlapIndex(
            " ".join(tokens)
            for side in (source, target)
            for tokens in side.take(held_out).iter_sentences()
        )
        training = np.setdiff1d(_find_disjoint_rows(index, source, target), held_out)
        if len(training) < len(held_out):
            return None
        references = target.text.take(held_out)
        bitext = self.bitext._replace(
            source=source.take(training),
            target=target.take(training),
            mono=mono.take(_find_disjoint_rows(index, EncodedSide(mono, target.words))),
        )
        text = concatenate_texts([bitext.target.text, bitext.mono])
        pooled = [_pool_rare_words(level, text, tuning.max_pooled_count) for level in classes[1]]
        links = links.take(training)
        model = self._estimate(bitext, links, (classes[0], pooled), options, options.seed)
        sources = list(source.take(held_out).iter_sentences())
        return tune_weights(model, sources, references, rng, self._workers)

    def _estimate(
        self,
        bitext: EncodedBitext,
        links: WordLinks,
        classes: tuple[Ints, list[Ints]],
        options: EngineOptions,
        split_seed: int | None,
    ) -> TranslationModel:
        """Estimate a model with the initial weights."""
        source, target, hyperparameters = bitext.source, bitext.target, self._hyperparameters
        with report_progress("Estimating phrases and language models"):
            discount = hyperparameters.smoothing.lexical_discount
            corpus = index_corpus(source.text, target.text, links, options.phrase_length, discount)
            text = np.concatenate([corpus.target.words, insert_boundaries(bitext.mono)[1:]])
            if split_seed not in self._word_lms:
                self._word_lms[split_seed] = estimate_lm(text, len(target.words), options.lm_order)
            word_lm, used_fallback = self._word_lms[split_seed]
            transliterator = train_transliterator(
                corpus, source.words, target.words, options.seed, hyperparameters
            )
            components = estimate_components(
                corpus, text, word_lm, *classes, transliterator, options, hyperparameters
            )
        return TranslationModel(
            source.words,
            target.words,
            components,
            get_initial_weights(len(components.lms.roots)),
            create_search_limits(options.beam, options.distortion_limit, hyperparameters),
            (_FALLBACK,) * used_fallback,
            hyperparameters,
        )


def _find_disjoint_rows(index: OverlapIndex, *sides: EncodedSide) -> Ints:
    """Return the rows in which none of `sides` overlaps a text of `index`."""
    rows = zip(*(map(" ".join, side.iter_sentences()) for side in sides), strict=True)
    return np.flatnonzero([not index.has_overlap(*lines) for lines in rows])


def _pool_rare_words(classes: Ints, text: EncodedText, max_count: int) -> Ints:
    """Move the words with at most `max_count` occurrences in `text` into one new class.

    Their own classes were also fitted to the held-out pairs. That leak would inflate the weight
    of the class LM.
    """
    if classes.max() == 1:
        return classes
    is_rare = np.bincount(text.words, minlength=len(classes)) <= max_count
    is_rare[BOUNDARY] = False
    return np.where(is_rare, classes.max() + 1, classes)
