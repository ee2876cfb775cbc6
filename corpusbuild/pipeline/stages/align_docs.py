"""The `[align-docs]` stage of a recipe."""

import dataclasses
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar

from corpusbuild.alignment.documents.options import DocumentOptions
from corpusbuild.alignment.documents.result import DocumentResult
from corpusbuild.core.errors import InputError
from corpusbuild.core.parallel import Workers
from corpusbuild.pipeline.job import Job, Recipe, Sections, Stage
lazy from corpusbuild.alignment.documents.stage import align_documents

PAIRS_FILE = "pairs.tsv"


def apply_document_pairs(recipe: Recipe, options: Any) -> Any:
    """Return a later stage's `options`, with `pairs` set to this stage's output if it has one."""
    if recipe.has_stage(AlignDocsStage.name):
        return dataclasses.replace(options, pairs=recipe.directory / PAIRS_FILE)
    return options


class AlignDocsStage(Stage):
    name = "align-docs"
    options_type = DocumentOptions
    input_kind = "collections"
    extra_outputs: ClassVar = {"texts": None, "save_dictionary": None}

    def is_enabled(self, sections: Sections) -> bool:
        return "pairs" not in sections.get("align-sentences", {})

    def plan_jobs(self, recipe: Recipe) -> Iterator[Job]:
        options, langs = recipe.options[self.name], recipe.run.langs
        if options.top and recipe.stages[-1] is not self:
            problem = 'top lists candidates, not pairs; set stop = "align-docs"'
            raise InputError(problem, recipe.path)

        def execute(directory: Path, workers: Workers) -> DocumentResult:
            extra_paths, output = self.get_extra_paths(recipe, directory), directory / PAIRS_FILE
            return align_documents(
                *recipe.collections, langs, output, options, workers, **extra_paths
            )

        yield self.create_job(recipe, recipe.collections, PAIRS_FILE, DocumentResult, execute)
