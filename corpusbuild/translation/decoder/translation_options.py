"""Collection of translation options: from the phrase table, by copying and by transliteration."""

from collections.abc import Sequence

import numpy as np

from corpusbuild.numeric.jit import Bools, Floats, Ints
from corpusbuild.numeric.ragged import compute_offsets, concatenate_ranges
from corpusbuild.text.boundaries import BOUNDARY, UNKNOWN, insert_boundaries
from corpusbuild.text.placeholders import MARKUP_MASK, MASKS
from corpusbuild.text.vocabulary import EncodedText, Vocabulary
from corpusbuild.translation.components import ModelComponents
from corpusbuild.translation.decoder.decoding import (
    DecoderInput,
    TranslationOptions,
    concatenate_options,
)
from corpusbuild.translation.features.lexical_selection import score_labels
from corpusbuild.translation.features.translation_memory import TranslationMemory
from corpusbuild.translation.features.transliterator import transliterate
from corpusbuild.translation.features.weights import build_feature_matrix
from corpusbuild.translation.hyperparameters import EngineHyperparameters
from corpusbuild.translation.phrase_table.extraction import AlignedSide
from corpusbuild.translation.phrase_table.scoring import (
    PhrasePairs,
    SourcePhrases,
    count_phrase_pairs,
    look_up_phrases,
    sum_spans,
)


class ExtendedVocabulary(Vocabulary):
    """A read-only `base` vocabulary, extended by the new words of one batch."""

    def __init__(self, base: Vocabulary):
        self.base = base
        self.new_words: list[str] = []

    def __missing__(self, word: str) -> int:
        word_id = self.base.get(word)
        if word_id is None:
            word_id = len(self.base) + len(self.new_words)
            self.new_words.append(word)
        self[word] = word_id
        return word_id


def collect_options(
    sentences: Sequence[Sequence[str]],
    source_vocabulary: ExtendedVocabulary,
    target_vocabulary: ExtendedVocabulary,
    components: ModelComponents,
    memory: TranslationMemory,
    hyperparameters: EngineHyperparameters,
) -> DecoderInput:
    """Build the decoder's input. Copied and transliterated words extend `target_vocabulary`."""
    text = source_vocabulary.encode(sentences)
    bounded = insert_boundaries(text)
    phrases, spans = look_up_phrases(components.corpus, bounded)
    spans = spans[bounded != BOUNDARY]
    is_oov = spans[:, 0] < 0
    spans[is_oov, 0] = len(phrases.first) + np.unique(text.words[is_oov], return_inverse=True)[1]
    counts = np.append(phrases.counts, np.zeros(is_oov.sum()))[spans[:, 0]]
    is_rare = counts <= hyperparameters.max_rare_count
    rare_ids, first = np.unique(text.words[is_rare], return_index=True)
    word_of = {word_id: word for word, word_id in source_vocabulary.items()}
    words = [word_of[word_id] for word_id in rare_ids.tolist()]
    spellings = transliterate(components.transliterator, words, hyperparameters.transliteration)
    rare_words = words, rare_ids, spans[is_rare, 0][first]
    options = concatenate_options(
        [
            _build_phrase_options(components, phrases, hyperparameters),
            _build_spelling_options(components, *rare_words, spellings, target_vocabulary),
        ]
    )
    has_options = np.bincount(options.phrase, minlength=spans.max() + 1) > 0
    spans[~has_options[spans]] = -1
    known = np.where(bounded < len(source_vocabulary.base), bounded, UNKNOWN)
    scores = [score_labels(components.lexical_selection, known), memory.score_labels(known)]
    label_scores = np.stack(scores, axis=2)[bounded != BOUNDARY]
    walls = np.concatenate(list(map(_find_walls, sentences)))
    return DecoderInput(spans, label_scores, text.offsets, options, components.lms, walls)


def _find_walls(tokens: Sequence[str]) -> Bools:
    """Fix markup, a leading placeholder and the final punctuation of a sentence with masks.

    The LMs have never seen a mask, and would move it to wherever an OOV word costs them least.
    """
    walls = np.array([token == MARKUP_MASK for token in tokens])
    if any(mask in tokens for mask in MASKS):
        walls[0] = tokens[0] in MASKS
        walls[-1] |= not any(map(str.isalnum, tokens[-1]))
    return walls


def _build_phrase_options(
    components: ModelComponents, phrases: SourcePhrases, hyperparameters: EngineHyperparameters
) -> TranslationOptions:
    corpus = components.corpus
    pairs = count_phrase_pairs(corpus, phrases, hyperparameters.phrase_sample_size, True)
    pairs = _apply_table_limit(pairs, hyperparameters.table_limit)
    positions = concatenate_ranges(pairs.target, pairs.target_length)
    text = EncodedText(corpus.target.words[positions], compute_offsets(pairs.target_length))
    lm_tokens = components.lm_tokens[text.words]
    lm_tokens[:, 1] = components.bilingual_tokens[positions]
    scores = pairs.compute_scores(components.smoothing.phrase_discount)
    occurrences, emissions = phrases.counts[pairs.phrase], components.class_emissions[text.words]
    features = {
        "inverse_phrase": np.where(pairs.target_length > 0, scores[:, 0], 0),
        "inverse_lexical": scores[:, 1],
        "direct_phrase": scores[:, 2],
        "direct_lexical": scores[:, 3],
        "words": pairs.target_length,
        "phrases": 1.0,
        "rarity": 1 / pairs.pair_count,
        "source_rarity": 1 / occurrences,
        "extractability": np.log(pairs.source_count / occurrences),
        "unlinked_source": _count_unaligned(corpus.source, pairs.source, pairs.source_length),
        "unlinked_target": _count_unaligned(corpus.target, pairs.target, pairs.target_length),
        "loose": pairs.inconsistent_fraction,
        "dropped": pairs.target_length == 0,
        "membership": sum_spans(emissions, text.offsets[:-1], text.lengths),
    }
    source_positions = pairs.source[:, None] + np.arange(corpus.max_phrase_length)
    return TranslationOptions(
        pairs.phrase,
        text,
        lm_tokens,
        build_feature_matrix(len(scores), features),
        np.log(components.reordering.score_pairs(corpus, pairs, components.smoothing)),
        components.lexical_selection.labels.take(source_positions, mode="clip"),
    )


def _apply_table_limit(pairs: PhrasePairs, limit: int) -> PhrasePairs:
    """Keep each phrase's `limit` most frequent pairs, in an order independent of the batch."""
    lexical = pairs.inverse_lexical + pairs.direct_lexical
    keys = pairs.target_length, pairs.target, -lexical, -pairs.pair_count, pairs.phrase
    sizes = np.bincount(pairs.phrase)
    ranks = concatenate_ranges(compute_offsets(sizes)[:-1], np.minimum(sizes, limit))
    return pairs.take(np.lexsort(keys)[ranks])


def _count_unaligned(side: AlignedSide, starts: Ints, lengths: Ints) -> Floats:
    positions = concatenate_ranges(starts, lengths)
    is_unaligned = side.link_offsets[positions] == side.link_offsets[positions + 1]
    return sum_spans(is_unaligned, compute_offsets(lengths)[:-1], lengths)


def _build_spelling_options(
    components: ModelComponents,
    words: list[str],
    word_ids: Ints,
    phrase_ids: Ints,
    spellings: list[dict[str, float]],
    target_vocabulary: ExtendedVocabulary,
) -> TranslationOptions:
    """Make a one-word option of each of the `spellings` (log probabilities) of `words`."""
    rows = np.repeat(np.arange(len(words)), [len(nbest) for nbest in spellings] or 0)
    text = target_vocabulary.encode([word] for nbest in spellings for word in nbest)
    is_copy = np.array(
        [new == old for old, nbest in zip(words, spellings, strict=True) for new in nbest], bool
    )
    target = np.where(text.words < len(components.lm_tokens), text.words, UNKNOWN)
    source = np.where(word_ids < len(components.reordering.source), word_ids, UNKNOWN)[rows]
    lm_tokens = components.lm_tokens[target]
    features = {
        "words": 1.0,
        "phrases": 1.0,
        "copied": is_copy,
        "respelt": ~is_copy,
        "spelling": np.array([score for nbest in spellings for score in nbest.values()]),
        "unseen": lm_tokens[:, 0] == UNKNOWN,
        "membership": components.class_emissions[target],
    }
    reordering = components.reordering.compute_prior((source, source), (target, target))
    return TranslationOptions(
        phrase_ids[rows],
        text,
        lm_tokens,
        build_feature_matrix(len(rows), features),
        np.log(reordering.reshape(-1, 6)),
        np.zeros((len(rows), components.corpus.max_phrase_length), np.int8),
    )
