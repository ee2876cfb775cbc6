"""Options of `filter`."""

from dataclasses import dataclass
from pathlib import Path

from corpusbuild.core.errors import OptionError
from corpusbuild.core.options import SeedOptions, option
from corpusbuild.filtering.options import OPTIONAL_RULES, CleaningOptions, RuleName


@dataclass(frozen=True, kw_only=True)
class FilterOptions(CleaningOptions, SeedOptions):
    """The rules, the evidence for the pair classifier, and the selection by its scores."""

    threshold: float | None = option(
        None,
        "Least probability of being a translation. [default: 0.5, or 0 with --keep-*]",
        minimum=0,
        maximum=1,
    )
    keep_pairs: int | None = option(None, "Keep this many pairs, the best.", minimum=1)
    keep_words: int | None = option(
        None, "Keep the best pairs, up to this many source words.", minimum=1
    )
    seed_bitext: tuple[Path, ...] = option((), "Known translations to learn from as well.")
    dictionary: tuple[Path, ...] = option(
        (), "A dictionary (TSV, hunalign or CC-CEDICT) in either direction. May be repeated."
    )
    encoder: str | None = option(
        None, "Add the evidence of a sentence-transformers model, such as LaBSE.", metavar="NAME"
    )
    classifier: Path | None = option(None, "Score with this saved classifier, and train none.")
    rules_only: bool | None = option(
        None, "Apply no classifier. [default: only in a recipe that aligns or mines]"
    )
    rules: tuple[RuleName, ...] = option(
        OPTIONAL_RULES, f"Filters to run, of {', '.join(OPTIONAL_RULES)}."
    )
    # A long pair is no less a translation; the limit of each training tool is export's to apply.
    max_length: int = option(1000, "Most tokens on a side, when cleaning.", minimum=1)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.classifier and (self.seed_bitext or self.dictionary):
            raise OptionError(
                "a saved --classifier is not trained on --seed-bitext or --dictionary"
            )
        has_resources = self.classifier or self.seed_bitext or self.encoder
        if self.rules_only and (has_resources or self.has_budget or self.threshold is not None):
            raise OptionError("--rules-only gives no scores, so it takes no classifier options")

    @property
    def has_budget(self) -> bool:
        return bool(self.keep_pairs or self.keep_words)

    @property
    def input_paths(self) -> list[Path | None]:
        return [
            *self.seed_bitext,
            *self.dictionary,
            *self.exclude,
            *self.judgements,
            self.classifier,
        ]
