"""Settings of scoring translations."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from corpusbuild.core.options import SeedOptions, TokenizerOptions, option

BleuTokenizer = Literal["auto", "13a", "intl", "zh", "char", "ja-mecab", "ko-mecab", "none"]

MAX_FOLDS = 1000


@dataclass(frozen=True, kw_only=True)
class BleuOptions(TokenizerOptions, SeedOptions):
    """How translations are scored and compared."""

    bleu_tokenizer: BleuTokenizer = option(
        "auto", "sacrebleu's tokeniser. auto follows --tokenizer none, the language or the script."
    )
    ignore_case: bool = option(False, "Score without regard to letter case.")
    resamples: int = option(1000, "Bootstrap resamples.", minimum=100, maximum=100_000)


@dataclass(frozen=True, kw_only=True)
class ScoreOptions(BleuOptions):
    """Settings of `score`."""

    lang: str | None = option(None, "Language of the translations.", metavar="CODE")
    folds: int = option(
        1, "Also score this many equal runs of lines, and test over them.", minimum=1
    )
    documents: Path | None = option(
        None, "The document id of each line. The bootstrap then resamples whole documents."
    )
