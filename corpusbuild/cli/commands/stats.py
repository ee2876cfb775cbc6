"""`corpusbuild stats`."""

import json
from typing import Annotated

import typer

from corpusbuild.cli.command import Bitext, Langs
from corpusbuild.core.errors import InputError
from corpusbuild.core.schema import encode_record
from corpusbuild.export.options import StatsOptions
lazy from corpusbuild.export.stats import describe


def main(
    bitext: Bitext,
    langs: Langs,
    options: StatsOptions,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
) -> None:
    """Describe a bitext, and locate any line offset between its sides.

    \b
    Example:
      corpusbuild stats corpus.en corpus.ms --langs en ms
    """
    stats = describe(bitext, langs, options)
    print(json.dumps(encode_record(stats), indent=2) if as_json else stats.summary())
    if stats.unequal:
        raise InputError("; ".join([*stats.unequal, *(s.describe() for s in stats.slips[:1])]))
