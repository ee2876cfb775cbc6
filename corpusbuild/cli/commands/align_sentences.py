"""`corpusbuild align-sentences`."""

from pathlib import Path
from typing import Annotated

import typer

from corpusbuild.alignment.sentences.options import SentenceOptions
from corpusbuild.cli.command import Html, Langs, output_option
from corpusbuild.cli.console import log_summary
from corpusbuild.core.parallel import Workers
lazy from corpusbuild.alignment.sentences.result_builder import (
    PAGE_SAMPLE_CHARACTERS,
    SAMPLE_CHARACTERS,
)
lazy from corpusbuild.alignment.sentences.stage import align_sentences, check_paths
lazy from corpusbuild.report.pages import write_page


def main(
    source: Annotated[Path, typer.Argument(metavar="SRC", help="A document or a collection.")],
    target: Annotated[Path, typer.Argument(metavar="TGT", help="Its translation.")],
    langs: Langs,
    options: SentenceOptions,
    workers: Workers,
    output: Annotated[
        Path | None,
        output_option(
            "The bitext, or the directory of beads or ladders. [default: standard output]"
        ),
    ] = None,
    save_lexicon: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save the learned word pairs, for --dictionary."),
    ] = None,
    omissions: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="List the text that has no translation, as TSV or CSV."),
    ] = None,
    dropped: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="List the pairs that the bitext leaves out, with why."),
    ] = None,
    html: Html = None,
) -> None:
    """Pair the sentences of translated or comparable documents.

    \b
    Examples:
      corpusbuild align-sentences book.en.txt book.zh.txt --langs en zh -o bitext.tsv
      corpusbuild align-sentences news/en news/ms --langs en ms --pairs pairs.tsv -o bitext.tsv
    """
    check_paths(source, target, options, output, save_lexicon, omissions, dropped, html)
    result = align_sentences(
        source,
        target,
        langs,
        output,
        options,
        workers,
        save_lexicon=save_lexicon,
        omissions=omissions,
        dropped=dropped,
        sample_characters=PAGE_SAMPLE_CHARACTERS if html else SAMPLE_CHARACTERS,
    )
    if html:
        write_page(result, html)
    log_summary(result.summary())
