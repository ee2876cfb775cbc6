"""Back-transliteration of names, by unsupervised transliteration mining (Sajjad et al., 2012).

Where one side is in Latin script and the other is not, Latin words are compared with the other
side's romanised units: its words, and runs of two to five ideographs. An edit transducer starts
from generic phonetic classes and is refined by EM. A unit then also counts as its Latin word.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import regex
from scipy.sparse import csr_array

from corpusbuild.alignment.documents.classifier.edit_transducer import MAX_LETTERS, align_strings
from corpusbuild.alignment.documents.hyperparameters import DocumentHyperparameters
from corpusbuild.core.records import Document
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.ragged import concatenate_ranges
from corpusbuild.numeric.sparse_rows import count_terms
from corpusbuild.text.index_terms import extract_index_terms
from corpusbuild.text.phonetic_keys import compute_phonetic_keys, romanize
from corpusbuild.text.vocabulary import Vocabulary

_SAMPLE_DOCUMENTS, _SAMPLE_CHARACTERS = 4000, 1_500_000  # a side
_MAX_NAMES, _MAX_UNITS, _MAX_COMPARISONS = 12_000, 120_000, 3_000_000
_MIN_NON_LATIN_FRACTION = 0.3
_LATIN_WORD = regex.compile(r"\p{Latin}{4,}")
_NON_LATIN_LETTER = regex.compile(r"[\p{L}--\p{Latin}]", regex.V1)
_IDEOGRAPH_RUN = regex.compile(r"\p{Han}{2,}")
_RUN_LENGTHS = (2, 3, 4, 5)
_DIGRAPH = re.compile(r"(?<=[bcdgkptsz])h|(?<=n)g|[^a-z\n]|([a-z])(?=\1)")

# The initial transducer. Letters of one class replace each other, at the class's weight.
_LETTER_CLASSES = {
    0.3: ["bp", "dt", "gk", "lr", "kq", "kc", "szxc", "sj", "vw", "iy", "fp", "fv"],
    0.1: ["mn", "vb", "vu", "kh", "gj", "jy", "jz", "jq", "kj", "sq", "ei", "ou", "ae", "ao", "au"],
    0.03: ["aeiou"],
}
_WEAK_LETTERS = "aeiouhr"  # often deleted or inserted
_PRIOR_COUNT = 20  # the initial transducer's weight in EM, for each letter
_PRIOR_IDEOGRAPHS, _BIGRAM_PSEUDOCOUNT = 100, 5
_SUFFIX_LOG_PROBABILITY = -1.5
# Blocking keys: consonant classes, without the letters that transliteration often drops.
_CONSONANT_CLASSES = str.maketrans("bfdgqczxjm", "pptkkssssn", "aeiouhwyvlr")


class Respellings(NamedTuple):
    """(unit, Latin word) pairs, by the index term with which the unit starts."""

    by_term: dict[str, list[tuple[str, str]]]

    def extract_terms(self, text: str) -> list[str]:
        """Return the index terms of `text`, each transliteration followed by its Latin word."""
        terms = []
        for term in extract_index_terms(text):
            terms.append(term)
            for unit, word in self.by_term.get(term, ()):
                if unit == term or unit in text:
                    terms.append(word)
        return terms

    def list_units(self) -> dict[str, list[str]]:
        """Return the transliterations of each Latin word."""
        units: dict[str, list[str]] = {}
        for unit, word in chain.from_iterable(self.by_term.values()):
            units.setdefault(word, []).append(unit)
        return units


def find_respellings(
    source: Sequence[Document], target: Sequence[Document], params: DocumentHyperparameters
) -> list[Respellings | None]:
    """Return the respellings of each side: None unless it is the only one not in Latin script."""
    is_latin = [_is_latin(_sample_texts(side, 20)) for side in (source, target)]
    if is_latin[0] == is_latin[1]:
        return [None, None]
    latin, other = (source, target) if is_latin[0] else (target, source)
    samples = _sample_texts(latin, _SAMPLE_DOCUMENTS), _sample_texts(other, _SAMPLE_DOCUMENTS)
    by_term: dict[str, list[tuple[str, str]]] = {}
    for unit, word in mine_transliterations(*samples, params):
        by_term.setdefault(_split_unit(unit)[0], []).append((unit, word))
    return [None if flag else Respellings(by_term) for flag in is_latin]


def _sample_texts(documents: Sequence[Document], count: int) -> list[str]:
    sample = documents[:: len(documents) // count + 1]
    return [f"{d.title}\n{d.text[: _SAMPLE_CHARACTERS // len(sample)]}" for d in sample]


def _is_latin(texts: list[str]) -> bool:
    text = "".join(text[:500] for text in texts)
    letter_count = sum(map(str.isalpha, text))
    return len(_NON_LATIN_LETTER.findall(text)) <= _MIN_NON_LATIN_FRACTION * letter_count


def mine_transliterations(
    latin_texts: list[str], other_texts: list[str], params: DocumentHyperparameters
) -> list[tuple[str, str]]:
    """Return (unit of `other_texts`, case-folded word of `latin_texts`) pairs."""
    names, name_fractions, priors = _collect_names(latin_texts, params)
    units, unit_fractions = _collect_units(other_texts)
    if not (names and units):
        return []
    name_keys = [re.sub("[^a-z]", "", key) for key in compute_phonetic_keys(names)]
    unit_keys = _DIGRAPH.sub("", "\n".join(map(romanize, units)).lower()).split("\n")
    name_rows, unit_rows = _block_pairs(name_keys, unit_keys, priors)
    name_letters, unit_letters = _encode_letters(name_keys), _encode_letters(unit_keys)
    strings = name_letters, unit_letters, _score_background(unit_letters)
    # A word and its transliteration occur in similar fractions of the documents.
    ratios = name_fractions[name_rows] / unit_fractions[unit_rows]
    frequency_classes = np.log2(unit_fractions / unit_fractions.min() + 0.5).astype(np.intp)
    competitor_counts = np.bincount(frequency_classes)[frequency_classes]
    prior_odds = priors[name_rows] * np.minimum(ratios, 1 / ratios) / competitor_counts[unit_rows]
    counts = initial = _build_initial_counts()
    characters, character_scores = _index_ideographs(units), np.zeros(len(units))
    for iteration in range(params.transducer_iterations + 1):
        model = *strings, _estimate_weights(counts), _SUFFIX_LOG_PROBABILITY
        scores = align_strings(*model, name_rows, unit_rows, np.zeros(0), counts)
        mask = scores > params.min_transliteration_score
        name_rows, unit_rows, prior_odds = name_rows[mask], unit_rows[mask], prior_odds[mask]
        odds = prior_odds * np.exp(scores[mask] + character_scores[unit_rows])
        posteriors = odds / (1 + np.bincount(unit_rows, odds)[unit_rows])
        if iteration < params.transducer_iterations:
            counts, mask = initial.copy(), posteriors > 0.1
            weights = (odds / (1 + np.bincount(name_rows, odds)[name_rows]))[mask]
            align_strings(*model, name_rows[mask], unit_rows[mask], weights, counts)
            unit_weights = np.bincount(unit_rows[mask], weights, len(units))
            character_scores = _score_ideographs(characters, unit_weights).clip(
                max=params.max_ideograph_score
            )
    accepted = np.flatnonzero(posteriors >= params.min_transliteration_posterior)
    pairs, used = [], set[str]()
    for index in accepted[np.argsort(-odds[accepted], kind="stable")].tolist():
        # A unit gets one word, and of overlapping runs of ideographs only the best gets any.
        parts = _split_unit(unit := units[unit_rows[index]])
        if used.isdisjoint(parts):
            used.update(parts)
            pairs.append((unit, names[name_rows[index]]))
    return pairs


def _split_unit(unit: str) -> list[str]:
    """Return the index terms of `unit`: itself, or its pairs of ideographs."""
    return [unit[i : i + 2] for i in range(len(unit) - 1)] if _IDEOGRAPH_RUN.match(unit) else [unit]


def _collect_names(
    texts: list[str], params: DocumentHyperparameters
) -> tuple[list[str], Floats, Floats]:
    """Return the words, their document fractions, and their priors of being transliterated."""
    spellings = Counter(word for text in texts for word in dict.fromkeys(_LATIN_WORD.findall(text)))
    frequencies: Counter[str] = Counter()
    for word, count in spellings.items():
        frequencies[word.casefold()] += count
    names = sorted(frequencies, key=lambda word: (word in spellings, -frequencies[word]))[
        :_MAX_NAMES
    ]
    counts = np.array([frequencies[name] for name in names])
    is_name = np.array([spellings[name] for name in names]) < counts / 2
    return names, counts / len(texts), np.where(is_name, params.name_prior, params.word_prior)


def _collect_units(texts: list[str]) -> tuple[list[str], Floats]:
    """Return the most frequent units, and their document fractions."""
    frequencies: Counter[str] = Counter()
    for text in texts:
        words = extract_index_terms(_IDEOGRAPH_RUN.sub(" ", text))
        units = [word for word in words if len(word) > 1 and _NON_LATIN_LETTER.match(word)]
        for run in _IDEOGRAPH_RUN.findall(text):
            units += [run[i : i + n] for n in _RUN_LENGTHS for i in range(len(run) - n + 1)]
        frequencies.update(iter(dict.fromkeys(units)))
    ranked = frequencies.most_common(_MAX_UNITS)
    return [unit for unit, _ in ranked], np.array([count for _, count in ranked]) / len(texts)


def _index_ideographs(units: list[str]) -> csr_array:
    """Return the (units, ideographs) counts. The row of any other unit is empty."""
    vocabulary = Vocabulary()
    text = vocabulary.encode(unit if _IDEOGRAPH_RUN.match(unit) else "" for unit in units)
    return count_terms(text, len(vocabulary))


def _score_ideographs(characters: csr_array, unit_weights: Floats) -> Floats:
    """Return each unit's log-likelihood ratio for consisting of ideographs that spell names.

    Few ideographs serve for transliteration. One count of each is left out, so that no unit
    supports itself.
    """
    rates = characters.sum(axis=0) / max(characters.sum(), 1)
    counts = unit_weights @ characters
    smoothed = np.maximum(counts - 1, 0) + _PRIOR_IDEOGRAPHS * rates
    return characters @ np.log(smoothed / rates / max(smoothed.sum(), 1))


def _block_pairs(name_keys: list[str], unit_keys: list[str], priors: Floats) -> tuple[Ints, Ints]:
    """Pair each name with the units whose consonant classes start as its own do.

    The prefix grows until a name has its part of `_MAX_COMPARISONS`, in proportion to `priors`.
    """
    names, units = (
        np.array([_get_initial(key) + key[1:].translate(_CONSONANT_CLASSES) for key in keys], "S6")
        for keys in (name_keys, unit_keys)
    )
    order = np.argsort(units, kind="stable")
    units, limits = units[order], (_MAX_COMPARISONS * priors / priors.sum()).astype(np.int64)
    starts, lengths = np.zeros((2, len(names)), np.int64)
    for size in range(6, 1, -1):
        prefixes = names.astype(f"S{size}")
        first = np.searchsorted(units, prefixes)
        counts = np.searchsorted(units, np.strings.add(prefixes, b"~")) - first
        fits = (counts <= limits) | (size == 6)
        starts, lengths = np.where(fits, (first, np.minimum(counts, limits)), (starts, lengths))
    return np.repeat(np.arange(len(names)), lengths), order[concatenate_ranges(starts, lengths)]


def _get_initial(key: str) -> str:
    return "l" if key[:1] in "lr" else key[:1].translate(_CONSONANT_CLASSES) or "a"


def _encode_letters(keys: list[str]) -> Ints:
    return np.array(keys, f"S{MAX_LETTERS}").view(np.uint8).reshape(-1, MAX_LETTERS) % 32


def _score_background(letters: Ints) -> Floats:
    """Return the log probability of each of `letters` under their own bigram model."""
    previous = np.pad(letters[:, :-1], ((0, 0), (1, 0))).astype(np.intp)
    bigrams = previous * 27 + letters
    counts = (
        np.bincount(bigrams[letters > 0], minlength=27 * 27).reshape(27, 27) + _BIGRAM_PSEUDOCOUNT
    )
    return np.log(counts / counts.sum(axis=1, keepdims=True), dtype=np.float32).ravel()[bigrams]


def _build_initial_counts() -> Floats:
    """Return (27, 27) pseudocounts of edit operations; index 0 is the empty string."""
    counts = np.eye(27) + 0.002
    for weight, classes in _LETTER_CLASSES.items():
        for letters in classes:
            ids = _encode_letters([letters])[0, : len(letters)]
            counts[np.ix_(ids, ids)] = np.maximum(counts[np.ix_(ids, ids)], weight)
    weak = _encode_letters([_WEAK_LETTERS])[0, : len(_WEAK_LETTERS)]
    counts[:, 0], counts[0] = 0.04, 0.02
    counts[weak, 0], counts[0, weak], counts[0, 0] = 0.25, 0.6, 0
    counts[1:] /= counts[1:].sum(axis=1, keepdims=True)
    return counts * _PRIOR_COUNT


def _estimate_weights(counts: Floats) -> Floats:
    """Return log probabilities: of an insertion among all operations, and else given the letter."""
    insertion_rate = counts[0].sum() / counts.sum()
    probabilities = counts / counts.sum(axis=1, keepdims=True) * (1 - insertion_rate)
    probabilities[0] = counts[0] / counts.sum()
    return np.log(probabilities + 1e-9, dtype=np.float32)
