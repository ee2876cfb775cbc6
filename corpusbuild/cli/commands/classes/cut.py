"""`corpusbuild classes cut`."""

from pathlib import Path
from typing import Annotated

import typer

from corpusbuild.classes.options import CutOptions
from corpusbuild.cli.command import output_option
from corpusbuild.cli.console import log_summary
lazy from corpusbuild.classes.cut import cut_classes


def main(
    tree: Annotated[
        Path, typer.Argument(metavar="TREE", help="A paths file from cluster or a Brown clusterer.")
    ],
    options: CutOptions,
    output: Annotated[
        Path | None, output_option("The class file. [default: standard output]")
    ] = None,
) -> None:
    """Cut a class tree at any size, into a class file in the format of mkcls.

    \b
    Example:
      corpusbuild cluster corpus.ms --classes 400 --format paths -o ms.paths
      corpusbuild classes cut ms.paths --classes 80 -o ms.classes
    """
    log_summary(cut_classes(tree, output, options).summary())
