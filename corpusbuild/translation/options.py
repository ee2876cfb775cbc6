"""Settings of the built-in translation engine and its commands."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from clustering.settings import DEFAULT_CLASSES, DEFAULT_METHOD, MAX_CLASSES
from corpusbuild.core.options import SeedOptions, TextInput, TokenizerName, TokenizerOptions, option
from corpusbuild.filtering.options import CleaningOptions
from corpusbuild.formats.bitexts.options import BitextInput

MAX_SENTENCE_LENGTH = 250  # tokens on a side of a pair that is aligned

ClassMethod = Literal["ewsb-exchange", "ewsb", "exchange", "random", "none"]
Symmetrization = Literal[
    "posterior", "grow-diag-final-and", "grow-diag-final", "grow-diag", "grow-final", "grow",
    "intersect", "union", "srctotgt", "tgttosrc",
]  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class ClassCountOptions(TokenizerOptions, SeedOptions):
    classes: int = option(
        DEFAULT_CLASSES, "Word classes per language.", minimum=2, maximum=MAX_CLASSES
    )


@dataclass(frozen=True, kw_only=True)
class EngineOptions(ClassCountOptions):
    """Settings of training and search."""

    class_levels: tuple[int, ...] = option(
        (),
        "Class counts of further class language models; 0 for none. "
        "[default: chosen from the text for ewsb-exchange, none for other methods]",
        minimum=0,
        maximum=MAX_CLASSES,
        metavar="N,...",
    )
    classes_in: Literal["all", "alignment"] = option(
        "all", "alignment uses the classes for word alignment only, as GIZA++ does."
    )
    tune: bool = option(True, "Tune the feature weights on part of the training pairs.")
    smoothing: bool = option(True, "Smooth the phrase and reordering scores, unlike Moses.")
    lm_order: int = option(4, "Order of the word language model.", minimum=2, maximum=6)
    class_lm_order: int = option(6, "Order of the class language model.", minimum=2, maximum=9)
    phrase_length: int = option(7, "Maximum phrase length, in words.", minimum=1, maximum=7)
    distortion_limit: int = option(6, "Maximum jump between phrases.", minimum=0, maximum=20)
    beam: int = option(25, "Hypotheses kept per stack.", minimum=1, maximum=2000)


@dataclass(frozen=True, kw_only=True)
class TrainOptions(EngineOptions, CleaningOptions):
    """Settings of `train`."""

    method: ClassMethod = option(
        DEFAULT_METHOD, "How the target's word classes are made. The source's are exchange's."
    )
    source_classes: Path | None = option(None, "Use this class file for the source.")
    target_classes: Path | None = option(None, "Use this class file for the target.")
    mono: tuple[Path, ...] = option((), "More target text for the language models. Repeatable.")
    links: Path | None = option(None, "Use these i-j links, a line per pair, and do not align.")
    max_length: int = option(
        MAX_SENTENCE_LENGTH,
        "Most tokens on a side of a pair.",
        minimum=1,
        maximum=MAX_SENTENCE_LENGTH,
    )


@dataclass(frozen=True, kw_only=True)
class TranslateOptions(TextInput):
    """Settings of `translate`."""

    beam: int | None = option(
        None, "Hypotheses kept per stack. [default: as in training]", minimum=1, maximum=2000
    )


@dataclass(frozen=True, kw_only=True)
class AlignWordsOptions(ClassCountOptions, BitextInput):
    """Settings of `align-words`."""

    tokenizer: TokenizerName = option(
        "none", "none counts the words as the text spaces them; with another, also give --tokens."
    )
    method: ClassMethod = option("exchange", "How the word classes of both sides are made.")
    symmetrization: Symmetrization = option(
        "posterior",
        "posterior keeps the links above --threshold; the others are Moses's heuristics.",
    )
    threshold: float = option(
        0.5,
        "Probability above which posterior keeps a link and grows from it.",
        minimum=0.01,
        maximum=1,
    )
    aligner: Path | None = option(
        None, "Align with this file from --save-aligner and its tokeniser, and do not train."
    )
