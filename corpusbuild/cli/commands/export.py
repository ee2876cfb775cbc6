"""`corpusbuild export`."""

from pathlib import Path
from typing import Annotated

from corpusbuild.cli.command import Bitext, Langs, output_option
from corpusbuild.cli.console import log_summary
from corpusbuild.core.parallel import Workers
from corpusbuild.export.options import ExportOptions
lazy from corpusbuild.export.stage import export


def main(
    bitext: Bitext,
    langs: Langs,
    output: Annotated[Path, output_option("The directory to write into.")],
    options: ExportOptions,
    workers: Workers,
) -> None:
    """Clean a bitext and write it for Moses, GIZA++ or a neural toolkit.

    Several bitexts are merged, in the order given.

    \b
    Example:
      corpusbuild export bitext.tsv --langs en ms --format moses --dev 500 --test 500 -o data
    """
    log_summary(export(bitext, langs, output, options, workers).summary())
