"""Loading of one collection as a pool of distinct sentences, each with its origin."""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import batched
from pathlib import Path

import regex

from corpusbuild.alignment.mining.options import MiningOptions
from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import Language
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.core.progress import track_progress
from corpusbuild.core.records import Document, SentencePair
from corpusbuild.formats.collections.reader import read_side
from corpusbuild.formats.collections.statistics import CollectionStatistics
from corpusbuild.formats.lexicons.abbreviations import read_abbreviations
from corpusbuild.text.characters import normalize_text
from corpusbuild.text.sentence_splitter import SentenceSplitter, split_presplit

_DOCUMENTS_PER_TASK = 1000
_IGNORED = regex.compile(r"[\p{P}\s]+")


def compute_sentence_key(sentence: str) -> str:
    """Return `sentence` without case, spaces and punctuation. Equal keys are duplicates."""
    return _IGNORED.sub("", normalize_text(sentence).casefold())


class AlignedText:
    """One side of a bitext that was already taken from the collections."""

    def __init__(self, pairs: Iterable[SentencePair], side: int):
        by_document = defaultdict(list)
        for pair in pairs:
            document = pair.target_document if side else pair.source_document
            by_document[document].append(compute_sentence_key(pair.target if side else pair.source))
        self._keys = {key for keys in by_document.values() for key in keys}
        self._joined = {document: "".join(keys) for document, keys in by_document.items()}

    def contains(self, key: str, document: str) -> bool:
        """Also true inside the document's aligned text, since the aligner joins and splits."""
        return key in self._keys or key in self._joined.get(document, "")


class SentencePool:
    """The sentences of one side that mining searches."""

    def __init__(self) -> None:
        self.sentences: list[str] = []
        self.documents, self.positions = array("i"), array("i")  # by sentence
        self.document_ids: list[str] = []
        self.days: list[float] = []  # by document: the date's ordinal, or NaN
        self.skipped: Counter[str] = Counter()
        self.statistics = CollectionStatistics()
        self._indices: dict[str, int] = {}

    def find_index(self, sentence: str) -> int | None:
        return self._indices.get(compute_sentence_key(sentence))

    def add_document(self, document: Document, sentences: list[str], aligned: AlignedText) -> None:
        for position, sentence in enumerate(sentences):
            key = compute_sentence_key(sentence)
            if not any(map(str.isalpha, key)):
                self.skipped["without words"] += 1
            elif aligned.contains(key, document.id):
                self.skipped["aligned already"] += 1
            elif self._indices.setdefault(key, len(self.sentences)) < len(self.sentences):
                self.skipped["repeated"] += 1
            else:
                self.sentences.append(sentence)
                self.documents.append(len(self.document_ids))
                self.positions.append(position)
        self.document_ids.append(document.id)
        self.days.append(document.date.toordinal() if document.date else math.nan)


def read_sentence_pool(
    paths: Sequence[Path | str],
    side: int,
    languages: Sequence[Language],
    aligned: AlignedText,
    options: MiningOptions,
    workers: Workers,
) -> SentencePool:
    """Read and split the collection `paths[side]`. Raises `InputError` if it has no sentences."""
    pool = SentencePool()
    documents = read_side(paths, side, languages, options, pool.statistics, workers)
    batches = batched(track_progress(documents, f"Reading {paths[side]}"), _DOCUMENTS_PER_TASK)
    # Splitting at line ends is faster than sending the text to a worker.
    splitters, code = (SERIAL, None) if options.presplit else (workers, languages[side].base)
    abbreviations = read_abbreviations(options.abbreviations, options.encoding)
    for batch in splitters.map(_split_documents, batches, code, abbreviations):
        for document, sentences in batch:
            pool.add_document(document, sentences, aligned)
    if not pool.sentences and not pool.skipped["aligned already"]:
        raise InputError("has no sentences", paths[side])
    return pool


def _split_documents(
    documents: Sequence[Document], language: str | None, abbreviations: Mapping[str, bool]
) -> list[tuple[Document, list[str]]]:
    """Return each document without its text, and its sentences. A title is sentence 0."""
    texts = [document.text for document in documents]
    split = (
        SentenceSplitter(texts, language, abbreviations).split_text if language else split_presplit
    )

    def iter_sentences(document: Document) -> Iterator[str]:
        sentences = [sentence for paragraph in split(document.text) for sentence in paragraph]
        title = " ".join(document.title.split())
        if title and not (sentences and sentences[0].rstrip(".") == title.rstrip(".")):
            yield title
        yield from sentences

    return [(Document(d.id, "", date=d.date), list(iter_sentences(d))) for d in documents]
