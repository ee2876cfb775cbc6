"""The seed lexicon between two collections' stems: cognates and dictionary entries."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from corpusbuild.alignment.documents.classifier.term_matrices import TermMatrices
from corpusbuild.core.progress import log
from corpusbuild.formats.lexicons.dictionary import DictionaryEntry
from corpusbuild.lexicon.dictionary import NO_MATCHING_ENTRY_WARNING, orient_entries
from corpusbuild.numeric import sparse_rows, tfidf
from corpusbuild.numeric.jit import Ints
from corpusbuild.text.vocabulary import Vocabulary

_MAX_PHRASE_TERMS = 3  # two Chinese characters make three index terms
_COGNATE_PREFIX_LENGTH = 6
_MAX_LINKS_PER_KEY = 36  # more stem pairs with one phonetic key are homophones, as in Chinese


class BilingualVocabulary:
    """The words and stems of both sides, and the (source stems, target stems) `seed_links`."""

    def __init__(
        self,
        words: Sequence[TermMatrices],
        stems: Sequence[TermMatrices],
        stem_ids: Sequence[Ints],
        phonetic_keys: Sequence[list[str]],
        dictionaries: Sequence[Sequence[DictionaryEntry]],
    ):
        self.words, self.stems, self.stem_ids = words, stems, stem_ids
        self._shape = len(stems[0].words), len(stems[1].words)
        cognates = self._link_cognates(phonetic_keys)
        self.seed_links = cognates.maximum(self._link_entries(dictionaries))

    def _link_cognates(self, phonetic_keys: Sequence[list[str]]) -> csr_array:
        prefixes = Vocabulary({"": 0})
        prefix_ids = [
            prefixes.encode([(k if k.isdigit() else k[:_COGNATE_PREFIX_LENGTH] for k in side)])[0]
            for side in phonetic_keys
        ]
        left, right = (
            sparse_rows.build_from_coordinates(np.ones(len(ids)), ids, stem, (len(prefixes), size))
            for ids, stem, size in zip(prefix_ids, self.stem_ids, self._shape, strict=True)
        )
        link_counts = np.diff(left.indptr).astype(np.int64) * np.diff(right.indptr)
        rows = np.flatnonzero(link_counts[1:] <= _MAX_LINKS_PER_KEY) + 1
        return _discount_ambiguous(sparse_rows.binarize(left[rows].T.tocsr() @ right[rows]))

    def _link_entries(self, dictionaries: Sequence[Sequence[DictionaryEntry]]) -> csr_array:
        """Link the stems of each entry. A short phrase is represented by its rarest stem."""
        links: dict[tuple[int, int], float] = {}
        for entries in dictionaries:
            stems = [
                dict(zip(side.words, ids.tolist(), strict=True))
                for side, ids in zip(self.words, self.stem_ids, strict=True)
            ]
            for entry in orient_entries(entries, stems[0], stems[1]):
                if max(len(entry.source), len(entry.target)) <= _MAX_PHRASE_TERMS and entry.weight:
                    left, right = (
                        max(map(stem.__getitem__, phrase), key=side.idf.item)
                        for phrase, stem, side in zip(entry[:2], stems, self.stems, strict=True)
                    )
                    links[left, right] = max(min(entry.weight, 1), links.get((left, right), 0))
        if dictionaries and not links:
            log.warning(NO_MATCHING_ENTRY_WARNING)
        rows, columns = np.array(list(links), np.int32).reshape(-1, 2).T
        weights = np.array(list(links.values()))
        matrix = sparse_rows.build_from_coordinates(weights, rows, columns, self._shape)
        return _discount_ambiguous(matrix)

    def map_to_stems(self, words: Sequence[str], side: int) -> csr_array:
        """Return the one-hot (words, stems) matrix of `side`. An unknown word has an empty row."""
        stem_ids = dict(zip(self.words[side].words, self.stem_ids[side].tolist(), strict=True))
        ids = np.array([stem_ids.get(word, -1) for word in words], np.int32)
        rows, shape = np.flatnonzero(ids >= 0), (len(words), self._shape[side])
        return sparse_rows.build_from_coordinates(np.ones(len(rows)), rows, ids[rows], shape)

    def iter_entries(self, probabilities: csr_array) -> Iterator[DictionaryEntry]:
        """Yield the links of a stem-by-stem matrix as words, the most frequent source first."""
        source, target = self.stems
        rows = sparse_rows.get_row_indices(probabilities)
        for index in np.lexsort((-probabilities.data, rows, source.idf[rows])):
            words = source.words[rows[index]], target.words[probabilities.indices[index]]
            yield DictionaryEntry(*words, round(float(probabilities.data[index]), 3))


def _discount_ambiguous(links: csr_array) -> csr_array:
    """Divide each link by the square root of its two stems' larger number of links."""
    degrees = np.diff(links.indptr)[sparse_rows.get_row_indices(links)]
    degrees = np.maximum(degrees, tfidf.count_document_frequencies(links)[links.indices])
    return sparse_rows.replace_values(links, links.data / np.sqrt(degrees))
