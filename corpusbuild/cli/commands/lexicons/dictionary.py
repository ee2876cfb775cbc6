"""`corpusbuild lexicons dictionary`."""

from pathlib import Path
from typing import Annotated

from corpusbuild.cli.command import Langs, output_option
from corpusbuild.cli.commands.lexicons import Lexicons
from corpusbuild.cli.console import log_summary
lazy from corpusbuild.alignment.documents.weighted_features.stage import save_joined_dictionary


def main(
    langs: Langs,
    output: Annotated[Path, output_option("The dictionary, as TSV.")],
    lexicons: Lexicons = None,
) -> None:
    """Save the English-Malay or English-Indonesian dictionary, for --dictionary.

    \b
    Example:
      corpusbuild lexicons dictionary --langs en ms -o en-ms.tsv
    """
    log_summary(f"Dictionary entries: {save_joined_dictionary(langs, output, lexicons):,}.")
