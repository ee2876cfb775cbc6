"""`corpusbuild lexicons download`."""

from pathlib import Path
from typing import Annotated

import typer

from corpusbuild.cli.command import output_option
from corpusbuild.cli.console import log_summary
lazy from corpusbuild.alignment.documents.weighted_features.lexicons import (
    CREDIT,
    download_lexicons,
)


def main(
    output: Annotated[
        Path | None, output_option("A directory, for --lexicons. [default: the user's cache]")
    ] = None,
    mirror: Annotated[
        str | None,
        typer.Option(metavar="URL", help="A server with the same paths as GitHub's raw files."),
    ] = None,
) -> None:
    """Download SentiWordNet and Wordnet Bahasa, and verify their checksums.

    \b
    Example:
      corpusbuild lexicons download
    """
    log_summary(f"The lexicons are in {download_lexicons(output, mirror)}.\n{CREDIT}")
