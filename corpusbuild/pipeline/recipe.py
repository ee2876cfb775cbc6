"""Recipe loading: which stages run, on what input, and with which options."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, get_args

from corpusbuild.core.errors import CorpusbuildError, InputError
from corpusbuild.core.languages import parse_language, parse_languages
from corpusbuild.experiment.options import NAMED_METHODS, resolve_vary_paths
from corpusbuild.pipeline import entries
from corpusbuild.pipeline.entries import TOP_SECTION, RecipeEntry
from corpusbuild.pipeline.job import InputKind, Recipe, Sections, Stage
from corpusbuild.pipeline.manifest import read_manifest
from corpusbuild.pipeline.options import BITEXT_INPUT_OPTIONS, SHARED_OPTIONS, RunOptions
from corpusbuild.pipeline.run_directory import MANIFEST
from corpusbuild.pipeline.stages import STAGES
from corpusbuild.pipeline.stages.align_docs import PAIRS_FILE
from corpusbuild.pipeline.stages.align_sentences import BITEXT_FILE

_INPUT_KINDS: tuple[InputKind, ...] = get_args(InputKind)
# The file that each of these stages reads if an earlier stage wrote it, and can do without.
_OPTIONAL_INPUTS = {"align-sentences": PAIRS_FILE, "mine": BITEXT_FILE}


def load_recipe(path: Path | str, overrides: Mapping[str, Any] | None = None) -> Recipe:
    """Read and validate a recipe. `overrides` has keys such as `seed` or `crossval.folds`."""
    path = Path(path)
    sections = _merge_entries(
        [*entries.read_entries(path), *entries.parse_entries(overrides or {})]
    )
    try:
        return _build_recipe(path, sections)
    except CorpusbuildError as error:
        raise InputError(str(error), path) from None


def _merge_entries(recipe_entries: Iterable[RecipeEntry]) -> Sections:
    specs = entries.get_option_specs()
    sections: Sections = {TOP_SECTION: {}}
    file_keys = set()
    for entry in recipe_entries:
        values = sections.setdefault(entry.section, {})
        if not entry.name:  # a section heading
            continue
        entry = entries.validate_entry(entry, specs)
        if entry.file:
            if entry.key in file_keys:
                raise entry.create_error(f"{entry.key} is given twice")
            file_keys.add(entry.key)
        elif entry.section == TOP_SECTION and entry.name in SHARED_OPTIONS:
            for name in STAGES:  # an override takes precedence over the recipe's sections
                if f"{name}.{entry.key}" in file_keys:
                    sections[name].pop(entry.name, None)
        values[entry.name] = _resolve_text_paths(entry)
    return sections


def _resolve_text_paths(entry: RecipeEntry) -> Any:
    """Some options hold text that may be a path, which is then relative to the recipe too."""
    if entry.name == "compare":
        return tuple(x if x in NAMED_METHODS else str(entry.resolve_path(x)) for x in entry.value)
    if entry.name == "vary":
        return resolve_vary_paths(entry.value, entry.resolve_path)
    may_be_directory = entry.name in ("moses", "giza", "encoder") and entry.value
    if may_be_directory and entry.resolve_path(entry.value).is_dir():
        return str(entry.resolve_path(entry.value))
    return entry.value


def _build_recipe(path: Path, sections: Sections) -> Recipe:
    top = sections[TOP_SECTION]
    shared = {name: top.pop(name) for name in SHARED_OPTIONS if name in top}
    run = RunOptions(**top)
    input_kind = _validate_input(run)
    names = _select_stages(run, input_kind, sections)
    start = run.start or names[0]
    names = _drop_unused_stages(names, start, run.get_directory(path), input_kind)
    readers = _get_input_readers(names, input_kind)
    if run.bitext:
        for stage in (stage for stage in STAGES.values() if stage.input_kind == "bitext"):
            values = sections.get(stage.name, {})
            shared |= {key: values.pop(key) for key in BITEXT_INPUT_OPTIONS if key in values}
    extra_outputs, options = {}, {}
    for name, stage in STAGES.items():
        values = dict(sections.get(name, {}))
        extra_outputs[name] = _pop_extra_outputs(stage, values)
        defaults = stage.get_defaults(run, sections)
        excluded = set() if name in readers else set(BITEXT_INPUT_OPTIONS)
        if run.bitext and stage.input_kind == "bitext":
            excluded.discard("encoding")  # of further inputs, such as `exclude` and `mono`
        options[name] = _build_options(stage, shared, defaults | values, excluded)
    return Recipe(path, run, tuple(STAGES[name] for name in names), start, options, extra_outputs)


def _validate_input(run: RunOptions) -> InputKind:
    is_given = [bool(run.source or run.target), bool(run.bitext), bool(run.text)]
    if sum(is_given) != 1 or bool(run.source) != bool(run.target):
        raise InputError("name one input: source and target, or bitext, or text")
    if len(run.langs) != (len(run.text) or 2):
        expected = "one code for each text" if run.text else 'two codes, such as ["en", "ms"]'
        raise InputError(f"langs needs {expected}")
    if len(run.langs) == 1:
        parse_language(run.langs[0])
    else:
        parse_languages(run.langs)
    return _INPUT_KINDS[is_given.index(True)]


def _select_stages(run: RunOptions, input_kind: InputKind, sections: Sections) -> list[str]:
    """Return the names of the stages from the one that reads `input_kind` up to `run.stop`."""
    kinds = _INPUT_KINDS[_INPUT_KINDS.index(input_kind) :]
    names = [n for n, s in STAGES.items() if s.input_kind in kinds and s.is_enabled(sections)]
    optional = [name for name, stage in STAGES.items() if stage.is_optional]
    for name in set(run.skip).difference(optional):
        raise InputError(f"skip takes {' or '.join(optional)}, not {name}; see start and stop")
    names = [name for name in names if name not in run.skip]
    for bound in run.start, run.stop:
        if bound and bound not in names:
            raise InputError(f"with this recipe the stages are {', '.join(names)}, not {bound}")
    names = names[: names.index(run.stop or names[-1]) + 1]
    if run.start and run.start not in names:
        raise InputError(f"start ({run.start}) comes after stop ({run.stop})")
    return names


def _drop_unused_stages(
    names: list[str], start: str, directory: Path, input_kind: InputKind
) -> list[str]:
    """Drop the stages before `start` that never ran and whose output is not needed."""
    earlier, later = names[: names.index(start)], names[names.index(start) :]
    if start in _OPTIONAL_INPUTS and not (directory / _OPTIONAL_INPUTS[start]).exists():
        return later
    finished = read_manifest(directory / MANIFEST).jobs if earlier else {}
    is_needed = input_kind != "bitext" or start != "crossval"
    return [
        name for name in earlier if name in finished or (is_needed and not STAGES[name].is_optional)
    ] + later


def _get_input_readers(names: list[str], input_kind: InputKind) -> set[str]:
    """Return the stages that read the user's input, and not what an earlier stage wrote."""
    if input_kind == "bitext" and "filter" in names:
        return {"filter"}
    return {name for name, stage in STAGES.items() if stage.input_kind == input_kind}


def _pop_extra_outputs(stage: Stage, values: dict[str, Any]) -> dict[str, str]:
    names = {key: values.pop(key, default) for key, default in stage.extra_outputs.items()}
    for key, name in names.items():
        if name and (Path(name).name != name or name.startswith(".")):
            key = f"{stage.name}.{entries.normalize_key(key)}"
            raise InputError(f"{key} must be a plain name, not {name!r}")
    return {key: name for key, name in names.items() if name}


def _build_options(
    stage: Stage, shared: dict[str, Any], values: dict[str, Any], excluded: set[str]
) -> Any:
    """`excluded` has the input options that do not apply to what an earlier stage wrote."""
    names = {spec.name for spec in stage.options_type.declarations()} - excluded
    for key in map(entries.normalize_key, values.keys() & excluded):
        raise InputError(f"{stage.name} reads this run's own UTF-8 files; remove its {key}")
    try:
        return stage.options_type(**{name: shared[name] for name in names & shared.keys()} | values)
    except CorpusbuildError as error:
        raise InputError(f"[{stage.name}] {error}") from None
