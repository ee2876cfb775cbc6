"""One self-contained page from the results of one stage or of several."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2

import corpusbuild
from corpusbuild.core.results import StageResult
from corpusbuild.evaluation.result import format_p_value
from corpusbuild.formats.io.output import open_output
from corpusbuild.report import charts

MAX_BYTES = 4_900_000
_MAX_VALUE_CHARACTERS = 2_000  # characters shown of any one value


def write_page(result: StageResult, path: Path | str) -> None:
    """Show one stage's result on a page."""
    write_report({"": result}, path, result.HEADING)


def write_report(results: Mapping[str, StageResult], path: Path | str, title: str) -> None:
    """Show several results in order. Results of one kind are told apart by their keys."""
    fraction = 1.0
    # Results are bounded already, but escaping can make their text several times longer.
    while len(page := _render_report(results, title, fraction)) > MAX_BYTES and fraction > 1e-4:
        fraction *= 0.8 * MAX_BYTES / len(page)
    with open_output(path) as file:
        file.write(page.decode())


def _render_report(results: Mapping[str, StageResult], title: str, fraction: float) -> bytes:
    def truncate_list(items: Sequence[Any]) -> Sequence[Any]:
        return items[: math.ceil(len(items) * fraction)]

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_truncate_text,
    )
    environment.filters.update(count="{:,}".format, fitting=truncate_list, p_value=format_p_value)
    environment.globals.update(charts=charts)
    result_types = [type(result) for result in results.values()]
    sections = []
    for key, result in results.items():
        template, heading = result.TEMPLATE, result.HEADING
        is_repeated = result_types.count(type(result)) > 1
        sections.append((template, f"{heading}: {key}" if is_repeated else heading, result))
    page = environment.get_template("page.html").render(
        title=title,
        sections=sections,
        funnel=[step for result in results.values() for step in result.get_funnel_steps()]
        if len(results) > 1
        else [],
        version=corpusbuild.__version__,
    )
    # A word class file may hold bytes that are not text.
    return page.encode(errors="backslashreplace")


def _truncate_text(value: Any) -> Any:
    return (
        f"{value[:_MAX_VALUE_CHARACTERS]}…"
        if type(value) is str and value[_MAX_VALUE_CHARACTERS:]
        else value
    )
