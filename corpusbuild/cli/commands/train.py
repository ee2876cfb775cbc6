"""`corpusbuild train`."""

from pathlib import Path
from typing import Annotated

import typer

from corpusbuild.cli.command import Bitext, Langs, output_option
from corpusbuild.cli.console import log_summary
from corpusbuild.core.parallel import Workers
from corpusbuild.translation.options import TrainOptions
lazy from corpusbuild.translation.stage import train


def main(
    bitext: Bitext,
    langs: Langs,
    output: Annotated[Path, output_option("The model file.")],
    options: TrainOptions,
    workers: Workers,
    moses_tables: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Also write the tables and moses.ini that Moses loads."),
    ] = None,
) -> None:
    """Train a phrase-based translation model on a bitext.

    \b
    Example:
      corpusbuild train bitext.tsv --langs en ms -o en-ms.model
    """
    log_summary(train(bitext, langs, output, options, workers, moses_tables=moses_tables).summary())
