"""The `[crossval]` stage of a recipe."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from corpusbuild.core.parallel import Workers
from corpusbuild.experiment.options import EXPORT_KEYS, CrossvalOptions
from corpusbuild.experiment.result import CrossvalResult
from corpusbuild.export.options import ExportOptions
from corpusbuild.pipeline.job import Job, Recipe, Sections, Stage
from corpusbuild.pipeline.options import RunOptions
lazy from corpusbuild.experiment.methods import resolve_methods
lazy from corpusbuild.experiment.programs import find_moses
lazy from corpusbuild.experiment.stage import crossval
lazy from corpusbuild.pipeline.run_directory import CHECKPOINTS


class CrossvalStage(Stage):
    name = "crossval"
    options_type = CrossvalOptions
    input_kind = "bitext"

    def get_defaults(self, run: RunOptions, sections: Sections) -> dict[str, Any]:
        """Test the corpus that is exported: take over the cleaning that [export] changes."""
        export = sections.get("export", {}).items()
        return {k: v for k, v in export if k in EXPORT_KEYS and v != getattr(ExportOptions, k)}

    def plan_jobs(self, recipe: Recipe) -> Iterator[Job]:
        bitext, langs, options = (
            recipe.get_bitext(self),
            recipe.run.langs,
            recipe.options[self.name],
        )
        # A missing program or class file must fail now, not after the other stages.
        resolve_methods(options, langs)
        if options.engine == "moses":
            find_moses(options)

        def execute(directory: Path, workers: Workers) -> CrossvalResult:
            output, checkpoints = directory / self.name, recipe.directory / CHECKPOINTS
            return crossval(bitext, langs, output, options, workers, checkpoints=checkpoints)

        inputs = [*bitext, *options.input_files(langs)]
        yield self.create_job(recipe, inputs, self.name, CrossvalResult, execute)
