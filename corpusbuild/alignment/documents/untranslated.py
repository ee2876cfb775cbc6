"""Language checks: swapped sides, and documents that were left in the other side's language."""

from collections.abc import Sequence
from itertools import chain, compress
from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.documents.hyperparameters import DocumentHyperparameters
from corpusbuild.core.languages import Language
from corpusbuild.core.parallel import Workers
from corpusbuild.core.records import Document
from corpusbuild.numeric.jit import Bools
from corpusbuild.numeric.shards import StoredRecords
from corpusbuild.numeric.top_k import split_rows
from corpusbuild.text.language_id import CHECK_SAMPLE_SIZE, LanguageClassifier, check_languages
from corpusbuild.text.sentence_splitter import split_text

_PASSAGE_LENGTH, _MAX_PASSAGES = 400, 16
_SCREEN_WINDOWS, _WINDOW_LENGTH = 3, 90
_MIN_SUSPECT_PROBABILITY = 0.01
_SECONDS_PER_DOCUMENT = 3e-5


class UntranslatedText(NamedTuple):
    """What one side has in the other side's language."""

    mask: Bools  # the documents that are untranslated throughout
    translated_parts: dict[str, str]  # by id: what remains of the mostly untranslated ones

    def remove_from(self, documents: Sequence[Document], workers: Workers) -> Sequence[Document]:
        """Return `documents` for scoring: copied text would outscore a full translation."""
        if not self.translated_parts:
            return documents
        cleaned = (d._replace(text=self.translated_parts.get(d.id, d.text)) for d in documents)
        return StoredRecords(cleaned, workers)


def find_untranslated(
    source: Sequence[Document],
    target: Sequence[Document],
    languages: tuple[Language, Language],
    params: DocumentHyperparameters,
    workers: Workers,
) -> list[UntranslatedText]:
    """Check each side. Raise `InputError` if the sides are swapped or one language."""
    samples = [
        [_get_text(document) for document in side[:: len(side) // CHECK_SAMPLE_SIZE or 1]]
        for side in (source, target)
    ]
    check_languages(samples[0], samples[1], languages)
    classifier = LanguageClassifier.fit(samples[0], samples[1], languages)
    results = []
    for side, documents in enumerate((source, target)):
        scaled = workers.scale_to(len(documents) * _SECONDS_PER_DOCUMENT)
        shared = documents, side, classifier, params
        shards = list(scaled.map(_check_shard, split_rows(len(documents)), *shared))
        parts = {key: text for shard in shards for key, text in shard.translated_parts.items()}
        results.append(UntranslatedText(np.concatenate([shard.mask for shard in shards]), parts))
    return results


def _get_text(document: Document) -> str:
    return f"{document.title}\n{document.text}".strip()


def _check_shard(
    rows: slice,
    documents: Sequence[Document],
    side: int,
    classifier: LanguageClassifier,
    params: DocumentHyperparameters,
) -> UntranslatedText:
    """Screen each document by a few short windows, then test passages throughout the suspects.

    A partly translated document stays, because it holds translations.
    """
    texts = list(map(_get_text, documents[rows]))
    excerpts = [" ".join(_take_windows(text, _WINDOW_LENGTH, _SCREEN_WINDOWS)) for text in texts]
    mask = classifier.score(excerpts, side).other_side > _MIN_SUSPECT_PROBABILITY
    suspects = [
        _take_windows(texts[index], _PASSAGE_LENGTH, _MAX_PASSAGES)
        for index in np.flatnonzero(mask)
    ]
    scores = classifier.score([passage for text in suspects for passage in text], side)
    owners = np.repeat(np.arange(len(suspects)), list(map(len, suspects)))
    fractions = np.zeros(len(texts))
    fractions[mask] = np.bincount(owners, scores.other_side > 0.5) / np.bincount(owners)
    mask, parts = fractions >= params.untranslated_fraction, {}
    for index in np.flatnonzero(~mask & (fractions >= params.mostly_untranslated_fraction)):
        document = documents[rows.start + int(index)]
        sentences = list(chain.from_iterable(split_text(document.text, "und")))
        is_translated = classifier.score(sentences, side).other_side <= 0.5
        parts[document.id] = "\n".join(compress(sentences, is_translated))
    return UntranslatedText(mask, parts)


def _take_windows(text: str, length: int, max_count: int) -> list[str]:
    """Return up to `max_count` evenly spaced windows, from the start of `text` to its end."""
    count, last_start = min(len(text) // length + 1, max_count), max(len(text) - length, 0)
    starts = (last_start * index // max(count - 1, 1) for index in range(count))
    return [text[start : start + length] for start in starts]
