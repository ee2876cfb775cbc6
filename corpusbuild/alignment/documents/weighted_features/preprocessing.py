"""Tokenisation and part-of-speech tagging by wordnet lookup, as the paper preprocesses text."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from corpusbuild.alignment.documents.weighted_features import word_classes
from corpusbuild.alignment.documents.weighted_features.morphology import (
    analyze_english,
    analyze_malay,
)
from corpusbuild.alignment.documents.weighted_features.word_classes import Tag
from corpusbuild.alignment.documents.weighted_features.wordnets import JoinedWordnets
from corpusbuild.core.records import Document
from corpusbuild.numeric import sparse_rows
from corpusbuild.numeric.jit import Bools, Floats, Ints
from corpusbuild.text.vocabulary import EncodedText, Vocabulary

_LINE_END = "\n"
_MAX_WORD_LENGTH = 50
_TOKEN = re.compile(r"[^\W\d_]+|[.,](?![0-9])|[;:!?()\[\]\"“”—–|/\n]")
# A full stop after a title, an initial or a company's suffix does not end the name.
_ABBREVIATION = re.compile(
    r"\.(?:(?<=\b[A-Z]\.)|(?<=\b(?:Dr|Mr|Ms|En|Pn|Hj|Ir|St|PT|Kg|Mt)\.)"
    r"|(?<=\b(?:Mrs|Sdn|Hjh|Pte|Jln)\.)|(?<=\b(?:Prof|Mohd)\.))"
)
_CONTRACTION = re.compile(r"['’](?:s|re|ve|ll|d|m)\b", re.IGNORECASE)
_NOT = re.compile(r"(?:\b(?:ca|wo|sha|ai))?n['’]t\b", re.IGNORECASE)
_PATRONYMIC = re.compile(r"\ba/[lp]\b", re.IGNORECASE)


class TaggedCollection(NamedTuple):
    """`text` holds indices into the distinct `tokens`; the other arrays have a row per token."""

    tokens: list[str]
    text: EncodedText  # a row per document: title and content, each followed by a line end
    titles: EncodedText
    tags: Ints
    lemmas: csr_array  # each token's lemmas in its wordnet
    sense_weights: Floats  # the weight of the token's senses, by part of speech
    polarities: Floats  # as in `Wordnet`

    @property
    def is_content(self) -> Bools:
        return self.tags <= Tag.UNKNOWN

    @property
    def is_capitalised(self) -> Bools:
        return np.array([token[0].isupper() for token in self.tokens], np.bool_)

    def encode_content(self, ids: Ints, *, titles: bool = False) -> EncodedText:
        """Return the documents, or their `titles`, without stop words and mapped through `ids`."""
        words, offsets = self.titles if titles else self.text
        positions = np.flatnonzero(self.is_content[words])
        return EncodedText(ids[words[positions]], np.searchsorted(positions, offsets))


def split_words(text: str) -> list[str]:
    """Return the words of `text`, the punctuation that ends a clause, and line ends."""
    text = unicodedata.normalize("NFKC", text).replace("\u00ad", "")
    if "'" in text or "’" in text:
        text = _CONTRACTION.sub("", _NOT.sub(" not", text))
    if "/" in text:
        text = _PATRONYMIC.sub("anak", text)
    # A single line break may only wrap a paragraph.
    text = _LINE_END.join(part.replace("\n", " ") for part in re.split(r"\n\s*\n", text))
    return [*_TOKEN.findall(_ABBREVIATION.sub(" ", text)), _LINE_END]


def tag_collection(
    documents: Iterable[Document], lexicon: JoinedWordnets, english: bool
) -> TaggedCollection:
    """Tokenise `documents`, and give each token its lemmas, polarities and heaviest tag."""
    vocabulary = Vocabulary()
    parts = vocabulary.encode(
        split_words(part) for document in documents for part in (document.title, document.text)
    )
    tokens = list(vocabulary)
    wordnet = lexicon.english if english else lexicon.malay
    closed = word_classes.ENGLISH if english else word_classes.MALAY
    analyze = analyze_english if english else analyze_malay

    tags = np.array([_tag_closed_class(token, closed) for token in tokens], np.int8)
    cells = [
        (token_id, wordnet.lemmas[analysis.lemma], part)
        for token_id in np.flatnonzero(tags == Tag.UNKNOWN).tolist()
        for analysis in analyze(tokens[token_id].casefold(), wordnet.lemmas)
        for part in analysis.parts
    ]
    ids, lemmas, allowed = np.array(cells, np.int32).reshape(-1, 3).T
    weights = wordnet.sense_weights[lemmas, allowed]
    sense_weights, polarities = np.zeros((2, len(tokens), wordnet.sense_weights.shape[1]))
    np.add.at(sense_weights, (ids, allowed), weights)
    np.add.at(polarities, (ids, allowed), wordnet.polarities[lemmas, allowed])
    entries = sparse_rows.build_from_coordinates(
        weights, ids, lemmas, (len(tokens), len(wordnet.lemmas))
    )
    return TaggedCollection(
        tokens,
        EncodedText(parts.words, parts.offsets[::2].copy()),
        parts.take(np.arange(0, parts.row_count, 2)),
        np.where(sense_weights.any(axis=1), sense_weights.argmax(axis=1), tags).astype(np.int8),
        sparse_rows.filter_values(entries, entries.data > 0),
        sense_weights,
        polarities,
    )


def _tag_closed_class(token: str, closed: dict[str, Tag]) -> Tag:
    if not token[0].isalnum():
        return Tag.BREAK
    if not 1 < len(token) <= _MAX_WORD_LENGTH:
        return Tag.FUNCTION
    tag = closed.get(token.casefold(), Tag.UNKNOWN)
    return Tag.UNKNOWN if tag == Tag.FUNCTION and token.isupper() else tag  # US, WHO
