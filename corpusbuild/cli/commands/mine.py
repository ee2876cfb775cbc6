"""`corpusbuild mine`."""

from pathlib import Path
from typing import Annotated

import typer

from corpusbuild.alignment.mining.options import MiningOptions
from corpusbuild.cli.command import Html, Langs, output_option
from corpusbuild.cli.console import log_summary
from corpusbuild.core.parallel import Workers
lazy from corpusbuild.alignment.mining.stage import mine
lazy from corpusbuild.formats.collections.files import expand_inputs
lazy from corpusbuild.formats.io.output import check_outputs
lazy from corpusbuild.report.pages import write_page


def main(
    source: Annotated[Path, typer.Argument(metavar="SRC", help="A collection or a text file.")],
    target: Annotated[Path, typer.Argument(metavar="TGT", help="The same in the other language.")],
    langs: Langs,
    options: MiningOptions,
    workers: Workers,
    output: Annotated[Path | None, output_option("The bitext. [default: standard output]")] = None,
    html: Html = None,
) -> None:
    """Find translations among sentences that have no pairing and no order.

    It learns a lexicon from its most confident pairs and searches again, until no more are found.

    \b
    Examples:
      corpusbuild mine hsb.txt de.txt --langs hsb de --presplit -o bitext.tsv
      corpusbuild mine news/en news/ms --langs en ms --aligned bitext.tsv -o more.tsv
    """
    check_outputs([output, html], expand_inputs([source, target, *options.input_paths]))
    result = mine(source, target, langs, output, options, workers)
    if html:
        write_page(result, html)
    log_summary(result.summary())
