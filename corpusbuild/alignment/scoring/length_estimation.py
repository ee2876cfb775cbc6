"""Initialisation and M-step of the length model. Every estimate is smoothed towards a prior."""

import numpy as np

from corpusbuild.alignment.scoring.beads import MAX_SPAN, SHAPES, Beads
from corpusbuild.alignment.scoring.corpus import (
    CATEGORY_COUNT,
    DOCUMENT_END,
    LENGTH_BIN,
    PUNCTUATION,
    SUCCESSOR,
    CorpusSide,
)
from corpusbuild.alignment.scoring.hyperparameters import ScoringHyperparameters
from corpusbuild.alignment.scoring.length_model import LengthModel, SideLengthModel
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.numeric.ragged import sum_by_index


def initialize_length_model(
    source: CorpusSide, target: CorpusSide, ratio: float, hparams: ScoringHyperparameters
) -> LengthModel:
    """Return a model that loosely fits any language pair with this length `ratio`."""
    left, right = _initialize_side(source, hparams), _initialize_side(target, hparams)
    priors = hparams.extra_sentence_ratio ** (SHAPES.sum(1) - 2.0)
    priors /= priors.sum()
    # A document takes its own ratio of totals, unless that is so unusual that text is missing.
    source_totals, target_totals = (np.diff(s.length_sums[s.starts]) for s in (source, target))
    smoothing = hparams.document_ratio_pseudocount * right.mean_length
    ratios = (target_totals + smoothing) / (source_totals + smoothing / ratio)
    is_plausible = np.abs(np.log(ratios / ratio)) < np.log(hparams.max_ratio_deviation)
    return LengthModel(
        left,
        right,
        ratio,
        hparams.initial_spread,
        priors,
        _interpolate_sizes(left, right, ratio),
        np.zeros((2, CATEGORY_COUNT, CATEGORY_COUNT)),
        np.where(is_plausible, ratios, ratio)[source.documents],
        np.tile(np.log(priors), (len(source.sizes), 1)),
        hparams,
    )


def _initialize_side(side: CorpusSide, hparams: ScoringHyperparameters) -> SideLengthModel:
    length_sums, remaining = side.length_sums, side.remaining
    mean = max(length_sums[-1] / max(side.sizes.sum(), 1), 1.0)
    sizes, deviation = np.ones((MAX_SPAN + 1, 2)), hparams.initial_size_deviation
    for count in range(1, MAX_SPAN + 1):
        rows = np.flatnonzero(remaining >= count)
        roots = np.sqrt((length_sums[rows + count] - length_sums[rows]) / mean)
        prior = np.array([np.sqrt(count - deviation**2), deviation])
        sizes[count] = _estimate_moments(roots, np.ones(len(rows)), prior, hparams)
    return SideLengthModel(mean, sizes, *np.zeros((2, side.features.shape[1], CATEGORY_COUNT)))


def _estimate_moments(
    values: Floats, weights: Floats, prior: Floats, hparams: ScoringHyperparameters
) -> tuple[float, float]:
    """Return the weighted mean and deviation of `values`, smoothed towards the two of `prior`."""
    pseudocount = hparams.moment_pseudocount
    total = weights.sum() + pseudocount
    mean = float((weights @ values + pseudocount * prior[0]) / total)
    squares = weights @ (values - mean) ** 2 + pseudocount * prior[1] ** 2
    return mean, float(np.sqrt(squares / total))


def _interpolate_sizes(left: SideLengthModel, right: SideLengthModel, ratio: float) -> Floats:
    """Return each shape's size moments as the mean of those of its two sides: (shapes, 2)."""
    stretch = np.sqrt(ratio * left.mean_length / right.mean_length)
    return (left.sizes[SHAPES[:, 0]] * stretch + right.sizes[SHAPES[:, 1]]) / 2


def estimate_length_model(
    source: CorpusSide,
    target: CorpusSide,
    model: LengthModel,
    beads: Beads,
    omissions: tuple[Floats, Floats],
) -> LengthModel:
    """Run the M-step on `beads` scored by their posteriors, and each row's expected `omissions`."""
    weights, hparams, unit = beads.score, model.hparams, model.target.mean_length
    source_lengths = source.length_sums[beads.source_stop] - source.length_sums[beads.source]
    target_lengths = target.length_sums[beads.target_stop] - target.length_sums[beads.target]
    ratio = (weights @ target_lengths + unit) / (weights @ source_lengths + unit / model.ratio)
    # Translators differ, so each sentence gets the ratio of the text around it.
    smoothing = hparams.local_ratio_pseudocount * unit
    source_sums, target_sums = (
        _sum_windows(source, beads.source, lengths * weights, hparams.ratio_window)
        for lengths in (source_lengths, target_lengths)
    )
    row_ratios = (target_sums + smoothing) / (source_sums + smoothing / ratio)
    x, y = np.sqrt(source_lengths * row_ratios[beads.source] / unit), np.sqrt(target_lengths / unit)
    growth, freedom = hparams.spread_growth, hparams.degrees_of_freedom
    squares = (y - x) ** 2 / (1 - growth + growth * (x + y) / 2) ** 2
    spread, pseudocount = model.spread, hparams.moment_pseudocount
    for _ in range(3):  # EM for the scale of Student's t
        precisions = weights * (freedom + 1) / (freedom + squares / spread**2)
        total = precisions @ squares + pseudocount * hparams.initial_spread**2
        spread = np.sqrt(total / (weights.sum() + pseudocount))
    sizes = _interpolate_sizes(model.source, model.target, float(ratio))
    for shape in range(len(SHAPES)):
        mask = beads.shape == shape
        sizes[shape] = _estimate_moments((x + y)[mask] / 2, weights[mask], sizes[shape], hparams)

    documents = source.documents[beads.source]
    counts = _count_pairs(documents, beads.shape, weights, len(source.sizes), len(SHAPES))
    priors = _estimate_shape_priors(counts.sum(0), hparams)
    counts += hparams.document_shape_pseudocount * priors
    source_spans = beads.source, beads.source_stop, weights
    target_spans = beads.target, beads.target_stop, weights
    return LengthModel(
        _estimate_side(source, model.source, source_spans, omissions[0], hparams),
        _estimate_side(target, model.target, target_spans, omissions[1], hparams),
        float(ratio),
        float(spread),
        priors,
        sizes,
        _estimate_boundary_scores(source, target, beads, hparams),
        row_ratios,
        np.log(counts / counts.sum(1, keepdims=True)),
        hparams,
    )


def _estimate_shape_priors(counts: Floats, hparams: ScoringHyperparameters) -> Floats:
    """Smooth the shape `counts` with a geometric back-off from the rates of 1-2 and 2-1."""
    pseudocount = hparams.shape_pseudocount
    rates = (counts[1:3] + pseudocount * hparams.extra_sentence_ratio) / (counts[0] + pseudocount)
    backoff = (np.minimum(rates[::-1], 0.5) ** (SHAPES - 1.0)).prod(1)
    backoff *= np.where(SHAPES.min(1) > 1, hparams.many_to_many_factor, 1)
    weight = pseudocount + hparams.shape_smoothing * counts.sum()
    priors = counts + weight * backoff / backoff.sum()
    return priors / priors.sum()


def _count_pairs(rows: Ints, columns: Ints, weights: Floats, height: int, width: int) -> Floats:
    counts = sum_by_index(rows.astype(np.int64) * width + columns, weights, height * width)
    return counts.reshape(height, width)


def _sum_windows(side: CorpusSide, rows: Ints, values: Floats, radius: int) -> Floats:
    """Sum, for each row, the `values` of the `rows` within `radius` in the same document."""
    centers = np.arange(side.row_count)
    sums = np.cumsum(sum_by_index(rows + 1, values, side.row_count + 1))
    starts = np.maximum(centers - radius, side.starts[side.documents])
    return sums[centers + np.minimum(radius, side.remaining)] - sums[starts]


def _compute_marginal(side: CorpusSide, feature: int) -> Floats:
    categories = side.features[side.remaining > 0, feature]
    counts = np.bincount(categories, minlength=CATEGORY_COUNT) + 0.01
    return counts / counts.sum()


def _compute_log_ratios(counts: Floats, marginal: Floats, pseudocount: float) -> Floats:
    """Return the log of observed over expected `counts`. A rare category stays near 0."""
    prior = pseudocount * marginal + 0.5
    return np.log((counts + prior) / (counts.sum() * marginal + prior))


def _estimate_side(
    side: CorpusSide,
    model: SideLengthModel,
    spans: tuple[Ints, Ints, Floats],
    omissions: Floats,
    hparams: ScoringHyperparameters,
) -> SideLengthModel:
    starts, stops, weights = spans
    changes = np.bincount(starts, weights, side.row_count)
    changes = changes - np.bincount(stops - 1, weights, side.row_count)
    tables = np.zeros((2, *model.omission_scores.shape))
    for feature in range(tables.shape[1]):
        marginal = _compute_marginal(side, feature)
        for table, mass in zip(tables, (np.maximum(np.cumsum(changes), 0), omissions), strict=True):
            counts = sum_by_index(side.features[:, feature], mass, CATEGORY_COUNT)
            table[feature] = _compute_log_ratios(counts, marginal, hparams.feature_pseudocount)
    tables[0, LENGTH_BIN] = tables[:, SUCCESSOR, DOCUMENT_END] = 0  # modelled elsewhere
    return model._replace(interior_scores=tables[0], omission_scores=tables[1])


def _estimate_boundary_scores(
    source: CorpusSide, target: CorpusSide, beads: Beads, hparams: ScoringHyperparameters
) -> Floats:
    """Return the pointwise mutual information of the features of the beads' last sentences."""
    scores = np.zeros((2, CATEGORY_COUNT, CATEGORY_COUNT))
    for feature in PUNCTUATION, SUCCESSOR:
        rows = source.features[beads.source_stop - 1, feature]
        columns = target.features[beads.target_stop - 1, feature]
        counts = _count_pairs(rows, columns, beads.score, CATEGORY_COUNT, CATEGORY_COUNT)
        marginal = np.outer(_compute_marginal(source, feature), _compute_marginal(target, feature))
        scores[feature] = _compute_log_ratios(counts, marginal, hparams.feature_pseudocount)
    # Unrelated documents end together too.
    scores[SUCCESSOR, DOCUMENT_END] = scores[SUCCESSOR, :, DOCUMENT_END] = 0
    return scores
