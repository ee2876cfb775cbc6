"""The E-step for one shard: monotone and unordered search, then Bayesian model selection.

Each document pair is parallel, unrelated or comparable; their marginal likelihoods decide.
"""

from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.scoring.bead_lexicon import BeadLexicon
from corpusbuild.alignment.scoring.beads import SHAPES, Beads, Cells, merge_beads
from corpusbuild.alignment.scoring.copy_detection import find_copies
from corpusbuild.alignment.scoring.corpus import CorpusSide
from corpusbuild.alignment.scoring.embedding_model import (
    CorpusEmbeddings,
    add_embedding_scores,
    compute_topic_penalties,
)
from corpusbuild.alignment.scoring.length_model import LengthModel, score_features, score_lengths
from corpusbuild.alignment.scoring.lexical_model import LexicalModel
from corpusbuild.alignment.scoring.number_agreement import (
    compute_template_posteriors,
    count_numbers,
)
from corpusbuild.alignment.scoring.time_model import add_time_scores
from corpusbuild.alignment.sentences.hyperparameters import SentenceHyperparameters
from corpusbuild.alignment.sentences.options import ModeChoice
from corpusbuild.alignment.sentences.penalties import MatchPenalty
from corpusbuild.alignment.sentences.search.anchors import chain_anchors, find_anchors
from corpusbuild.alignment.sentences.search.band import build_band, is_on_edge
from corpusbuild.alignment.sentences.search.forward_backward import (
    BeadLattice,
    LatticePosteriors,
    decode_mbr_path,
    run_forward_backward,
)
from corpusbuild.alignment.sentences.search.unordered_matching import (
    MatchingPosteriors,
    compute_matching_posteriors,
    select_candidate_cells,
    select_mutual_best,
)
from corpusbuild.numeric.jit import Bools, Floats, Ints
from corpusbuild.numeric.ragged import sum_by_index

PARALLEL, UNRELATED, COMPARABLE = range(3)  # from COMPARABLE on, one hypothesis per paired fraction

_MIN_EXPECTED_COUNT = 3e-4  # a less likely bead is neither counted nor embedded


class SearchInput(NamedTuple):
    """Document pairs, with rows counted from the first of them."""

    source: CorpusSide
    target: CorpusSide
    length_model: LengthModel
    guide: Beads | None  # None searches around anchors, with the most frequent shapes
    embeddings: CorpusEmbeddings | None


class SearchModel(NamedTuple):
    """The parameters that all shards have in common."""

    lexicon: BeadLexicon
    transitions: Floats
    priors: Floats  # per hypothesis
    penalty: MatchPenalty
    cosine: float  # the mean of translations, where there are embeddings
    number_counts: Floats  # of the previous round
    time_scale: float  # in seconds; 0 until the clocks are synchronised
    mode: ModeChoice
    is_warmup: bool  # the model is too weak yet to call a document pair unrelated
    hparams: SentenceHyperparameters


class SearchResult(NamedTuple):
    """The alignment, and the expected counts for the M-step."""

    beads: Beads  # under each document's most probable mode
    copies: Bools  # per bead, whether it is untranslated
    unaligned: tuple[Floats, Floats]  # per row, the probability of being in no pair
    posteriors: Floats  # (document, hypothesis)
    log_ratios: Floats  # per document, the marginal log likelihood ratio
    guide: Beads  # the confident beads of the monotone path
    expected_beads: Beads  # all likely beads of parallel documents
    omissions: tuple[Floats, Floats]  # per row, the expected count of single omissions
    transitions: Floats
    number_counts: Floats


def search_shard(shard: SearchInput, model: SearchModel) -> SearchResult:
    source, target, hparams = shard.source, shard.target, model.hparams
    documents, scorer = source.documents, _BeadScorer(shard, model)
    band, monotone, path = _search_monotone(shard, model, scorer)
    unordered = _search_unordered(shard, model, scorer, path)
    posteriors, log_ratios = _compare_hypotheses(shard, model, scorer, monotone, unordered)

    cells, modes, weights = unordered.cells, select_modes(posteriors), posteriors[:, COMPARABLE:].T
    cell_documents = documents[cells.rows]
    marginals = (unordered.posteriors * weights[:, cell_documents]).sum(0)
    marginals /= weights.sum(0)[cell_documents] + 1e-300
    eligible = marginals * (modes == COMPARABLE)[cell_documents]
    matches = select_mutual_best(cells, eligible, hparams.min_unordered_posterior)
    beads = merge_beads([path.take(modes[documents[path.source]] == PARALLEL), matches])

    beads, posteriors, number_counts = _discount_templates(shard, model, beads, posteriors)
    related, parallel = 1 - posteriors[:, UNRELATED], posteriors[:, PARALLEL]
    beads = beads._replace(score=beads.score * related[documents[beads.source]])
    beads = beads.take(related[documents[beads.source]] > 0.5)

    marginals *= (related - parallel)[cell_documents]
    unaligned, omissions = [], []
    for side, omitted, rows in (
        (source, monotone.source, cells.rows),
        (target, monotone.target, cells.columns),
    ):
        weight, matched = parallel[side.documents], np.bincount(rows, marginals, side.row_count)
        unaligned.append(1 - (1 - omitted.sum(1)) * weight - matched)
        omissions.append(omitted[:, 0] * weight)
    return SearchResult(
        beads,
        find_copies(source, target, beads, hparams),
        (unaligned[0], unaligned[1]),
        posteriors,
        log_ratios,
        path.take(path.score > hparams.min_guide_posterior),
        _collect_expected_beads(band, monotone.beads, parallel[documents]),
        (omissions[0], omissions[1]),
        (monotone.transitions * parallel[:, None, None]).sum(0),
        related @ number_counts,
    )


class _BeadScorer:
    """Sums the length, lexical and embedding scores. `penalties` holds each side's, per row."""

    def __init__(self, shard: SearchInput, model: SearchModel):
        self.shard, self.model = shard, model
        source, target, lengths = shard[:3]
        self.lexical_model = LexicalModel(source, target, model.lexicon, model.hparams)
        self.penalties = list(model.penalty.compute_row_penalties(source, target, model.lexicon))
        for side in range(2 if shard.embeddings else 0):
            sizes = (source, target)[side].lengths / lengths[:2][side].mean_length
            self.penalties[side] += compute_topic_penalties(sizes, model.cosine, model.hparams)

    def score(self, lengths: LengthModel, cells: Cells, shapes: Ints) -> Floats:
        sides, cosine = self.shard[:2], self.model.cosine
        scores = score_lengths(*sides, lengths, cells, shapes)
        self.lexical_model.add_scores(cells, shapes, scores)
        if self.model.time_scale:
            add_time_scores(cells, shapes, sides, self.model.time_scale, self.model.hparams, scores)
        if embeddings := self.shard.embeddings:
            add_embedding_scores(cells, shapes, sides, lengths, embeddings, cosine, scores)
        return scores

    def score_unordered(self, cells: Cells) -> Floats:
        """Score 1-1 beads without priors and boundary features: any two headlines end alike."""
        lengths = self.shard.length_model
        lengths = lengths._replace(
            boundary_scores=0 * lengths.boundary_scores,
            document_log_priors=0 * lengths.document_log_priors,
        )
        penalties = self.penalties[0][cells.rows] + self.penalties[1][cells.columns]
        penalties += 2 * self.model.penalty.per_unordered_sentence
        return self.score(lengths, cells, SHAPES[:1])[:, 0].astype(np.float64) - penalties


def _compare_hypotheses(
    shard: SearchInput,
    model: SearchModel,
    scorer: _BeadScorer,
    monotone: LatticePosteriors,
    unordered: MatchingPosteriors,
) -> tuple[Floats, Floats]:
    """Return each document's posterior over the hypotheses, and its log likelihood ratio."""
    source, target = shard.source, shard.target
    # The sum over paths includes the probability of the target's size, so the null model must too.
    parallel = monotone.log_ratios + np.log1p(np.maximum(source.sizes, target.sizes))
    for side, omitted, row_penalties in zip(
        (source, target), (monotone.source, monotone.target), scorer.penalties, strict=True
    ):
        penalties = model.penalty.per_monotone_sentence * ((side.remaining > 0) - omitted[:, 1])
        parallel -= np.bincount(side.documents, penalties + row_penalties * (1 - omitted.sum(1)))
    has_text = np.minimum(source.sizes, target.sizes) > 0
    ratios = np.vstack(
        [np.where(has_text, parallel, -np.inf), 0 * parallel, unordered.log_ratios]
    ).T
    if not model.is_warmup:
        ratios[:, UNRELATED] = np.log(model.hparams.min_bayes_factor)
    if model.mode == "parallel":
        ratios[has_text, UNRELATED] = -np.inf
    elif model.is_warmup:
        alternatives = ratios[:, UNRELATED:]
        alternatives[(alternatives <= 0) & has_text[:, None]] = -np.inf
    joint = ratios + np.log(model.priors)
    total = np.logaddexp.reduce(joint, 1)
    return np.exp(joint - total[:, None]), total


def _discount_templates(
    shard: SearchInput, model: SearchModel, beads: Beads, posteriors: Floats
) -> tuple[Beads, Floats, Floats]:
    """Apply the number agreement test to `beads` and `posteriors`, and add its counts.

    A template makes a poorly covered document UNRELATED. In a well covered one, it only lowers the
    scores of the beads whose numbers differ.
    """
    source, target, hparams = shard.source, shard.target, model.hparams
    counts, has_mismatch = count_numbers(source, target, beads, hparams)
    if model.is_warmup or model.mode == "parallel" or not hparams.detects_templates:
        return beads, posteriors, counts
    documents = source.documents[beads.source]
    prior = max(model.priors[UNRELATED] / 2, hparams.min_template_prior)
    pair_counts = sum_by_index(documents, 1.0 * ~has_mismatch, len(counts))
    template = compute_template_posteriors(counts, pair_counts, model.number_counts, prior, hparams)
    coverage = sum_by_index(documents, beads.score, len(counts))
    coverage /= np.maximum(np.minimum(source.sizes, target.sizes), 1)
    unrelated = template * np.interp(coverage, hparams.template_coverage_range, (1, 0))
    posteriors = posteriors * (1 - unrelated[:, None])
    posteriors[:, UNRELATED] += unrelated
    factors = np.where(has_mismatch, ((1 - template) / (1 - unrelated + 1e-12))[documents], 1)
    return beads._replace(score=beads.score * factors), posteriors, counts * (1 - template[:, None])


def select_modes(posteriors: Floats) -> Ints:
    """Return PARALLEL, UNRELATED or COMPARABLE for each document."""
    is_parallel = posteriors[:, PARALLEL] >= posteriors[:, COMPARABLE:].sum(1)
    is_unrelated = posteriors[:, UNRELATED] >= 0.5
    return np.select([is_unrelated, is_parallel], [UNRELATED, PARALLEL], COMPARABLE)


def _search_unordered(
    shard: SearchInput, model: SearchModel, scorer: _BeadScorer, path: Beads
) -> MatchingPosteriors:
    """Match sentences in any order, in the documents that the monotone `path` covers poorly."""
    source, target, hparams = shard.source, shard.target, model.hparams
    shorter = np.minimum(source.sizes, target.sizes)
    # A many-to-many bead may hide pairs that cross, so it does not count as coverage.
    weights = path.score * (np.minimum(path.source_size, path.target_size) == 1)
    coverage = np.bincount(source.documents[path.source], weights, len(shorter))
    mask = (shorter > 0) & (model.mode != "parallel")
    mask &= coverage < hparams.max_monotone_coverage * shorter
    if model.is_warmup:  # a long free translation has a weak path until the lexicon is learned
        mask &= coverage < np.maximum(
            hparams.max_warmup_coverage * shorter, hparams.article_sentences
        )
    cells = select_candidate_cells(source, target, model.lexicon, mask, hparams)
    scores = scorer.score_unordered(cells)
    matching = compute_matching_posteriors(source, target, cells, scores, hparams.paired_fractions)
    matching.log_ratios[:, ~mask] = -np.inf
    return matching


def _search_monotone(
    shard: SearchInput, model: SearchModel, scorer: _BeadScorer
) -> tuple[Cells, LatticePosteriors, Beads]:
    """Run forward-backward in a band, and again in a wider one where the path touches its edge."""
    source, target, lengths, guide, _ = shard
    shapes, margins, hparams = SHAPES, np.ones(source.row_count, np.int64), model.hparams
    if guide is None:
        anchors = find_anchors(source, target, model.lexicon, hparams.anchors_per_sentence, hparams)
        guide = chain_anchors(source, target, anchors, hparams)
        shapes, margins = SHAPES[: hparams.warmup_shape_count], 3 * margins
    omissions = [
        np.exp(score_features(side, side_model.omission_scores))
        for side, side_model in zip((source, target), lengths[:2], strict=True)
    ]
    for ratios, side in zip(omissions, (source, target), strict=True):
        if model.time_scale:
            ratios[~np.isnan(side.times[:, 0])] *= np.exp(hparams.timed_omission_score)
    rows = np.arange(source.row_count)
    for attempt in range(hparams.max_band_attempts):
        band = build_band(source, target, guide, margins, hparams)
        scores = scorer.score(lengths, band, shapes)
        lattice = BeadLattice(
            band, shapes, source.starts, scores, omissions[0], omissions[1], model.transitions
        )
        posteriors = run_forward_backward(lattice)
        path = decode_mbr_path(lattice, posteriors, hparams)
        edge_rows = path.source[is_on_edge(source, target, band, path)]
        if model.mode == "comparable":
            sizes = source.sizes[source.documents[edge_rows]]
            edge_rows = edge_rows[sizes <= hparams.max_comparable_band_sentences]
        if not len(edge_rows):
            break
        increment = 6 * 3**attempt
        first = np.searchsorted(edge_rows, rows - 3 * increment)
        margins += increment * (first < np.searchsorted(edge_rows, rows + 3 * increment, "right"))
    return band, posteriors, path


def _collect_expected_beads(band: Cells, posteriors: Floats, row_weights: Floats) -> Beads:
    cells, shapes = np.nonzero(posteriors > _MIN_EXPECTED_COUNT)
    rows = np.searchsorted(band.offsets, cells, "right") - 1
    return Beads(rows, band.columns[cells], shapes, posteriors[cells, shapes] * row_weights[rows])
