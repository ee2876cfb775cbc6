"""Sentence length and length ratio limits, past which GIZA++ truncates a pair."""

from typing import Literal

MAX_TOKENS = 100
MAX_RATIO = 9.0


def get_length_violation(
    source_tokens: int,
    target_tokens: int,
    max_tokens: int = MAX_TOKENS,
    max_ratio: float = MAX_RATIO,
) -> Literal["empty", "too_long", "ratio"] | None:
    """Return the limit that a pair with these token counts violates, or None."""
    shorter, longer = sorted((source_tokens, target_tokens))
    if shorter == 0:
        return "empty"
    if longer > max_tokens:
        return "too_long"
    return "ratio" if longer > max_ratio * shorter else None
