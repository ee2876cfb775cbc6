"""Options and file helpers that the experiment tests share."""

import dataclasses

from corpusbuild.experiment.options import CrossvalOptions

LANGS = "en", "ms"
_QUICK = CrossvalOptions(
    compare=("exchange", "random"), folds=3, classes=5, tune=False, resamples=100
)


def create_options(**changes):
    return dataclasses.replace(_QUICK, **changes)


def read_lines(path):
    return path.read_text(encoding="utf-8").split("\n")[:-1]


def read_directory(directory):
    files = (path for path in directory.rglob("*") if path.is_file())
    return {str(path.relative_to(directory)): path.read_bytes() for path in files}
