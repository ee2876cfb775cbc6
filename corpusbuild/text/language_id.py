"""Language identification for the two sides of a corpus.

A pretrained identifier (`langid_model`) is used only for languages that it covers, and never to
separate closely related ones. Otherwise the decision rests on the script (`scripts`) and on a
naive Bayes model trained on the corpus itself (`character_ngrams`).
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import batched
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import (
    Language,
    are_closely_related,
    get_language_names,
    parse_language,
)
from corpusbuild.text.character_ngrams import HashedNgrams, compute_divergence, compute_log_ratios
from corpusbuild.text.langid_model import load_langid_model
from corpusbuild.text.scripts import ScriptDetector, find_dominant_scripts, get_language_scripts

LanguagePair = tuple[Language, Language]
Probabilities = NDArray[np.float64]

CHECK_SAMPLE_SIZE = 300  # texts a side
FIT_SAMPLE_SIZE = 2000
_EXCERPT_WINDOWS, _WINDOW_LENGTH = 4, 250  # a longer text is represented by this many characters
_BATCH_SIZE = 2000
# "Not a language", and Nigerian Pidgin, which attracts informal English and other creoles.
_CATCH_ALL_LABELS = ("zxx", "pcm")

_MIN_CHUNK_LETTERS = 60  # shorter texts are joined before they vote
_CLEAR_MAJORITY = 0.8
_MIN_SAME_LANGUAGE_LETTERS = 120
_MIN_DIVERGENCE_LETTERS = 2000
_MAX_SAME_LANGUAGE_DIVERGENCE = 0.12  # Danish against Norwegian is 0.18; English against French, 1

_DECLARED_LANGUAGE_LOG_PRIOR = 4.0  # added to the declared language's tempered log posterior
_OTHER_SIDE_LOG_PRIOR = -4.0
_DEGREES_OF_FREEDOM = 6  # of the Student t distributions that calibrate the n-gram scores


def sample_excerpts(texts: Sequence[str], size: int | None = None) -> list[str]:
    """Return at most `size` evenly spaced `texts`, each reduced to evenly spaced windows."""
    if size is not None and len(texts) > size:
        texts = [texts[index * len(texts) // size] for index in range(size)]
    return [
        text
        if len(text) <= _EXCERPT_WINDOWS * _WINDOW_LENGTH
        else " ".join(
            text[start : start + _WINDOW_LENGTH]
            for start in range(0, len(text) - _EXCERPT_WINDOWS, len(text) // _EXCERPT_WINDOWS)
        )
        for text in texts
    ]


@cache
def get_family_mask(language: Language) -> NDArray[np.bool_]:
    """Return which of the identifier's classes are `language` or close to it: (classes,)."""
    labels = load_langid_model().labels.tolist()
    return np.array(
        [
            label == language.base
            or (
                label not in _CATCH_ALL_LABELS
                and are_closely_related(language, parse_language(label))
            )
            for label in labels
        ]
    )


def is_identifiable(language: Language) -> bool:
    """Whether the pretrained identifier covers `language` in the script that its code implies."""
    base = "no" if language.base == "nb" else language.base
    return (
        not language.private
        and base in load_langid_model().labels
        and get_language_scripts(language) <= get_language_scripts(parse_language(base))
    )


def _compute_posteriors(texts: Sequence[str], log_bias: NDArray) -> Probabilities:
    """Return the identifier's class probabilities: (texts, classes)."""
    scores = load_langid_model().score(texts) + log_bias
    scores = np.exp(scores - scores.max(axis=1, keepdims=True), dtype=float)
    return scores / scores.sum(axis=1, keepdims=True)


class _SideProfile:
    """The votes that a sample of one side gives to scripts and to the identifier's classes."""

    def __init__(self, texts: Sequence[str]):
        self.chunks: list[str] = []
        self.letter_count = chunk_letters = 0
        for text in sample_excerpts(texts, CHECK_SAMPLE_SIZE):
            if not (letters := sum(map(str.isalpha, text))):
                continue
            if not self.chunks or chunk_letters >= _MIN_CHUNK_LETTERS:
                self.chunks.append("")
                chunk_letters = 0
            self.chunks[-1] += text + " "
            self.letter_count += letters
            chunk_letters += letters
        self.scripts = Counter(find_dominant_scripts(self.chunks))
        self.classes = load_langid_model().classify(self.chunks)

    def get_script_fraction(self, scripts: frozenset[str]) -> float:
        return sum(self.scripts[script] for script in scripts) / max(len(self.chunks), 1)

    def get_language_fraction(self, language: Language) -> float:
        return get_family_mask(language)[self.classes].sum() / max(len(self.chunks), 1)

    def can_identify(self, language: Language) -> bool:
        """False also for a sample in an unusual script, such as Jawi under the code `ms`."""
        scripts = get_language_scripts(language) | {"Latn"}
        return is_identifiable(language) and self.get_script_fraction(scripts) > 0.5


def _are_swapped(profiles: Sequence[_SideProfile], langs: LanguagePair) -> bool:
    scripts = [get_language_scripts(language) for language in langs]
    if all(
        profiles[side].get_script_fraction(scripts[1 - side] - scripts[side]) >= _CLEAR_MAJORITY
        for side in (0, 1)
    ):
        return True
    # One language must be both absent from its own side and present on the other. A language
    # that the identifier lacks may be mistaken for the second, but does not cause the first.
    return not are_closely_related(*langs) and any(
        is_identifiable(language)
        and profiles[side].letter_count + profiles[1 - side].letter_count >= _MIN_CHUNK_LETTERS
        and profiles[1 - side].get_language_fraction(language) >= _CLEAR_MAJORITY
        and profiles[side].get_language_fraction(language) <= 1 - _CLEAR_MAJORITY
        and (
            not profiles[1 - side].can_identify(langs[1 - side])
            or profiles[side].get_language_fraction(langs[1 - side]) >= 0.5
        )
        for side, language in enumerate(langs)
    )


def _find_shared_language(profiles: Sequence[_SideProfile], langs: LanguagePair) -> str | None:
    """Return a description of the one language of both sides, or None if they may differ."""
    letter_count = min(profile.letter_count for profile in profiles)
    covered = list(map(_SideProfile.can_identify, profiles, langs, strict=True))
    if are_closely_related(*langs) or not any(covered) or letter_count < _MIN_SAME_LANGUAGE_LETTERS:
        return None
    shared = [
        _describe_language(language)
        for language in langs
        if min(profile.get_language_fraction(language) for profile in profiles) >= _CLEAR_MAJORITY
    ]
    if shared and all(covered):
        return shared[0]
    counts = [HashedNgrams.from_texts(profile.chunks).count_buckets() for profile in profiles]
    if (
        letter_count >= _MIN_DIVERGENCE_LETTERS
        and compute_divergence(*counts) < _MAX_SAME_LANGUAGE_DIVERGENCE
    ):
        return shared[0] if shared else "one language"
    return None


def _describe_language(language: Language) -> str:
    names = get_language_names(language, [])
    return f"{names[-2]} ({language.code})" if names else language.code


def check_languages(
    source_texts: Sequence[str], target_texts: Sequence[str], langs: LanguagePair
) -> None:
    """Raise `InputError` if the two samples are clearly swapped, or are both in one language.

    The texts are sentences or documents, and need not be aligned. Longer sequences are sampled.
    """
    profiles = _SideProfile(source_texts), _SideProfile(target_texts)
    source, target = map(_describe_language, langs)
    if _are_swapped(profiles, langs):
        problem = (
            f"the sides are swapped: --langs says that the first is {source} and the second "
            f"{target}, but the text is the other way round. Swap the inputs or the two codes"
        )
    elif shared := _find_shared_language(profiles, langs):
        problem = (
            f"both sides are in {shared}, but --langs says {source} and {target}. "
            "Check the input files and columns"
        )
    else:
        return
    raise InputError(f"{problem}, or pass --no-check-languages if they are right")


class _ScoreDistribution(NamedTuple):
    """A Student t distribution of texts' mean n-gram scores. Shorter texts have a larger scale."""

    location: float
    unit_scale: float

    @classmethod
    def fit(cls, scores: Probabilities, lengths: NDArray[np.int64]) -> _ScoreDistribution:
        """Estimate by median and median absolute deviation, which ignore misplaced texts."""
        location = float(np.median(scores))
        deviations = np.abs(scores - location) / cls(0, 1).get_scales(lengths)
        return cls(location, max(1.4826 * float(np.median(deviations)), 1.0))

    def get_scales(self, lengths: NDArray[np.int64]) -> Probabilities:
        return self.unit_scale * np.sqrt(1 / lengths + 1 / 500)  # topics vary at any length

    def compute_log_density(self, scores: Probabilities, lengths: NDArray[np.int64]) -> NDArray:
        squares = ((scores - self.location) / self.get_scales(lengths)) ** 2
        return -(_DEGREES_OF_FREEDOM + 1) / 2 * np.log1p(squares / _DEGREES_OF_FREEDOM)


class LanguageScores(NamedTuple):
    """For each text of one side, the probabilities that it is not in that side's language."""

    other_side: Probabilities  # it is in the other side's language
    third_language: Probabilities  # it is in neither language
    wrong_script: NDArray[np.bool_]


class LanguageClassifier(NamedTuple):
    """Scores texts against the declared languages. It is picklable, and about 3 MB."""

    langs: LanguagePair
    script_detectors: tuple[ScriptDetector, ...]
    is_covered: tuple[bool, ...]  # the identifier recognises this side's sample
    log_ratios: NDArray[np.float32]  # (buckets,) source over target
    ratio_distributions: tuple[_ScoreDistribution, ...]  # empty if a side has no sample
    log_frequencies: tuple[NDArray[np.float32], ...]  # (buckets,) for each side
    frequency_distributions: tuple[_ScoreDistribution, ...]

    @classmethod
    def fit(
        cls, source_texts: Sequence[str], target_texts: Sequence[str], langs: LanguagePair
    ) -> LanguageClassifier:
        """Fit on a sample of each side. More than half of each should be in the right language."""
        samples = [sample_excerpts(t, FIT_SAMPLE_SIZE) for t in (source_texts, target_texts)]
        is_covered = tuple(
            profile.can_identify(language) and profile.get_language_fraction(language) >= 0.25
            for profile, language in zip(map(_SideProfile, samples), langs, strict=True)
        )
        ngrams = [HashedNgrams.from_texts(sample or [""]) for sample in samples]
        counts = [side.count_buckets() for side in ngrams]
        log_ratios = compute_log_ratios(*counts)
        # Subtracting 1 leaves a sampled text's own occurrence out.
        log_frequencies = tuple(np.log(np.maximum(c - 1, 0.5), dtype=np.float32) for c in counts)
        return cls(
            langs,
            tuple(map(ScriptDetector.fit, samples, langs, strict=True)),
            is_covered,
            log_ratios,
            tuple(
                _ScoreDistribution.fit(side.average_weights(log_ratios), side.lengths)
                for side in ngrams
                if all(samples)
            ),
            log_frequencies,
            tuple(
                _ScoreDistribution.fit(side.average_weights(weights), side.lengths)
                for side, weights in zip(ngrams, log_frequencies, strict=True)
            ),
        )

    def score(self, texts: Sequence[str], side: int) -> LanguageScores:
        """Score sentences or documents of `side` (0 source, 1 target). Each array is (texts,)."""
        batches = [
            self._score_batch(sample_excerpts(batch), side) for batch in batched(texts, _BATCH_SIZE)
        ]
        empty = LanguageScores(np.zeros(0), np.zeros(0), np.zeros(0, bool))
        return LanguageScores(*map(np.concatenate, zip(empty, *batches, strict=True)))

    def _score_batch(self, texts: list[str], side: int) -> LanguageScores:
        own, other = get_family_mask(self.langs[side]), get_family_mask(self.langs[1 - side])
        posteriors = _compute_posteriors(texts, _DECLARED_LANGUAGE_LOG_PRIOR * own)
        is_third = ~(own | other) & ~np.isin(load_langid_model().labels, _CATCH_ALL_LABELS)
        other_side, third_language = posteriors @ (other & ~own), posteriors @ is_third
        if not all(self.is_covered) or are_closely_related(*self.langs):
            ngrams = HashedNgrams.from_texts(texts)
            other_side = self._predict_other_side(ngrams, side)
            if not self.is_covered[side]:
                third_language *= self._predict_outlier(ngrams, side) * (1 - other_side)
        wrong_script = self.script_detectors[side].detect_wrong_script(texts)
        return LanguageScores(other_side, third_language, wrong_script)

    def _predict_other_side(self, ngrams: HashedNgrams, side: int) -> Probabilities:
        if not self.ratio_distributions:
            return np.zeros(len(ngrams.starts))
        scores = ngrams.average_weights(self.log_ratios)
        low, high = sorted(distribution.location for distribution in self.ratio_distributions)
        scores = scores.clip(low, high)
        densities = [
            d.compute_log_density(scores, ngrams.lengths) for d in self.ratio_distributions
        ]
        return 1 / (1 + np.exp(densities[side] - densities[1 - side] - _OTHER_SIDE_LOG_PRIOR))

    def _predict_outlier(self, ngrams: HashedNgrams, side: int) -> Probabilities:
        """Return a sigmoid of how rare each text's n-grams are on its side, 0.5 at 4 deviations."""
        distribution = self.frequency_distributions[side]
        deficits = distribution.location - ngrams.average_weights(self.log_frequencies[side])
        return (1 + np.tanh(deficits / distribution.get_scales(ngrams.lengths) - 4)) / 2
