"""The vector spaces and attributes that features are computed from, and candidate retrieval."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from corpusbuild.alignment.documents.candidates import DocumentTask
from corpusbuild.alignment.documents.classifier import embeddings, term_matrices
from corpusbuild.alignment.documents.classifier.back_transliteration import find_respellings
from corpusbuild.alignment.documents.classifier.character_ngrams import NgramVectorizer
from corpusbuild.alignment.documents.classifier.cross_fitting import train_lexicons
from corpusbuild.alignment.documents.classifier.metadata import extract_attributes
from corpusbuild.alignment.documents.classifier.name_matching import NameMatches, match_names
from corpusbuild.alignment.documents.classifier.passages import PassageIndex
from corpusbuild.alignment.documents.classifier.seed_lexicon import BilingualVocabulary
from corpusbuild.alignment.documents.classifier.topic_vectors import build_topic_vectors
from corpusbuild.alignment.documents.classifier.translation_vectors import (
    TranslationVectors,
    translate_collection,
)
from corpusbuild.alignment.documents.options import DocumentOptions
from corpusbuild.core.parallel import Workers
from corpusbuild.numeric import sparse_rows
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Bools, Ints
from corpusbuild.numeric.shards import store_rows
from corpusbuild.numeric.top_k import VectorSpace, find_nearest_pairs, split_rows
from corpusbuild.text.phonetic_keys import compute_phonetic_keys

_SECONDS_PER_WORD = 1e-5


class LearnedRepresentations(NamedTuple):
    """What one round of self-training learns from its `pseudo_labels`."""

    pseudo_labels: CandidatePairs
    lexicon: csr_array  # (source stems, target stems)
    translations: list[TranslationVectors]  # of the source, and of the target
    topics: VectorSpace
    mined: csr_array  # (sources, targets): the margin of the best sentence pair


class StaticRepresentations:
    """What stays the same in every round. Each list has the source, then the target."""

    def __init__(
        self,
        task: DocumentTask,
        options: DocumentOptions,
        workers: Workers,
        pivot_matches: VectorSpace | None = None,
    ):
        """`pivot_matches` holds each side's (documents, pivot documents) match probabilities."""
        self.task, self.options, self.workers = task, options, workers
        self.pivot_matches, params = pivot_matches, task.params
        self.search_count = max(task.top, params.search_count)
        name, sides = options.encoder, (task.source, task.target)
        self.embeddings = [embeddings.embed_documents(x, name, workers) for x in sides if name]
        self.respellings = respellings = find_respellings(task.source, task.target, params)
        source, target = terms = [
            term_matrices.build_term_matrices(sides[side], params, workers, respellings[side])
            for side in (0, 1)
        ]
        scaled = workers.scale_to((len(source.words) + len(target.words)) * _SECONDS_PER_WORD)
        analyses = scaled.map(_analyze_words, [source.words, target.words], params.stem_length)
        keys, stem_ids = zip(*analyses, strict=True)
        vectorizer = NgramVectorizer(terms, keys, params, workers)
        self.text_ngrams = vectorizer.transform(source.counts, target.counts)
        self.opening_ngrams = vectorizer.transform(source.openings, target.openings)
        self.title_ngrams = vectorizer.transform(source.titles, target.titles)
        self.stems = [term_matrices.stem_matrices(terms[i], stem_ids[i], workers) for i in (0, 1)]
        self.vocabulary = BilingualVocabulary(terms, self.stems, stem_ids, keys, task.dictionaries)
        del vectorizer, keys
        self.monolingual = VectorSpace(*(side.compute_unit_vectors(workers) for side in self.stems))
        self.attributes = [extract_attributes(sides[i], self.stems[i], workers) for i in (0, 1)]
        self.passages = PassageIndex(task, self.vocabulary, respellings, workers)
        pairs = self._search_ngrams()
        self.names = (
            NameMatches()
            if options.ignore_names
            else match_names(task, self.text_ngrams, pairs, workers)
        )
        others = [self.names.pairs]
        if pivot_matches:
            others.append(pivot_matches.search(1, workers))
        if self.embeddings:
            others.append(embeddings.search_embeddings(self.embeddings, self.search_count))
        self.initial_candidates = pairs.union(*others)

    def _search_ngrams(self) -> CandidatePairs:
        params, workers, sides = self.task.params, self.workers, []
        for texts, titles in zip(self.text_ngrams, self.title_ngrams, strict=True):
            count = texts.shape[0]
            shared = texts, titles, params.title_search_weight, params.get_row_limit(count) // 2
            blocks = workers.map(_add_titles, split_rows(count), *shared, threads=True)
            sides.append(store_rows(blocks, workers))
        return VectorSpace(*sides).search(self.search_count, workers, params.search_budget_scale)

    def learn(self, labels: CandidatePairs) -> LearnedRepresentations:
        """Train on the one-to-one pseudo-`labels`, which are sorted by descending probability."""
        stems, links, vectors = self.stems, self.vocabulary.seed_links, self.monolingual
        shared = self.task.params, self.workers
        pairs = labels.take(slice(self.task.params.max_training_pairs))
        lexicons = train_lexicons(stems, pairs, links, *shared)
        forward = translate_collection(stems, vectors.target, lexicons[0], links, pairs, *shared)
        backward = translate_collection(
            stems[::-1], vectors.source, lexicons[1], links.T.tocsr(), pairs.transposed, *shared
        )
        return LearnedRepresentations(
            labels,
            lexicons[0].minimum_table,
            [forward, backward],
            build_topic_vectors(vectors, labels, *shared),
            self.passages.mine_sentences([forward, backward]),
        )

    def search_candidates(
        self, learned: LearnedRepresentations, query_masks: Sequence[Bools]
    ) -> CandidatePairs:
        """Search the `learned` spaces for each side's documents in `query_masks`."""
        (forward, backward), (sources, targets) = learned.translations, query_masks
        return learned.pseudo_labels.union(
            *(self._search(space, sources) for space in (forward.text, learned.topics)),
            *(self._search(x, targets).transposed for x in (backward.text, learned.topics[::-1])),
        )

    def _search(self, space: Sequence[csr_array], query_mask: Bools) -> CandidatePairs:
        rows, scale = np.flatnonzero(query_mask), self.task.params.search_budget_scale
        queries = store_rows((space[0][rows[x]] for x in split_rows(len(rows))), self.workers)
        pairs = find_nearest_pairs(queries, space[1], self.search_count, self.workers, scale)
        return CandidatePairs(rows[pairs.source], pairs.target)


def _analyze_words(words: list[str], stem_length: int) -> tuple[list[str], Ints]:
    return compute_phonetic_keys(words), term_matrices.compute_stem_ids(words, stem_length)


def _add_titles(
    rows: slice, texts: csr_array, titles: csr_array, title_weight: float, limit: int
) -> csr_array:
    block = (
        sparse_rows.slice_rows(texts, rows) + sparse_rows.slice_rows(titles, rows) * title_weight
    )
    return sparse_rows.keep_largest(block, limit)
