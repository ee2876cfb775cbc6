"""`corpusbuild evaluate sentences`."""

import dataclasses
import json
from pathlib import Path
from typing import Annotated

import typer

from corpusbuild.core.options import TextInput
lazy from corpusbuild.evaluation.beads import evaluate_sentences


def main(
    gold: Annotated[
        Path, typer.Argument(metavar="GOLD", help="A bead file, or a directory of them.")
    ],
    beads: Annotated[
        Path, typer.Argument(metavar="BEADS", help="Beads or ladders: a file, or a directory.")
    ],
    options: TextInput,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
) -> None:
    """Score a sentence alignment: strict and lax precision, recall and F1.

    \b
    Example:
      corpusbuild evaluate sentences gold/ beads/
    """
    scores = dataclasses.asdict(evaluate_sentences(gold, beads, options))
    if as_json:
        print(json.dumps(scores))
        return
    for name, row in scores.items():
        print(f"{name:<6}  P {row['precision']:.3f}  R {row['recall']:.3f}  F1 {row['f1']:.3f}")
