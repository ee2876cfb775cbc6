"""One side of a corpus of document pairs, encoded as flat arrays.

Each document is followed by one empty row. A row is thus both a sentence and the boundary before
it, and the empty row is the boundary at the document's end.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import batched
from typing import NamedTuple

import numpy as np
import regex

from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.text.index_terms import extract_index_terms
from corpusbuild.text.vocabulary import EncodedText, Vocabulary

Paragraphs = Sequence[Sequence[str]]  # a document: paragraphs of sentences

# The categorical features of a sentence: its final punctuation, what follows it, and its length.
PUNCTUATION, SUCCESSOR, LENGTH_BIN = range(3)
CATEGORY_COUNT = 16
_MARKS = ".?!:;,"
_NO_MARK, _QUOTED = len(_MARKS), len(_MARKS) + 1
_HEADING = 2 * _QUOTED
DOCUMENT_END, _BEFORE_HEADING, PARAGRAPH_END, _LOWER_CASE, _QUOTATION, _OTHER = range(6)
_EQUIVALENT_MARKS = dict.fromkeys("。।॥۔።፡។။։", ".") | {"؟": "?", "؛": ";", "،": ",", "、": ","}
_QUOTE = regex.compile(r"[\p{Quotation_Mark}\p{Pd}]")

_LENGTH_BIN_EDGES = 0.06, 0.12, 0.25, 0.5, 1.0  # in mean sentence lengths
_MAX_SENTENCE_WORDS = 400
_SENTENCES_PER_TASK = 30_000


class SentenceLayout(NamedTuple):
    """What the file of a document says about its sentences."""

    headings: Ints  # sentence indices
    times: Floats  # (sentences, 2): start and end in seconds; empty unless it is subtitles


NO_LAYOUT = SentenceLayout(np.zeros(0, np.int64), np.zeros((0, 2)))


class CorpusSide(NamedTuple):
    """The documents of one language. Document `d` has the rows from `starts[d]`."""

    starts: Ints
    text: EncodedText
    surface_ids: Ints  # per token, shared by both sides: positive for words, negative for numbers
    lengths: Floats  # per row, in characters
    features: Ints  # (rows, 3): PUNCTUATION, SUCCESSOR and LENGTH_BIN
    bag_ids: Ints  # per row, equal for sentences with the same bag of words
    times: Floats  # (rows, 2), NaN where unknown; (rows, 0) if no document has any

    @property
    def row_count(self) -> int:
        return len(self.lengths)

    @property
    def sizes(self) -> Ints:
        """The sentence count of each document."""
        return np.diff(self.starts) - 1

    @property
    def documents(self) -> Ints:
        """The document index of each row."""
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))

    @property
    def remaining(self) -> Ints:
        """The number of sentences from each row to the end of its document."""
        return np.repeat(self.starts[1:] - 1, np.diff(self.starts)) - np.arange(self.row_count)

    @property
    def length_sums(self) -> Floats:
        """The prefix sums of `lengths`: (rows + 1,)."""
        return np.concatenate([[0.0], np.cumsum(self.lengths)])

    def take(self, rows: Ints) -> CorpusSide:
        """Select ascending `rows`, which include the empty row of each of their documents."""
        return CorpusSide(
            np.append(0, np.flatnonzero(np.isin(rows + 1, self.starts)) + 1),
            self.text.take(rows),
            self.text._replace(words=self.surface_ids).take(rows).words,
            self.lengths[rows],
            self.features[rows],
            self.bag_ids[rows],
            self.times[rows],
        )

    def slice_documents(self, documents: range) -> CorpusSide:
        """Return a view of consecutive `documents`."""
        start, stop = self.starts[documents.start], self.starts[documents.stop]
        offsets = self.text.offsets[start : stop + 1]
        tokens = slice(offsets[0], offsets[-1])
        return CorpusSide(
            self.starts[documents.start : documents.stop + 1] - start,
            EncodedText(self.text.words[tokens], offsets - offsets[0]),
            self.surface_ids[tokens],
            self.lengths[start:stop],
            self.features[start:stop],
            self.bag_ids[start:stop],
            self.times[start:stop],
        )

    def merge_spans(self, starts: Ints, stops: Ints, documents: Ints) -> CorpusSide:
        """Return a side with a row per span and no empty rows. `documents` is ascending."""
        return CorpusSide(
            np.searchsorted(documents, np.arange(len(self.starts))),
            self.text.join_spans(starts, stops),
            self.surface_ids[:0],
            self.length_sums[stops] - self.length_sums[starts],
            self.features[stops - 1],
            self.bag_ids[starts],
            self.times[starts],
        )

    def merge_paragraphs(self) -> CorpusSide:
        """Return the same documents with a row per paragraph, which has a length and no words."""
        stops = np.flatnonzero(self.features[:, SUCCESSOR] <= PARAGRAPH_END) + 1
        return CorpusSide(
            np.searchsorted(stops, self.starts, "right"),
            EncodedText(np.zeros(0, np.int32), np.zeros(len(stops) + 1, np.int64)),
            np.zeros(0, np.int32),
            np.diff(self.length_sums[stops], prepend=0.0),
            np.zeros((len(stops), 3), np.int8),
            np.zeros(len(stops), np.int64),
            np.zeros((len(stops), 0)),
        )


def flatten_rows(documents: Sequence[Paragraphs]) -> list[str]:
    """Return the text of each row of `documents`."""
    return [row for document in documents for paragraph in (*document, [""]) for row in paragraph]


def encode_side(
    documents: Sequence[Paragraphs],
    workers: Workers = SERIAL,
    layouts: Sequence[SentenceLayout] = (),
) -> tuple[CorpusSide, list[str]]:
    """Return the side, with `surface_ids` still empty, and its words in id order."""
    starts = np.cumsum([0] + [sum(map(len, document)) + 1 for document in documents])
    vocabulary = Vocabulary()
    batches = batched(flatten_rows(documents), _SENTENCES_PER_TASK)
    vocabularies, texts, row_features = zip(*workers.map(_encode_rows, batches), strict=True)
    words = [
        vocabulary.encode([v]).words[t.words] for v, t in zip(vocabularies, texts, strict=True)
    ]
    word_counts = [text.lengths for text in texts]
    text = EncodedText(np.concatenate(words), np.cumsum(np.concatenate([[0], *word_counts])))
    lengths, punctuation, initials = np.concatenate(row_features, 1)
    successors = np.roll(initials, -1)
    for start, document in zip(starts.tolist(), documents, strict=False):
        for paragraph in filter(None, document):
            start += len(paragraph)
            successors[start - 1] = PARAGRAPH_END
    times = np.full((starts[-1], 2 * any(len(layout.times) for layout in layouts)), np.nan)
    for start, layout in zip(starts.tolist(), layouts, strict=False):
        if len(layout.headings):
            punctuation[start + layout.headings] = _HEADING
            successors[start + layout.headings - 1] = _BEFORE_HEADING
        if len(layout.times):
            times[start : start + len(layout.times)] = layout.times
    successors[starts[1:] - 1] = successors[starts[1:] - 2] = DOCUMENT_END
    mean_length = lengths.sum() / max(np.count_nonzero(lengths), 1) + 1
    length_bins = np.searchsorted(mean_length * np.array(_LENGTH_BIN_EDGES), lengths)
    features = np.stack([punctuation, successors, length_bins], 1).astype(np.int8)
    bag_ids = _compute_bag_ids(text, len(vocabulary))
    side = CorpusSide(
        starts, text, text.words[:0], lengths.astype(np.float64), features, bag_ids, times
    )
    return side, list(vocabulary)


def _compute_bag_ids(text: EncodedText, vocabulary_size: int) -> Ints:
    """Assign an id to each distinct bag of words, by the sum of its words' 64-bit hashes."""
    hashes = np.random.PCG64(0).random_raw(vocabulary_size)
    sums = np.append(np.uint64(0), np.cumsum(hashes[text.words]))
    return np.unique(np.diff(sums[text.offsets]), return_inverse=True)[1]


def _encode_rows(rows: Sequence[str]) -> tuple[list[str], EncodedText, Ints]:
    """Return the vocabulary, the text, and the length, final and initial category: (3, rows)."""
    # Most whitespace-separated chunks recur, so each distinct one is tokenised once.
    chunks, vocabulary = Vocabulary(), Vocabulary()
    by_chunk = chunks.encode(map(str.split, rows))
    words = vocabulary.encode(extract_index_terms(chunk, punctuation=True) for chunk in chunks)
    text = words.take(by_chunk.words)
    offsets = text.offsets[by_chunk.offsets]
    by_word = EncodedText(text.words, np.arange(len(text.words) + 1))
    stops = np.minimum(offsets[1:], offsets[:-1] + _MAX_SENTENCE_WORDS)
    features = [
        list(map(len, rows)),
        [_classify_suffix(row[-3:]) for row in rows],
        [_classify_initial(row[:1]) for row in rows],
    ]
    return list(vocabulary), by_word.join_spans(offsets[:-1], stops), np.array(features)


@lru_cache(4096)
def _classify_suffix(suffix: str) -> int:
    quote_offset = 0
    for character in reversed(suffix):
        mark = _classify_mark(character)
        if mark == _QUOTED:
            quote_offset = _QUOTED
        elif character not in " )）":
            return mark + quote_offset
    return _NO_MARK + quote_offset


@cache
def _classify_mark(character: str) -> int:
    normalized = _EQUIVALENT_MARKS.get(character) or unicodedata.normalize("NFKC", character)[-1]
    if normalized in _MARKS:
        return _MARKS.index(normalized)
    return _QUOTED if _QUOTE.match(normalized) else _NO_MARK


@cache
def _classify_initial(character: str) -> int:
    return _LOWER_CASE if character.islower() else _QUOTATION if _QUOTE.match(character) else _OTHER
