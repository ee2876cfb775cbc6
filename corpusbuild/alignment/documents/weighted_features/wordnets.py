"""SentiWordNet and Wordnet Bahasa, joined on their synsets."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from corpusbuild.core.errors import InputError
from corpusbuild.core.progress import log
from corpusbuild.formats.lexicons.dictionary import DictionaryEntry
from corpusbuild.formats.lexicons.wordnet import PARTS_OF_SPEECH, read_lemmas, read_sentiwordnet
from corpusbuild.numeric import sparse_rows
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.text.vocabulary import Vocabulary

_MIN_ENTRY_WEIGHT = 0.25  # of an entry in the dictionary
_MALAY_LEMMA_WEIGHT = 2  # a Malay lemma's weight in smoothing, about that of an English one


class Wordnet(NamedTuple):
    """One language's lemmas, in lower case. The arrays have a column per part of speech."""

    lemmas: dict[str, int]
    sense_weights: Floats  # the summed weights of the lemma's senses
    polarities: Floats  # the same sum, each weight times its sense's polarity from -1 to 1


class JoinedWordnets(NamedTuple):
    """The English-Malay lexicon. Here and in its users, "Malay" stands for Indonesian too."""

    english: Wordnet
    malay: Wordnet
    translations: csr_array  # a row per Malay lemma, a column per English one

    def build_dictionary(self, english_first: bool) -> list[DictionaryEntry]:
        """Return the entries likely in both directions. At weight 1 each is the other's best."""
        links = self.translations.tocoo()
        weights = links.data**2
        weights /= links.max(axis=1).toarray().ravel()[links.row]
        weights /= links.max(axis=0).toarray().ravel()[links.col]
        keep_mask = weights >= _MIN_ENTRY_WEIGHT
        sides = [
            np.array(list(wordnet.lemmas), object)[ids[keep_mask]]
            for wordnet, ids in ((self.english, links.col), (self.malay, links.row))
        ]
        first, second = sides if english_first else sides[::-1]
        entries = map(DictionaryEntry, first, second, weights[keep_mask].tolist(), strict=True)
        return sorted(entries, key=lambda entry: (entry.source, -entry.weight, entry.target))


def join_wordnets(sentiwordnet: Path, bahasa: Path) -> JoinedWordnets:
    """Give each Malay lemma the sentiment scores and the English lemmas of its synsets."""
    synsets, english, malay = Vocabulary(), Vocabulary(), Vocabulary()
    scores: dict[int, float] = {}
    senses: list[int] = []
    for synset in read_sentiwordnet(sentiwordnet):
        synset_id = synsets[synset.key]
        scores[synset_id] = synset.positive - synset.negative
        for lemma, rank in synset.senses:
            senses += english[lemma.casefold()], synset_id, rank
    listed = list(read_lemmas(bahasa))
    members = [(malay[lemma.casefold()], synsets[key]) for key, lemma in listed if key in synsets]
    if not members:
        expected = "the Open Multilingual Wordnet's format, and WordNet 3.0's synsets"
        raise InputError(f"has no lemma for {sentiwordnet.name}; expected {expected}", bahasa)
    if unknown_count := len(listed) - len(members):
        log.warning(
            f"{bahasa}: {unknown_count:,} lemmas are left out; SentiWordNet lacks their synsets"
        )

    lemmas, ids, ranks = np.array(senses).reshape(-1, 3).T
    english_senses = sparse_rows.build_from_coordinates(
        1 / ranks, lemmas, ids, (len(english), len(synsets))
    )
    # Wordnet Bahasa does not rank senses, and its crowded synsets hold the most mistakes.
    lemmas, ids = np.array(members).T
    weights = 1 / np.sqrt(np.bincount(ids)[ids])
    malay_senses = sparse_rows.build_from_coordinates(
        weights, lemmas, ids, (len(malay), len(synsets))
    )
    translations = (malay_senses @ english_senses.T).tocsr()
    malay_senses = sparse_rows.replace_values(
        malay_senses, _MALAY_LEMMA_WEIGHT * normalize_sums(malay_senses).data
    )

    polarities = _smooth_polarities(
        np.array(list(scores.values())), vstack([english_senses, malay_senses])
    )
    parts = np.array([PARTS_OF_SPEECH.index(key[-1]) for key in synsets])
    return JoinedWordnets(
        _build_wordnet(english, english_senses, parts, polarities),
        _build_wordnet(malay, malay_senses, parts, polarities),
        translations,
    )


def normalize_sums(rows: csr_array) -> csr_array:
    """L1-normalise `rows`."""
    totals = sparse_rows.sum_rows(rows, rows.data)
    return sparse_rows.replace_values(rows, rows.data / totals[sparse_rows.get_row_indices(rows)])


def _smooth_polarities(polarities: Floats, senses: csr_array) -> Floats:
    """Average each synset's noisy polarity with those of its lemmas' other senses."""
    return (
        polarities
        + normalize_sums(senses.T.tocsr()) @ (normalize_sums(senses.tocsr()) @ polarities)
    ) / 2


def _build_wordnet(
    lemmas: Vocabulary, senses: csr_array, parts: Ints, polarities: Floats
) -> Wordnet:
    by_part = np.eye(len(PARTS_OF_SPEECH))[parts]
    return Wordnet(dict(lemmas), senses @ by_part, senses @ (by_part * polarities[:, None]))
