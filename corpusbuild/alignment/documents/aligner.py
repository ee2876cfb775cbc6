"""Document alignment: deduplicate, score the candidates with one method, and assign pairs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.documents.assignment import Assignment, assign_pairs
from corpusbuild.alignment.documents.candidates import DocumentTask, ScoredCandidates
from corpusbuild.alignment.documents.collection import (
    PreparedCollection,
    index_judgements,
    prepare_collection,
)
from corpusbuild.alignment.documents.hyperparameters import (
    DEFAULT_HYPERPARAMETERS,
    DocumentHyperparameters,
)
from corpusbuild.alignment.documents.options import DocumentOptions
from corpusbuild.alignment.documents.shared_terms import SharedTerms
from corpusbuild.alignment.documents.untranslated import find_untranslated
from corpusbuild.core.languages import parse_languages
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.core.records import Document
from corpusbuild.formats.collections.reader import read_collection
from corpusbuild.formats.judgements import Level, read_judgements
from corpusbuild.formats.lexicons.dictionary import read_dictionary
from corpusbuild.numeric.candidate_pairs import NO_CANDIDATES
from corpusbuild.numeric.shards import open_shards, release_pages
lazy from corpusbuild.alignment.documents.classifier.method import score_by_classifier
lazy from corpusbuild.alignment.documents.hapax import score_by_hapaxes
lazy from corpusbuild.alignment.documents.weighted_features.method import score_by_features

_SIDE_NAMES = ("source", "target", "pivot")
_SCORE_DECIMALS = 4
_ROWS_PER_RELEASE = 1024  # rows are in score order, so each touches other pages of the shards


class AlignedPair(NamedTuple):
    """One row of the output."""

    source: Document
    target: Document
    score: float
    level: Level
    subscores: dict[str, float]
    shared: SharedTerms
    labels: dict[str, tuple[str, str]]  # such as the sentiment of the source and of the target


@dataclass(frozen=True)
class DocumentAlignment:
    """Iterating over it yields the pairs in the order of the output file."""

    method: str
    langs: Sequence[str]
    source: PreparedCollection
    target: PreparedCollection
    task: DocumentTask
    scored: ScoredCandidates
    assignment: Assignment

    def __iter__(self) -> Iterator[AlignedPair]:
        for position, row in enumerate(self.assignment.rows):
            if not position % _ROWS_PER_RELEASE:
                release_pages()
            yield (pair := self.get_pair(row))
            for source, target in self.get_duplicate_pairs(row):
                yield pair._replace(source=source, target=target)

    def get_pair(self, row: int) -> AlignedPair:
        scored = self.scored
        source, target = (side.item(row) for side in scored.pairs)
        documents = self.source.documents[source], self.target.documents[target]
        return AlignedPair(
            *documents,
            round(float(self.assignment.scores.item(row)), _SCORE_DECIMALS),
            Level(self.assignment.levels.item(row)),
            {name: round(float(x[row]), _SCORE_DECIMALS) for name, x in scored.subscores.items()},
            scored.find_shared_terms(source, target, *documents),
            {name: (both[0][source], both[1][target]) for name, both in scored.labels.items()},
        )

    def get_duplicate_pairs(self, row: int) -> list[tuple[Document, Document]]:
        """Pair the duplicates of an accepted candidate's two documents in input order."""
        sources = self.source.get_duplicates(self.scored.pairs.source.item(row))
        targets = self.target.get_duplicates(self.scored.pairs.target.item(row))
        return list(zip(sources, targets, strict=False)) if self.assignment.is_accepted[row] else []


def align_collections(
    source: Iterable[Document],
    target: Iterable[Document],
    langs: Sequence[str],
    options: DocumentOptions | None = None,
    workers: Workers = SERIAL,
    params: DocumentHyperparameters = DEFAULT_HYPERPARAMETERS,
) -> DocumentAlignment:
    """Align two streams of documents, whose languages are `langs`."""
    options = options or DocumentOptions()
    languages = parse_languages(langs)
    for code in langs if options.pivot_lang else ():
        parse_languages([code, str(options.pivot_lang)])
    judgements = read_judgements(options.judgements, options.encoding) if options.judgements else []
    dictionaries = [list(read_dictionary(path, options.encoding)) for path in options.dictionary]
    judged_ids = {x.source for x in judgements}, {x.target for x in judgements}
    pivot_documents: Iterable[Document] = ()
    if options.pivot:
        pivot_documents = read_collection(options.pivot, options, language=options.pivot_lang)
    with open_shards(workers) as workers:
        left, right, pivot = (
            prepare_collection(documents, name, options.ignore_dates, workers, ids)
            for documents, name, ids in zip(
                (source, target, pivot_documents), _SIDE_NAMES, (*judged_ids, ()), strict=True
            )
        )
        sides: list[Sequence[Document]] = [left.documents, right.documents]
        if options.check_languages and all(sides):
            first, second = find_untranslated(sides[0], sides[1], languages, params, workers)
            left, right = left.drop_untranslated(first.mask), right.drop_untranslated(second.mask)
            sides[0] = first.remove_from(left.documents, workers)
            sides[1] = second.remove_from(right.documents, workers)
        judged = index_judgements(judgements, left, right)
        top = options.top or (params.graded_candidate_count if options.min_level else 0)
        inputs = sides[0], sides[1], judged.forced, judged.forbidden, pivot.documents
        task = DocumentTask(*inputs, dictionaries, top, params, languages)
        scored = _score_candidates(task, options, workers)
    assignment = assign_pairs(scored, judged, options)
    return DocumentAlignment(options.method, langs, left, right, task, scored, assignment)


def _score_candidates(
    task: DocumentTask, options: DocumentOptions, workers: Workers
) -> ScoredCandidates:
    if not (task.source and task.target):
        empty, no_terms = np.zeros(0, np.int32), SharedTerms([], [])
        return ScoredCandidates(NO_CANDIDATES, empty / 1, [], empty, {}, 1, lambda *_: no_terms)
    if options.method == "hapax":
        return score_by_hapaxes(task, options, workers)
    if options.method == "features":
        return score_by_features(task, options, workers)
    return score_by_classifier(task, options, workers)
