"""Named entity overlap, with fuzzy matching by Damerau-Levenshtein distance."""

from collections.abc import Container
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import DamerauLevenshtein
from rapidfuzz.process import cpdist
from scipy.sparse import csr_array

from corpusbuild.alignment.documents.shared_terms import MAX_SHARED_TERMS, format_link
from corpusbuild.alignment.documents.weighted_features.entity_recognition import (
    NamedEntity,
    recognize_entities,
)
from corpusbuild.alignment.documents.weighted_features.preprocessing import TaggedCollection
from corpusbuild.alignment.documents.weighted_features.word_translation import STOP
from corpusbuild.core.parallel import Workers
from corpusbuild.numeric import sparse_rows, tfidf
from corpusbuild.numeric.bipartite_matching import argsort_descending
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.top_k import VectorSpace
from corpusbuild.text.vocabulary import Vocabulary

_NEIGHBOR_COUNT = 5
_NGRAM_SIZE = 3


class EntityIndex(NamedTuple):
    """One collection's names. Each has two keys: as written, and in the shared vocabulary."""

    names: list[NamedEntity]
    keys: list[tuple[str, str]]
    weights: csr_array  # a row per document, summing to less than one; rare names weigh most


def index_entities(
    collection: TaggedCollection, terms: Ints, spellings: list[str], pseudocount: float
) -> EntityIndex:
    """Weight each document's entities by TF-IDF. `terms` maps tokens to `spellings`."""
    entities, mentions = recognize_entities(collection)
    term_ids = dict(zip(collection.tokens, terms.tolist(), strict=True))

    def compute_keys(name: NamedEntity) -> tuple[str, str]:
        written = name.text.casefold()
        if name.kind == "person":
            return written, written
        # Sorting undoes the word order: Kementerian Kesihatan is the Health Ministry.
        ids = (term_ids[word] for word in name.text.split())
        translated = " ".join(sorted(spellings[term] for term in ids if term != STOP))
        return written, translated or written

    counts = sparse_rows.count_terms(mentions, len(entities))
    names, parts = _add_name_parts(entities, tfidf.count_document_frequencies(counts), term_ids)
    mentioned = counts @ parts
    idf = tfidf.compute_idf(tfidf.count_document_frequencies(mentioned), mentions.row_count)
    weights = tfidf.apply_tfidf(mentioned, idf)
    totals = sparse_rows.sum_rows(weights, weights.data) + pseudocount
    weights = sparse_rows.replace_values(
        weights, weights.data / totals[sparse_rows.get_row_indices(weights)]
    )
    return EntityIndex(names, list(map(compute_keys, names)), weights)


def _add_name_parts(
    entities: list[NamedEntity], documents: Ints, tokens: Container[str]
) -> tuple[list[NamedEntity], csr_array]:
    """Return the distinct names, and the (entities, names) matrix of what each entity implies.

    An entity also implies its proper words, so that `Coach Jack Ross` matches `Ross`.
    """
    ids = Vocabulary()
    names: list[NamedEntity] = []

    def intern(name: NamedEntity) -> int:
        if ids[name.text.casefold()] == len(names):
            names.append(name)
        return ids[name.text.casefold()]

    # Where the rules disagree on a name's kind, that of the most documents comes first and stays.
    order = argsort_descending(np.array([bool(name.kind) for name in entities]), documents).tolist()
    cells = [(index, intern(entities[index])) for index in order]
    for index, name in enumerate(entities):
        for word in name.text.split() if " " in name.text else ():
            if len(word) >= _NGRAM_SIZE and word.lower() not in tokens:
                cells.append((index, intern(NamedEntity(word, ""))))
    rows, columns = np.array(cells, np.int32).reshape(-1, 2).T
    return names, sparse_rows.build_from_coordinates(
        np.ones(len(rows)), rows, columns, (len(entities), len(names))
    )


class EntityMatcher:
    """The entities of two collections, and their (source, target) matrix of `matches`."""

    def __init__(
        self, source: EntityIndex, target: EntityIndex, min_similarity: float, workers: Workers
    ):
        self.source, self.target = source, target
        self.matches = _match_keys(source.keys, target.keys, min_similarity, workers)

    def score_pairs(self, pairs: CandidatePairs, workers: Workers) -> Floats:
        """Return the geometric mean of the fractions of each document's entities that match."""
        source, target = self.source.weights, self.target.weights
        forward = VectorSpace(source, _pool_best_matches(target, self.matches.T.tocsr()))
        backward = VectorSpace(_pool_best_matches(source, self.matches), target)
        return np.sqrt(
            forward.compute_similarities(pairs, workers)
            * backward.compute_similarities(pairs, workers)
        )

    def list_shared_names(self, source: int, target: int) -> list[str]:
        """List the longest matching names of two documents, each with its kind if known."""
        others = set(sparse_rows.get_columns(self.target.weights, target))
        links = []
        for entity_id in sparse_rows.get_columns(self.source.weights, source):
            if neighbors := others.intersection(sparse_rows.get_columns(self.matches, entity_id)):
                name = self.source.names[entity_id]
                matches = [self.target.names[other] for other in sorted(neighbors)]
                nearest = min(matches, key=lambda r: DamerauLevenshtein.distance(name.text, r.text))
                links.append((name, nearest))
        listed: list[str] = []
        for name, other in sorted(links, key=lambda link: -len(link[0].text)):
            if len(listed) < MAX_SHARED_TERMS and not any(name.text in longer for longer in listed):
                kind = name.kind or other.kind
                listed.append(format_link(name.text, other.text) + (f" ({kind})" if kind else ""))
        return listed


def _match_keys(
    source: list[tuple[str, str]],
    target: list[tuple[str, str]],
    min_similarity: float,
    workers: Workers,
) -> csr_array:
    """Return edit similarities of at least `min_similarity`, after blocking by trigrams."""
    ngrams = Vocabulary()
    texts = [
        ngrams.encode(
            [text[index : index + _NGRAM_SIZE] for index in range(len(text) - _NGRAM_SIZE + 1)]
            for text in (f" {' '.join(dict.fromkeys(keys))} " for keys in side)
        )
        for side in (source, target)
    ]
    space = VectorSpace(
        *(
            tfidf.normalize_rows(sparse_rows.binarize(sparse_rows.count_terms(t, len(ngrams))))
            for t in texts
        )
    )
    neighbors = space.search(_NEIGHBOR_COUNT, workers)
    left = np.array(source, object).reshape(-1, 2)[neighbors.source]
    right = np.array(target, object).reshape(-1, 2)[neighbors.target]
    scorer = DamerauLevenshtein.normalized_similarity
    similarities = cpdist(left.ravel(), right.ravel(), scorer=scorer, score_cutoff=min_similarity)
    best = similarities.reshape(-1, 2).max(axis=1)
    return sparse_rows.build_from_coordinates(
        best[best > 0], *neighbors.take(best > 0), (len(source), len(target))
    )


def _pool_best_matches(documents: csr_array, matches: csr_array) -> csr_array:
    """Return (documents, other side's names): the maximum of `matches` over a row's names."""
    cells = matches[documents.indices].tocoo()
    rows = sparse_rows.get_row_indices(documents)[cells.row]
    order = np.argsort(-cells.data, kind="stable")
    best = order[np.unique(CandidatePairs(rows, cells.col).keys[order], return_index=True)[1]]
    shape = documents.shape[0], matches.shape[1]
    return sparse_rows.build_from_coordinates(cells.data[best], rows[best], cells.col[best], shape)
