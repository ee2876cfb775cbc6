"""Transliteration of rare words between close languages, by a joint-sequence model.

A graphone is a source character with its target string, extracted from linked cognates. An n-gram
model of graphones (Bisani and Ney, 2008) and the lexical selection model, which also sees the
following characters, have equal weights. The sentence decoder searches monotonically.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from corpusbuild.lexicon.cognates import compute_cognate_similarities
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.keys import factorize_keys, pack_keys
from corpusbuild.text.boundaries import BOUNDARY, UNKNOWN, create_vocabulary, insert_boundaries
from corpusbuild.text.placeholders import MASKS
from corpusbuild.text.vocabulary import EncodedText
from corpusbuild.translation.decoder.decoding import DecoderInput, TranslationOptions, decode
from corpusbuild.translation.decoder.search_graph import SearchLimits
from corpusbuild.translation.features.lexical_selection import (
    SelectionModel,
    score_labels,
    train_selection_model,
)
from corpusbuild.translation.hyperparameters import (
    EngineHyperparameters,
    TransliterationHyperparameters,
)
from corpusbuild.translation.language_model import NgramModels, estimate_lm
from corpusbuild.translation.phrase_table.suffix_array import AlignedCorpus, get_linked_words

_WORD_LENGTHS = range(3, 31)
_LIMITS = SearchLimits(pop_limit=40, beam_size=12, distortion_limit=0, beam_threshold=8.0)
# The graphone's prior, distortion and orientations, lexical selection, the n-gram model.
_WEIGHTS = np.array([0.5, *[0.0] * 7, 0.5, 0.5])


class Transliterator(NamedTuple):
    characters: list[str]  # by character id
    outputs: list[str]  # by graphone: its target string
    inputs: Ints  # by graphone: its source character
    log_priors: Floats  # by graphone: log p(graphone | source character)
    labels: Ints  # by graphone: its lexical selection label
    lm: NgramModels
    selection: SelectionModel


def train_transliterator(
    corpus: AlignedCorpus,
    source_words: Sequence[str],
    target_words: Sequence[str],
    seed: int,
    hyperparameters: EngineHyperparameters,
) -> Transliterator | None:
    """Train on the linked cognates of `corpus`. Return None unless the languages are close."""
    examples = _mine_cognates(corpus, source_words, target_words, hyperparameters.transliteration)
    if len(examples) < hyperparameters.transliteration.min_examples:
        return None
    characters, graphones = create_vocabulary(), create_vocabulary()
    source_text = insert_boundaries(characters.encode(source for source, _ in examples))
    text = insert_boundaries(graphones.encode(_split_graphones(*pair) for pair in examples))
    classes = np.arange(len(characters), dtype=np.int32), np.arange(len(graphones), dtype=np.int32)
    selection = train_selection_model(
        source_text, (text, text), classes, seed, hyperparameters.lexical_selection
    )
    inputs = np.array([characters[graphone[0]] for graphone in graphones])
    counts = np.maximum(np.bincount(text), 1)
    labels = np.zeros(len(graphones), np.int8)
    labels[text] = selection.labels
    return Transliterator(
        list(characters),
        [graphone[1:] for graphone in graphones],
        inputs,
        np.log(counts / np.bincount(inputs, counts)[inputs]).astype(np.float32),
        labels,
        estimate_lm(text, len(graphones), hyperparameters.transliteration.lm_order)[0],
        selection,
    )


def transliterate(
    model: Transliterator | None,
    words: Sequence[str],
    hyperparameters: TransliterationHyperparameters,
) -> list[dict[str, float]]:
    """Return each word's n-best spellings, the word itself included, with log probabilities."""
    if model is None:
        score = hyperparameters.distant_copy_log_probability
        return [{word: score if word.isalpha() and word not in MASKS else 0.0} for word in words]
    alphabet, floor = set(model.characters), hyperparameters.min_log_probability
    eligible = [word for word in words if _is_eligible(word) and alphabet.issuperset(word)]
    nbest = dict(zip(eligible, _decode_words(model, eligible, hyperparameters), strict=True))
    return [{word: floor} | nbest[word] if word in nbest else {word: 0.0} for word in words]


def _is_eligible(word: str) -> bool:
    return len(word) in _WORD_LENGTHS and word.replace("-", "").isalpha()


def _mine_cognates(
    corpus: AlignedCorpus,
    source_words: Sequence[str],
    target_words: Sequence[str],
    hyperparameters: TransliterationHyperparameters,
) -> list[tuple[str, str]]:
    """Return the distinct linked cognates, or none if they are below `min_cognate_fraction`."""
    sources, targets = corpus.source.words, get_linked_words(corpus.source, corpus.target)[0]
    ids, first = factorize_keys(pack_keys(sources, targets))
    min_counts = hyperparameters.min_link_fraction * np.bincount(sources)[sources[first]]
    is_eligible = np.array([_is_eligible(word) for word in source_words])[sources[first]]
    first = first[(np.bincount(ids) >= min_counts) & is_eligible & (targets[first] != BOUNDARY)]
    similarities = compute_cognate_similarities(
        source_words, target_words, sources[first], targets[first]
    )
    cognates = first[similarities > hyperparameters.min_similarity]
    if len(cognates) < hyperparameters.min_cognate_fraction * len(first):
        return []
    cognates = cognates[:: len(cognates) // hyperparameters.max_examples + 1]
    return [
        (source_words[i], target_words[j])
        for i, j in zip(sources[cognates].tolist(), targets[cognates].tolist(), strict=True)
        if len(source_words[i]) - len(target_words[j]) <= hyperparameters.max_deleted_characters
    ]


def _split_graphones(source: str, target: str) -> list[str]:
    """Return each character of `source` followed by its output in a Levenshtein alignment."""
    outputs, inserted = list(source), [""] * (len(source) + 1)
    if source != target:
        for edit in Levenshtein.editops(source, target):
            if edit.tag == "insert":
                inserted[edit.src_pos] += target[edit.dest_pos]
            else:
                outputs[edit.src_pos] = target[edit.dest_pos] if edit.tag == "replace" else ""
        outputs[0] = inserted[0] + outputs[0]
    return list(map("".join, zip(source, outputs, inserted[1:], strict=True)))


def _decode_words(
    model: Transliterator, words: Sequence[str], hyperparameters: TransliterationHyperparameters
) -> Iterator[dict[str, float]]:
    text = create_vocabulary(model.characters[UNKNOWN + 1 :]).encode(words)
    bounded, graphones = insert_boundaries(text), np.arange(len(model.outputs), dtype=np.int32)
    options = TranslationOptions(
        model.inputs,
        EncodedText(graphones, np.arange(len(graphones) + 1)),
        graphones.reshape(-1, 1),
        model.log_priors.reshape(-1, 1),
        np.zeros((len(graphones), 6), np.float32),
        model.labels.reshape(-1, 1),
    )
    label_scores = score_labels(model.selection, bounded)[bounded != BOUNDARY, :, None]
    batch = DecoderInput(text.words.reshape(-1, 1), label_scores, text.offsets, options, model.lm)
    for nbest in decode(batch, _WEIGHTS, _LIMITS, hyperparameters.nbest_size):
        scores = nbest.scores - np.logaddexp.reduce(nbest.scores)
        rows = nbest.text.words.reshape(len(scores), -1).tolist()
        spellings: dict[str, float] = {}
        for row, score in zip(rows, scores.tolist(), strict=True):
            word = "".join([model.outputs[graphone] for graphone in row])
            if word and score > hyperparameters.min_log_probability:
                spellings.setdefault(word, score)
        yield spellings
