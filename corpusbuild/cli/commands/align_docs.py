"""`corpusbuild align-docs`."""

from pathlib import Path
from typing import Annotated

import typer

from corpusbuild.alignment.documents.options import DocumentOptions
from corpusbuild.cli.command import Html, Langs, output_option
from corpusbuild.cli.console import log_summary
from corpusbuild.core.parallel import Workers
lazy from corpusbuild.alignment.documents.result import PAGE_SAMPLE_PAIRS, SAMPLE_PAIRS
lazy from corpusbuild.alignment.documents.stage import align_documents
lazy from corpusbuild.formats.collections.files import expand_inputs
lazy from corpusbuild.formats.io.output import check_outputs
lazy from corpusbuild.report.pages import write_page


def main(
    source: Annotated[Path, typer.Argument(metavar="SRC", help="The source collection.")],
    target: Annotated[
        Path, typer.Argument(metavar="TGT", help="The target collection, or SRC if that is mixed.")
    ],
    langs: Langs,
    options: DocumentOptions,
    workers: Workers,
    output: Annotated[
        Path | None, output_option("The pairs, as TSV or CSV. [default: standard output]")
    ] = None,
    texts: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also write the paired documents, as JSON Lines."),
    ] = None,
    save_dictionary: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save the word translations used, for --dictionary."),
    ] = None,
    html: Html = None,
) -> None:
    """Find the documents of two collections that tell the same story.

    \b
    Example:
      corpusbuild align-docs news/en news/ms --langs en ms -o pairs.tsv --html pairs.html
    """
    inputs = expand_inputs([source, target, *options.inputs])
    check_outputs([output, texts, save_dictionary, html], inputs)
    result = align_documents(
        source,
        target,
        langs,
        output,
        options,
        workers,
        texts=texts,
        save_dictionary=save_dictionary,
        sample=PAGE_SAMPLE_PAIRS if html else SAMPLE_PAIRS,
    )
    if html:
        write_page(result, html)
    log_summary(result.summary())
