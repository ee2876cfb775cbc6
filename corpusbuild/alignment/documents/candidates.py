"""The interface of the alignment methods: a task goes in, and scored candidate pairs come out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.documents.hyperparameters import (
    DEFAULT_HYPERPARAMETERS,
    DocumentHyperparameters,
)
from corpusbuild.alignment.documents.result import SelfTrainingSummary
from corpusbuild.alignment.documents.shared_terms import SharedTerms
from corpusbuild.core.languages import Language
from corpusbuild.core.records import Document
from corpusbuild.formats.lexicons.dictionary import DictionaryEntry
from corpusbuild.numeric.candidate_pairs import NO_CANDIDATES, CandidatePairs
from corpusbuild.numeric.jit import Floats, Ints


class DocumentTask(NamedTuple):
    """Two collections without empty or duplicate documents, and the user's side information."""

    source: Sequence[Document]
    target: Sequence[Document]
    forced: CandidatePairs = NO_CANDIDATES
    forbidden: CandidatePairs = NO_CANDIDATES
    pivot: Sequence[Document] = ()
    dictionaries: Sequence[Sequence[DictionaryEntry]] = ()
    top: int = 0  # ranked candidates requested per source
    params: DocumentHyperparameters = DEFAULT_HYPERPARAMETERS
    languages: Sequence[Language] = ()  # to recognise their markers in ids and URLs

    @property
    def candidate_count(self) -> int:
        """The `k` of each nearest-neighbour search."""
        return max(self.top, self.params.candidate_count)


class ScoredCandidates(NamedTuple):
    """A method's output. Each array has shape (pairs,), and `pairs` includes the judged ones."""

    pairs: CandidatePairs
    scores: Floats
    tie_breaks: list[Floats]
    levels: Ints
    subscores: dict[str, Floats]  # further numeric columns of the output
    threshold: float
    find_shared_terms: Callable[[int, int, Document, Document], SharedTerms]  # indices, documents
    learned: SelfTrainingSummary | None = None
    build_dictionary: Callable[[], Iterable[DictionaryEntry]] = tuple
    # Further text columns, by name: a label for each source and one for each target document.
    labels: Mapping[str, tuple[Sequence[str], Sequence[str]]] = MappingProxyType({})


def assign_levels(values: Floats, thresholds: Sequence[float]) -> Ints:
    """Return each value's `Level`; `thresholds` descend from highly to weakly related."""
    return (values[:, None] < np.asarray(thresholds)).sum(axis=1)


def get_date_ordinals(documents: Sequence[Document]) -> Floats:
    """Return each document's date in days, or NaN where it has none."""
    return np.array([d.date.toordinal() if d.date else np.nan for d in documents], np.float32)
