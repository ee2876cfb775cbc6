"""Settings of bitext mining."""

from dataclasses import dataclass
from pathlib import Path

from corpusbuild.core.options import CollectionInput, LanguageCheckOptions, SeedOptions, option


@dataclass(frozen=True, kw_only=True)
class MiningOptions(CollectionInput, LanguageCheckOptions, SeedOptions):
    """Settings of `mine`."""

    presplit: bool = option(False, "Each line is a sentence.")
    abbreviations: tuple[Path, ...] = option(
        (), "Abbreviations that end no sentence, one a line. May be repeated.", metavar="FILE"
    )
    min_score: float = option(
        0.5, "Minimum probability of a pair in the bitext.", minimum=0.05, maximum=1
    )
    seed_bitext: tuple[Path, ...] = option((), "Known translations to learn from as well.")
    dictionary: tuple[Path, ...] = option(
        (), "A dictionary (TSV, hunalign or CC-CEDICT) in either direction. May be repeated."
    )
    encoder: str | None = option(
        None, "Add the evidence of a sentence-transformers model, such as LaBSE.", metavar="NAME"
    )
    judgements: tuple[Path, ...] = option(
        (), "Verdicts on sentence pairs, from review. They overrule the scores. May be repeated."
    )
    pairs: Path | None = option(
        None, "Document pairs from align-docs, as a prior. [default: equal ids]", metavar="FILE"
    )
    aligned: Path | None = option(
        None,
        "A bitext from these collections: learn from it, and mine the other sentences.",
        metavar="FILE",
    )
    keep_copies: bool = option(False, "Keep pairs whose sides have the same letters.")

    @property
    def input_paths(self) -> list[Path | None]:
        """The files that these options name."""
        lists = self.abbreviations, self.seed_bitext, self.dictionary, self.judgements
        return [self.pairs, self.aligned, *(path for paths in lists for path in paths)]
