"""`corpusbuild classes apply`."""

from pathlib import Path
from typing import Annotated

import typer

from corpusbuild.classes.options import ApplyOptions
from corpusbuild.cli.command import output_option
from corpusbuild.cli.console import log_summary
lazy from corpusbuild.classes.apply import apply_classes


def main(
    classes: Annotated[
        Path, typer.Argument(metavar="CLASSES", help="A class file from cluster or mkcls.")
    ],
    options: ApplyOptions,
    text: Annotated[
        Path, typer.Argument(metavar="TEXT", help="Tokenised text; - is standard input.")
    ] = Path("-"),
    output: Annotated[Path | None, output_option("The result. [default: standard output]")] = None,
) -> None:
    """Write a text as class ids, or with its classes as Moses factors.

    \b
    Example:
      corpusbuild classes apply ms.classes corpus.ms --format factors -o factored.ms
    """
    log_summary(apply_classes(classes, text, output, options).summary())
