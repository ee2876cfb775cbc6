"""The task of one fold: tokenise, induce classes, train and translate."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, Protocol

from corpusbuild.classes.induction import ClassLevels
from corpusbuild.core.languages import Language
from corpusbuild.core.parallel import Workers
from corpusbuild.experiment.methods import ClassInducer
from corpusbuild.experiment.moses import MosesEngine, Sentences, TokenPairs
from corpusbuild.experiment.options import CrossvalOptions
from corpusbuild.experiment.programs import MosesInstallation
from corpusbuild.experiment.systems import SystemSpec, get_fold_directory, get_run_suffix
from corpusbuild.experiment.training_data import FoldText
from corpusbuild.text.preprocessor import Preprocessor
lazy from corpusbuild.translation.serialization import Translator
lazy from corpusbuild.translation.stage import fit_preprocessors, tokenize_pairs
lazy from corpusbuild.translation.training import Trainer


class ExperimentSetup(NamedTuple):
    """What all folds and systems have in common."""

    languages: tuple[Language, Language]
    moses: MosesInstallation | None
    output: Path  # tasks write only the logs of outside programs there


class FoldTask(NamedTuple):
    """The `systems` that share one training text and one tokeniser."""

    number: int
    text: FoldText
    systems: list[SystemSpec]


class FoldTranslations(NamedTuple):
    """One system's output on one fold: the lines of each repeat."""

    runs: list[list[str]]
    notes: list[str]


class TokenizedFold(NamedTuple):
    source: Preprocessor
    target: Preprocessor
    pairs: TokenPairs
    mono: Sentences
    test_source: list[str]  # not tokenised


class TranslationEngine(Protocol):
    def translate(
        self, source_classes: ClassLevels, target_classes: ClassLevels, seed: int, logs: Path
    ) -> tuple[list[str], Sequence[str]]:
        """Train a system with these classes, and return its translations and notes."""


class BuiltinEngine:
    """Trains as `train` does, and translates as `translate` does."""

    def __init__(self, fold: TokenizedFold, options: CrossvalOptions, workers: Workers):
        self.fold, self.workers = fold, workers
        self.trainer = Trainer(fold.pairs, options, fold.mono, workers)

    def translate(
        self, source_classes: ClassLevels, target_classes: ClassLevels, seed: int, logs: Path
    ) -> tuple[list[str], Sequence[str]]:
        model = self.trainer.train(source_classes, target_classes, seed)
        translator = Translator(model, self.fold.source, self.fold.target)
        return translator.translate(self.fold.test_source, self.workers), model.notes


def run_fold(task: FoldTask, setup: ExperimentSetup, workers: Workers) -> list[FoldTranslations]:
    """Translate the fold's test set with each system of `task`."""
    fold = _tokenize_fold(task.text, setup, task.systems[0].options)
    source_side = ClassInducer("source", [source for source, _ in fold.pairs])
    target_side = ClassInducer("target", [target for _, target in fold.pairs], fold.mono)

    def run_system(system: SystemSpec, engine: TranslationEngine) -> FoldTranslations:
        options, method, runs = system.options, system.method, []
        notes: list[str] = []
        directory = get_fold_directory(setup.output, system.name, task.number)
        for run in range(options.repeats):
            logs, seed = directory / f"logs{get_run_suffix(run)}", options.get_run_seed(run)
            source_classes = source_side.get_classes(method.source, options, run, logs)
            target_classes = target_side.get_classes(method.target, options, run, logs)
            lines, run_notes = engine.translate(source_classes, target_classes, seed, logs)
            runs.append(lines)
            notes += run_notes
        if method.target.class_file:
            coverage = target_side.compute_coverage(target_classes)
            notes.append(f"The class file covers {coverage:.0%} of the target's tokens.")
        return FoldTranslations(runs, list(dict.fromkeys(notes)))

    def get_engine_key(system: SystemSpec) -> str:
        return repr(system.options.get_training_settings() | {"classes": None, "seed": None})

    results: dict[str, FoldTranslations] = {}
    for _, group in groupby(sorted(task.systems, key=get_engine_key), get_engine_key):
        systems = list(group)
        with _open_engine(fold, systems[0].options, setup, workers) as engine:
            results |= {system.name: run_system(system, engine) for system in systems}
    return [results[system.name] for system in task.systems]


def _tokenize_fold(
    text: FoldText, setup: ExperimentSetup, options: CrossvalOptions
) -> TokenizedFold:
    source, target = fit_preprocessors(text.pairs, setup.languages, options.tokenizer)
    pairs = list(tokenize_pairs(text.pairs, source, target))
    mono = list(filter(None, map(target.tokenize, text.mono)))
    return TokenizedFold(source, target, pairs, mono, text.test_source)


@contextmanager
def _open_engine(
    fold: TokenizedFold, options: CrossvalOptions, setup: ExperimentSetup, workers: Workers
) -> Iterator[TranslationEngine]:
    if setup.moses is None:
        yield BuiltinEngine(fold, options, workers)
        return
    test = list(map(fold.source.tokenize, fold.test_source))
    with tempfile.TemporaryDirectory(prefix="corpusbuild-") as name:
        yield MosesEngine(
            fold.pairs, fold.mono, test, fold.target, options, setup.moses, Path(name)
        )
