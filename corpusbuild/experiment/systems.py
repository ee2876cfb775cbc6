"""The systems of an experiment: the cross product of class methods, option values and data."""

import re
from collections.abc import Collection, Sequence
from itertools import count, product
from pathlib import Path
from typing import NamedTuple

from corpusbuild.core.errors import OptionError
from corpusbuild.experiment.methods import ClassMethodSpec, resolve_methods
from corpusbuild.experiment.options import NAMED_METHODS, CrossvalOptions

FOLDS_DIRECTORY = "folds"  # beside the systems' directories
CURVE_FRACTIONS = (1.0, 0.5, 0.25, 0.125)  # of each fold's training pairs
MAX_SYSTEMS = 100


class SystemSpec(NamedTuple):
    """One column of the table."""

    name: str  # of its column and its directory
    method: ClassMethodSpec
    options: CrossvalOptions  # with the values of `--vary` applied
    uses_extra: bool
    fraction: float
    series: str  # the name without the fraction: its line in the learning curve


def plan_systems(options: CrossvalOptions, langs: Sequence[str]) -> list[SystemSpec]:
    """Return the systems that `options` ask for, the baseline first. No training has started."""
    extra_labels = {False: "without-extra", True: "with-extra"} if options.extra else {False: ""}
    fractions = CURVE_FRACTIONS if options.learning_curve else (1.0,)
    variants = options.list_variants()
    system_count = len(options.methods) * len(variants) * len(extra_labels) * len(fractions)
    if system_count > MAX_SYSTEMS:
        raise OptionError(f"these options ask for {system_count} systems; at most {MAX_SYSTEMS}")
    names_method = len(options.methods) > 1 or system_count == 1
    resolved = [resolve_methods(variant, langs) for _, variant in variants]
    systems: list[SystemSpec] = []
    for index, entry in enumerate(options.methods):
        for (labels, variant), methods in zip(variants, resolved, strict=True):
            method = methods[index]
            for uses_extra, fraction in product(extra_labels, fractions):
                parts = [method.name * names_method, *labels, extra_labels[uses_extra]]
                series = "+".join(filter(None, map(_sanitize_name, parts)))
                size = f"size={100 * fraction:g}%" * options.learning_curve
                reserved = {FOLDS_DIRECTORY, *(() if entry in NAMED_METHODS else NAMED_METHODS)}
                reserved |= {system.name.casefold() for system in systems}
                name = _make_unique("+".join(filter(None, [series, size])) or "classes", reserved)
                systems.append(SystemSpec(name, method, variant, uses_extra, fraction, series))
    return systems


def _sanitize_name(label: str) -> str:
    """Make `label` a directory name. Only a number keeps its dot, so no result file is shadowed."""
    return re.sub(r"(?:[^\w=.-]|\.(?!\d)|(?<!\d)\.)+", "-", label).strip("-")


def _make_unique(name: str, reserved: Collection[str]) -> str:
    candidates = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(candidate for candidate in candidates if candidate.casefold() not in reserved)


def get_fold_directory(output: Path, name: str, fold: int) -> Path:
    return output / name / f"fold{fold}"


def get_run_suffix(run: int) -> str:
    """Return the suffix of a repeat's files. Run 0, the first, has none."""
    return f".run{run + 1}" if run else ""
