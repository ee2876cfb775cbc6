"""`corpusbuild demo`."""

from pathlib import Path
from typing import Annotated

from corpusbuild.cli.command import Jobs, output_option
lazy from corpusbuild.pipeline.demo import run_demo


def main(
    output: Annotated[Path, output_option("The run directory.")] = Path("demo.run"),
    jobs: Jobs = None,
) -> None:
    """Run the whole pipeline on the sample that comes with corpusbuild.

    The sample is 40 English and 40 Malay news articles, model-written and fictional.

    \b
    Example:
      corpusbuild demo -o demo.run
    """
    print(run_demo(output, jobs).summary())
