"""The keys at the top of a recipe."""

from dataclasses import dataclass
from pathlib import Path

from corpusbuild.core.options import Options, option

# Options that describe a given bitext. They apply to the stages that read it, from any section.
BITEXT_INPUT_OPTIONS = ("encoding", "input_format", "columns", "header")
# Stage options that may also stand at the top of a recipe, for every stage that has them.
SHARED_OPTIONS = (
    *("seed", "fields", "dictionary", "abbreviations", "tokenizer", "classes", "check_languages"),
    *BITEXT_INPUT_OPTIONS,
)


@dataclass(frozen=True, kw_only=True)
class RunOptions(Options):
    """The inputs, the range of stages and the resources of a run."""

    langs: tuple[str, ...] = option((), "The source and the target language.")
    source: Path | None = option(None, "The source collection: a file or a directory.")
    target: Path | None = option(None, "The target collection.")
    bitext: tuple[Path, ...] = option((), "Instead of collections: one file, or two of lines.")
    text: tuple[Path, ...] = option((), "For word classes alone: a tokenised text per language.")
    output: Path | None = option(None, "The run directory. [default: the recipe's name with .run]")
    start: str | None = option(None, "The first stage. [default: the one that reads the input]")
    stop: str | None = option(None, "The last stage. [default: the last that the input allows]")
    skip: tuple[str, ...] = option(
        (), "Stages to leave out: filter, or mine, which its section turns on."
    )
    title: str | None = option(None, "The report's heading.")
    jobs: int | None = option(None, "Local workers. [default: every core]", minimum=1)
    scheduler: str | None = option(None, "The address of a Dask scheduler to run on.")
    temp_dir: Path | None = option(None, "Directory for temporary files. [default: the system's]")

    def get_directory(self, recipe_path: Path) -> Path:
        return self.output or recipe_path.with_suffix(".run")
