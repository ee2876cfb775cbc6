"""The whole pipeline on the sample that ships with the package."""

from pathlib import Path

import corpusbuild
from corpusbuild.pipeline.result import RunResult
from corpusbuild.pipeline.run import run_recipe

SAMPLE = Path(corpusbuild.__file__).with_name("sample")


def run_demo(output: Path | str, jobs: int | None = None) -> RunResult:
    """Build and test a corpus from 40 English and 40 Malay model-written articles."""
    return run_recipe(SAMPLE / "recipe.toml", {"output": output, "jobs": jobs})
