"""Exact deduplication of a collection, and the mapping of judged ids to document indices."""

import hashlib
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from corpusbuild.core.errors import InputError
from corpusbuild.core.parallel import Workers
from corpusbuild.core.progress import log
from corpusbuild.core.records import Document
from corpusbuild.formats.judgements import Judgement, Level
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Bools
from corpusbuild.numeric.shards import StoredRecords


class PreparedCollection(NamedTuple):
    """The first of equal documents represents them all, so that they do not compete."""

    documents: StoredRecords[Document]
    duplicates: StoredRecords[Document]
    duplicate_indices: dict[int, list[int]]  # into `duplicates`, by index of the representative
    judged_indices: dict[str, int]  # by id
    empty_count: int
    untranslated_count: int = 0

    def get_duplicates(self, index: int) -> list[Document]:
        return [self.duplicates[position] for position in self.duplicate_indices.get(index, ())]

    def drop_untranslated(self, is_untranslated: Bools) -> PreparedCollection:
        """Count and remove those documents, with their duplicates. A judged one stays."""
        keep_mask = ~is_untranslated
        keep_mask[list(self.judged_indices.values())] = True
        new_indices = np.cumsum(keep_mask) - 1
        duplicates = self.duplicate_indices.items()
        dropped_duplicates = sum(len(copies) for i, copies in duplicates if not keep_mask[i])
        return self._replace(
            documents=self.documents.take(keep_mask),
            duplicate_indices={new_indices.item(i): x for i, x in duplicates if keep_mask[i]},
            judged_indices={key: new_indices.item(i) for key, i in self.judged_indices.items()},
            untranslated_count=int((~keep_mask).sum()) + dropped_duplicates,
        )


def prepare_collection(
    documents: Iterable[Document],
    name: str,
    ignore_dates: bool,
    workers: Workers,
    judged_ids: Container[str] = (),
) -> PreparedCollection:
    """Store `documents`, and set empty and duplicate ones aside. A judged one is no duplicate."""
    ids: set[str] = set()
    first_indices: dict[bytes | str, int] = {}
    duplicate_indices: dict[int, list[int]] = {}
    is_unique: list[bool] = []

    def iter_nonempty() -> Iterator[Document]:
        for document in documents:
            if document.id in ids:
                raise InputError(f"the id {document.id!r} occurs twice", name)
            ids.add(document.id)
            if document.text.strip() or document.title.strip():
                key = document.id if document.id in judged_ids else _hash(document, ignore_dates)
                is_unique.append(key not in first_indices)
                index = first_indices.setdefault(key, unique_count := len(first_indices))
                if index < unique_count:
                    duplicate_indices.setdefault(index, []).append(
                        len(is_unique) - unique_count - 1
                    )
                yield document

    stored, mask = StoredRecords(iter_nonempty(), workers), np.array(is_unique, np.bool_)
    judged = {key: index for key, index in first_indices.items() if isinstance(key, str)}
    return PreparedCollection(
        stored.take(mask), stored.take(~mask), duplicate_indices, judged, len(ids) - len(stored)
    )


def _hash(document: Document, ignore_dates: bool) -> bytes:
    content = f"{None if ignore_dates else document.date}\0{document.title}\0{document.text}"
    return hashlib.sha256(content.encode(errors="surrogatepass")).digest()[:16]


class IndexedJudgements(NamedTuple):
    """Judgements by (source index, target index)."""

    forced: CandidatePairs
    forbidden: CandidatePairs
    levels: dict[tuple[int, int], Level]


def index_judgements(
    judgements: Sequence[Judgement], source: PreparedCollection, target: PreparedCollection
) -> IndexedJudgements:
    """Resolve the ids of `judgements`. Unknown ids are a warning, or an error if all are."""
    sources, targets = source.judged_indices, target.judged_indices
    resolved, unresolved = {}, []
    for judgement in judgements:
        if judgement.source in sources and judgement.target in targets:
            resolved[sources[judgement.source], targets[judgement.target]] = judgement
        else:
            unresolved.append(f"{judgement.source!r} with {judgement.target!r}")
    if unresolved:
        count, example = len(unresolved), unresolved[0]
        if not resolved:
            raise InputError(f"no judgement names a source and then a target document: {example}")
        log.warning(f"{count:,} judgements name missing or empty documents, as {example}")
    pairs = CandidatePairs(*np.array(list(resolved), np.int32).reshape(-1, 2).T)
    is_match = np.array([judgement.is_match for judgement in resolved.values()], np.bool_)
    levels = {pair: judged.level for pair, judged in resolved.items() if judged.level is not None}
    return IndexedJudgements(pairs.take(is_match).union(), pairs.take(~is_match).union(), levels)
