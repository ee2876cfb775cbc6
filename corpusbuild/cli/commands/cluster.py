"""`corpusbuild cluster`."""

from pathlib import Path
from typing import Annotated

import typer

from corpusbuild.classes.options import ClassOptions
from corpusbuild.cli.command import Html, output_option
from corpusbuild.cli.console import log_summary
lazy from corpusbuild.classes.stage import cluster
lazy from corpusbuild.formats.io.output import check_outputs
lazy from corpusbuild.report.pages import write_page


def main(
    text: Annotated[
        Path, typer.Argument(metavar="TEXT", help="Tokenised text, one sentence a line, or -.")
    ],
    options: ClassOptions,
    output: Annotated[
        Path | None, output_option("The class file. [default: standard output]")
    ] = None,
    html: Html = None,
) -> None:
    """Group the words of a text into classes, and write them as mkcls does or as a tree.

    \b
    Example:
      corpusbuild cluster corpus.ms -o ms.classes --classes 50 --html classes.html
    """
    check_outputs([output, html], [text])
    result = cluster(text, output, options)
    if html:
        write_page(result, html)
    log_summary(result.summary())
