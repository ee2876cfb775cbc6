"""Parsing of `--vary KEY=V,V` into typed option values. This module imports nothing heavy."""

import difflib
import typing
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

lazy import pydantic

from corpusbuild.core.errors import OptionError
from corpusbuild.core.options import OptionSpec

UNSET = "none"  # the value that empties a list option, or unsets an optional one


def split_variations(entries: Iterable[str]) -> dict[str, list[str]]:
    """Map each key of `entries` to its values. An entry may have been split at its commas."""
    variations: dict[str, list[str]] = {}
    values = None
    for item in filter(None, (item.strip() for entry in entries for item in entry.split(","))):
        if "=" in item:
            key, item = map(str.strip, item.split("=", 1))
            values = variations.setdefault(key.removeprefix("--").replace("-", "_"), [])
        if values is None:
            raise OptionError(f"--vary takes KEY=V,V, such as classes=50,200, not {item!r}")
        values.append(item)
    for key, values in variations.items():
        if len(values) < 2 or len(set(values)) < len(values):
            raise OptionError(
                f"--vary {key} needs two or more different values, the baseline first"
            )
    return variations


def get_spec(key: str, specs: Mapping[str, OptionSpec]) -> OptionSpec:
    """Return the declaration of the option `key`, which must be one of `specs`."""
    if key not in specs:
        suggestions = difflib.get_close_matches(key, specs, n=1)
        advice = f"did you mean {suggestions[0]}?" if suggestions else f"use {', '.join(specs)}"
        raise OptionError(f"--vary cannot vary {key}; {advice}".replace("_", "-"))
    return specs[key]


def parse_value(spec: OptionSpec, text: str) -> Any:
    """Convert `text` to a value of the option `spec`. A list option gets one item, or none."""
    if text == UNSET and (spec.is_list or type(None) in typing.get_args(spec.type)):
        return () if spec.is_list else None
    try:
        value = pydantic.TypeAdapter(spec.item_type).validate_python(text)
    except pydantic.ValidationError as error:
        problem = error.errors()[0]["msg"].split(", unable")[0].removeprefix("Input ")
        raise OptionError(f"--vary {spec.name}={text}: the value {problem}") from None
    return (value,) if spec.is_list else value


def resolve_paths(
    entries: Iterable[str], specs: Mapping[str, OptionSpec], resolve: Callable[[str], Path]
) -> tuple[str, ...]:
    """Return `entries` with `resolve` applied to each value that names a file."""
    resolved = []
    for key, values in split_variations(entries).items():
        if key in specs and specs[key].item_type is Path:
            values = [value if value == UNSET else str(resolve(value)) for value in values]
        resolved.append(f"{key}={','.join(values)}")
    return tuple(resolved)
