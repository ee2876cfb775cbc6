"""Graded evidence from language identification, for pairs that pass the wrong-language rule.

A side that is partly untranslated, or is only names and menu items, is identified with less
confidence than a sentence. The penalty for that is centred on its mean in the training sample.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp

from corpusbuild.core.languages import Language
from corpusbuild.numeric.jit import Floats
from corpusbuild.text.langid_model import load_langid_model
from corpusbuild.text.language_id import (
    FIT_SAMPLE_SIZE,
    get_family_mask,
    is_identifiable,
    sample_excerpts,
)

_CONFIDENT_LOG_ODDS = 5.0  # the penalty is a softplus of the shortfall from this
_MAX_PENALTY = 9.0


class LanguagePenalty(NamedTuple):
    """The evidence of one side."""

    side: int
    language: Language
    mean_penalty: float
    weight: float

    def compute_log_odds(self, sides: Sequence[Sequence[str]]) -> Floats:
        """Return what the texts `sides[self.side]` add to the log odds of their pairs."""
        penalties = _compute_penalties(sample_excerpts(sides[self.side]), self.language)
        return self.weight * (self.mean_penalty - penalties)


def fit_language_penalties(
    sides: Sequence[Sequence[str]], languages: Sequence[Language], weight: float
) -> tuple[LanguagePenalty, ...]:
    """Return the evidence of each side whose sample the identifier mostly recognises."""
    side_penalties = []
    for side, language in enumerate(languages):
        if sides[side] and is_identifiable(language):
            penalties = _compute_penalties(sample_excerpts(sides[side], FIT_SAMPLE_SIZE), language)
            if np.median(penalties) < _CONFIDENT_LOG_ODDS:
                side_penalties.append(
                    LanguagePenalty(side, language, float(penalties.mean()), weight)
                )
    return tuple(side_penalties)


def _compute_penalties(texts: Sequence[str], language: Language) -> Floats:
    scores, mask = load_langid_model().score(texts), get_family_mask(language)
    log_odds = logsumexp(scores[:, mask], axis=1) - logsumexp(scores[:, ~mask], axis=1)
    return np.minimum(np.logaddexp(0, _CONFIDENT_LOG_ODDS - log_odds), _MAX_PENALTY)
