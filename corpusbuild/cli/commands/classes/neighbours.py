"""`corpusbuild classes neighbours`."""

from pathlib import Path
from typing import Annotated

import typer

from corpusbuild.classes.options import NeighbourOptions
lazy from corpusbuild.classes.neighbours import find_neighbours


def main(
    text: Annotated[
        Path, typer.Argument(metavar="TEXT", help="Tokenised text, one sentence a line, or -.")
    ],
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="Words of that text.")],
    options: NeighbourOptions,
) -> None:
    """List the words that are used most like the given ones, by EWSB's similarity.

    \b
    Example:
      corpusbuild classes neighbours corpus.ms isnin menteri --top 5
    """
    neighbours = find_neighbours(text, words, options)
    print("word\tneighbour\tsimilarity\tcount")
    for entry in neighbours:
        print(f"{entry.word}\t{entry.neighbour}\t{entry.similarity:.4f}\t{entry.count}")
