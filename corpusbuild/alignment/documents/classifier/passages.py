"""Margin-based sentence mining (Artetxe and Schwenk, 2019) as evidence for document pairs.

Two reports of one event may share a single sentence, which a whole-document cosine misses.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from corpusbuild.alignment.documents.candidates import DocumentTask
from corpusbuild.alignment.documents.classifier.back_transliteration import Respellings
from corpusbuild.alignment.documents.classifier.character_ngrams import NgramVectorizer
from corpusbuild.alignment.documents.classifier.neighbor_scores import compute_neighbor_scores
from corpusbuild.alignment.documents.classifier.seed_lexicon import BilingualVocabulary
from corpusbuild.alignment.documents.classifier.term_matrices import build_term_matrices
from corpusbuild.alignment.documents.classifier.translation_vectors import (
    TranslationVectors,
    translate_counts,
)
from corpusbuild.core.parallel import Workers
from corpusbuild.core.records import Document
from corpusbuild.numeric import sparse_rows, tfidf
from corpusbuild.numeric.bipartite_matching import argsort_descending
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Floats
from corpusbuild.numeric.top_k import VectorSpace
from corpusbuild.text.phonetic_keys import compute_phonetic_keys
from corpusbuild.text.sentence_splitter import split_text

_MIN_LENGTH, _MEAN_LENGTH, _MAX_LENGTH = 20, 200, 600  # characters
_NEIGHBOR_COUNT = 6


def split_passages(document: Document, count: int) -> list[str]:
    """Return up to `count` first sentences of `document`, without the very short ones."""
    paragraphs = split_text(document.text[: count * _MEAN_LENGTH + _MAX_LENGTH], "und")
    sentences = chain.from_iterable(paragraphs)
    return [text[:_MAX_LENGTH] for text in sentences if len(text) >= _MIN_LENGTH][:count]


class PassageIndex:
    """The first sentences of two small collections. For large ones it is empty.

    Each score is a (sources, targets) matrix of the highest margin among their sentence pairs.
    """

    def __init__(
        self,
        task: DocumentTask,
        vocabulary: BilingualVocabulary,
        respellings: Sequence[Respellings | None],
        workers: Workers,
    ):
        self._params = params = replace(task.params, lead_weight=0)
        self._stems, self._workers = vocabulary.stems, workers
        self._shape = shape = len(task.source), len(task.target)
        self.ngram_margins = csr_array(shape, dtype=np.float32)
        self._stem_counts: list[csr_array] = []
        if min(shape) > params.max_passage_documents or max(shape) > params.passages_per_side:
            return
        terms, self._owners, self._log_lengths = [], [], []
        for documents, side_respellings in zip(task[:2], respellings, strict=True):
            count = min(params.passages_per_side // len(documents), params.passages_per_document)
            texts = [split_passages(document, count) for document in documents]
            passages = [Document("", text) for text in chain.from_iterable(texts)]
            if not passages:
                return
            terms.append(build_term_matrices(passages, params, workers, side_respellings))
            self._owners.append(np.repeat(np.arange(len(texts)), list(map(len, texts))))
            log_lengths = np.log([len(passage.text) + _MIN_LENGTH for passage in passages])
            self._log_lengths.append(log_lengths - np.median(log_lengths))
        keys = [compute_phonetic_keys(side.words) for side in terms]
        vectorizer = NgramVectorizer(terms, keys, params, workers)
        self._ngrams = vectorizer.transform(terms[0].counts, terms[1].counts)
        self._pairs = self._ngrams.search(_NEIGHBOR_COUNT, workers, params.search_budget_scale)
        similarities = self._ngrams.compute_similarities(self._pairs, workers)
        self.ngram_margins = self._pool_margins(self._pairs, similarities)
        self._stem_counts = [
            passages.counts @ vocabulary.map_to_stems(passages.words, side)
            for side, passages in enumerate(terms)
        ]

    def mine_sentences(self, translations: Sequence[TranslationVectors]) -> csr_array:
        """Score sentence pairs by their n-grams and their cross-fitted translations together."""
        if not self._stem_counts:
            return self.ngram_margins
        pairs, spaces = self._pairs, []
        for side, translation in enumerate(translations):
            counts, idf = self._stem_counts[side], self._stems[1 - side].idf
            folds, limit = translation.folds[self._owners[side]], self._params.min_row_values
            translated = translate_counts(counts, folds, translation.table, idf, limit)
            other = tfidf.normalize_rows(tfidf.apply_tfidf(self._stem_counts[1 - side], idf))
            spaces.append(VectorSpace(*(translated, other)[:: -1 if side else 1]))
        budget_scale = self._params.search_budget_scale
        pairs = pairs.union(spaces[0].search(_NEIGHBOR_COUNT // 2, self._workers, budget_scale))
        similarities = [
            x.compute_similarities(pairs, self._workers) for x in (self._ngrams, *spaces)
        ]
        return self._pool_margins(pairs, np.mean(similarities, axis=0))

    def _pool_margins(self, pairs: CandidatePairs, similarities: Floats) -> csr_array:
        ratios = self._log_lengths[1][pairs.target] - self._log_lengths[0][pairs.source]
        similarities = similarities * np.exp(-self._params.passage_length_penalty * ratios**2)
        # Boilerplate resembles its copies in many documents, and so has no margin.
        margins = similarities - compute_neighbor_scores(pairs, similarities).mean
        order = argsort_descending(margins)[: np.count_nonzero(margins > 0)]
        documents = CandidatePairs(
            *(x[rows[order]] for x, rows in zip(self._owners, pairs, strict=True))
        )
        _, best = np.unique(documents.keys, return_index=True)
        return sparse_rows.build_from_coordinates(
            margins[order[best]], *documents.take(best), self._shape
        )
