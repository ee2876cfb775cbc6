"""`corpusbuild init`."""

from pathlib import Path
from typing import Annotated

import typer

from corpusbuild.cli.command import Langs
from corpusbuild.cli.console import log_summary
lazy from corpusbuild.pipeline.template import write_recipe


def main(
    recipe: Annotated[Path, typer.Argument(metavar="FILE", help="The recipe to write.")] = Path(
        "recipe.toml"
    ),
    langs: Langs = ("en", "ms"),
) -> None:
    """Write a recipe with every option explained.

    \b
    Example:
      corpusbuild init news.toml --langs en ms
    """
    write_recipe(recipe, langs)
    log_summary(f"Name your collections in {recipe}, then: corpusbuild run {recipe}")
