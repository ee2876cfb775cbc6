"""Get and use the English-Malay lexicons of `align-docs --method features`."""

from pathlib import Path
from typing import Annotated

import typer

Lexicons = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        help="A directory with SentiWordNet and Wordnet Bahasa. [default: the downloaded ones]",
    ),
]
