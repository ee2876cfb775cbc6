"""`corpusbuild evaluate classes`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from corpusbuild.core.options import TextInput
from corpusbuild.core.schema import encode_record
lazy from corpusbuild.evaluation.classes import evaluate_classes


def main(
    classes: Annotated[
        Path, typer.Argument(metavar="CLASSES", help="A file of `word class` lines, from any tool.")
    ],
    text: Annotated[Path, typer.Option(help="Tokenised text, one sentence a line.")],
    options: TextInput,
    tags: Annotated[Path | None, typer.Option(help="One tag for each token of the text.")] = None,
) -> None:
    """Score word classes: perplexity, and with tags many-to-one accuracy and V-measure.

    \b
    Example:
      corpusbuild evaluate classes id.classes --text text.txt --tags tags.txt
    """
    scores = encode_record(evaluate_classes(classes, text, tags, options))
    print(json.dumps({name: value for name, value in scores.items() if value is not None}))
