"""One-to-one sentence matching in any order, by belief propagation.

A pair's posterior is its marginal over all matchings. It acts as a margin: it is high only when the
pair outscores both its competitors and leaving its sentences unaligned.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from corpusbuild.alignment.scoring.bead_lexicon import BeadLexicon
from corpusbuild.alignment.scoring.beads import Beads, Cells, build_cells
from corpusbuild.alignment.scoring.corpus import CorpusSide
from corpusbuild.alignment.sentences.hyperparameters import SentenceHyperparameters
from corpusbuild.alignment.sentences.search.anchors import compute_entry_weights
from corpusbuild.core.parallel import SERIAL
from corpusbuild.numeric import sparse_rows, tfidf
from corpusbuild.numeric.bipartite_matching import propagate_beliefs
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Bools, Floats, Ints
from corpusbuild.numeric.ragged import sum_by_index
from corpusbuild.numeric.top_k import search_top_k

# Past either limit, only the nearest sentences by TF-IDF are scored.
_MAX_CELLS_PER_SENTENCE = 40
_MAX_CELLS_PER_DOCUMENT = 200_000
_ITERATIONS = 12
_COMPRESSION_THRESHOLD = 14.0  # larger scores are compressed, to keep the sums exact enough


class MatchingPosteriors(NamedTuple):
    cells: Cells
    log_ratios: Floats  # (hypothesis, document), the marginal log likelihood ratio
    posteriors: Floats  # (hypothesis, cell)


def select_candidate_cells(
    source: CorpusSide,
    target: CorpusSide,
    lexicon: BeadLexicon,
    mask: Bools,
    hparams: SentenceHyperparameters,
) -> Cells:
    """Return the sentence pairs to score in the documents of `mask`."""
    documents, n, m = source.documents, source.sizes, target.sizes
    is_small = mask & (
        n * m <= np.minimum(_MAX_CELLS_PER_SENTENCE * (n + m), _MAX_CELLS_PER_DOCUMENT)
    )
    starts = target.starts[documents]
    cells = build_cells(starts, starts + (m * is_small)[documents] * (source.remaining > 0))
    if not (mask & ~is_small).any():
        return cells
    nearest = _retrieve_candidates(source, target, lexicon, mask & ~is_small, hparams)
    rows, columns = nearest.union(CandidatePairs(cells.rows, cells.columns))
    return Cells(np.searchsorted(rows, np.arange(source.row_count + 1)), columns.astype(np.int64))


def _retrieve_candidates(
    source: CorpusSide,
    target: CorpusSide,
    lexicon: BeadLexicon,
    mask: Bools,
    hparams: SentenceHyperparameters,
) -> CandidatePairs:
    """Return each sentence's nearest in its paired document, by cosine after translation."""
    weights, entries = compute_entry_weights(lexicon), lexicon.pairs
    size = entries.target_vocabulary_size
    shape = entries.source_vocabulary_size, size
    table = csr_array(
        (
            weights * (weights > hparams.min_candidate_entry_fraction),
            entries.targets,
            entries.starts,
        ),
        shape,
        np.float32,
        True,
    )
    table.eliminate_zeros()
    rows = [np.flatnonzero(mask[side.documents]) for side in (source, target)]
    counts = [
        sparse_rows.count_terms(side.text.take(selected), width).sign()
        for side, selected, width in zip((source, target), rows, shape, strict=True)
    ]
    counts[0] = (counts[0] @ table).minimum(1)
    # A term is a stem within one document pair, so that a search stays inside that pair.
    keys: list[Ints] = [
        side.documents[selected][sparse_rows.get_row_indices(matrix)] * size + matrix.indices
        for side, selected, matrix in zip((source, target), rows, counts, strict=True)
    ]
    terms, term_ids = np.unique(np.concatenate(keys), return_inverse=True)
    columns = np.split(term_ids, [len(keys[0])])
    frequencies = np.bincount(columns[1], minlength=len(terms))
    idf = np.log((target.sizes[terms // size] + 1) / (frequencies + 0.5))
    left, right = (
        tfidf.normalize_rows(sparse_rows.build_csr(m.data * idf[ids], ids, m.indptr, len(terms)))
        for m, ids in zip(counts, columns, strict=True)
    )
    forward, backward = (
        search_top_k(
            *sides, hparams.candidates_per_sentence, SERIAL, hparams.postings_budget_scale
        ).tocoo()
        for sides in ((left, right), (right, left))
    )
    return CandidatePairs(
        rows[0][np.append(forward.row, backward.col)], rows[1][np.append(forward.col, backward.row)]
    )


def compute_matching_posteriors(
    source: CorpusSide, target: CorpusSide, cells: Cells, scores: Floats, fractions: Sequence[float]
) -> MatchingPosteriors:
    """Marginalise over matchings of `cells`, given their log likelihood ratios in `scores`.

    Each of `fractions` is one hypothesis of how much of the shorter document is paired.
    """
    rows, columns = cells.rows, cells.columns
    documents, count = source.documents[rows], len(source.sizes)
    n, m = np.maximum(source.sizes, 1), np.maximum(target.sizes, 1)
    excess = np.maximum(scores - _COMPRESSION_THRESHOLD, 0)
    compressed = np.minimum(scores, _COMPRESSION_THRESHOLD) + 2 * np.log1p(excess)
    log_ratios, marginals = (np.zeros((len(fractions), size)) for size in (count, len(rows)))
    for hypothesis, fraction in enumerate(fractions):
        pairs = fraction * np.minimum(n, m)
        weights = np.exp(compressed) * (pairs / ((n - pairs) * (m - pairs)))[documents]
        row_free, column_free = propagate_beliefs(
            CandidatePairs(rows, columns), weights, _ITERATIONS
        )
        column_sums = sum_by_index(columns, weights * row_free, target.row_count)
        row_sums = sum_by_index(rows, weights * column_free, source.row_count)
        odds = weights * row_free * column_free
        marginals[hypothesis] = posteriors = odds / (1 + odds)
        # The Bethe approximation of the sum over matchings, minus the same sum with all scores 0.
        log_ratios[hypothesis] = (
            sum_by_index(source.documents, np.log1p(row_sums), count)
            + sum_by_index(target.documents, np.log1p(column_sums), count)
            + sum_by_index(documents, posteriors * (scores - compressed) - np.log1p(odds), count)
            + n * np.log1p(-pairs / n)
            + m * np.log1p(-pairs / m)
            + pairs
        )
    return MatchingPosteriors(cells, log_ratios, marginals)


def select_mutual_best(cells: Cells, posteriors: Floats, threshold: float) -> Beads:
    """Return the pairs above `threshold` that are the best of both of their sentences."""
    order = np.flatnonzero(posteriors > threshold)
    order = order[np.argsort(-posteriors[order], kind="stable")]
    rows, columns = cells.rows[order], cells.columns[order]
    best = np.intersect1d(np.unique(rows, True)[1], np.unique(columns, True)[1])
    return Beads(rows[best], columns[best], np.zeros(len(best), np.int64), posteriors[order[best]])
