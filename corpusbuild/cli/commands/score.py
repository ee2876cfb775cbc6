"""`corpusbuild score`."""

from pathlib import Path
from typing import Annotated

import typer

from corpusbuild.cli.command import Html
from corpusbuild.core.parallel import Workers
from corpusbuild.core.progress import log
from corpusbuild.evaluation.options import ScoreOptions
lazy from corpusbuild.evaluation.stage import score
lazy from corpusbuild.evaluation.tables import write_json
lazy from corpusbuild.formats.io.output import check_outputs
lazy from corpusbuild.report.pages import write_page


def _declare_file(name: str, help: str) -> typer.models.OptionInfo:
    return typer.Option(name, metavar="FILE", help=help)


def main(
    hypotheses: Annotated[
        list[Path],
        typer.Argument(metavar="HYP...", help="Translations, one a line; the baseline first."),
    ],
    references: Annotated[list[Path], _declare_file("--ref", "References. Repeat it for several.")],
    options: ScoreOptions,
    workers: Workers,
    source: Annotated[
        Path | None, _declare_file("--source", "Also score the source, copied.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
    csv: Annotated[Path | None, _declare_file("--csv", "Also write the table as CSV.")] = None,
    latex: Annotated[
        Path | None, _declare_file("--latex", "Also write the table as LaTeX.")
    ] = None,
    html: Html = None,
) -> None:
    """Score translations by BLEU and chrF, and test their differences.

    \b
    Example:
      corpusbuild score old.ms new.ms --ref test.ms --lang ms --folds 6
    """
    check_outputs([csv, latex, html], [*hypotheses, *references, source, options.documents])
    result = score(hypotheses, references, options, workers, source=source, csv=csv, latex=latex)
    if html:
        write_page(result, html)
    if as_json:
        write_json(result, None)
        for note in result.notes:
            log.warning(note)
    else:
        print(result.summary())
