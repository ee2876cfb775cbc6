"""Settings of document alignment."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from corpusbuild.core.errors import OptionError
from corpusbuild.core.options import CollectionInput, LanguageCheckOptions, format_flag, option

MethodName = Literal["auto", "features", "hapax"]
LevelName = Literal["highly", "fairly", "marginally", "weakly", "unrelated"]

FEATURES = ("words", "entities", "hal", "sentiment")

# The options that only some methods read. Setting one for another method is an error.
_METHODS_BY_OPTION = {
    "dictionary": ("auto", "features"),
    "pivot": ("auto", "hapax"),
    "rounds": ("auto",),
    "encoder": ("auto",),
    "pigeonhole": ("hapax",),
    "cross_lingual": ("hapax",),
    "lexicons": ("features",),
    "sentiment": ("features",),
    "weights": ("features",),
    "date_window": ("features",),
}


@dataclass(frozen=True, kw_only=True)
class DocumentOptions(CollectionInput, LanguageCheckOptions):
    """Settings of `align-docs`."""

    method: MethodName = option(
        "auto",
        "auto learns from any two languages; features is for English with Malay or Indonesian; "
        "hapax counts shared rare words.",
    )
    min_score: float | None = option(
        None, "Lowest score of an accepted pair. [default: the method's own threshold]", minimum=0
    )
    top: int | None = option(
        None, "List this many ranked candidates per source instead.", minimum=1, maximum=1000
    )
    min_level: LevelName | None = option(
        None, "List every pair that is at least this related instead, many to many."
    )
    judgements: Path | None = option(
        None, "Source, target, and a level, yes or no: pairs to force or forbid.", metavar="FILE"
    )
    dictionary: tuple[Path, ...] = option(
        (), "A dictionary (TSV, hunalign or CC-CEDICT) in either direction. May be repeated."
    )
    pivot: Path | None = option(
        None, "Documents on the same subjects in a third language.", metavar="COLLECTION"
    )
    pivot_lang: str | None = option(None, "The language of --pivot.", metavar="CODE")
    ignore_dates: bool = option(False, "Take no evidence from the documents' dates.")
    ignore_names: bool = option(False, "Take no evidence from matching ids and URLs.")
    encoder: str | None = option(
        None, "auto: add the evidence of a sentence-transformers model.", metavar="NAME"
    )
    rounds: int = option(
        8, "auto: the most rounds of learning a lexicon and scoring again.", minimum=0, maximum=50
    )
    pigeonhole: bool = option(
        True, "hapax: give a target to only one of the sources that claim it."
    )
    cross_lingual: bool = option(True, "hapax: break ties through --pivot.")
    lexicons: Path | None = option(
        None,
        "features: the directory of SentiWordNet and Wordnet Bahasa. [default: the download cache]",
        metavar="DIR",
    )
    sentiment: bool = option(True, "features: compare the documents' sentiment too.")
    weights: tuple[float, ...] = option(
        (),
        f"features: the weights of {', '.join(FEATURES)}. [default: equal]",
        minimum=0,
        metavar="W,W,W,W",
    )
    date_window: int = option(
        7, "features: the most days between the dates of a pair.", minimum=0, metavar="DAYS"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.top and self.min_level:
            raise OptionError("--top and --min-level are two ways to list pairs; choose one")
        if (self.pivot is None) != (self.pivot_lang is None):
            raise OptionError("--pivot and --pivot-lang go together")
        if self.method != "hapax" and (self.min_score or 0) > 1:
            raise OptionError(f"the scores of --method {self.method} end at 1; lower --min-score")
        for name, methods in _METHODS_BY_OPTION.items():
            value = getattr(self, name)
            if self.method not in methods and value != getattr(DocumentOptions, name):
                flag = format_flag(f"no_{name}" if value is False else name)
                raise OptionError(f"{flag} needs --method {' or '.join(methods)}")
        feature_count = len(self.feature_names)
        if self.weights and len(self.weights) not in (feature_count, len(FEATURES)):
            raise OptionError(
                f"--weights takes one number each for {', '.join(self.feature_names)}"
            )
        if self.weights and not 0 < sum(self.weights[:feature_count]) < math.inf:
            raise OptionError("--weights must be finite, and not all zero")

    @property
    def feature_names(self) -> tuple[str, ...]:
        return FEATURES if self.sentiment else FEATURES[:-1]

    @property
    def inputs(self) -> list[Path | None]:
        return [*self.dictionary, self.pivot, self.judgements, self.lexicons]
