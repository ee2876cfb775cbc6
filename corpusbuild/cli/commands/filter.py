"""`corpusbuild filter`."""

from pathlib import Path
from typing import Annotated

import typer

from corpusbuild.cli.command import Bitext, Html, Langs, output_option
from corpusbuild.cli.console import log_summary
from corpusbuild.core.parallel import Workers
from corpusbuild.filtering.filter_options import FilterOptions
lazy from corpusbuild.filtering.stage import filter_bitext
lazy from corpusbuild.formats.io.output import check_outputs
lazy from corpusbuild.report.pages import write_page


def main(
    bitext: Bitext,
    langs: Langs,
    options: FilterOptions,
    workers: Workers,
    output: Annotated[
        Path | None, output_option("The pairs that pass. [default: standard output]")
    ] = None,
    scores: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also write each input pair's score and reason."),
    ] = None,
    save_classifier: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the classifier, for --classifier.")
    ] = None,
    html: Html = None,
) -> None:
    """Score a noisy bitext, and keep the pairs that are translations.

    Rules go first. Then a classifier learns from the bitext itself, and estimates its noise.

    \b
    Example:
      corpusbuild filter crawl.tsv --langs en ms -o kept.tsv --scores scores.tsv
    """
    check_outputs([output, scores, save_classifier, html], [*bitext, *options.input_paths])
    result = filter_bitext(
        bitext, langs, output, options, workers, scores=scores, save_classifier=save_classifier
    )
    if html:
        write_page(result, html)
    log_summary(result.summary())
