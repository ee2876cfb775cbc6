"""Options of the rule-based pair filters."""

from annotationlib import get_annotations
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from corpusbuild.core.errors import OptionError
from corpusbuild.core.options import TokenizerOptions, option
from corpusbuild.formats.bitexts.options import BitextInput
from corpusbuild.text.length_limits import MAX_RATIO, MAX_TOKENS

# The filters that `rules` and `skip_rules` switch, by their rejection reason.
RuleName = Literal[
    "script", "language", "encoding", "markup", "no_words", "truncated", "near_duplicate"
]
OPTIONAL_RULES: tuple[RuleName, ...] = get_args(RuleName)


@dataclass(frozen=True, kw_only=True)
class CleaningOptions(TokenizerOptions, BitextInput):
    """Which built-in filters run, and their thresholds."""

    clean: bool | None = option(
        None,
        "Drop empty, long, lopsided, repeated, untranslated and wrong-script pairs. "
        "[default: for training]",
    )
    max_length: int = option(MAX_TOKENS, "Most tokens on a side, when cleaning.", minimum=1)
    max_ratio: float = option(MAX_RATIO, "Greatest ratio of lengths, when cleaning.", minimum=1)
    keep_duplicates: bool = option(False, "Keep repeated pairs.")
    copies: Literal["auto", "keep", "drop"] = option(
        "auto",
        "Pairs with equal or nearly equal sides: auto keeps them only between close languages.",
    )
    min_score: float | None = option(None, "Drop pairs with a lower alignment score.")
    match_numbers: bool = option(False, "Drop pairs whose sides have different numbers.")
    exclude: tuple[Path, ...] = option(
        (), "Drop pairs that share a sentence with this text or bitext. Repeat it for several."
    )
    judgements: tuple[Path, ...] = option(
        (), "Obey the verdicts and corrections in this file from `review`. Repeat it for several."
    )
    rules: tuple[RuleName, ...] = option(
        (), f"Further filters to run, of {', '.join(OPTIONAL_RULES)}."
    )
    skip_rules: tuple[RuleName, ...] = option((), "Filters of that list not to run.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.min_score != self.min_score:
            raise OptionError("--min-score must be a number")

    @property
    def cleans(self) -> bool:
        """Whether the default filters run."""
        return self.clean is not False

    @property
    def limits_lengths(self) -> bool:
        """Whether the filters of empty sides, length and length ratio run."""
        return self.cleans

    @property
    def length_limits(self) -> tuple[int, float]:
        """The greatest token count of a side, and the greatest ratio of the two counts."""
        return self.max_length, self.max_ratio

    @property
    def needs_tokens(self) -> bool:
        return self.limits_lengths or self.copies == "drop"


CLEANING_KEYS = tuple(get_annotations(CleaningOptions))  # without the inherited fields
