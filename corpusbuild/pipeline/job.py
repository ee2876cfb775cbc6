"""The interface of a pipeline stage, and the jobs into which a stage turns a recipe."""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, ClassVar, Literal

from corpusbuild.core.options import Options
from corpusbuild.core.parallel import Workers
from corpusbuild.core.results import StageResult
from corpusbuild.pipeline.options import RunOptions

InputKind = Literal["collections", "bitext", "text"]
Sections = dict[str, dict[str, Any]]  # a recipe's values, by section and field name


@dataclasses.dataclass(frozen=True)
class Recipe:
    """A validated recipe. The mappings are keyed by stage name."""

    path: Path
    run: RunOptions
    stages: tuple[Stage, ...]  # all from the input to `stop`, those before `start` included
    start: str
    options: dict[str, Any]
    extra_outputs: dict[str, dict[str, str]]

    @property
    def directory(self) -> Path:
        return self.run.get_directory(self.path)

    @property
    def collections(self) -> tuple[Path, Path]:
        assert self.run.source and self.run.target  # or no stage would read collections
        return self.run.source, self.run.target

    def has_stage(self, name: str) -> bool:
        return any(stage.name == name for stage in self.stages)

    def get_bitext(self, reader: Stage) -> list[Path]:
        """Return the files of the bitext as the stages before `reader` leave it."""
        files = list(self.run.bitext)
        for stage in self.stages[: self.stages.index(reader)]:
            files = stage.update_bitext(self, files)
        return files


@dataclasses.dataclass(frozen=True)
class Job:
    """One call of a stage. `execute` writes into a staging directory laid out like the run's."""

    name: str
    stage: Stage
    inputs: list[Path]
    outputs: list[str]  # files and directories, relative to the run directory
    settings: dict[str, Any]
    result_type: type[StageResult]
    execute: Callable[[Path, Workers], StageResult]


class Stage(ABC):
    """A recipe section, named after its command. Register a subclass in `pipeline.stages`.

    A stage imports its function lazily, so that a finished run resumes at once.
    """

    name: ClassVar[str]
    options_type: ClassVar[type[Options]]
    input_kind: ClassVar[InputKind]
    is_optional: ClassVar[bool] = False  # later stages work without it, so `skip` may name it
    # The command's options for further outputs, each with its default name in the run directory.
    extra_outputs: ClassVar[Mapping[str, str | None]] = {}

    def is_enabled(self, sections: Sections) -> bool:
        """Whether a recipe with these `sections` has this stage, if its input allows it."""
        return True

    def get_defaults(self, run: RunOptions, sections: Sections) -> dict[str, Any]:
        """Return the option values that follow from the rest of the recipe."""
        return {}

    def update_bitext(self, recipe: Recipe, files: list[Path]) -> list[Path]:
        """Return the bitext that later stages read, given the `files` that this one received."""
        return files

    @abstractmethod
    def plan_jobs(self, recipe: Recipe) -> Iterator[Job]:
        """Validate the stage's section against the rest of `recipe`, and yield its jobs."""

    def create_job(
        self,
        recipe: Recipe,
        inputs: Iterable[Path | None],
        output: str,
        result_type: type[StageResult],
        execute: Callable[[Path, Workers], StageResult],
        **settings: Any,
    ) -> Job:
        """Create a job that depends on `inputs`, the stage's options and further `settings`."""
        options, extra_outputs = recipe.options[self.name], recipe.extra_outputs[self.name]
        settings = {"langs": recipe.run.langs, **options.to_dict(), **extra_outputs, **settings}
        paths = list(dict.fromkeys(_find_paths([*inputs, settings])))
        outputs = [output, *extra_outputs.values()]
        return Job(self.name, self, paths, outputs, settings, result_type, execute)

    def get_extra_paths(self, recipe: Recipe, directory: Path) -> dict[str, Any]:
        """Return the keyword arguments that send the further outputs to `directory`."""
        return {key: directory / name for key, name in recipe.extra_outputs[self.name].items()}


def _find_paths(value: Any) -> Iterator[Path]:
    if isinstance(value, Path):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _find_paths(item)
