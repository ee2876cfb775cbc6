"""Greedy word links within a document pair, which fill the output's `names` and `terms`."""

from itertools import count, repeat
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from corpusbuild.alignment.documents.classifier.representations import StaticRepresentations
from corpusbuild.alignment.documents.shared_terms import (
    MAX_SHARED_TERMS,
    SharedTerms,
    classify_links,
)
from corpusbuild.core.records import Document
from corpusbuild.numeric import sparse_rows, tfidf
from corpusbuild.numeric.jit import Bools, Floats, Ints, kernel
from corpusbuild.numeric.sparse_rows import CsrArrays
from corpusbuild.numeric.top_k import map_rows

_MAX_SOURCE_WORDS = 100


class WordLinker:
    """Links source words, by descending TF-IDF, to equal words or translations in the target."""

    def __init__(self, static: StaticRepresentations, lexicon: csr_array):
        vocabulary, workers = static.vocabulary, static.workers
        self._units = [side.list_units() if side else {} for side in static.respellings]
        source, target = vocabulary.words
        self._words = source.words, target.words
        target_ids = dict(zip(target.words, count()))
        equal_ids = np.fromiter(map(target_ids.get, source.words, repeat(-1)), np.int32)
        matrices = (
            map_rows(_rank_words, source.counts, source.idf, workers=workers),
            target.counts,
            _sort_by_value(lexicon + vocabulary.seed_links),
        )
        self._arrays: tuple[Any, ...] = (
            *map(sparse_rows.get_arrays, matrices),
            *vocabulary.stem_ids,
            equal_ids,
        )
        self._arrays += np.zeros(len(target.words), np.bool_), np.full(lexicon.shape[1], -1, "i4")

    def find_shared_terms(self, source: int, target: int, *documents: Document) -> SharedTerms:
        links = np.empty((2 * MAX_SHARED_TERMS, 2), np.int32)
        link_count = _link_words(source, target, links, *self._arrays)
        sides = []
        for side, word_ids in enumerate(links[:link_count].T.tolist()):
            words = [self._words[side][word_id] for word_id in word_ids]
            if units := self._units[side]:  # show a transliteration as the document writes it
                text = f"{documents[side].title} {documents[side].text}".casefold()
                words = [next((u for u in units.get(w, ()) if u in text), w) for w in words]
            sides.append(words)
        return classify_links(dict.fromkeys(zip(*sides, strict=True)), *documents)


@kernel
def _link_words(
    source: int,
    target: int,
    links: Ints,
    ranked_words: CsrArrays,
    target_counts: CsrArrays,
    translations: CsrArrays,
    source_stems: Ints,
    target_stems: Ints,
    equal_ids: Ints,
    is_present: Bools,
    unlinked_words: Ints,
) -> int:
    """Fill `links` with (source word, target word) and count them. The two buffers are restored."""
    target_words = target_counts[1][target_counts[2][target] : target_counts[2][target + 1]]
    for word in target_words:
        is_present[word], unlinked_words[target_stems[word]] = True, word
    link_count = 0
    for word in ranked_words[1][ranked_words[2][source] : ranked_words[2][source + 1]]:
        match, stem = equal_ids[word], source_stems[word]
        if match < 0 or not is_present[match]:
            match = -1
            for entry in range(translations[2][stem], translations[2][stem + 1]):
                if match < 0:
                    match = unlinked_words[translations[1][entry]]
        if match >= 0 and link_count < len(links):
            unlinked_words[target_stems[match]] = -1
            links[link_count, 0], links[link_count, 1] = word, match
            link_count += 1
    for word in target_words:
        is_present[word], unlinked_words[target_stems[word]] = False, -1
    return link_count


def _rank_words(counts: csr_array, idf: Floats) -> csr_array:
    weights = tfidf.apply_tfidf(counts, idf)
    return _sort_by_value(sparse_rows.keep_largest(weights, _MAX_SOURCE_WORDS))


def _sort_by_value(rows: csr_array) -> csr_array:
    """Order each row's entries by descending value. Non-negative floats sort as their bits do."""
    bits = sparse_rows.get_arrays(rows)[0].view(np.int32)
    keys = (sparse_rows.get_row_indices(rows).astype(np.int64) << 32) - bits
    order = np.argsort(keys, kind="stable")
    return sparse_rows.build_csr(rows.data[order], rows.indices[order], rows.indptr, rows.shape[1])
