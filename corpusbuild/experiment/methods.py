"""The entries of `--compare`, and the word classes that each gives on a fold."""

import difflib
import tempfile
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from clustering.classfile import read_classes
from corpusbuild.classes.files import ClassFile, read_classes_or_tree
from corpusbuild.classes.induction import ClassLevels, induce_classes, select_classes
from corpusbuild.core.errors import OptionError
from corpusbuild.experiment.options import (
    LANG_PLACEHOLDER,
    MKCLS,
    NAMED_METHODS,
    CrossvalOptions,
    get_class_path,
)
from corpusbuild.experiment.programs import find_mkcls, run_program, write_tokens

CLASS_FILE = "class file"

_DEFAULT_SOURCE_METHOD = "exchange"
_MKCLS_RESTARTS = 2  # as train-model.perl calls it


class ClassSource(NamedTuple):
    """Where the classes of one language come from."""

    method: str
    class_file: ClassFile | None = None
    program: Path | None = None  # mkcls


class ClassMethodSpec(NamedTuple):
    """An entry of `--compare`. A class file's `name` is its stem."""

    name: str
    source: ClassSource
    target: ClassSource


def resolve_methods(options: CrossvalOptions, langs: Sequence[str]) -> list[ClassMethodSpec]:
    """Read the class files and find mkcls, so that an error is raised before any training."""
    methods = []
    for entry in options.methods:
        is_named = entry in NAMED_METHODS
        target = _resolve_source(entry, langs[1], options)
        source = ClassSource(_DEFAULT_SOURCE_METHOD)
        if options.both_sides:
            if not is_named and LANG_PLACEHOLDER not in entry:
                raise OptionError(
                    f"--both-sides needs a class file for each language: put {LANG_PLACEHOLDER} "
                    f"in place of the language code in {entry}"
                )
            source = _resolve_source(entry, langs[0], options)
        name = entry if is_named else get_class_path(entry, langs[1]).stem
        methods.append(ClassMethodSpec(name, source, target))
    return methods


def _resolve_source(entry: str, code: str, options: CrossvalOptions) -> ClassSource:
    if entry in NAMED_METHODS:
        return ClassSource(entry, program=find_mkcls(options) if entry == MKCLS else None)
    path = get_class_path(entry, code)
    if not path.exists():
        suggestions = difflib.get_close_matches(entry.lower(), NAMED_METHODS, n=1)
        methods = ", ".join(NAMED_METHODS)
        advice = f"did you mean {suggestions[0]}?" if suggestions else f"use {methods}"
        raise OptionError(f"--compare: {path} is neither a method nor a class file; {advice}")
    return ClassSource(CLASS_FILE, read_classes_or_tree(path))


class ClassInducer:
    """Induces and caches the classes of one `side` of one fold's training text."""

    def __init__(self, side: str, sentences: Sequence[list[str]], mono: Sequence[list[str]] = ()):
        self.side, self.sentences, self.mono = side, sentences, mono
        self._cache: dict[tuple[object, ...], ClassLevels] = {}

    def get_classes(
        self, source: ClassSource, options: CrossvalOptions, run: int, log_directory: Path
    ) -> ClassLevels:
        """Return the class levels of the repeat `run`."""
        # Only the target's further levels are used, and only by the built-in decoder.
        uses_levels = (self.side, options.engine, options.classes_in) == (
            "target",
            "builtin",
            "all",
        )
        sizes, seed = options.class_levels if uses_levels else (0,), options.get_run_seed(run)
        if source.class_file:
            return self._select_classes(source.class_file, options.classes, sizes)
        key = source.method, options.classes, sizes, seed
        if key in self._cache:
            return self._cache[key]
        if source.program:
            # The first run leaves mkcls its own seed, as train-model.perl does.
            command = [source.program, f"-n{_MKCLS_RESTARTS}", *[f"-r{seed}"] * bool(run)]
            counts = filter(None, (options.classes, *sizes))
            levels = [self._run_mkcls(command, count, log_directory) for count in counts]
        else:
            levels = induce_classes(
                self.sentences, source.method, options.classes, seed, mono=self.mono, sizes=sizes
            )
        return self._cache.setdefault(key, levels)

    def compute_coverage(self, levels: ClassLevels) -> float:
        """Return the fraction of the training tokens that have a class."""
        known_count = sum(word in levels[0] for word in chain.from_iterable(self.sentences))
        return known_count / sum(map(len, self.sentences))

    def _select_classes(
        self, class_file: ClassFile, class_count: int, sizes: Sequence[int] = ()
    ) -> ClassLevels:
        words, name = (
            chain.from_iterable(chain(self.sentences, self.mono)),
            f"the {self.side} class file",
        )
        return select_classes(class_file, words, class_count, name, sizes=sizes)

    def _run_mkcls(
        self, command: Sequence[object], class_count: int, log_directory: Path
    ) -> dict[str, int]:
        command = [command[0], f"-c{class_count}", *command[1:], "-ptext", "-Vclasses", "opt"]
        with tempfile.TemporaryDirectory(prefix="corpusbuild-") as name:
            directory, log = Path(name), log_directory / f"mkcls-{self.side}.log"
            write_tokens(directory / "text", chain(self.sentences, self.mono))
            run_program("mkcls", command, log, directory, outputs=[directory / "classes"])
            class_file = ClassFile(read_classes(directory / "classes"), [])
        return self._select_classes(class_file, class_count)[0]
