"""Options of `export` and `stats`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from clustering.settings import DEFAULT_CLASSES, DEFAULT_METHOD, MAX_CLASSES, ClusteringMethod
from corpusbuild.core.errors import OptionError
from corpusbuild.core.options import SeedOptions, format_flag, option
from corpusbuild.filtering.options import CLEANING_KEYS, CleaningOptions
from corpusbuild.formats.bitexts.options import BitextInput
from corpusbuild.text.length_limits import MAX_RATIO, MAX_TOKENS
from corpusbuild.text.subwords import VOCABULARY_SIZE

ExportFormat = Literal[
    "moses", "giza", "fast_align", "plain", "huggingface", "parquet", "tmx", "tsv", "jsonl", "csv"
]
TOKENIZED_FORMATS = ("moses", "giza", "fast_align")
DATASET_FORMATS = ("huggingface", "parquet")
TRAINING_FORMATS = (*TOKENIZED_FORMATS, "plain", *DATASET_FORMATS)


@dataclass(frozen=True, kw_only=True)
class ExportOptions(CleaningOptions, SeedOptions):
    """What to write, and which pairs to leave out."""

    format: ExportFormat = option(
        "moses",
        "moses, giza and fast_align are tokenised; plain, huggingface and parquet are cleaned but "
        "untokenised; the others keep the text.",
    )
    dev: int = option(0, "Pairs to set aside for tuning.", minimum=0)
    test: int = option(0, "Pairs to set aside for testing.", minimum=0)
    unescape: bool = option(
        False,
        "The input has Moses's escapes, such as &apos;: undo them in an untokenised format too.",
    )
    lowercase: bool = option(False, "Put all text in lower case.")
    truecase: bool = option(False, "Give each sentence's first word its usual case.")
    class_factors: bool = option(False, "Write each token as word|class, for a factored model.")
    classes: int = option(
        DEFAULT_CLASSES, "Word classes, for giza and factors.", minimum=2, maximum=MAX_CLASSES
    )
    class_method: ClusteringMethod = option(DEFAULT_METHOD, "How the word classes are found.")
    subwords: int = option(
        VOCABULARY_SIZE, "Most pieces that sentencepiece learns.", minimum=300, maximum=1_000_000
    )
    subword_model: tuple[Path, ...] = option(
        (), "A SentencePiece model to use: one for both sides, or one for each."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.lowercase and self.truecase:
            raise OptionError("choose one of --lowercase and --truecase")
        for name in ("lowercase", "truecase", "subword_model"):
            if getattr(self, name) and not self.is_tokenized:
                raise OptionError(
                    f"{self.format} keeps the text as it is; leave out {format_flag(name)}"
                )
        if self.class_factors and self.format != "moses":
            raise OptionError("--class-factors needs --format moses")
        if self.subword_model and self.tokenizer != "sentencepiece":
            raise OptionError("--subword-model needs --tokenizer sentencepiece")
        if len(self.subword_model) > 2:
            raise OptionError("--subword-model takes one model, or one for each side")
        if self.truecase and self.tokenizer == "sentencepiece":
            raise OptionError("--truecase works on words, so not with --tokenizer sentencepiece")

    @property
    def is_for_training(self) -> bool:
        return self.format in TRAINING_FORMATS

    @property
    def is_tokenized(self) -> bool:
        return self.format in TOKENIZED_FORMATS or self.uses_subwords

    @property
    def length_limits(self) -> tuple[int, float]:
        """GIZA++ would truncate a pair past its own limits, so those hold for its format."""
        if self.format == "giza":
            return min(self.max_length, MAX_TOKENS), min(self.max_ratio, MAX_RATIO)
        return super().length_limits

    def get_dataset_settings(self) -> dict[str, object]:
        """Return the options that determine the rows of an untokenised export."""
        names = (*CLEANING_KEYS, "tokenizer", "unescape", "dev", "test", "seed")
        settings = {name: getattr(self, name) for name in names} | {"clean": self.cleans}
        for name in ("exclude", "judgements"):  # a published card must not show local directories
            settings[name] = [Path(path).name for path in getattr(self, name)]
        return settings

    @property
    def cleans(self) -> bool:
        return self.is_for_training if self.clean is None else self.clean

    @property
    def limits_lengths(self) -> bool:
        """The word aligners crash on an empty side, so their formats are never wholly uncleaned."""
        return self.cleans or self.format in ("giza", "fast_align")

    @property
    def needs_tokens(self) -> bool:
        return self.is_tokenized or super().needs_tokens

    @property
    def uses_subwords(self) -> bool:
        return self.format in (*TOKENIZED_FORMATS, "plain") and self.tokenizer == "sentencepiece"

    @property
    def held_out_sizes(self) -> dict[str, int]:
        """The size of each split other than the training corpus."""
        return {split: size for split, size in (("dev", self.dev), ("test", self.test)) if size}


@dataclass(frozen=True, kw_only=True)
class StatsOptions(BitextInput):
    """How `stats` reads a bitext."""

    tokenizer: Literal["auto", "moses", "none"] = option(
        "auto", "How words are counted; none splits at spaces."
    )
