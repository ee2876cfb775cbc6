"""A linear combination of TF-IDF cosine, entity overlap, HAL cosine and sentiment agreement."""

from functools import partial

import numpy as np

from corpusbuild.alignment.documents.candidates import (
    DocumentTask,
    ScoredCandidates,
    assign_levels,
    get_date_ordinals,
)
from corpusbuild.alignment.documents.hyperparameters import WeightedFeatureHyperparameters
from corpusbuild.alignment.documents.options import DocumentOptions
from corpusbuild.alignment.documents.shared_terms import MAX_SHARED_TERMS, SharedTerms, format_link
from corpusbuild.alignment.documents.weighted_features import sentiment
from corpusbuild.alignment.documents.weighted_features.date_blocking import (
    search_within_date_window,
)
from corpusbuild.alignment.documents.weighted_features.entity_similarity import (
    EntityMatcher,
    index_entities,
)
from corpusbuild.alignment.documents.weighted_features.hal import compute_hal_cosines
from corpusbuild.alignment.documents.weighted_features.lexicons import find_lexicons
from corpusbuild.alignment.documents.weighted_features.preprocessing import (
    TaggedCollection,
    tag_collection,
)
from corpusbuild.alignment.documents.weighted_features.word_translation import translate_vocabulary
from corpusbuild.alignment.documents.weighted_features.wordnets import join_wordnets
from corpusbuild.core.parallel import Workers
from corpusbuild.core.progress import log, report_progress, track_progress
from corpusbuild.formats.judgements import Level
from corpusbuild.numeric import sparse_rows, tfidf
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Bools, Floats, Ints
from corpusbuild.numeric.top_k import VectorSpace


def score_by_features(
    task: DocumentTask,
    options: DocumentOptions,
    workers: Workers,
) -> ScoredCandidates:
    english_first, params = task.languages[0].base == "en", task.params.weighted_features
    with report_progress("Joining the lexicons"):
        lexicon = join_wordnets(*find_lexicons(task.languages, options.lexicons))
    source = tag_collection(
        track_progress(task.source, "Preparing the source"), lexicon, english_first
    )
    target = tag_collection(
        track_progress(task.target, "Preparing the target"), lexicon, not english_first
    )
    english, malay = (source, target) if english_first else (target, source)
    terms = translate_vocabulary(
        english, malay, lexicon, task.dictionaries, params.identity_translation_weight
    )
    sides = [(english, terms.english), (malay, terms.malay)][:: 1 if english_first else -1]

    with report_progress("Comparing words"):
        words = _TermVectors(sides, len(terms.spellings))
        days = get_date_ordinals(task.source), get_date_ordinals(task.target)
        if options.ignore_dates:
            days = days[0] * np.nan, days[1] * np.nan
        pairs = words.space.search(task.candidate_count, workers).union(
            search_within_date_window(
                words.space, days, options.date_window, task.candidate_count, workers
            ),
            task.forced,
            task.forbidden,
        )
        subscores = {"words": words.space.compute_similarities(pairs, workers)}
    with report_progress("Comparing names"):
        source_names, target_names = (
            index_entities(*side, terms.spellings, params.name_pseudocount) for side in sides
        )
        entities = EntityMatcher(source_names, target_names, params.min_name_similarity, workers)
        subscores["entities"] = entities.score_pairs(pairs, workers)
    with report_progress("Comparing word distributions"):
        subscores["hal"] = compute_hal_cosines(*words.texts, words.idf, pairs, workers)
    labels = {}
    if options.sentiment:
        left, right = (sentiment.compute_polarities(side, params) for side in (source, target))
        subscores["sentiment"] = sentiment.compute_agreement(
            left[pairs.source], right[pairs.target], params.strong_polarity
        )
        labels["sentiment"] = (
            sentiment.label_polarities(left, params),
            sentiment.label_polarities(right, params),
        )

    scores, thresholds = _combine_scores(subscores, options, params)
    threshold = thresholds[Level.FAIRLY]
    lags = np.abs(days[0][pairs.source] - days[1][pairs.target])
    keep_mask = ~(lags > options.date_window) | pairs.is_in(task.forced.union(task.forbidden))
    min_score = threshold if options.min_score is None else options.min_score
    _warn_of_date_window(pairs, scores >= min_score, keep_mask, options.date_window)

    def find_shared_terms(left: int, right: int, *_: object) -> SharedTerms:
        return SharedTerms(
            entities.list_shared_names(left, right), words.list_shared_terms(left, right)
        )

    return ScoredCandidates(
        pairs.take(keep_mask),
        scores[keep_mask],
        [-np.nan_to_num(lags[keep_mask], nan=np.inf)],
        assign_levels(scores[keep_mask], thresholds),
        {name: part[keep_mask] for name, part in subscores.items()},
        threshold,
        find_shared_terms,
        build_dictionary=partial(lexicon.build_dictionary, english_first),
        labels=labels,
    )


def _combine_scores(
    subscores: dict[str, Floats], options: DocumentOptions, params: WeightedFeatureHyperparameters
) -> tuple[Floats, list[float]]:
    """Return the weighted sum of `subscores`, and the level thresholds under those weights."""
    weights = np.array(options.weights[: len(subscores)] or [1] * len(subscores), float)
    weights /= weights.sum()
    scores = sum(weight * part for weight, part in zip(weights, subscores.values(), strict=True))
    sentiment_weight = weights[-1] if options.sentiment else 0
    thresholds = (1 - sentiment_weight) * np.array(
        params.level_thresholds
    ) + sentiment_weight * params.baseline_agreement
    # Rounded as in the file, so that dates break the ties that a reader sees.
    return np.round(scores, 4), thresholds.round(4).tolist()


def _warn_of_date_window(
    pairs: CandidatePairs, is_above_threshold: Bools, keep_mask: Bools, window: int
) -> None:
    """Count the sources that the window alone keeps from a target that has no other match."""
    inside = pairs.take(is_above_threshold & keep_mask)
    is_unmatched = ~np.isin(pairs.source, inside.source) & ~np.isin(pairs.target, inside.target)
    if lost_count := len(np.unique(pairs.source[is_above_threshold & is_unmatched])):
        log.warning(
            f"{lost_count:,} source documents match only documents more than {window} days away; "
            "if those are matches, raise --date-window or give --ignore-dates"
        )


class _TermVectors:
    """TF-IDF vectors of both sides, in which a word of the title counts twice."""

    def __init__(self, sides: list[tuple[TaggedCollection, Ints]], term_count: int):
        self.sides = sides
        self.is_lowercase = [side.is_content & ~side.is_capitalised for side, _ in sides]
        source, target = (side.encode_content(terms) for side, terms in sides)
        self.texts = source, target
        counts = [
            sparse_rows.count_terms(text, term_count)
            + sparse_rows.count_terms(side.encode_content(terms, titles=True), term_count)
            for text, (side, terms) in zip(self.texts, sides, strict=True)
        ]
        frequency = tfidf.count_document_frequencies(counts[0]) + tfidf.count_document_frequencies(
            counts[1]
        )
        self.idf = tfidf.compute_idf(frequency, source.row_count + target.row_count)
        self.space = VectorSpace(
            *(tfidf.normalize_rows(tfidf.apply_tfidf(rows, self.idf)) for rows in counts)
        )

    def list_shared_terms(self, source: int, target: int) -> list[str]:
        """List the rarest terms that both documents have in lower case, as each spells them."""
        tokens, terms = [], []
        for (side, term_ids), is_lowercase, row in zip(
            self.sides, self.is_lowercase, (source, target), strict=True
        ):
            words = side.text.get_row(row)
            tokens.append(words[is_lowercase[words]])
            terms.append(term_ids[tokens[-1]])
        both, left, right = np.intersect1d(terms[0], terms[1], return_indices=True)
        rarest = np.argsort(-self.idf[both], kind="stable")[:MAX_SHARED_TERMS]
        spellings = (
            [side.tokens[token] for token in words[positions[rarest]].tolist()]
            for (side, _), words, positions in zip(self.sides, tokens, (left, right), strict=True)
        )
        return list(map(format_link, *spellings, strict=True))
