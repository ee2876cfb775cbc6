"""The Typer application, with a command for each module of `cli.commands`."""

import importlib
import pkgutil
from types import ModuleType
from typing import Annotated

import typer

import corpusbuild
from corpusbuild.cli import commands
from corpusbuild.cli.command import wrap_command


def _print_version(is_requested: bool) -> None:
    if is_requested:
        print(f"corpusbuild {corpusbuild.__version__}")
        raise typer.Exit


def _parse_global_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Options that come before the command."""


def _build_group(package: ModuleType) -> typer.Typer:
    """Each module is a command, named after it, whose function is `main`; a package is a group."""
    app = typer.Typer(
        help=package.__doc__,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    for module_info in pkgutil.iter_modules(package.__path__):
        module = importlib.import_module(f"{package.__name__}.{module_info.name}")
        name = module_info.name.replace("_", "-")
        if module_info.ispkg:
            app.add_typer(_build_group(module), name=name)
        else:
            # Click would truncate the first sentence to fit one line.
            summary = module.main.__doc__.partition("\n")[0]
            app.command(name, short_help=summary)(wrap_command(module.main))
    return app


def build_app() -> typer.Typer:
    app = _build_group(commands)
    app.callback()(_parse_global_options)
    return app
