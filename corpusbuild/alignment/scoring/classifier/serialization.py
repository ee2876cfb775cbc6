"""Saving and loading of the pair classifier, as a versioned archive of JSON and plain arrays."""

from pathlib import Path
from typing import Any

import numpy as np

from corpusbuild.alignment.scoring.classifier.cross_fitted_lexicon import FoldLexicons
from corpusbuild.alignment.scoring.classifier.features import (
    MATCH_FEATURES,
    PAIR_FEATURES,
    TYPE_FEATURES,
)
from corpusbuild.alignment.scoring.classifier.language_penalty import LanguagePenalty
from corpusbuild.alignment.scoring.classifier.model import (
    FeatureModel,
    PairClassifier,
)
from corpusbuild.alignment.scoring.classifier.vocabulary import UnitVocabulary
from corpusbuild.alignment.scoring.classifier.weights import ClassifierWeights, load_initial_weights
from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import Language, is_same_language, parse_languages
from corpusbuild.formats.model_archive import ArchiveFormat, read_model, write_model
from corpusbuild.lexicon.cross_fitted_ibm1 import FOLD_COUNT
from corpusbuild.lexicon.transliteration import RewriteRule, Transliteration
from corpusbuild.numeric.sparse_rows import build_csr

CLASSIFIER_FORMAT = ArchiveFormat(
    "corpusbuild pair classifier", 1, "a classifier saved by `corpusbuild filter`"
)

_FEATURES = [list(MATCH_FEATURES), list(TYPE_FEATURES), list(PAIR_FEATURES)]
_SIDES = "source", "target"


def save_classifier(
    path: Path | str, classifier: PairClassifier, languages: tuple[Language, Language]
) -> None:
    """Write `classifier`, which was trained on `languages`. Equal classifiers give equal bytes."""
    model = classifier.feature_model
    lexicon = model.lexicon
    parts: dict[str, Any] = {
        "langs": [language.code for language in languages],
        "features": _FEATURES,
        "uses_encoder": classifier.uses_encoder,
        "language_penalties": [
            [e.side, e.mean_penalty, e.weight] for e in classifier.language_penalties
        ],
        "noise_rate": classifier.noise_rate,
        "prior_log_odds": classifier.prior_log_odds,
        "token_weights": classifier.weights.tokens,
        "pair_weights": classifier.weights.pairs,
        "length_ratio": model.length_ratio,
        "rewrite_rules": [[rule.side, rule.old, rule.new] for rule in model.transliteration.rules],
        "stem_lengths": model.vocabularies[0].stem_lengths,
        "link_strengths": lexicon.strengths.data,
        "link_targets": lexicon.strengths.indices,
        "link_offsets": lexicon.strengths.indptr,
        "source_statistics": lexicon.source_statistics,
        "target_statistics": lexicon.target_statistics,
        "source_hashes": lexicon.source_hashes,
        "target_hashes": lexicon.target_hashes,
        "target_folds": lexicon.target_folds,
    }
    for side, vocabulary in zip(_SIDES, model.vocabularies, strict=True):
        parts |= {f"{side}_terms": vocabulary.terms, f"{side}_counts": vocabulary.counts}
        parts[f"{side}_stems"] = vocabulary.stems
    write_model(path, parts, CLASSIFIER_FORMAT)


def load_classifier(path: Path | str, languages: tuple[Language, Language]) -> PairClassifier:
    """Read what `save_classifier` wrote. Raises `InputError` unless it is for `languages`."""
    parts = read_model(path, CLASSIFIER_FORMAT)
    try:
        if not all(map(is_same_language, parse_languages(parts["langs"]), languages, strict=True)):
            raise InputError(f"was trained with --langs {' '.join(parts['langs'])}", path)
        if parts["features"] != _FEATURES:
            raise ValueError("unknown features")
        return _build_classifier(parts, languages)
    except (LookupError, TypeError, ValueError) as error:
        raise InputError(f"is a damaged classifier: {error}", path) from None


def _build_classifier(
    parts: dict[str, Any], languages: tuple[Language, Language]
) -> PairClassifier:
    source, target = (
        UnitVocabulary(
            parts[f"{side}_terms"],
            parts[f"{side}_counts"],
            parts["stem_lengths"],
            parts[f"{side}_stems"],
        )
        for side in _SIDES
    )
    links = parts["link_strengths"], parts["link_targets"], parts["link_offsets"]
    lexicon = FoldLexicons(
        build_csr(*links, target.size),
        parts["source_statistics"],
        parts["target_statistics"],
        parts["source_hashes"],
        parts["target_hashes"],
        parts["target_folds"],
    )
    # The kernels do not check bounds.
    lexicon.strengths.check_format()
    shapes = (
        lexicon.strengths.shape[0],
        lexicon.source_statistics.shape,
        lexicon.target_statistics.shape,
    )
    expected = FOLD_COUNT * source.size, (FOLD_COUNT, source.size, 2), (FOLD_COUNT, target.size, 2)
    if shapes != expected or not np.isin(lexicon.target_folds, range(FOLD_COUNT)).all():
        raise ValueError("the lexicon does not match the vocabularies")
    weights = ClassifierWeights(parts["token_weights"], parts["pair_weights"])
    if [array.shape for array in weights] != [array.shape for array in load_initial_weights()]:
        raise ValueError("the weights do not match the features")
    transliteration = Transliteration(tuple(RewriteRule(*rule) for rule in parts["rewrite_rules"]))
    return PairClassifier(
        FeatureModel((source, target), transliteration, lexicon, parts["length_ratio"]),
        weights,
        parts["noise_rate"],
        parts["prior_log_odds"],
        parts["uses_encoder"],
        tuple(
            LanguagePenalty(side, languages[side], mean, weight)
            for side, mean, weight in parts["language_penalties"]
        ),
    )
