"""`corpusbuild evaluate pairs`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from corpusbuild.core.options import TextInput
lazy from corpusbuild.evaluation.pairs import compare_pairs, evaluate_pairs


def main(
    pairs: Annotated[
        Path, typer.Argument(metavar="PAIRS", help="Source id, target id and score, from any tool.")
    ],
    options: TextInput,
    other: Annotated[
        Path | None,
        typer.Argument(metavar="[OTHER]", help="A second run, to test against the first."),
    ] = None,
    gold: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Every right pair: source id, target id.")
    ] = None,
    judgements: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Source, target, and a level, yes or no.")
    ] = None,
) -> None:
    """Score document pairs: F1, P@K, MAP, accuracy, and a paired t-test between two runs.

    \b
    Example:
      corpusbuild evaluate pairs pairs.tsv --gold gold.tsv
      corpusbuild evaluate pairs baseline.tsv new.tsv --judgements judged.tsv
    """
    if other:
        print(json.dumps(compare_pairs(pairs, other, gold, judgements, options).as_dict()))
    else:
        print(json.dumps(evaluate_pairs(pairs, gold, judgements, options).as_dict()))
