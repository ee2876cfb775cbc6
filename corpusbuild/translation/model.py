"""The log-linear phrase-based model: beam search, then MBR selection from the n-best list."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import batched, chain, islice

import numpy as np

from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.text.boundaries import UNKNOWN, create_vocabulary
from corpusbuild.text.vocabulary import Vocabulary
from corpusbuild.translation.components import ModelComponents
from corpusbuild.translation.decoder.decoding import DecoderInput, decode
from corpusbuild.translation.decoder.search_graph import SearchLimits
from corpusbuild.translation.decoder.translation_options import ExtendedVocabulary, collect_options
from corpusbuild.translation.features.translation_memory import TranslationMemory
from corpusbuild.translation.hyperparameters import DEFAULT_HYPERPARAMETERS, EngineHyperparameters
from corpusbuild.translation.sentence_bleu import select_mbr_hypothesis

MAX_SEGMENT_LENGTH = 250  # tokens; a longer sentence is translated in segments
BATCH_SIZE = 500  # sentences whose phrases are extracted together


def create_search_limits(
    beam_size: int, distortion_limit: int, hyperparameters: EngineHyperparameters
) -> SearchLimits:
    pop_limit = hyperparameters.pops_per_beam_entry * beam_size
    return SearchLimits(pop_limit, beam_size, distortion_limit, hyperparameters.beam_threshold)


@dataclass(frozen=True)
class TranslationModel:
    """Translates tokenised sentences."""

    source_words: list[str]  # by word id
    target_words: list[str]
    components: ModelComponents
    weights: dict[str, float]
    limits: SearchLimits
    notes: tuple[str, ...] = ()  # messages on what training dropped or fell back to
    hyperparameters: EngineHyperparameters = DEFAULT_HYPERPARAMETERS

    @cached_property
    def source_vocabulary(self) -> Vocabulary:
        return create_vocabulary(self.source_words[UNKNOWN + 1 :])

    @cached_property
    def target_vocabulary(self) -> Vocabulary:
        return create_vocabulary(self.target_words[UNKNOWN + 1 :])

    @cached_property
    def memory(self) -> TranslationMemory:
        text, selection = self.components.corpus.source.words, self.components.lexical_selection
        return TranslationMemory(text, selection, self.hyperparameters.memory)

    def replace_beam_size(self, beam_size: int) -> TranslationModel:
        limits = create_search_limits(beam_size, self.limits.distortion_limit, self.hyperparameters)
        return replace(self, limits=limits)

    def translate(
        self, sentences: Sequence[list[str]], workers: Workers = SERIAL
    ) -> list[list[str]]:
        """Return one translation per sentence. An empty sentence gives an empty one."""
        segments = [list(map(list, batched(tokens, MAX_SEGMENT_LENGTH))) for tokens in sentences]
        batches = batched(chain.from_iterable(segments), BATCH_SIZE)
        outputs = chain.from_iterable(workers.map(_translate_batch, batches, self, threads=True))
        return [list(chain.from_iterable(islice(outputs, len(parts)))) for parts in segments]


def prepare_batch(
    sentences: Sequence[list[str]], model: TranslationModel
) -> tuple[DecoderInput, list[str]]:
    """Return the decoder's input, and the new words whose ids follow `model.target_words`."""
    vocabularies = map(ExtendedVocabulary, (model.source_vocabulary, model.target_vocabulary))
    source, target = vocabularies
    batch = collect_options(
        sentences, source, target, model.components, model.memory, model.hyperparameters
    )
    return batch, target.new_words


def _translate_batch(sentences: Sequence[list[str]], model: TranslationModel) -> list[list[str]]:
    batch, new_words = prepare_batch(sentences, model)
    known, weights = model.target_words, np.array(list(model.weights.values()))
    translations = []
    for nbest in decode(batch, weights, model.limits, model.hyperparameters.nbest_size):
        ids = nbest.text.get_row(select_mbr_hypothesis(nbest, model.hyperparameters.mbr_scale))
        translations.append(
            [known[i] if i < len(known) else new_words[i - len(known)] for i in ids.tolist()]
        )
    return translations
