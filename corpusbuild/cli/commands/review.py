"""`corpusbuild review`."""

from pathlib import Path
from typing import Annotated

from corpusbuild.cli.command import Bitext, Langs, output_option
from corpusbuild.cli.console import log_summary
from corpusbuild.core.parallel import Workers
from corpusbuild.report.review_options import ReviewOptions
lazy from corpusbuild.report.review import review


def main(
    bitext: Bitext,
    langs: Langs,
    output: Annotated[Path, output_option("The web page.")],
    options: ReviewOptions,
    workers: Workers,
) -> None:
    """Write an offline page on which to judge and correct a sample of pairs.

    The page estimates the precision at each threshold, and saves a file for --judgements.

    \b
    Example:
      corpusbuild review bitext.tsv --langs en ms -o review.html
    """
    log_summary(review(bitext, langs, output, options, workers).summary())
