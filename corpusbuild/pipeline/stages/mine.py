"""The `[mine]` stage of a recipe: it mines the sentences that the aligners left unpaired."""

import dataclasses
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from corpusbuild.alignment.mining.options import MiningOptions
from corpusbuild.alignment.mining.result import MiningResult
from corpusbuild.core.parallel import Workers
from corpusbuild.pipeline.job import Job, Recipe, Sections, Stage
from corpusbuild.pipeline.options import RunOptions
from corpusbuild.pipeline.stages.align_docs import apply_document_pairs
lazy from corpusbuild.alignment.mining.stage import mine

MINED_FILE = "mined.tsv"

# Both stages must read and split the collections alike.
_ALIGNER_KEYS = ("encoding", "fields", "presplit", "abbreviations", "pairs", "judgements")


class MineStage(Stage):
    name = "mine"
    options_type = MiningOptions
    input_kind = "collections"
    is_optional = True

    def is_enabled(self, sections: Sections) -> bool:
        return self.name in sections

    def get_defaults(self, run: RunOptions, sections: Sections) -> dict[str, Any]:
        aligner = sections.get("align-sentences", {})
        return {key: aligner[key] for key in _ALIGNER_KEYS if key in aligner}

    def update_bitext(self, recipe: Recipe, files: list[Path]) -> list[Path]:
        return [recipe.directory / MINED_FILE]

    def plan_jobs(self, recipe: Recipe) -> Iterator[Job]:
        langs, collections = recipe.run.langs, recipe.collections
        options = apply_document_pairs(recipe, recipe.options[self.name])
        if aligned := recipe.get_bitext(self):
            options = dataclasses.replace(options, aligned=aligned[0])
            if lexicon := recipe.extra_outputs["align-sentences"].get("save_lexicon"):
                dictionaries = *options.dictionary, recipe.directory / lexicon
                options = dataclasses.replace(options, dictionary=dictionaries)

        def execute(directory: Path, workers: Workers) -> MiningResult:
            output = directory / MINED_FILE
            return mine(*collections, langs, output, options, workers, include_aligned=True)

        inputs = [*collections, *options.input_paths]
        yield self.create_job(recipe, inputs, MINED_FILE, MiningResult, execute)
