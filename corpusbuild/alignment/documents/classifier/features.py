"""The features of a candidate document pair. Each is one function and one entry of `FEATURES`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial, reduce
from typing import Literal, NamedTuple

import numpy as np
from rapidfuzz import fuzz, process

from corpusbuild.alignment.documents.classifier.embeddings import compare_embeddings
from corpusbuild.alignment.documents.classifier.metadata import LOG_BIN_WIDTH, score_differences
from corpusbuild.alignment.documents.classifier.neighbor_scores import compute_neighbor_scores
from corpusbuild.alignment.documents.classifier.representations import (
    LearnedRepresentations,
    StaticRepresentations,
)
from corpusbuild.alignment.documents.classifier.translation_vectors import TranslationVectors
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.numeric import sparse_rows
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Floats
from corpusbuild.numeric.shards import store_array
from corpusbuild.numeric.top_k import VectorSpace, split_pairs

FeatureKind = Literal["similarity", "context", "log_odds"]


@dataclass
class CandidateBatch:
    """A feature's argument: the `pairs` to score, and the representations of their documents."""

    pairs: CandidatePairs
    static: StaticRepresentations
    learned: LearnedRepresentations

    def compare(self, space: VectorSpace) -> Floats:
        return space.compute_similarities(self.pairs, self.static.workers)

    def gather(self, sides: Iterable[np.ndarray]) -> np.ndarray:
        """Return (2, pairs) from a value for each source and a value for each target document."""
        return np.array([values[rows] for values, rows in zip(sides, self.pairs, strict=True)])

    def subtract_attribute(self, name: str) -> Floats:
        source, target = self.gather(side[name] for side in self.static.attributes)
        return target - source

    def compare_translations(
        self, get_space: Callable[[TranslationVectors], VectorSpace]
    ) -> Floats:
        """Return (2, pairs): the similarities with the source, then the target, translated."""
        forward, backward = map(get_space, self.learned.translations)
        return np.array([self.compare(forward), self.compare(VectorSpace(*backward[::-1]))])

    @cached_property
    def title_translations(self) -> Floats:
        return self.compare_translations(lambda side: side.title)

    @property
    def reliability(self) -> float:
        """From 0 towards 1 as the pseudo-labels grow in number."""
        count = self.learned.pseudo_labels.size
        return count / (count + self.static.task.params.reliability_pseudocount)


class DocumentFeature(NamedTuple):
    """`compute` returns a value per pair.

    A `similarity` lies in [0, 1], and the classifier also gets its margins over the competitors.
    A `context` value goes in unchanged. A `log_odds` value is added to the classifier's output, and
    so needs no trained weight. A static feature ignores `learned`, and is computed once per pair.
    """

    kind: FeatureKind
    compute: Callable[[CandidateBatch], Floats]
    is_static: bool = False


def _compare_title_keys(batch: CandidateBatch) -> Floats:
    """Normalised indel similarity, to a high power because any two titles share some letters."""
    keys = [side["title_key"] for side in batch.static.attributes]
    blocks = [batch.pairs.take(block) for block in split_pairs(batch.pairs.size)]
    ratios = batch.static.workers.map(_compare_key_block, blocks, *keys, threads=True)
    return np.concatenate(list(ratios)) ** 5


def _compare_key_block(pairs: CandidatePairs, source: np.ndarray, target: np.ndarray) -> Floats:
    left, right = source[pairs.source], target[pairs.target]
    return process.cpdist(left.tolist(), right.tolist(), scorer=fuzz.ratio) / 100 * (left != b"")


def _compute_completeness(batch: CandidateBatch) -> Floats:
    """1 if each document predicts all of the other's words that have a reliable translation."""
    totals = batch.gather(side.total_surprisal for side in batch.learned.translations[::-1])[::-1]
    explained = batch.compare_translations(lambda side: side.explained_surprisal)
    return 1 / (1 + np.maximum(totals - explained, 0).mean(axis=0))


def _compute_translatable_title(batch: CandidateBatch) -> Floats:
    return batch.gather(side.translatable_title for side in batch.learned.translations[::-1]).mean(
        0
    )


def _check_titles(batch: CandidateBatch) -> Floats:
    return batch.gather(~np.isnan(side["title_length"]) for side in batch.static.attributes).min(0)


def _score_attribute(name: str, batch: CandidateBatch, bin_width: float = LOG_BIN_WIDTH) -> Floats:
    is_positive = batch.pairs.is_in(batch.learned.pseudo_labels)
    pseudocount = batch.static.task.params.metadata_pseudocount
    return score_differences(batch.subtract_attribute(name), is_positive, bin_width, pseudocount)


def _compute_brevity(batch: CandidateBatch) -> Floats:
    stem_counts = batch.gather(np.diff(side.counts.indptr) for side in batch.static.stems)
    return 1 / np.sqrt(stem_counts.min(axis=0) + 1, dtype=np.float32)


def _count_name_titles(batch: CandidateBatch) -> Floats:
    """The match of an article about a name is easy to find, so a low score there means no match."""
    is_name = (np.nan_to_num(side["title_is_name"]) for side in batch.static.attributes)
    return batch.gather(is_name).mean(axis=0)


def _score_pivot(batch: CandidateBatch) -> Floats:
    """Log odds for two documents with the same pivot match, and against two with different ones."""
    matches, params = batch.static.pivot_matches, batch.static.task.params
    if not matches:
        return np.zeros(batch.pairs.size)
    both = batch.gather(sparse_rows.sum_rows(side, side.data) for side in matches).prod(axis=0)
    return np.log(1 - params.pivot_precision * both + params.pivot_odds * batch.compare(matches))


def _score_embeddings(batch: CandidateBatch) -> Floats:
    """Log odds proportional to the CSLS margin of the documents' embeddings."""
    if not batch.static.embeddings:
        return np.zeros(batch.pairs.size)
    cosines = compare_embeddings(batch.static.embeddings, batch.pairs)
    margins = cosines - compute_neighbor_scores(batch.pairs, cosines).mean
    params = batch.static.task.params
    return (margins - params.encoder_neutral_margin) * params.encoder_log_odds_scale


_similarity = partial(DocumentFeature, "similarity")
_context = partial(DocumentFeature, "context")
_log_odds = partial(DocumentFeature, "log_odds")
_ATTRIBUTES = ("length", "capitals", "title_length", "title_max_idf", "title_idf", "title_is_name")

FEATURES: dict[str, DocumentFeature] = {
    "text_ngrams": _similarity(lambda b: b.compare(b.static.text_ngrams), True),
    "opening_ngrams": _similarity(lambda b: b.compare(b.static.opening_ngrams), True),
    "title_ngrams": _similarity(lambda b: b.compare(b.static.title_ngrams), True),
    "passage": _similarity(
        lambda b: sparse_rows.get_values(b.static.passages.ngram_margins, *b.pairs), True
    ),
    "title_edit": _similarity(_compare_title_keys, True),
    "translation": _similarity(lambda b: b.compare_translations(lambda x: x.text).mean(axis=0)),
    "title_translation": _similarity(lambda b: b.title_translations.mean(axis=0)),
    "title_coverage": _similarity(lambda b: b.title_translations.min(axis=0)),
    "title_in_text": _similarity(
        lambda b: b.compare_translations(lambda x: x.title_in_text).mean(0)
    ),
    "completeness": _similarity(_compute_completeness),
    "mined_sentences": _similarity(lambda b: sparse_rows.get_values(b.learned.mined, *b.pairs)),
    "topic": _similarity(lambda b: b.compare(b.learned.topics) * b.reliability),
    **{name: _context(partial(_score_attribute, name)) for name in _ATTRIBUTES},
    "brevity": _context(_compute_brevity),
    "has_titles": _context(_check_titles),
    "name_titles": _context(_count_name_titles),
    "reliability": _context(lambda b: np.full(b.pairs.size, b.reliability)),
    "translatable_title": _context(_compute_translatable_title),
    "date": _log_odds(
        lambda b: _score_attribute("date", b, 1) * (not b.static.options.ignore_dates)
    ),
    "pivot": _log_odds(_score_pivot),
    "name": _log_odds(lambda b: b.static.names.score_pairs(b.pairs)),
    "encoder": _log_odds(_score_embeddings),
}

_COSINE_FEATURES = ("text_ngrams", "translation", "topic", "opening_ngrams")
_SIMILARITY_PER_LOG_ODDS = 0.1


class FeatureTable(NamedTuple):
    """The values of `FEATURES` by name, each float32 of shape (pairs,)."""

    pairs: CandidatePairs
    columns: dict[str, Floats]

    def select(self, kind: FeatureKind) -> dict[str, Floats]:
        return {name: x for name, x in self.columns.items() if FEATURES[name].kind == kind}

    def take(self, selection: np.ndarray | slice, workers: Workers = SERIAL) -> FeatureTable:
        columns = {name: store_array(x[selection], workers) for name, x in self.columns.items()}
        return FeatureTable(self.pairs.take(selection), columns)

    @property
    def log_odds(self) -> Floats:
        return reduce(np.add, self.select("log_odds").values())

    @property
    def cosine_sum(self) -> Floats:
        """The similarity of the two documents, regardless of their competitors."""
        return reduce(np.add, (self.columns[name] for name in _COSINE_FEATURES))

    @property
    def tie_break(self) -> Floats:
        """Decides between near-duplicates, which have one probability."""
        return sum(self.select("similarity").values(), self.log_odds * _SIMILARITY_PER_LOG_ODDS)


def extract_features(batch: CandidateBatch, previous: FeatureTable) -> FeatureTable:
    """Compute `FEATURES` for `batch`, reusing the static ones of the pairs in `previous`."""
    pairs = batch.pairs
    is_cached = pairs.is_in(previous.pairs)
    cached = np.searchsorted(previous.pairs.keys, pairs.keys[is_cached])
    uncached = CandidateBatch(pairs.take(~is_cached), batch.static, batch.learned)
    columns = {}
    for name, feature in FEATURES.items():
        values = np.empty(pairs.size, np.float32)
        if feature.is_static and len(cached):
            values[is_cached] = previous.columns[name][cached]
            values[~is_cached] = feature.compute(uncached)
        else:
            values[:] = feature.compute(batch)
        columns[name] = store_array(values, batch.static.workers)
    return FeatureTable(pairs, columns)
