"""`corpusbuild translate`."""

from pathlib import Path
from typing import Annotated

import typer

from corpusbuild.cli.command import output_option
from corpusbuild.cli.console import log_summary
from corpusbuild.core.parallel import Workers
from corpusbuild.translation.options import TranslateOptions
lazy from corpusbuild.translation.stage import translate


def main(
    model: Annotated[Path, typer.Argument(metavar="MODEL", help="A model saved by train.")],
    options: TranslateOptions,
    workers: Workers,
    text: Annotated[
        Path, typer.Argument(metavar="[TEXT]", help="One sentence a line; - is standard input.")
    ] = Path("-"),
    output: Annotated[
        Path | None, output_option("The translations. [default: standard output]")
    ] = None,
) -> None:
    """Translate text with a trained model, one line out for each line in.

    \b
    Example:
      corpusbuild translate en-ms.model news.en -o news.ms
    """
    log_summary(translate(model, text, output, options, workers).summary())
