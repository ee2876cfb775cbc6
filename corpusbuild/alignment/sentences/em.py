"""Expectation maximisation over all document pairs: search, re-estimate, and search again."""

import dataclasses
from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.scoring.bead_lexicon import train_lexicon
from corpusbuild.alignment.scoring.beads import NO_BEADS, Beads, merge_beads
from corpusbuild.alignment.scoring.corpus import CorpusSide
from corpusbuild.alignment.scoring.embedding_model import (
    CorpusEmbeddings,
    SpanEmbedder,
    estimate_cosine,
)
from corpusbuild.alignment.scoring.length_estimation import (
    estimate_length_model,
    initialize_length_model,
)
from corpusbuild.alignment.scoring.length_model import LengthModel
from corpusbuild.alignment.scoring.seed_lexicon import StemmedCorpus
from corpusbuild.alignment.scoring.time_model import synchronize_times
from corpusbuild.alignment.sentences.hyperparameters import SentenceHyperparameters
from corpusbuild.alignment.sentences.options import ModeChoice
from corpusbuild.alignment.sentences.penalties import estimate_penalty
from corpusbuild.alignment.sentences.search.forward_backward import estimate_transitions
from corpusbuild.alignment.sentences.search.reordered_blocks import add_reordered_blocks
from corpusbuild.alignment.sentences.search.shard_search import (
    PARALLEL,
    SearchInput,
    SearchModel,
    SearchResult,
)
from corpusbuild.alignment.sentences.search.sharding import search_corpus
from corpusbuild.core.parallel import Workers
from corpusbuild.core.progress import report_progress


class EmResult(NamedTuple):
    """The last search, and the models that it used."""

    search: SearchResult
    length_model: LengthModel
    model: SearchModel
    paragraph_model: LengthModel | None
    round_count: int


def run_em(
    corpus: StemmedCorpus,
    mode: ModeChoice,
    embed: SpanEmbedder | None,
    hparams: SentenceHyperparameters,
    workers: Workers,
) -> EmResult:
    """Iterate until the beads converge. The first lexicon holds the seeds alone."""
    if mode == "comparable":  # a long text may have no order at all, so no wide band is searched
        hparams = dataclasses.replace(hparams, band_extra_cells=hparams.band_extra_cells // 20)
    embeddings = embed() if embed else None
    sides = corpus.source, corpus.target

    def estimate_model(previous: SearchResult | None, round_index: int) -> SearchModel:
        beads = previous.beads if previous else NO_BEADS
        if previous:
            beads = beads.take((beads.score > hparams.min_training_posterior) & ~previous.copies)
        lexicon = train_lexicon(corpus, beads, hparams, 2 ** (round_index - 1), workers)
        priors = np.add(
            hparams.hypothesis_pseudocounts, previous.posteriors.sum(0) if previous else 0
        )
        is_warmup, cosine = round_index < hparams.warmup_rounds, hparams.initial_cosine
        return SearchModel(
            lexicon,
            estimate_transitions(previous.transitions if previous else None, is_warmup, hparams),
            priors / priors.sum(),
            estimate_penalty(sides, lexicon, beads, hparams),
            estimate_cosine(embeddings, beads, cosine) if embeddings else cosine,
            previous.number_counts if previous else np.zeros(3),
            0.0,
            mode,
            is_warmup,
            hparams,
        )

    with report_progress("Aligning sentences") as advance:
        model = estimate_model(None, 0)
        paragraph_model = _align_paragraphs(*sides, model, workers)
        lengths, result = _run_first_search(*sides, paragraph_model, embeddings, model, workers)
        for round_index in range(1, hparams.max_rounds):
            advance(1)
            previous = result
            lengths = _update_length_model(*sides, lengths, previous)
            model = estimate_model(previous, round_index)
            if corpus.source.times.size and corpus.target.times.size:
                times, scale = synchronize_times(
                    corpus.source, corpus.target, previous.guide, hparams
                )
                sides = corpus.source._replace(times=times), corpus.target
                model = model._replace(time_scale=scale)
            guide = None if model.is_warmup else previous.guide
            result = search_corpus(SearchInput(*sides, lengths, guide, embeddings), model, workers)
            change = _compute_changed_fraction(previous.beads, result.beads)
            if not model.is_warmup and change <= hparams.convergence_tolerance:
                break
        if embed:
            embeddings, guide = embed(result.expected_beads), result.guide
            result = search_corpus(SearchInput(*sides, lengths, guide, embeddings), model, workers)
        if mode != "parallel":
            batch = SearchInput(*sides, lengths, None, embeddings)
            result = add_reordered_blocks(batch, result, model, workers)
    return EmResult(result, lengths, model, paragraph_model, round_index + 1)


def _align_paragraphs(
    source: CorpusSide, target: CorpusSide, model: SearchModel, workers: Workers
) -> LengthModel | None:
    """Estimate a length model from paragraphs, if both sides have them and they correspond."""
    left, right = source.merge_paragraphs(), target.merge_paragraphs()
    break_count = np.minimum(left.sizes, right.sizes).sum() - len(left.sizes)
    is_trivial = left.row_count == source.row_count or right.row_count == target.row_count
    if break_count < model.hparams.min_paragraph_breaks or is_trivial:
        return None
    model = model._replace(mode="parallel")
    lengths, result = _run_first_search(left, right, None, None, model, workers)
    if result.expected_beads.score.sum() < break_count / 2:
        return None
    return _update_length_model(left, right, lengths, result)


def _run_first_search(
    source: CorpusSide,
    target: CorpusSide,
    paragraph_model: LengthModel | None,
    embeddings: CorpusEmbeddings | None,
    model: SearchModel,
    workers: Workers,
) -> tuple[LengthModel, SearchResult]:
    """Search with each initial length ratio, and return the result of highest likelihood."""
    hparams = model.hparams
    total_ratio = (target.lengths.sum() + 1) / (source.lengths.sum() + 1)
    mean_ratio = total_ratio * (source.sizes.sum() + 1) / (target.sizes.sum() + 1)
    if paragraph_model:
        lengths = initialize_length_model(source, target, paragraph_model.ratio, hparams)
        # The variance per character is the same for paragraphs and for sentences.
        spread = lengths.spread * np.sqrt(paragraph_model.variance / lengths.variance)
        starts = [
            lengths._replace(spread=float(np.clip(spread, lengths.spread / 2, lengths.spread)))
        ]
    else:
        # Large omissions bias `total_ratio`, and systematic sentence splitting `mean_ratio`.
        is_close = 1 / hparams.ratio_tolerance < total_ratio / mean_ratio < hparams.ratio_tolerance
        ratios = [total_ratio] if is_close else [total_ratio, mean_ratio]
        starts = [initialize_length_model(source, target, float(r), hparams) for r in ratios]
    batches = (SearchInput(source, target, lengths, None, embeddings) for lengths in starts)
    results = ((batch.length_model, search_corpus(batch, model, workers)) for batch in batches)
    return max(results, key=lambda item: item[1].log_ratios.sum())


def _update_length_model(
    source: CorpusSide, target: CorpusSide, model: LengthModel, result: SearchResult
) -> LengthModel:
    is_unordered = result.posteriors[source.documents[result.beads.source], PARALLEL] < 0.5
    beads = merge_beads([result.expected_beads, result.beads.take(is_unordered)])
    beads = beads.take(~np.isin(beads.source, result.beads.source[result.copies]))
    return estimate_length_model(source, target, model, beads, result.omissions)


def _compute_changed_fraction(old: Beads, new: Beads) -> float:
    keys = [(beads.source << 32) + (beads.target << 5) + beads.shape for beads in (old, new)]
    return 1 - np.isin(keys[1], keys[0]).mean() if len(keys[1]) else 0.0
