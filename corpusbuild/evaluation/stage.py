"""The `score` command: BLEU, chrF and significance tests for files of translations."""

import os
from collections.abc import Sequence
from pathlib import Path

from corpusbuild.core.errors import InputError, OptionError
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.evaluation.comparison import compare_systems, compute_fold_sizes
from corpusbuild.evaluation.options import ScoreOptions
from corpusbuild.evaluation.result import ScoreResult
from corpusbuild.evaluation.tables import write_csv, write_latex
from corpusbuild.formats.io.lines import read_aligned
from corpusbuild.formats.io.output import check_outputs

File = Path | str


def score(
    hypotheses: Sequence[File] | File,
    references: Sequence[File] | File,
    options: ScoreOptions | None = None,
    workers: Workers = SERIAL,
    *,
    source: File | None = None,
    csv: File | None = None,
    latex: File | None = None,
) -> ScoreResult:
    """Score each file of translations line for line, and test it against the first.

    `source` adds the copy-the-source baseline, and the source of path_parts example sentence.
    """
    options = options or ScoreOptions()
    outputs, reference_files = to_paths(hypotheses), to_paths(references)
    if not outputs or not reference_files:
        raise OptionError("scoring needs at least one file of translations and one of references")
    files = [
        *outputs,
        *reference_files,
        *to_paths(source or []),
        *to_paths(options.documents or []),
    ]
    check_outputs([csv, latex], files)
    distinct = list(dict.fromkeys(files))
    columns = list(zip(*read_aligned(distinct, options.encoding), strict=True))
    texts = dict(zip(distinct, columns or [()] * len(distinct), strict=True))
    for path in reference_files:
        if not any(line.strip() for line in texts[path]):
            raise InputError("is empty, so there is nothing to score against", path)
    document_names = texts[Path(options.documents)] if options.documents else ()
    result = compare_systems(
        {name: [texts[path]] for name, path in zip(_name_systems(outputs), outputs, strict=True)},
        [texts[path] for path in reference_files],
        options,
        workers,
        lang=options.lang,
        source=texts[Path(source)] if source else None,
        fold_sizes=dict(enumerate(compute_fold_sizes(len(columns[0]), options.folds), 1)),
        documents=[name.strip() or index for index, name in enumerate(document_names)],
    )
    if csv:
        write_csv(result, csv)
    if latex:
        write_latex(result, latex)
    return result


def to_paths(files: Sequence[File] | File) -> list[Path]:
    return [Path(files)] if isinstance(files, File) else [Path(file) for file in files]


def _name_systems(paths: Sequence[Path]) -> list[str]:
    """Return the file names, with as many parent directories as make them distinct."""
    parts = [Path(os.fsencode(path).decode(errors="backslashreplace")).parts for path in paths]
    depth = 1
    while len({path_parts[-depth:] for path_parts in parts}) < len(set(parts)):
        depth += 1
    names = [Path(*path_parts[-depth:]).as_posix() for path_parts in parts]
    return [
        f"{name} ({index + 1})" if name in names[:index] else name
        for index, name in enumerate(names)
    ]
