"""`corpusbuild align-words`."""

from pathlib import Path
from typing import Annotated

import typer

from corpusbuild.cli.command import Bitext, Langs, output_option
from corpusbuild.cli.console import log_summary
from corpusbuild.core.parallel import Workers
from corpusbuild.translation.options import AlignWordsOptions
lazy from corpusbuild.translation.stage import align_words


def main(
    bitext: Bitext,
    langs: Langs,
    options: AlignWordsOptions,
    workers: Workers,
    output: Annotated[Path | None, output_option("The links. [default: standard output]")] = None,
    tokens: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also write the words that the links count, as TSV."),
    ] = None,
    probabilities: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also write each link's probability, a line per pair."),
    ] = None,
    save_aligner: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also save the model, for --aligner.")
    ] = None,
) -> None:
    """Link the words of each sentence pair, as a line of i-j links.

    \b
    Example:
      corpusbuild align-words corpus.en corpus.ms --langs en ms -o corpus.links
    """
    files = {"tokens": tokens, "probabilities": probabilities, "save_aligner": save_aligner}
    log_summary(align_words(bitext, langs, output, options, workers, **files).summary())
