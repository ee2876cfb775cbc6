"""`corpusbuild evaluate links`."""

import dataclasses
import json
from pathlib import Path
from typing import Annotated

import typer

from corpusbuild.core.options import TextInput
lazy from corpusbuild.evaluation.links import evaluate_links


def main(
    gold: Annotated[
        Path, typer.Argument(metavar="GOLD", help="Sure i-j and possible i?j links, from 0.")
    ],
    links: Annotated[
        Path, typer.Argument(metavar="LINKS", help="i-j links; lines past GOLD's end are ignored.")
    ],
    options: TextInput,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print JSON, not a line of text.")
    ] = False,
) -> None:
    """Score word links: alignment error rate (AER), precision and recall.

    \b
    Example:
      corpusbuild evaluate links gold.links corpus.links
    """
    scores = dataclasses.asdict(evaluate_links(gold, links, options))
    template = "AER {aer:.4f}  P {precision:.4f}  R {recall:.4f}  on {pairs:,} pairs"
    print(json.dumps(scores) if as_json else template.format_map(scores))
