"""The `[align-sentences]` stage of a recipe."""

from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from corpusbuild.alignment.sentences.options import SentenceOptions
from corpusbuild.alignment.sentences.result import SentenceResult
from corpusbuild.core.errors import InputError
from corpusbuild.core.parallel import Workers
from corpusbuild.pipeline.job import Job, Recipe, Stage
from corpusbuild.pipeline.stages.align_docs import apply_document_pairs
lazy from corpusbuild.alignment.sentences.stage import align_sentences

BITEXT_FILE = "bitext.tsv"


class AlignSentencesStage(Stage):
    name = "align-sentences"
    options_type = SentenceOptions
    input_kind = "collections"
    extra_outputs: ClassVar = {
        "save_lexicon": "lexicon.tsv",
        "omissions": "omissions.tsv",
        "dropped": "dropped.tsv",
    }

    def update_bitext(self, recipe: Recipe, files: list[Path]) -> list[Path]:
        if recipe.options[self.name].format != "bitext":
            problem = 'later stages need a bitext; for beads or ladders, stop = "align-sentences"'
            raise InputError(problem, recipe.path)
        return [recipe.directory / BITEXT_FILE]

    def plan_jobs(self, recipe: Recipe) -> Iterator[Job]:
        langs, collections = recipe.run.langs, recipe.collections
        options = apply_document_pairs(recipe, recipe.options[self.name])
        name = BITEXT_FILE if options.format == "bitext" else options.format

        def execute(directory: Path, workers: Workers) -> SentenceResult:
            extra_paths, output = self.get_extra_paths(recipe, directory), directory / name
            return align_sentences(*collections, langs, output, options, workers, **extra_paths)

        yield self.create_job(recipe, [*collections, options.pairs], name, SentenceResult, execute)
