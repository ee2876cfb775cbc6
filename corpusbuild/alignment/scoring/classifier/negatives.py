"""Synthetic negatives: misaligned, similar, truncated and partly replaced sentence pairs."""

from functools import partial

import numpy as np

from corpusbuild.alignment.scoring.classifier.features import EncodedPairBatch, sum_within_rows
from corpusbuild.alignment.scoring.classifier.hyperparameters import ClassifierHyperparameters
from corpusbuild.alignment.scoring.classifier.vocabulary import (
    CAPITALIZED,
    NUMBER,
    PUNCTUATION,
    WordAttributes,
)
from corpusbuild.core.parallel import SERIAL
from corpusbuild.numeric import sparse_rows, tfidf
from corpusbuild.numeric.jit import Bools, Floats, Ints
from corpusbuild.numeric.ragged import compute_offsets, compute_row_indices
from corpusbuild.numeric.top_k import search_top_k
from corpusbuild.text.vocabulary import EncodedText

NOISE_TYPES = ("misaligned", "similar", "truncated", "replaced", "number", "name")

_LENGTH_JITTER = 0.25  # standard deviation of the log length by which misaligned pairs are sorted
_FREQUENCY_JITTER = 0.5


def choose_misaligned_rows(batch: EncodedPairBatch, random: np.random.Generator) -> Ints:
    """Return, for each row, another row of about its length and, if possible, in its fold."""
    lengths = np.log1p(batch.target.lengths) + random.normal(0, _LENGTH_JITTER, len(batch.folds))
    # Alternating the direction keeps the lengths close where one fold ends and the next begins.
    order = np.lexsort((np.where(batch.folds % 2, lengths, -lengths), batch.folds))
    rows = np.empty_like(order)
    rows[order] = np.roll(order, 1)
    return rows


def choose_similar_rows(batch: EncodedPairBatch, vocabulary_size: int, fallback: Ints) -> Ints:
    """Return, for each row, the row of its fold with the nearest target by TF-IDF cosine."""
    words, offsets = batch.target
    terms = words + np.repeat(batch.folds, batch.target.lengths) * vocabulary_size
    distinct, terms = np.unique(terms, return_inverse=True)
    counts = sparse_rows.count_terms((terms, offsets), len(distinct))
    idf = tfidf.compute_idf(tfidf.count_document_frequencies(counts), len(fallback))
    vectors = tfidf.normalize_rows(tfidf.apply_tfidf(counts, idf))
    nearest = search_top_k(vectors, vectors, 2, SERIAL)
    queries = sparse_rows.get_row_indices(nearest)
    rows, mask = fallback.copy(), queries != nearest.indices
    rows[queries[mask]] = nearest.indices[mask]
    return rows


def create_edited_pairs(
    batch: EncodedPairBatch,
    words: tuple[WordAttributes, WordAttributes],
    unrelated_cosines: Floats,
    hyperparameters: ClassifierHyperparameters,
    random: np.random.Generator,
) -> list[EncodedPairBatch]:
    """Return `batch` with one side edited, for each of the last four NOISE_TYPES.

    Edited sentences are not embedded. Their cosine is interpolated towards `unrelated_cosines` by
    the edited fraction.
    """
    size = len(batch.folds)
    bounds = hyperparameters.min_edit_fraction, hyperparameters.max_edit_fraction
    batches = []
    edits = [_delete_span, _replace_span]
    edits += [partial(_replace_run, token_class) for token_class in (NUMBER, CAPITALIZED)]
    for index, edit in enumerate(edits):
        fractions, sides = random.uniform(*bounds, size), random.integers(0, 2, size)
        source, target = (
            edit(batch.texts[side], words[side], fractions * (sides == side), random)
            for side in (0, 1)
        )
        if index >= 2:
            fractions = np.minimum(2 / batch.source.lengths, fractions)
        cosines = batch.cosines + fractions * (unrelated_cosines - batch.cosines)
        batches.append(EncodedPairBatch(source, target, batch.folds, cosines))
    return batches


def find_changed_rows(original: EncodedPairBatch, edited: EncodedPairBatch) -> Bools:
    """Return which pairs differ. An edit does nothing where its class of token is absent."""
    is_changed = np.zeros(len(original.folds), np.bool_)
    for before, after in zip(original.texts, edited.texts, strict=True):
        is_changed |= sum_within_rows(before.words + 1, before.offsets) != sum_within_rows(
            after.words + 1, after.offsets
        )
    return is_changed


def _choose_spans(text: EncodedText, fractions: Floats, random: np.random.Generator) -> Bools:
    """Mark `fractions[row]` of each row's tokens: at its start, inside it or at its end."""
    lengths = text.lengths
    sizes = np.minimum(np.ceil(fractions * lengths), lengths - 1)
    starts = np.round(np.clip(random.uniform(-1, 2, len(sizes)), 0, 1) * (lengths - sizes))
    positions = np.arange(len(text.words)) - np.repeat(text.offsets[:-1] + starts, lengths)
    return (positions >= 0) & (positions < np.repeat(sizes, lengths))


def _delete_span(
    text: EncodedText, words: WordAttributes, fractions: Floats, random: np.random.Generator
) -> EncodedText:
    """Final punctuation stays, or its absence alone would identify the negatives."""
    keep_mask = ~_choose_spans(text, fractions, random)
    last = text.offsets[1:] - 1
    keep_mask[last] |= words.classes[text.words[last]] == PUNCTUATION
    lengths = np.bincount(compute_row_indices(text.lengths)[keep_mask], minlength=text.row_count)
    return EncodedText(text.words[keep_mask], compute_offsets(lengths))


def _replace_span(
    text: EncodedText, words: WordAttributes, fractions: Floats, random: np.random.Generator
) -> EncodedText:
    return _replace_tokens(text, words, _choose_spans(text, fractions, random), random)


def _replace_run(
    token_class: int,
    text: EncodedText,
    words: WordAttributes,
    fractions: Floats,
    random: np.random.Generator,
) -> EncodedText:
    """Replace one random run of tokens of `token_class`, in each row with a positive fraction."""
    rows = compute_row_indices(text.lengths)
    mask = (words.classes[text.words] == token_class) & (fractions[rows] > 0)
    runs = np.cumsum(~mask) + rows
    priorities = mask * random.random(runs.max() + 1)[runs]
    mask &= priorities == np.maximum.reduceat(priorities, text.offsets[:-1])[rows]
    return _replace_tokens(text, words, mask, random)


def _replace_tokens(
    text: EncodedText, words: WordAttributes, mask: Bools, random: np.random.Generator
) -> EncodedText:
    """Replace the tokens in `mask` by random tokens of the same class and a similar frequency."""
    frequencies = np.log(words.probabilities[text.words, 0])
    frequencies += random.normal(0, _FREQUENCY_JITTER, len(frequencies))
    order = np.lexsort((frequencies, words.classes[text.words]))
    replacements = np.empty_like(text.words)
    replacements[order] = text.words[np.roll(order, 1)]
    return EncodedText(np.where(mask, replacements, text.words), text.offsets)
