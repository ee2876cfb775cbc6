"""`corpusbuild lexicons sentiment`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from corpusbuild.cli.command import output_option
from corpusbuild.cli.commands.lexicons import Lexicons
from corpusbuild.cli.console import log_summary
from corpusbuild.core.options import CollectionInput
lazy from corpusbuild.alignment.documents.weighted_features.stage import (
    DocumentSentiment,
    label_sentiment,
)
lazy from corpusbuild.formats.collections.reader import read_collection
lazy from corpusbuild.formats.document_pairs import write_pairs
lazy from corpusbuild.formats.io.output import check_outputs


def main(
    collection: Annotated[Path, typer.Argument(metavar="COLLECTION", help="The documents.")],
    lang: Annotated[str, typer.Option(metavar="CODE", help="Their language: en, ms or id.")],
    options: CollectionInput,
    output: Annotated[
        Path | None, output_option("The labels, as TSV or CSV. [default: standard output]")
    ] = None,
    lexicons: Lexicons = None,
) -> None:
    """Label each document positive, negative or neutral.

    \b
    Example:
      corpusbuild lexicons sentiment news/ms --lang ms -o labels.tsv
    """
    check_outputs([output], [collection, lexicons])
    labelled = label_sentiment(read_collection(collection, options), lang, lexicons)
    write_pairs(output, DocumentSentiment._fields, labelled)
    counts = Counter(document.label for document in labelled)
    log_summary(
        "Documents: " + ", ".join(f"{n:,} {label}" for label, n in counts.most_common()) + "."
    )
