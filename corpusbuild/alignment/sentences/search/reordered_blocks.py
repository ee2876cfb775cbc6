"""Alignment of reordered blocks, such as chapters in another order.

A monotone path can only omit such a block on both sides. Its long omissions are therefore searched
again, as a document pair of their own.
"""

import numpy as np

from corpusbuild.alignment.scoring.beads import Beads, merge_beads
from corpusbuild.alignment.scoring.copy_detection import find_copies
from corpusbuild.alignment.scoring.corpus import CorpusSide
from corpusbuild.alignment.sentences.search.shard_search import (
    PARALLEL,
    SearchInput,
    SearchModel,
    SearchResult,
    select_modes,
)
from corpusbuild.alignment.sentences.search.sharding import search_corpus
from corpusbuild.core.parallel import Workers
from corpusbuild.numeric.jit import Bools, Ints


def add_reordered_blocks(
    corpus: SearchInput, result: SearchResult, model: SearchModel, workers: Workers
) -> SearchResult:
    """Return `result` with the beads of the reordered blocks added."""
    (source, target, length_model, _, embeddings), hparams = corpus, model.hparams
    model, min_size = (
        model._replace(priors=np.array(hparams.block_priors)),
        hparams.min_block_sentences,
    )
    is_active = select_modes(result.posteriors) == PARALLEL
    for _ in range(hparams.max_block_passes):
        beads = result.beads
        source_mask = _find_long_omissions(source, beads.source, beads.source_stop, min_size)
        target_mask = _find_long_omissions(target, beads.target, beads.target_stop, min_size)
        masks = (source, source_mask), (target, target_mask)
        for side, mask in masks:
            is_active &= np.bincount(side.documents[mask], minlength=len(is_active)) > 0
        if not is_active.any():
            break
        rows, columns = (
            np.flatnonzero((mask | (side.remaining == 0)) & is_active[side.documents])
            for side, mask in masks
        )
        residual = SearchInput(
            source.take(rows),
            target.take(columns),
            length_model.take(np.flatnonzero(is_active), rows),
            None,
            embeddings.take(rows, columns) if embeddings else None,
        )
        guide = search_corpus(residual, model, workers).guide
        blocks = search_corpus(residual._replace(guide=guide), model, workers)
        added = _restore_rows(blocks.beads, rows, columns)
        beads = merge_beads([beads, added])
        unaligned = result.unaligned[0].copy(), result.unaligned[1].copy()
        unaligned[0][rows] *= blocks.unaligned[0]
        unaligned[1][columns] *= blocks.unaligned[1]
        copies = find_copies(source, target, beads, hparams)
        result = result._replace(beads=beads, copies=copies, unaligned=unaligned)
        is_active &= np.bincount(source.documents[added.source], minlength=len(is_active)) > 0
    return result


def _find_long_omissions(side: CorpusSide, starts: Ints, stops: Ints, min_size: int) -> Bools:
    """Return which rows are in a run of at least `min_size` sentences outside the given spans."""
    size = side.row_count
    depth = np.cumsum(np.bincount(starts, minlength=size) - np.bincount(stops, minlength=size))
    is_unaligned = (depth == 0) & (side.remaining > 0)
    run_ids = np.cumsum(~is_unaligned)
    return is_unaligned & (np.bincount(run_ids, is_unaligned)[run_ids] >= min_size)


def _restore_rows(beads: Beads, rows: Ints, columns: Ints) -> Beads:
    """Map `beads` back through `rows` and `columns`, and drop those that are not contiguous."""
    restored = beads._replace(source=rows[beads.source], target=columns[beads.target])
    mask = rows[beads.source_stop - 1] + 1 == restored.source_stop
    return restored.take(mask & (columns[beads.target_stop - 1] + 1 == restored.target_stop))
