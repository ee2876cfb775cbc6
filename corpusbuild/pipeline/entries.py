"""The keys and values of a recipe, each validated against its option's declaration."""

import difflib
import json
import os
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pydantic

from corpusbuild.core.errors import InputError, OptionError
from corpusbuild.core.options import OptionSpec
from corpusbuild.formats.io.lines import read_text
from corpusbuild.pipeline.options import SHARED_OPTIONS, RunOptions
from corpusbuild.pipeline.stages import STAGES

TOP_SECTION = ""  # the section of the keys that come before any heading

_MAX_CHARACTERS = 1_000_000


class RecipeEntry(NamedTuple):
    """One setting, and where it was written: in a recipe or, with no `file`, by the caller."""

    section: str
    name: str
    value: Any
    file: Path | None = None
    line: int | None = None

    @property
    def key(self) -> str:
        return f"{self.section}.{normalize_key(self.name)}".lstrip(".")

    def create_error(self, problem: str) -> InputError:
        return InputError(problem, self.file, self.line)

    def resolve_path(self, path: str | Path) -> Path:
        path = Path(path).expanduser()
        return _simplify_path(self.file.parent / path) if self.file else path


def normalize_key(name: str) -> str:
    """Return a key as the docs write it. Recipes may also use underscores or capitals."""
    return name.strip().lower().replace("_", "-")


def get_option_specs() -> dict[str, dict[str, OptionSpec]]:
    """Return every key that a recipe may have, by section and field name."""
    specs: dict[str, dict[str, OptionSpec]] = {
        TOP_SECTION: {spec.name: spec for spec in RunOptions.declarations()}
    }
    for stage in STAGES.values():
        specs[stage.name] = {spec.name: spec for spec in stage.options_type.declarations()}
        for name, default in stage.extra_outputs.items():
            text = "A name for this further output, inside the run directory."
            specs[stage.name][name] = OptionSpec(name, str, default, text, None, None, None)
    for name in SHARED_OPTIONS:
        specs[TOP_SECTION][name] = next(
            specs[stage][name] for stage in STAGES if name in specs[stage]
        )
    return specs


def read_entries(path: Path) -> Iterator[RecipeEntry]:
    text = read_text(path)
    if len(text) > _MAX_CHARACTERS:
        raise InputError(f"a recipe cannot exceed {_MAX_CHARACTERS:,} characters", path)
    try:
        table = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"is not valid TOML: {error}", path) from None
    if not table:
        raise InputError("the recipe is empty; `corpusbuild init` writes one to start from", path)
    for key, value in table.items():
        section, values = (key, value) if isinstance(value, dict) else (TOP_SECTION, {key: value})
        if section and normalize_key(section) not in STAGES:
            problem = f"unknown section [{section}]{_suggest_name(section, STAGES)}"
            raise InputError(problem, path, _find_line(text, section, ""))
        for name, item in values.items() or [("", None)]:  # an empty section enables its stage
            yield _create_entry(section, name, item, path, _find_line(text, section, name))


def parse_entries(overrides: Mapping[str, Any]) -> Iterator[RecipeEntry]:
    """Yield entries from keys such as `seed` and `crossval.folds`."""
    for key, value in overrides.items():
        section, _, name = key.rpartition(".")
        if section and normalize_key(section) not in STAGES:
            raise OptionError(f"unknown stage in {key}{_suggest_name(section, STAGES)}")
        yield _create_entry(section, name, value, None, None)


def parse_override(assignment: str) -> tuple[str, Any]:
    """Split `KEY=VALUE`, whose value is TOML or else a bare string."""
    key, equals, value = assignment.partition("=")
    if not equals:
        raise OptionError(f"--set takes KEY=VALUE, such as crossval.folds=3, not {assignment!r}")
    try:
        return key, tomllib.loads(f"value = {value}")["value"]
    except tomllib.TOMLDecodeError:
        return key, value


def validate_entry(entry: RecipeEntry, specs: dict[str, dict[str, OptionSpec]]) -> RecipeEntry:
    """Return the entry with its value in the declared type, and its paths resolved."""
    spec = specs[entry.section].get(entry.name)
    if spec is None:
        raise entry.create_error(f"unknown key {entry.key}{_suggest_key(entry, specs)}")
    value = entry.value
    if spec.is_list and isinstance(value, str) and spec.item_type is not Path:
        value = [item.strip() for item in value.split(",")]
    elif spec.is_list and not isinstance(value, list | tuple):
        value = [value]
    try:
        # Strict JSON takes a list for a tuple and text for a path, but never true for 1.
        adapter = pydantic.TypeAdapter(spec.type)
        value = adapter.validate_json(json.dumps(value, default=str), strict=True)
        for item in value if spec.is_list else [value]:
            spec.check(item)
    except pydantic.ValidationError as error:
        reason = error.errors()[0]["msg"].removeprefix("Input ")
        raise entry.create_error(f"{entry.key} cannot be {entry.value!r}: it {reason}") from None
    except OptionError as error:
        raise entry.create_error(str(error).removeprefix("--")) from None
    if spec.item_type is Path:
        value = tuple(map(entry.resolve_path, value))
    return entry._replace(value=entry.resolve_path(value) if isinstance(value, Path) else value)


def _create_entry(
    section: str, key: str, value: Any, file: Path | None, line: int | None
) -> RecipeEntry:
    return RecipeEntry(
        normalize_key(section), normalize_key(key).replace("-", "_"), value, file, line
    )


def _suggest_key(entry: RecipeEntry, specs: dict[str, dict[str, OptionSpec]]) -> str:
    if sections := [section for section, names in specs.items() if entry.name in names]:
        locations = (
            f"under [{section}]" if section else "before the first section" for section in sections
        )
        return f"; it belongs {' or '.join(locations)}"
    return _suggest_name(entry.name, map(normalize_key, specs[entry.section]))


def _suggest_name(name: str, choices: Iterable[str]) -> str:
    choices = list(choices)
    matches = difflib.get_close_matches(normalize_key(name), choices, n=1)
    return f"; did you mean {matches[0]}?" if matches else f"; choose from {', '.join(choices)}"


def _find_line(text: str, section: str, key: str) -> int | None:
    """Return the line of a heading, or of a key under it. `tomllib` does not report lines."""
    heading = rf"^[ \t]*\[\s*{re.escape(section)}\s*\]" if section else r"\A"
    assignment = rf".*?^[ \t]*{re.escape(key)}\s*=" if key else ""
    match = re.search(heading + assignment, text, re.MULTILINE | re.DOTALL)
    return text.count("\n", 0, match.end()) + 1 if match else None


def _simplify_path(path: Path) -> Path:
    """Return `runs` for `recipes/../runs`, unless a symbolic link makes the two differ."""
    short = Path(os.path.normpath(path))
    return short if short.resolve() == path.resolve() else path
