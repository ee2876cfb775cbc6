"""The registry of built-in pair filters."""

from collections.abc import Sequence

from corpusbuild.core.errors import OptionError
from corpusbuild.filtering import copies, deduplication, noise, rules
from corpusbuild.filtering.options import CleaningOptions
from corpusbuild.filtering.pair_filter import LanguagePair, PairFilter

# In order of precedence: a pair is counted under the first filter that rejects it.
FILTERS: tuple[type[PairFilter], ...] = (
    rules.JudgementFilter,
    rules.EmptyFilter,
    rules.LengthFilter,
    rules.LengthRatioFilter,
    copies.CopyFilter,
    rules.ExclusionFilter,
    noise.EncodingFilter,
    noise.MarkupFilter,
    noise.NoWordsFilter,
    noise.ScriptFilter,
    noise.LanguageFilter,
    noise.TruncationFilter,
    rules.NumberFilter,
    rules.ScoreFilter,
    deduplication.DuplicateFilter,
    deduplication.NearDuplicateFilter,
)

REASON_DESCRIPTIONS = {filter_type.reason: filter_type.description for filter_type in FILTERS} | {
    "held_out": "shares a sentence with dev or test"
}


def build_filters(
    options: CleaningOptions, langs: LanguagePair, custom_filters: Sequence[PairFilter] = ()
) -> list[PairFilter]:
    """Return the built-in filters that `options` enable, followed by `custom_filters`."""
    for custom in custom_filters:
        if not isinstance(custom, PairFilter) or not getattr(custom, "reason", ""):
            raise OptionError(f"filters takes PairFilter instances with a reason, not {custom!r}")
    built_in = (
        f.from_options(options, langs) for f in FILTERS if f.reason not in options.skip_rules
    )
    return [*filter(None, built_in), *custom_filters]
