"""The `[filter]` stage of a recipe."""

import codecs
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar

from corpusbuild.core.parallel import Workers
from corpusbuild.export.options import ExportOptions
from corpusbuild.filtering.filter_options import FilterOptions
from corpusbuild.filtering.result import FilterResult
from corpusbuild.pipeline.job import Job, Recipe, Sections, Stage
from corpusbuild.pipeline.options import RunOptions
lazy from corpusbuild.filtering.stage import filter_bitext

FILTERED_FILE = "filtered.tsv"

# With these keys [export] retains pairs, which this stage must not have dropped already.
_EXPORT_KEYS = (
    "check_languages",
    "skip_rules",
    "keep_duplicates",
    "copies",
    "max_ratio",
    "judgements",
    "tokenizer",
)
# Any of these in [filter] asks for the classifier.
_CLASSIFIER_KEYS = (
    *("threshold", "keep_pairs", "keep_words"),
    *("seed_bitext", "dictionary", "encoder", "classifier", "save_classifier"),
)


class FilterStage(Stage):
    name = "filter"
    options_type = FilterOptions
    input_kind = "bitext"
    is_optional = True
    extra_outputs: ClassVar = {"scores": "scores.tsv", "save_classifier": None}

    def is_enabled(self, sections: Sections) -> bool:
        """Without a section of its own, the stage runs only if the export is a cleaned one."""
        export = sections.get("export", {})
        values = {key: export[key] for key in ("format", "clean") if key in export}
        return self.name in sections or ExportOptions(**values).cleans

    def get_defaults(self, run: RunOptions, sections: Sections) -> dict[str, Any]:
        export = sections.get("export", {})
        defaults = {key: export[key] for key in _EXPORT_KEYS if key in export}
        if export.get("max_length", 0) > FilterOptions.max_length:
            defaults["max_length"] = export["max_length"]
        # An aligned or mined bitext has been scored already.
        own = sections.get(self.name, {})
        uses_classifier = any(own.get(key) not in (None, (), "") for key in _CLASSIFIER_KEYS)
        return defaults | {"rules_only": not run.bitext and not uses_classifier}

    def update_bitext(self, recipe: Recipe, files: list[Path]) -> list[Path]:
        return [recipe.directory / FILTERED_FILE]

    def plan_jobs(self, recipe: Recipe) -> Iterator[Job]:
        bitext, langs, options = (
            recipe.get_bitext(self),
            recipe.run.langs,
            recipe.options[self.name],
        )

        def execute(directory: Path, workers: Workers) -> FilterResult:
            extra_paths, output = self.get_extra_paths(recipe, directory), directory / FILTERED_FILE
            result = filter_bitext(bitext, langs, output, options, workers, **extra_paths)
            if recipe.run.bitext and options.encoding:
                _prepend_byte_order_mark(output)
            return result

        yield self.create_job(recipe, bitext, FILTERED_FILE, FilterResult, execute)


def _prepend_byte_order_mark(path: Path) -> None:
    """Mark `path` as UTF-8, so that later stages apply `encoding` to the user's files alone."""
    unmarked = path.rename(path.with_suffix(".unmarked"))
    with unmarked.open("rb") as source, path.open("wb") as target:
        target.write(codecs.BOM_UTF8)
        shutil.copyfileobj(source, target)
    unmarked.unlink()
