"""Settings of the commands that make and use word classes."""

from dataclasses import dataclass
from typing import Literal

from clustering.settings import (
    DEFAULT_CLASSES,
    DEFAULT_METHOD,
    DEFAULT_ROUNDS,
    MAX_CLASSES,
    ClusteringMethod,
)
from corpusbuild.core.errors import OptionError
from corpusbuild.core.options import Options, SeedOptions, TextInput, option


@dataclass(frozen=True, kw_only=True)
class ClassOptions(SeedOptions, TextInput):
    """Settings of `cluster`."""

    classes: int = option(
        DEFAULT_CLASSES,
        "Number of classes; 0 chooses it from the text's size.",
        minimum=0,
        maximum=MAX_CLASSES,
    )
    method: ClusteringMethod = option(
        DEFAULT_METHOD,
        "ewsb merges similar words; exchange optimises mkcls's criterion; ewsb-exchange does one "
        "after the other; random is a control.",
    )
    format: Literal["mkcls", "paths"] = option(
        "mkcls",
        "mkcls writes word and class; paths writes the class tree as bits, word and count, as "
        "Brown clustering tools do.",
    )
    merge_words: int | None = option(
        None,
        "How many of the most frequent words EWSB merges; the others join the nearest cluster. "
        "0 merges every word. [default: chosen from the classes and the text]",
        minimum=0,
    )
    min_count: int = option(1, "Words seen fewer times all go to class 1.", minimum=1)
    rounds: int = option(
        DEFAULT_ROUNDS, "Rounds of splitting and merging; more lower the perplexity.", minimum=0
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.classes == 1:
            raise OptionError("--classes must be at least 2, or 0 to choose it, not 1")


@dataclass(frozen=True, kw_only=True)
class ApplyOptions(TextInput):
    """Settings of `classes apply`."""

    format: Literal["ids", "factors"] = option(
        "ids", "ids replaces each word by its class; factors writes word|class for Moses."
    )
    unknown: str = option(
        "0", "The class of words that the class file lacks, as in GIZA++.", metavar="LABEL"
    )


@dataclass(frozen=True, kw_only=True)
class CutOptions(Options):
    """Settings of `classes cut`."""

    classes: int = option(DEFAULT_CLASSES, "Number of classes.", minimum=2)


@dataclass(frozen=True, kw_only=True)
class NeighbourOptions(TextInput):
    """Settings of `classes neighbours`."""

    top: int = option(10, "Neighbours to list for each word.", minimum=1)
    min_count: int = option(1, "Leave out neighbours seen fewer times.", minimum=1)
