"""The table of scores as JSON, CSV and LaTeX."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from corpusbuild.core.schema import encode_record
from corpusbuild.evaluation.result import Estimate, ScoreResult
from corpusbuild.formats.io.output import open_output
from corpusbuild.formats.io.spreadsheet import escape_formula, write_spreadsheet

_LATEX_ESCAPES = str.maketrans(
    {
        **{character: "\\" + character for character in "#$%&_{}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


def write_json(result: Any, path: Path | str | None) -> None:
    """Write a result's fields to a file, or to standard output."""
    with open_output(path) as file:
        fields = encode_record(result)
        file.write(json.dumps(fields, ensure_ascii=False, indent=1, allow_nan=False) + "\n")


def write_latex(result: ScoreResult, path: Path | str) -> None:
    """Write a `tabular` that needs no package."""
    header = result.format_header()
    lines = [f"% BLEU: {result.bleu_signature}", f"% chrF: {result.chrf_signature}"]
    lines += [rf"\begin{{tabular}}{{l{'r' * (len(header) - 1)}}}", r"\hline"]
    for rows in filter(None, ([header], result.format_fold_rows(), result.format_summary_rows())):
        lines += [" & ".join(c.translate(_LATEX_ESCAPES) for c in row) + r" \\" for row in rows]
        lines.append(r"\hline")
    with open_output(path) as file:
        file.write("\n".join([*lines, r"\end{tabular}", ""]))


def write_csv(result: ScoreResult, path: Path | str) -> None:
    """Write the printed table's layout, unrounded and with one number to a cell."""
    header = ["fold", *map(escape_formula, result.format_header()[1:])]
    rows = ([label, *cells] for label, cells in _iter_numeric_rows(result))
    write_spreadsheet(path, header, (row + [None] * (len(header) - len(row)) for row in rows))


def _iter_numeric_rows(result: ScoreResult) -> Iterator[tuple[int | str, list[float | None]]]:
    systems, others = result.get_columns(), result.comparisons
    for index, number in enumerate(result.folds):
        yield number, [system.fold_bleu[index].value for system in systems]
    yield from _iter_interval_rows("mean BLEU", [system.bleu for system in systems])
    yield "pooled BLEU", [system.pooled_bleu for system in systems]
    yield "run-to-run SD", [system.run_deviation for system in systems]
    yield from _iter_interval_rows("mean chrF", [system.chrf for system in systems])
    if others:
        yield from _iter_interval_rows("BLEU gain", [None, *(other.gain for other in others)])
        yield from _iter_interval_rows("chrF gain", [None, *(other.chrf_gain for other in others)])
        yield "relative gain (%)", [None, *(other.relative_gain for other in others)]
        yield "bootstrap p", [None, *(other.bootstrap_p for other in others)]
        yield "t-test p", [None, *(other.t_test_p for other in others)]
        yield "sacrebleu p", [None, *(other.sacrebleu_p for other in others)]
        yield "Holm bootstrap p", [None, *(other.holm_bootstrap_p for other in others)]
        yield "Holm t-test p", [None, *(other.holm_t_test_p for other in others)]


def _iter_interval_rows(
    label: str, estimates: list[Estimate | None]
) -> Iterator[tuple[str, list[float | None]]]:
    yield label, [estimate.value if estimate else None for estimate in estimates]
    yield f"{label} low", [estimate.low if estimate else None for estimate in estimates]
    yield f"{label} high", [estimate.high if estimate else None for estimate in estimates]
