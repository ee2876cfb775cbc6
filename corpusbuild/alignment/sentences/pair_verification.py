"""Verification of beads by content: the probability that each is a whole translation.

Search says which sentences correspond, and position alone can decide that. The shared pair
classifier then tests each bead for text that the other side does not account for. Its likelihood
ratio meets a prior that adapts to the corpus, in two ways: the noise rate among the classifier's
own scores (Saerens et al., 2002), and how heavily the articles were edited.
"""

from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.scoring.beads import Beads
from corpusbuild.alignment.scoring.corpus import CorpusSide
from corpusbuild.alignment.scoring.encoder import Encoder
from corpusbuild.alignment.scoring.length_model import compute_length_deviations
from corpusbuild.alignment.scoring.lexical_model import score_bead_tokens
from corpusbuild.alignment.sentences.em import EmResult
from corpusbuild.alignment.sentences.hyperparameters import SentenceHyperparameters
from corpusbuild.alignment.sentences.search.shard_search import UNRELATED
from corpusbuild.formats.lexicons.dictionary import DictionaryEntry
from corpusbuild.numeric.jit import Bools, Floats, Ints
from corpusbuild.text.sentence_splitter import join_sentences
lazy from corpusbuild.alignment.scoring.classifier.hyperparameters import ClassifierHyperparameters
lazy from corpusbuild.alignment.scoring.classifier.noise_rate import combine_noise_types
lazy from corpusbuild.alignment.scoring.classifier.training import fit_pair_classifier

_SAMPLE_PAIRS = 600  # from which the noise rate is estimated
_PAIRS_PER_CALL = 5000
_EM_ITERATIONS = 15


class VerificationInput(NamedTuple):
    """What the classifier reads, besides the search result."""

    rows: tuple[list[str], list[str]]  # the text of each side's rows
    dictionaries: list[list[DictionaryEntry]]
    encoder: Encoder | None


def verify_pairs(
    sides: tuple[CorpusSide, CorpusSide],
    em: EmResult,
    posteriors: Floats,
    inputs: VerificationInput,
) -> tuple[Floats, Floats]:
    """Return each bead's probabilities of corresponding, and of being whole if it does.

    `posteriors` are the calibrated probabilities from the search `em`. A copy counts as whole.
    """
    hparams, indices = em.model.hparams, np.flatnonzero(~em.search.copies)
    probabilities = np.ones(len(posteriors))
    corresponding = posteriors.copy()
    beads, posteriors = em.search.beads.take(indices), posteriors[indices]
    if not len(indices):
        return corresponding, probabilities
    scores, token_counts = score_bead_tokens(*sides, beads, em.model.lexicon, hparams)
    deviations = compute_length_deviations(*sides, em.length_model, beads)
    max_deviation = np.clip(3 * em.length_model.spread, *hparams.suspect_deviation_range)
    is_suspect = ((scores < 0) & (token_counts > 4)) | (deviations > max_deviation)
    editing = _estimate_editing(sides, em, beads, posteriors)
    edit_rates = hparams.edit_noise_rate * editing
    if is_suspect.any() or edit_rates.max() > hparams.min_full_scoring_rate:
        scorer = _ContentScorer(beads, is_suspect, inputs, hparams)
        gaps = _measure_unpaired_fractions(sides, beads, posteriors)
        ratios, literalness, rates = _score_content(
            scorer, is_suspect, posteriors, edit_rates, gaps, hparams
        )
        ratios = hparams.content_weight * (ratios + hparams.content_bias)
        log_odds = np.log((posteriors + 1e-3) / (1 - posteriors + 1e-3))
        ratios += hparams.position_weight * (1 - editing) * (log_odds - np.median(log_odds))
        ratios -= hparams.deviation_weight * (deviations - np.median(deviations))
        # A free translation can score as low as a partial one, so the evidence is bounded: the less
        # literal the corpus, the tighter the bound.
        bound = hparams.min_content_ratio - hparams.literal_ratio_extension * literalness
        ratios = np.logaddexp(ratios, bound)
        probabilities[indices] = 1 / (1 + np.exp(-ratios) * rates / (1 - rates))
    # In edited text a bead of several sentences mostly absorbs a difference in content, and the
    # probability that it takes from a 1-1 bead is given back.
    probabilities[indices] *= np.exp(-hparams.edited_merge_penalty * editing * (beads.shape > 0))
    corresponding[indices] **= 1 - hparams.edited_position_discount * editing * (beads.shape == 0)
    return corresponding, probabilities


def _score_content(
    scorer: _ContentScorer,
    is_suspect: Bools,
    posteriors: Floats,
    edit_rates: Floats,
    gaps: Floats,
    hparams: SentenceHyperparameters,
) -> tuple[Floats, float, Floats]:
    """Return each bead's log ratio, the literalness of the corpus, and each prior of noise."""
    sample = np.arange(0, len(posteriors), len(posteriors) // _SAMPLE_PAIRS + 1)
    sample_ratios = scorer.score(sample)
    # A distant language or a small lexicon lowers every ratio. The best beads are translations, so
    # they set the level; the more beads are suspect, the fewer count as the best.
    quantile = min(hparams.reference_quantile + is_suspect.mean() / 2, 0.95)
    shift = max(hparams.min_reference_ratio - float(np.quantile(sample_ratios, quantile)), 0)
    sample_ratios += shift
    median = float(np.median(sample_ratios))
    literalness = float(np.clip(median - hparams.literal_median_ratio, 0, 1))
    tolerance = hparams.noise_estimate_bias * (1 - literalness)
    noise_rate = _estimate_noise_rate(sample_ratios + tolerance, posteriors[sample], hparams)
    # Among literal translations, a document that is mostly unpaired probably only shares a topic.
    topic_rates = hparams.unpaired_noise_rate * literalness * gaps**2
    rates = np.clip(noise_rate + edit_rates + topic_rates, *hparams.noise_prior_range)
    # Under a low prior, only a suspect bead can have a ratio that matters.
    ratios = np.full(len(posteriors), median)
    mask = is_suspect | (rates > hparams.min_full_scoring_rate)
    mask[sample] = False
    ratios[sample], ratios[mask] = sample_ratios, scorer.score(np.flatnonzero(mask)) + shift
    return ratios, literalness, rates


def _measure_unpaired_fractions(
    sides: tuple[CorpusSide, CorpusSide], beads: Beads, posteriors: Floats
) -> Floats:
    """Return, for each bead, the expected unpaired fraction of its document's shorter side."""
    documents = sides[0].documents[beads.source]
    paired = np.bincount(documents, posteriors * (beads.source_size + beads.target_size) / 2)
    sizes = np.minimum(sides[0].sizes, sides[1].sizes)
    return np.maximum(1 - paired[documents] / sizes[documents], 0)


def _estimate_editing(
    sides: tuple[CorpusSide, CorpusSide], em: EmResult, beads: Beads, posteriors: Floats
) -> Floats:
    """Return, from 0 to 1, how strongly each bead's document looks retold and not translated.

    Retelling both omits sentences and blurs the alignment of the rest; an abridged translation
    does only the first, and a free one only the second. It is a practice of short articles.
    """
    hparams, is_related = em.model.hparams, em.search.posteriors[:, UNRELATED] < 0.5
    spans = (beads.source, beads.source_stop), (beads.target, beads.target_stop)
    coverages = [
        (side.length_sums[stops] - side.length_sums[starts]).sum()
        / (side.lengths[is_related[side.documents]].sum() + 1)
        for side, (starts, stops) in zip(sides, spans, strict=True)
    ]
    index = ((1 - np.mean(coverages)) * (1 - posteriors.mean()) / hparams.editing_midpoint) ** 2
    confidence = len(posteriors) / (len(posteriors) + hparams.editing_pseudocount)
    sizes = np.maximum(sides[0].sizes, sides[1].sizes)[sides[0].documents[beads.source]]
    return index / (1 + index) * confidence / (1 + (sizes / hparams.article_sentences) ** 2)


def _estimate_noise_rate(
    ratios: Floats, weights: Floats, hparams: SentenceHyperparameters
) -> float:
    """Estimate the mixture proportion by EM. A rate that free translation explains is shrunk."""
    rate, likelihoods = 0.1, np.exp(np.minimum(ratios, 30))
    for _ in range(_EM_ITERATIONS):
        noise_count = float(weights @ (rate / (rate + (1 - rate) * likelihoods)))
        rate = (noise_count + 0.1) / (float(weights.sum()) + 10)
    return hparams.noise_rate_scale * rate**3 / (rate**2 + hparams.clean_noise_rate**2)


class _ContentScorer:
    """The pair classifier, with a lexicon from the beads that are not suspect."""

    def __init__(
        self,
        beads: Beads,
        is_suspect: Bools,
        inputs: VerificationInput,
        hparams: SentenceHyperparameters,
    ):
        self._beads, self._inputs = beads, inputs
        low, high = hparams.classifier_cell_range
        cells = int(np.clip(is_suspect.mean() * 10 * high, low, high))
        training = np.flatnonzero(~is_suspect & (beads.score > 0.5))
        training = training[:: len(training) * 100 // cells + 1]
        # The initial weights stay, unless an encoder needs its own: partial pairs would bias a fit.
        min_examples = (
            ClassifierHyperparameters.min_examples if inputs.encoder else len(training) + 1
        )
        self._classifier = fit_pair_classifier(
            *self._get_texts(training),
            dictionaries=inputs.dictionaries,
            encoder=inputs.encoder,
            hyperparameters=ClassifierHyperparameters(
                max_training_cells=cells, use_transliteration=False, min_examples=min_examples
            ),
        )

    def _get_texts(self, indices: Ints) -> tuple[list[str], list[str]]:
        beads, (source, target) = self._beads.take(indices), self._inputs.rows
        return (
            [
                join_sentences(source[i:j])
                for i, j in zip(beads.source, beads.source_stop, strict=True)
            ],
            [
                join_sentences(target[i:j])
                for i, j in zip(beads.target, beads.target_stop, strict=True)
            ],
        )

    def score(self, indices: Ints) -> Floats:
        """Return the log likelihood ratio of a whole translation for the beads at `indices`."""
        ratios = np.zeros(len(indices))
        for start in range(0, len(indices), _PAIRS_PER_CALL):
            texts = self._get_texts(indices[start : start + _PAIRS_PER_CALL])
            by_type = self._classifier.compute_likelihood_ratios(*texts, self._inputs.encoder)
            ratios[start : start + _PAIRS_PER_CALL] = combine_noise_types(by_type)
        return ratios
