"""Settings of `crossval`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, Literal, Self

from clustering.settings import DEFAULT_METHOD, METHODS
from corpusbuild.core.errors import OptionError
from corpusbuild.core.options import OptionSpec, option
from corpusbuild.evaluation.options import BleuOptions
from corpusbuild.experiment.variations import get_spec, parse_value, resolve_paths, split_variations
from corpusbuild.filtering.options import CLEANING_KEYS, CleaningOptions
from corpusbuild.formats.bitexts.options import BitextInput
from corpusbuild.translation.options import MAX_SENTENCE_LENGTH, EngineOptions

MKCLS = "mkcls"
NAMED_METHODS = (*METHODS, "none", MKCLS)  # any other entry of --compare is a class file
DEFAULT_COMPARISON = ("exchange", "ewsb", "ewsb-exchange", "random")
LANG_PLACEHOLDER = "{lang}"
# The keys that a recipe's [crossval] takes from [export]; `keep_duplicates` would keep overlap.
EXPORT_KEYS = tuple(key for key in CLEANING_KEYS if key != "keep_duplicates")


@dataclass(frozen=True, kw_only=True)
class CrossvalOptions(EngineOptions, CleaningOptions, BleuOptions):
    """What is compared, on which folds, with which translator."""

    extra: tuple[Path, ...] = option(
        (),
        "Compare training without and with this bitext, which is never tested on. "
        "Give it twice for two line-aligned files.",
        metavar="BITEXT",
    )
    vary: tuple[str, ...] = option(
        (),
        "Compare values of a training or cleaning option, the baseline first, such as "
        "tokenizer=auto,sentencepiece. Repeatable.",
        metavar="KEY=V,V",
    )
    learning_curve: bool = option(
        False, "Also train on a half, a quarter and an eighth of the pairs, and plot BLEU."
    )
    compare: tuple[str, ...] = option(
        (),
        f"Class methods, the baseline first: {', '.join(NAMED_METHODS)}, or a class file. "
        f"[default: {','.join(DEFAULT_COMPARISON)}; with one of the three options above, "
        f"{DEFAULT_METHOD}]",
        metavar="METHOD,...",
    )
    both_sides: bool = option(
        False,
        "Vary the source classes too, which are otherwise exchange's. "
        "The name of a class file must then hold {lang}, for each language's code.",
    )
    folds: int = option(6, "Number of folds.", minimum=2)
    only_fold: int | None = option(None, "Run this fold alone.", minimum=1, metavar="N")
    cut: Literal["documents", "lines"] = option(
        "documents", "Where folds may end. documents holds only if the bitext names them."
    )
    shuffle: bool = option(False, "Shuffle the documents or lines by --seed before cutting.")
    test: tuple[Path, ...] = option(
        (), "Train on the whole bitext and score on this one. Give it twice for two files."
    )
    mono: tuple[Path, ...] = option((), "More target text for the language models. Repeatable.")
    keep_duplicates: bool = option(False, "Also train on repeats and on test overlap.")
    max_length: int = option(
        MAX_SENTENCE_LENGTH, "Most tokens on a side of a training pair.", minimum=1
    )
    repeats: int = option(
        1, "Runs of each method, with other seeds, to measure tuning noise.", minimum=1, maximum=100
    )
    engine: Literal["builtin", "moses"] = option("builtin", "The translator to train.")
    # These two are strings because a recipe run would track every file under a Path.
    moses: str | None = option(
        None, "Moses's directory, with bin/ and scripts/. [default: $MOSES_HOME]", metavar="DIR"
    )
    giza: str | None = option(
        None,
        "The directory of GIZA++ or MGIZA, snt2cooc and mkcls. [default: Moses's tools/, or PATH]",
        metavar="DIR",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.compare and "method" in split_variations(self.vary):
            raise OptionError("--vary method and --compare both choose the methods; give one")
        for key, values in self.variations.items():
            for value in values:
                self._apply_values({key: value})
        for entry in self.compare:
            if self.compare.count(entry) > 1:
                raise OptionError(f"--compare names {entry} twice")
        if self.test and self.only_fold:
            raise OptionError("--test makes no folds, so it cannot go with --only-fold")
        if self.only_fold and self.only_fold > self.folds:
            raise OptionError(
                f"--only-fold {self.only_fold} is past the last of {self.folds} folds"
            )
        if self.moses and self.engine != "moses":
            raise OptionError("--moses has no effect without --engine moses")

    def get_run_seed(self, run: int) -> int:
        """Return the seed of a repeat. Run 0 has `seed` itself."""
        return (self.seed + run) % 2**31

    @property
    def variations(self) -> dict[str, list[str]]:
        """The values of each option in `vary`, as text. `method` is in `methods` instead."""
        return {key: v for key, v in split_variations(self.vary).items() if key != "method"}

    @property
    def methods(self) -> Sequence[str]:
        """The entries of `compare`, or their default."""
        has_other_factor = self.extra or self.vary or self.learning_curve
        default = [DEFAULT_METHOD] if has_other_factor else DEFAULT_COMPARISON
        return self.compare or split_variations(self.vary).get("method") or default

    def list_variants(self) -> list[tuple[list[str], Self]]:
        """Return a `key=value` label per key, and the options, for each combination of `vary`."""
        variations, variants = self.variations, []
        for combination in product(*variations.values()):
            values = dict(zip(variations, combination, strict=True))
            labels = [f"{key.replace('_', '-')}={Path(text).name}" for key, text in values.items()]
            variants.append((labels, self._apply_values(values)))
        return variants

    def _apply_values(self, texts: dict[str, str]) -> Self:
        specs = _get_variable_specs()
        values = {key: parse_value(get_spec(key, specs), text) for key, text in texts.items()}
        return replace(self, vary=(), compare=tuple(self.methods), **values)

    def get_training_settings(self) -> dict[str, Any]:
        """Return the options that affect a system once its training text is fixed."""
        names = [name for name in _get_engine_specs() if name not in CLEANING_KEYS]
        return {name: getattr(self, name) for name in (*names, "repeats")}

    def get_settings(self) -> dict[str, str | int | float | bool | None]:
        """Return the options that name none of this machine's files."""
        names = (spec.name for spec in self.declarations() if not spec.is_list)
        return {name: getattr(self, name) for name in names if name not in ("moses", "giza")}

    def input_files(self, langs: Sequence[str]) -> list[Path]:
        """Return the files that these options name, in `compare` and `vary` too."""
        entries = [entry for entry in self.methods if entry not in NAMED_METHODS]
        names = [spec.name for spec in self.declarations() if spec.item_type is Path]
        paths = []
        for _, variant in self.list_variants():
            codes = langs if variant.both_sides else langs[1:]
            paths += [Path(path) for name in names for path in getattr(variant, name)]
            paths += [get_class_path(entry, code) for entry in entries for code in codes]
        return list(dict.fromkeys(paths))


@cache
def _get_engine_specs() -> dict[str, OptionSpec]:
    input_names = {spec.name for spec in BitextInput.declarations()}
    return {s.name: s for s in EngineOptions.declarations() if s.name not in input_names}


@cache
def _get_variable_specs() -> dict[str, OptionSpec]:
    names = {*_get_engine_specs(), *CLEANING_KEYS, "mono", "both_sides"}
    return {spec.name: spec for spec in CrossvalOptions.declarations() if spec.name in names}


def resolve_vary_paths(entries: Iterable[str], resolve: Callable[[str], Path]) -> tuple[str, ...]:
    """Apply `resolve` to the file names among the `entries` of `vary`, as a recipe must."""
    return resolve_paths(entries, _get_variable_specs(), resolve)


def get_class_path(entry: str, code: str) -> Path:
    """Return the file that an entry of `--compare` names for one language."""
    return Path(entry.replace(LANG_PLACEHOLDER, code)).expanduser()
