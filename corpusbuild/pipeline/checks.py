"""Validation of a recipe's input and output paths, before any job starts."""

from collections import Counter
from pathlib import Path

from corpusbuild.core.errors import InputError, OutputError
from corpusbuild.formats.collections.files import expand_inputs
from corpusbuild.pipeline.job import Job, Recipe
from corpusbuild.pipeline.result import REPORT, RESULTS
from corpusbuild.pipeline.run_directory import MANIFEST


def check_files(recipe: Recipe, jobs: list[Job]) -> None:
    """Check that every input exists or is written in time, and that no output replaces one."""
    names = [REPORT, MANIFEST, RESULTS, *(name for job in jobs for name in job.outputs)]
    for name, count in Counter(map(str.casefold, names)).most_common(1):
        if count > 1:
            raise InputError(f"{name} is named for two outputs", recipe.path)
    directory = recipe.directory.resolve()
    earlier_outputs: list[Path] = []
    for job in jobs:
        external = (
            path
            for path in job.inputs
            if not any(path.resolve().is_relative_to(output) for output in earlier_outputs)
        )
        for path in expand_inputs(external):
            _check_exists(path, job, recipe)
            if any(path.resolve().is_relative_to(directory / name) for name in names):
                raise OutputError(f"{path} is an input, and the run would write over it")
            if directory.is_relative_to(path.resolve()):
                raise OutputError(
                    f"the run directory {recipe.directory} is inside the input {path}"
                )
        earlier_outputs += [directory / name for name in job.outputs]


def _check_exists(path: Path, job: Job, recipe: Recipe) -> None:
    if not path.exists():
        skipped = recipe.start != recipe.stages[0].name and path.is_relative_to(recipe.directory)
        hint = "; it comes from a stage before start" if skipped else ""
        raise InputError(f"no such file or directory, which {job.stage.name} needs{hint}", path)
    if not path.is_file() and not path.is_dir():
        raise InputError("a run reads its inputs more than once, so not from a pipe", path)
