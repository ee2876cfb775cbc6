"""`corpusbuild crossval`."""

from pathlib import Path
from typing import Annotated

from corpusbuild.cli.command import Bitext, Langs, output_option
from corpusbuild.cli.console import log_summary
from corpusbuild.core.parallel import Workers
from corpusbuild.experiment.options import CrossvalOptions
lazy from corpusbuild.experiment.stage import crossval
lazy from corpusbuild.formats.io.output import check_outputs
lazy from corpusbuild.report.pages import write_page

_CHECKPOINTS = ".checkpoints"


def main(
    bitext: Bitext,
    langs: Langs,
    output: Annotated[Path, output_option("Directory for the translations, tables and report.")],
    options: CrossvalOptions,
    workers: Workers,
) -> None:
    """Test whether new data, or another setting, improves translation: k-fold BLEU.

    Did my new data help? --extra compares training without and with it. --vary compares values of
    an option, and --learning-curve shows what more data would gain. With none of these, word class
    methods are compared. Running the command again reuses every unchanged system.

    \b
    Examples:
      corpusbuild crossval old.tsv --langs en ms --extra new.tsv -o experiment
      corpusbuild crossval old.tsv --langs en ms --vary tokenizer=auto,sentencepiece -o experiment
      corpusbuild crossval old.tsv --langs en ms --learning-curve -o experiment
    """
    report = output / "report.html"
    check_outputs([report], [*bitext, *options.input_files(langs)])
    result = crossval(bitext, langs, output, options, workers, checkpoints=output / _CHECKPOINTS)

    write_page(result, report)
    print(result.summary())
    log_summary(f"Report: {report}")
