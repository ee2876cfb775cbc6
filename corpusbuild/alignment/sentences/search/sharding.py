"""The E-step for a whole corpus, as parallel tasks over shards of whole documents."""

from itertools import pairwise, starmap

import numpy as np

from corpusbuild.alignment.scoring.beads import Beads, merge_beads
from corpusbuild.alignment.sentences.search.shard_search import (
    SearchInput,
    SearchModel,
    SearchResult,
    search_shard,
)
from corpusbuild.core.parallel import Workers
from corpusbuild.numeric.jit import Floats

_ROWS_PER_SHARD = 8000  # of both sides together


def search_corpus(corpus: SearchInput, model: SearchModel, workers: Workers) -> SearchResult:
    source, target = corpus.source.starts, corpus.target.starts
    shard_ids = (source + target)[:-1] // _ROWS_PER_SHARD
    bounds = [*np.flatnonzero(np.diff(shard_ids, prepend=-1)).tolist(), len(shard_ids)]
    shards = (_slice_shard(corpus, documents) for documents in starmap(range, pairwise(bounds)))
    results = workers.map(search_shard, shards, model, threads=True)
    parts = dict(zip(SearchResult._fields, zip(*results, strict=True), strict=True))

    def merge_shifted(beads: tuple[Beads, ...]) -> Beads:
        offsets = zip(source[bounds], target[bounds], strict=True)
        return merge_beads([b.shift(*offset) for b, offset in zip(beads, offsets, strict=False)])

    def concatenate_sides(sides: tuple[tuple[Floats, Floats], ...]) -> tuple[Floats, Floats]:
        return np.concatenate([s[0] for s in sides]), np.concatenate([s[1] for s in sides])

    return SearchResult(
        merge_shifted(parts["beads"]),
        np.concatenate(parts["copies"]),
        concatenate_sides(parts["unaligned"]),
        np.concatenate(parts["posteriors"]),
        np.concatenate(parts["log_ratios"]),
        merge_shifted(parts["guide"]),
        merge_shifted(parts["expected_beads"]),
        concatenate_sides(parts["omissions"]),
        np.sum(parts["transitions"], 0),
        np.sum(parts["number_counts"], 0),
    )


def _slice_shard(corpus: SearchInput, documents: range) -> SearchInput:
    source, target, length_model, guide, embeddings = corpus
    rows, columns = (slice(*s.starts[[documents.start, documents.stop]]) for s in (source, target))
    if guide is not None:
        indices = np.arange(*np.searchsorted(guide.source, [rows.start, rows.stop]))
        guide = guide.take(indices).shift(-rows.start, -columns.start)
    return SearchInput(
        source.slice_documents(documents),
        target.slice_documents(documents),
        length_model.take(np.array(documents), rows),
        guide,
        embeddings.take(rows, columns) if embeddings else None,
    )
