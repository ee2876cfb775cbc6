"""Hapax legomena overlap: LINA's system for BUCC 2015 (Morin et al., 2015).

A document is the set of its long words that occur once, and a pair's score is the intersection's
size.
"""

import string
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from corpusbuild.alignment.documents.candidates import DocumentTask, ScoredCandidates, assign_levels
from corpusbuild.alignment.documents.options import DocumentOptions
from corpusbuild.alignment.documents.shared_terms import MAX_SHARED_TERMS, SharedTerms
from corpusbuild.core.parallel import Workers
from corpusbuild.core.records import Document
from corpusbuild.numeric import sparse_rows, tfidf
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Floats
from corpusbuild.numeric.sparse_rows import get_columns
from corpusbuild.numeric.top_k import VectorSpace, find_nearest_pairs
from corpusbuild.text.vocabulary import Vocabulary

_MIN_WORD_LENGTH = 4  # as in the paper
_PUNCTUATION = string.punctuation + "«»“”‘’"
_MAX_LISTED_LENGTH = 40


def score_by_hapaxes(
    task: DocumentTask, options: DocumentOptions, workers: Workers
) -> ScoredCandidates:
    vocabulary = Vocabulary()
    collections = task.source, task.target, task.pivot if options.cross_lingual else ()
    source, target, pivot = _build_hapax_sets(collections, vocabulary)
    space = VectorSpace(source, target)
    pairs = space.search(2 * task.candidate_count, workers).union(task.forced, task.forbidden)
    scores = space.compute_similarities(pairs, workers)
    tie_breaks = [_score_through_pivot(space, pivot, pairs, workers)] if pivot.shape[0] else []
    # Remaining ties go to the documents with fewer words, so that file order decides nothing.
    sizes = np.diff(source.indptr).astype(float), np.diff(target.indptr)
    tie_breaks.append(-sizes[0][pairs.source] * sizes[1][pairs.target])
    words = list(vocabulary)
    frequencies = np.add(*map(tfidf.count_document_frequencies, space))

    def find_shared_terms(left: int, right: int, *_: Document) -> SharedTerms:
        word_ids = set(get_columns(source, left)).intersection(get_columns(target, right))
        rarest = sorted(word_ids, key=lambda word_id: (frequencies[word_id], word_id))
        stripped = (words[word_id].strip(_PUNCTUATION)[:_MAX_LISTED_LENGTH] for word_id in rarest)
        shared = [word for word in dict.fromkeys(stripped) if word and word.isprintable()]
        return SharedTerms(
            [word for word in shared if not word[0].islower()][:MAX_SHARED_TERMS],
            [word for word in shared if word[0].islower()][:MAX_SHARED_TERMS],
        )

    levels = assign_levels(scores, task.params.hapax_level_thresholds)
    return ScoredCandidates(pairs, scores, tie_breaks, levels, {}, 1.0, find_shared_terms)


def _build_hapax_sets(
    collections: Sequence[Sequence[Document]], vocabulary: Vocabulary
) -> list[csr_array]:
    """Return a binary (documents, words) matrix of long hapaxes for each of `collections`."""
    texts = [
        vocabulary.encode(f"{document.title} {document.text}".split() for document in documents)
        for documents in collections
    ]
    is_long = np.fromiter(map(len, vocabulary), np.int32, len(vocabulary)) >= _MIN_WORD_LENGTH
    counts = (sparse_rows.count_terms(text, len(vocabulary)) for text in texts)
    return [
        sparse_rows.filter_values(rows, (rows.data == 1) & is_long[rows.indices]) for rows in counts
    ]


def _score_through_pivot(
    space: VectorSpace, pivot: csr_array, pairs: CandidatePairs, workers: Workers
) -> Floats:
    """Count the hapaxes that each document shares with the other's best match in `pivot`."""
    scores = np.zeros(pairs.size, np.float32)
    for rows, other_rows, own, other in (*space, *pairs), (*space[::-1], *pairs[::-1]):
        matches = find_nearest_pairs(rows, pivot, 1, workers)
        pivot_indices = np.full(rows.shape[0], -1)
        pivot_indices[matches.source] = matches.target
        linked = np.flatnonzero(pivot_indices[own] >= 0)
        crossed = CandidatePairs(pivot_indices[own[linked]], other[linked])
        scores[linked] += VectorSpace(pivot, other_rows).compute_similarities(crossed, workers)
    return scores
