"""The `[cluster]` stage of a recipe: a job for each language."""

import dataclasses
import shutil
from collections.abc import Iterator
from pathlib import Path

from corpusbuild.classes.options import ClassOptions
from corpusbuild.classes.result import ClassResult
from corpusbuild.core.parallel import Workers
from corpusbuild.export.options import ExportOptions
from corpusbuild.pipeline.job import Job, Recipe, Stage
from corpusbuild.pipeline.stages.export import EXPORT_DIRECTORY
lazy from corpusbuild.classes.stage import cluster
lazy from corpusbuild.export.stage import export


class ClusterStage(Stage):
    name = "cluster"
    options_type = ClassOptions
    input_kind = "text"

    def plan_jobs(self, recipe: Recipe) -> Iterator[Job]:
        return (self._plan_side(recipe, side) for side in range(len(recipe.run.langs)))

    def _plan_side(self, recipe: Recipe, side: int) -> Job:
        code, options, bitext = (
            recipe.run.langs[side],
            recipe.options[self.name],
            recipe.get_bitext(self),
        )
        suffix = "paths" if options.format == "paths" else "vcb.classes"
        output, corpus = f"classes/{code}.{suffix}", f"{EXPORT_DIRECTORY}/corpus.{code}"
        text = recipe.run.text[side] if recipe.run.text else recipe.directory / corpus
        token_export = _get_token_export(recipe.options["export"]) if bitext else None

        def execute(directory: Path, workers: Workers) -> ClassResult:
            if not token_export:
                return cluster(text, directory / output, options)
            export(bitext, recipe.run.langs, directory / EXPORT_DIRECTORY, token_export, workers)
            result = cluster(directory / corpus, directory / output, options)
            shutil.rmtree(directory / EXPORT_DIRECTORY)
            return result

        inputs, settings = (bitext, token_export.to_dict()) if token_export else ([text], {})
        job = self.create_job(recipe, inputs, output, ClassResult, execute, export=settings)
        return dataclasses.replace(job, name=f"cluster-{code}")


def _get_token_export(options: ExportOptions) -> ExportOptions | None:
    """Return the export that gives bare tokens to cluster, or None if `options` already does."""
    if options.format in ("moses", "giza") and not options.class_factors:
        return None
    return dataclasses.replace(options, format="moses", class_factors=False)
