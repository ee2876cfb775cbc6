"""The `[export]` stage of a recipe."""

from collections.abc import Iterator
from pathlib import Path

from corpusbuild.core.parallel import Workers
from corpusbuild.export.options import ExportOptions
from corpusbuild.export.result import ExportResult
from corpusbuild.pipeline.job import Job, Recipe, Stage
lazy from corpusbuild.export.stage import export

EXPORT_DIRECTORY = "export"


class ExportStage(Stage):
    name = "export"
    options_type = ExportOptions
    input_kind = "bitext"

    def plan_jobs(self, recipe: Recipe) -> Iterator[Job]:
        bitext, options = recipe.get_bitext(self), recipe.options[self.name]

        def execute(directory: Path, workers: Workers) -> ExportResult:
            return export(bitext, recipe.run.langs, directory / EXPORT_DIRECTORY, options, workers)

        yield self.create_job(recipe, bitext, EXPORT_DIRECTORY, ExportResult, execute)
