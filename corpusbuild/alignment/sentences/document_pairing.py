"""Reads two collections into memory-mapped records, and pairs their documents by id."""

from array import array
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.sentences.options import SentenceOptions
from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import Language
from corpusbuild.core.parallel import Workers
from corpusbuild.core.progress import track_progress
from corpusbuild.core.records import Document
from corpusbuild.formats.collections.reader import read_side
from corpusbuild.formats.collections.statistics import CollectionStatistics
from corpusbuild.formats.judgements import read_accepted_pairs
from corpusbuild.numeric.jit import Ints
from corpusbuild.numeric.shards import StoredRecords, release_pages, store_array


class PairedCollections(NamedTuple):
    """Document pairs in the order of the source collection."""

    source: StoredRecords[Document]
    target: StoredRecords[Document]
    indices: Ints  # (pairs, 3): the source record, the target record, and their characters
    unpaired: tuple[int, int]  # documents per side
    reading: list[CollectionStatistics]

    def load_pairs(self, selection: slice) -> list[tuple[Document, Document]]:
        pairs = [(self.source[i], self.target[j]) for i, j, _ in self.indices[selection].tolist()]
        release_pages()
        return pairs


class _StoredSide:
    """The documents of one collection; only those of `selected_ids`, unless that is None."""

    def __init__(
        self, documents: Iterator[Document], selected_ids: set[str] | None, workers: Workers
    ):
        self.index_by_id: dict[str, int] = {}
        self.sizes, self.total = array("q"), 0

        def iter_selected() -> Iterator[Document]:
            for document in documents:
                self.total += 1
                if selected_ids is None or document.id in selected_ids:
                    self.index_by_id[document.id] = len(self.sizes)
                    self.sizes.append(len(document.title) + len(document.text))
                    yield document

        self.records = StoredRecords(iter_selected(), workers)


def read_paired_collections(
    paths: tuple[Path, Path],
    languages: tuple[Language, Language],
    options: SentenceOptions,
    workers: Workers,
) -> PairedCollections:
    """Pair by `options.pairs`, or else by equal id. Two lone documents pair whatever their ids."""
    # `--encoding` is for the documents: align-docs writes UTF-8.
    listed = read_accepted_pairs(options.pairs) if options.pairs else None
    sides, reading = [], [CollectionStatistics(), CollectionStatistics()]
    for side, path in enumerate(paths):
        documents = read_side(paths, side, languages, options, reading[side], workers)
        selected_ids = None if listed is None else {pair[side] for pair in listed}
        sides.append(
            _StoredSide(track_progress(documents, f"Reading {path}"), selected_ids, workers)
        )
        for pair, line in (listed or {}).items():
            if pair[side] not in sides[side].index_by_id:
                raise InputError(f"{path} has no document {pair[side]!r}", options.pairs, line)
    source, target = sides
    if listed is not None:
        pairs = ((source.index_by_id[s], target.index_by_id[t]) for s, t in listed)
    else:
        target_ids = target.index_by_id
        if source.total == target.total == 1:
            target_ids = source.index_by_id
        pairs = (
            (i, target_ids[name]) for name, i in source.index_by_id.items() if name in target_ids
        )
    rows, columns = np.fromiter(pairs, (np.int64, 2)).T
    if listed is None and not len(rows):
        raise InputError(
            f"no document of {paths[0]} has the id of one in {paths[1]}; "
            "find the pairs with align-docs, and pass them with --pairs"
        )
    sizes = np.asarray(source.sizes)[rows] + np.asarray(target.sizes)[columns]
    indices = np.stack([rows, columns, sizes], 1)[np.argsort(rows, kind="stable")]
    unpaired = source.total - len(np.unique(rows)), target.total - len(np.unique(columns))
    return PairedCollections(
        source.records, target.records, store_array(indices, workers), unpaired, reading
    )
