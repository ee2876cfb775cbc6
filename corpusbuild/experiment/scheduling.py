"""Trains each distinct (fold, system) once: deduplication, checkpoints and parallel tasks."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path

from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.core.progress import log
from corpusbuild.experiment.checkpoints import (
    compute_system_key,
    hash_values,
    load_checkpoint,
    save_checkpoint,
)
from corpusbuild.experiment.systems import SystemSpec
from corpusbuild.experiment.training import ExperimentSetup, FoldTask, FoldTranslations, run_fold
from corpusbuild.experiment.training_data import TrainingSet
lazy from corpusbuild.experiment.compile_notice import announce_compiling

CellId = tuple[int, str]  # a fold's number and a system's name

_CHARACTERS_PER_SECOND = 1_000_000  # of training text, summed over all systems to train


def translate_folds(
    training_sets: Mapping[CellId, TrainingSet],
    systems: Sequence[SystemSpec],
    setup: ExperimentSetup,
    checkpoints: Path | None,
    workers: Workers,
) -> dict[CellId, FoldTranslations]:
    """Return the translations of each cell of `training_sets`, from `checkpoints` if possible."""
    systems_by_name = {system.name: system for system in systems}
    keys: dict[CellId, str] = {}
    results: dict[str, FoldTranslations | None] = {}  # by key; None while pending
    text_hashes: dict[int, str] = {}  # by object id, as systems share their training sets
    grouped: dict[tuple[str, str], FoldTask] = {}
    for (number, name), (text, _) in training_sets.items():
        system = systems_by_name[name]
        text_hash = text_hashes[id(text)] = text_hashes.get(id(text)) or hash_values(text)
        key = keys[number, name] = compute_system_key(text_hash, system, setup)
        if key not in results:
            results[key] = load_checkpoint(checkpoints, key) if checkpoints else None
            if not results[key]:
                group = f"{number} {text_hash}", system.options.tokenizer
                grouped.setdefault(group, FoldTask(number, text, [])).systems.append(system)
    if reused_count := sum(map(bool, results.values())):
        log.info(f"Reusing {reused_count} of {len(results)} systems from an earlier run.")

    tasks = list(grouped.values())
    workers = workers.scale_to(math.inf if setup.moses else sum(map(_estimate_seconds, tasks)))
    if len(tasks) < workers.jobs:  # idle cores cost more than repeating the work that systems share
        tasks = [task._replace(systems=[system]) for task in tasks for system in task.systems]
    if len(tasks) > 1 and workers is not SERIAL and not setup.moses:
        announce_compiling()
    inner_workers = workers if len(tasks) == 1 else SERIAL  # a single task runs in this process
    description = "Training and translating"
    outputs = workers.map(run_fold, tasks, setup, inner_workers, description=description)
    for task_outputs, task in zip(outputs, tasks, strict=True):
        for system, translations in zip(task.systems, task_outputs, strict=True):
            key = keys[task.number, system.name]
            results[key] = translations
            if checkpoints:
                save_checkpoint(checkpoints, key, translations)
    return {cell: result for cell, key in keys.items() if (result := results[key])}


def _estimate_seconds(task: FoldTask) -> float:
    characters = sum(len(source) + len(target) for source, target in task.text.pairs)
    run_count = sum(system.options.repeats for system in task.systems)
    return characters * run_count / _CHARACTERS_PER_SECOND
