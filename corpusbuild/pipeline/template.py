"""A commented recipe to start from, written from the options' own declarations."""

import json
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from corpusbuild.core.errors import OutputError
from corpusbuild.core.languages import parse_languages
from corpusbuild.core.options import OptionSpec
from corpusbuild.formats.io.output import is_stream, open_output
from corpusbuild.pipeline.entries import TOP_SECTION, get_option_specs, normalize_key
from corpusbuild.pipeline.options import SHARED_OPTIONS

_INTRODUCTION = """\
## A corpusbuild recipe. Run it with: corpusbuild run FILE
## Paths are relative to this file. To change an option, remove the # before it. The values shown
## are the defaults; an option with nothing after the = is not set."""


def write_recipe(path: Path | str, langs: Sequence[str] = ("en", "ms")) -> None:
    """Write a recipe that lists every option. An existing file is never replaced."""
    parse_languages(langs)
    if Path(path).exists() and not is_stream(Path(path)):
        raise OutputError(f"{path} exists; choose another name")
    values = {"langs": list(langs), "source": langs[0], "target": langs[1], "skip": ["mine"]}
    with open_output(path) as file:
        print(_INTRODUCTION, file=file)
        for section, keys in get_option_specs().items():
            if section != TOP_SECTION:
                print(f"\n\n[{section}]", file=file)
            for name, spec in keys.items():
                if section == TOP_SECTION or name not in SHARED_OPTIONS:
                    value = values.get(name) if section == TOP_SECTION else None
                    print("", *_format_option(spec, value), sep="\n", file=file)


def _format_option(spec: OptionSpec, value: Any) -> Iterator[str]:
    text = spec.help + (f" One of: {', '.join(spec.choices)}." if spec.choices else "")
    yield from textwrap.wrap(text, 100, initial_indent="## ", subsequent_indent="## ")
    if value is not None:
        yield f"{normalize_key(spec.name)} = {json.dumps(value)}"
    else:
        default = "" if spec.default is None else f" {json.dumps(spec.default)}"
        yield f"# {normalize_key(spec.name)} ={default}"
