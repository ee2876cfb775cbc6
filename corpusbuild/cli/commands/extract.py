"""`corpusbuild extract`."""

from pathlib import Path
from typing import Annotated

import typer

from corpusbuild.cli.command import output_option
from corpusbuild.cli.console import log_summary
from corpusbuild.core.options import CollectionInput
from corpusbuild.core.parallel import Workers
lazy from corpusbuild.formats.collections.extract import extract


def main(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Files, directories or quoted globs.")
    ],
    options: CollectionInput,
    workers: Workers,
    lang: Annotated[
        str | None, typer.Option(metavar="CODE", help="The language of the documents.")
    ] = None,
    other_lang: Annotated[
        str | None,
        typer.Option(metavar="CODE", help="A language that is mixed in: write only --lang."),
    ] = None,
    output: Annotated[
        Path | None, output_option("The documents, as JSON Lines. [default: standard output]")
    ] = None,
) -> None:
    """Write the text of PDFs, web pages or any other collection as the aligners see it.

    \b
    Example:
      corpusbuild extract reports/ --lang ms -o documents.jsonl
    """
    statistics = extract(paths, output, options, workers, lang=lang, other_lang=other_lang)
    log_summary("\n".join(collection.summary() for collection in statistics))
