"""What the commands share: arguments, and options generated from their declarations."""

import functools
import inspect
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

import typer

from corpusbuild.cli.console import show_progress
from corpusbuild.core.errors import OptionError
from corpusbuild.core.options import Options, OptionSpec, format_flag
from corpusbuild.core.parallel import Workers

Langs = Annotated[
    tuple[str, str],
    typer.Option("--langs", metavar="SRC TGT", help="Source and target language codes."),
]
Bitext = Annotated[
    list[Path],
    typer.Argument(metavar="BITEXT", help="Two line-aligned files, or a TSV, CSV or TMX file."),
]
Jobs = Annotated[int | None, typer.Option(help="Local workers. [default: every core]")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on a Dask cluster.")]
TempDir = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Directory for temporary files. [default: the system's]"),
]
Html = Annotated[
    Path | None, typer.Option("--html", metavar="FILE", help="Also show the result on a web page.")
]


def output_option(help: str) -> Any:
    """Create the `-o` option, for use inside `Annotated`."""
    return typer.Option("--output", "-o", help=help)


def _create_parameter(
    name: str, value_type: Any, default: Any, *names: str, **settings: Any
) -> Any:
    annotation = Annotated[value_type, typer.Option(*names, **settings)]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation
    )


_WORKERS = [
    inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
    for name, kind in (("jobs", Jobs), ("scheduler", Scheduler), ("temp_dir", TempDir))
]
_QUIET = _create_parameter(
    "quiet", bool, False, "--quiet", "-q", help="No progress and no summary."
)


def _convert_spec(spec: OptionSpec) -> inspect.Parameter:
    name, kind, default, text = spec.name, spec.type, spec.default, spec.help
    names = [format_flag(name)] if default is False else []
    metavar = spec.metavar
    if spec.is_list:
        kind = list[Path if spec.item_type is Path else str] | None  # type: ignore[misc]
        text += f" [default: {','.join(map(str, default))}]" if default else ""
        default = None
        metavar = metavar or ("PATH" if spec.item_type is Path else "A,B,...")
    return _create_parameter(name, kind, default, *names, help=text, metavar=metavar)


def _parse_list(spec: OptionSpec, value: list[Any] | None) -> tuple[Any, ...]:
    """Parse a list option, which may be repeated or, unless it names files, comma-separated."""
    if not value:
        return spec.default
    if spec.item_type is Path:
        return tuple(value)
    items = [item.strip() for text in value for item in text.split(",") if item.strip()]
    try:
        return tuple(map(spec.item_type if spec.item_type in (int, float) else str, items))
    except ValueError:
        raise OptionError(
            f"{format_flag(spec.name)} takes numbers, not {','.join(items)}"
        ) from None


def _build_options(options_type: type[Options], arguments: dict[str, Any]) -> Options:
    values = {}
    for spec in options_type.declarations():
        value = arguments.pop(spec.name)
        values[spec.name] = _parse_list(spec, value) if spec.is_list else value
    return options_type(**values)


def wrap_command(function: Callable[..., None]) -> Callable[..., None]:
    """Prepare a function for Typer.

    A parameter named `options` becomes one option per field of its class, one named `workers`
    becomes `--jobs`, `--scheduler` and `--temp-dir`, and every command gets `--quiet`.
    """
    signature = dict(inspect.signature(function).parameters)
    options, workers = signature.pop("options", None), signature.pop("workers", None)
    parameters = [p.replace(kind=inspect.Parameter.KEYWORD_ONLY) for p in signature.values()]
    if options:
        parameters += map(_convert_spec, options.annotation.declarations())
    parameters += [*(_WORKERS if workers else []), _QUIET]

    @functools.wraps(function)
    def run(quiet: bool, **arguments: Any) -> None:
        if options:
            arguments["options"] = _build_options(options.annotation, arguments)
        with show_progress(quiet), ExitStack() as stack:
            if workers:
                pool = Workers(*(arguments.pop(parameter.name) for parameter in _WORKERS))
                arguments["workers"] = stack.enter_context(pool)
            function(**arguments)

    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
