"""The files of an experiment's output directory."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from corpusbuild.core.progress import log
from corpusbuild.evaluation.tables import write_csv, write_json, write_latex
from corpusbuild.experiment.folds import Fold
from corpusbuild.experiment.result import CrossvalResult
from corpusbuild.experiment.scheduling import CellId
from corpusbuild.experiment.systems import (
    FOLDS_DIRECTORY,
    SystemSpec,
    get_fold_directory,
    get_run_suffix,
)
from corpusbuild.experiment.training import FoldTranslations
from corpusbuild.formats.io.output import open_output, stage_directory

_TABLES = ("results.json", "results.csv", "results.tex")
_TEST_FILES = ("source.txt", "reference.txt", "lines.txt")


def _get_hypothesis_path(output: Path, system_name: str, fold: int, run: int) -> Path:
    return get_fold_directory(output, system_name, fold) / f"hypothesis{get_run_suffix(run)}.txt"


def list_outputs(
    output: Path, folds: Sequence[Fold], systems: Sequence[SystemSpec]
) -> Iterator[Path]:
    """Yield every file that `write_outputs` writes."""
    yield from (output / name for name in _TABLES)
    for fold in folds:
        directory = get_fold_directory(output, FOLDS_DIRECTORY, fold.number)
        yield from (directory / name for name in _TEST_FILES)
        for system in systems:
            for run in range(system.options.repeats):
                yield _get_hypothesis_path(output, system.name, fold.number, run)


def find_stale_hypotheses(output: Path, folds: Sequence[Fold]) -> Iterator[Path]:
    """Yield an earlier run's translations of test sets that `folds` replace with other text."""
    for fold in folds:
        path = get_fold_directory(output, FOLDS_DIRECTORY, fold.number) / _TEST_FILES[0]
        source = "".join(f"{pair.source}\n" for pair in fold.test)
        if path.is_file() and path.read_bytes() != source.encode():
            for name in "hypothesis.txt", "hypothesis.run[0-9]*.txt":
                yield from output.glob(f"*/fold{fold.number}/{name}")


def write_outputs(
    output: Path,
    folds: Sequence[Fold],
    translations: Mapping[CellId, FoldTranslations],
    result: CrossvalResult,
    stale_paths: Sequence[Path],
) -> None:
    """Write the test sets, translations and tables, then delete `stale_paths`."""
    with stage_directory(output) as staging:
        for fold in folds:
            columns = zip(*((p.source, p.target, p.line) for p in fold.test), strict=True)
            directory = get_fold_directory(staging, FOLDS_DIRECTORY, fold.number)
            for name, lines in zip(_TEST_FILES, columns, strict=True):
                _write_lines(directory / name, lines)
        for (number, name), (runs, _) in translations.items():
            for run, hypotheses in enumerate(runs):
                _write_lines(_get_hypothesis_path(staging, name, number, run), hypotheses)
        json_path, csv_path, latex_path = (staging / name for name in _TABLES)
        write_json(result, json_path)
        write_csv(result.scores, csv_path)
        write_latex(result.scores, latex_path)
    for path in stale_paths:
        path.unlink(missing_ok=True)
    if stale_paths:
        log.warning(f"removed {len(stale_paths)} earlier translations whose test set has changed")


def _write_lines(path: Path, lines: Iterable[object]) -> None:
    with open_output(path) as file:
        file.writelines(f"{line}\n" for line in lines)
