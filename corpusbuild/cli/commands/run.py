"""`corpusbuild run`."""

from pathlib import Path
from typing import Annotated

import typer

from corpusbuild.cli.command import Jobs, Scheduler, TempDir, output_option
lazy from corpusbuild.pipeline.entries import parse_override
lazy from corpusbuild.pipeline.run import run_recipe


def main(
    recipe: Annotated[Path, typer.Argument(metavar="RECIPE", help="A TOML file; see init.")],
    output: Annotated[Path | None, output_option("The run directory.")] = None,
    start: Annotated[str | None, typer.Option(metavar="STAGE", help="The first stage.")] = None,
    stop: Annotated[str | None, typer.Option(metavar="STAGE", help="The last stage.")] = None,
    assignments: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Override any value. May be repeated."),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Seed of all randomness.")] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    temp_dir: TempDir = None,
) -> None:
    """Run the stages of a recipe, and write a report.

    Stages and folds that are done and unchanged are skipped, so the same command resumes.

    \b
    Example:
      corpusbuild run news.toml -o news.run --set crossval.folds=3
    """
    named = {
        "output": output,
        "start": start,
        "stop": stop,
        "seed": seed,
        "jobs": jobs,
        "scheduler": scheduler,
        "temp_dir": temp_dir,
    }
    overrides = {key: value for key, value in named.items() if value is not None}
    overrides.update(map(parse_override, assignments or ()))
    print(run_recipe(recipe, overrides).summary())
