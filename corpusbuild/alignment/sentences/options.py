"""Settings of sentence alignment."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from corpusbuild.core.options import CollectionInput, LanguageCheckOptions, option

ModeChoice = Literal["auto", "parallel", "comparable"]


@dataclass(frozen=True, kw_only=True)
class SentenceOptions(CollectionInput, LanguageCheckOptions):
    """Settings of `align-sentences`."""

    pairs: Path | None = option(
        None, "Document pairs from align-docs. [default: pair equal ids]", metavar="FILE"
    )
    presplit: bool = option(
        False, "Each line is a sentence; a blank line or <p> starts a paragraph."
    )
    abbreviations: tuple[Path, ...] = option(
        (),
        "Abbreviations that end no sentence, one a line (or a Moses prefix file). May be repeated.",
        metavar="FILE",
    )
    mode: ModeChoice = option(
        "auto", "parallel keeps the order; comparable mines pairs in any order; auto decides."
    )
    dictionary: tuple[Path, ...] = option(
        (), "A dictionary (TSV, hunalign or CC-CEDICT) in either direction. May be repeated."
    )
    encoder: str | None = option(
        None, "Add the evidence of a sentence-transformers model, such as LaBSE.", metavar="NAME"
    )
    format: Literal["bitext", "beads", "ladder"] = option(
        "bitext",
        "A bitext is one file; beads and ladders are a file per document.",
    )
    min_score: float = option(
        0.7, "Minimum probability of a pair in the bitext.", minimum=0, maximum=1
    )
    judgements: tuple[Path, ...] = option(
        (), "Verdicts on sentence pairs, from review. They overrule the aligner. May be repeated."
    )
    keep_copies: bool = option(False, "Keep text that was left untranslated in the bitext.")
    bead_scores: bool = option(False, "End each bead's line with its score, and mark copies.")

    @property
    def inputs(self) -> list[Path | None]:
        """The files that these options name."""
        return [self.pairs, *self.dictionary, *self.judgements, *self.abbreviations]
