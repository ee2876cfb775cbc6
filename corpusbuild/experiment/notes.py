"""The text around an experiment's table: its design, and notes on what was left out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from corpusbuild.experiment.options import CrossvalOptions
from corpusbuild.experiment.result import FoldStatistics, MethodSummary
from corpusbuild.experiment.scheduling import CellId
from corpusbuild.experiment.training import FoldTranslations


def describe_systems(options: CrossvalOptions, extra_count: int) -> str:
    """Describe the engine and what varies between the systems."""
    is_moses = options.engine == "moses"
    varied = [key.replace("_", "-") for key in options.variations]
    description = "Moses" if is_moses else "the built-in engine"
    if "classes" not in varied:
        description += f", with {options.classes} classes"
        description += " (word alignment only)" * (is_moses or options.classes_in == "alignment")
    if len(options.methods) > 1:
        description += f" varied on {'both sides' if options.both_sides else 'the target side'}"
    clauses = [
        description,
        f"varying {' and '.join(varied)}" * bool(varied),
        f"without and with {extra_count:,} extra pairs" * bool(extra_count),
        "on random subsets of the training pairs" * options.learning_curve,
        f"means of {options.repeats} runs" * (options.repeats > 1),
    ]
    return "; ".join(filter(None, clauses)) + "."


def describe_data(summaries: Sequence[MethodSummary], extra_count: int) -> Iterator[str]:
    """Yield notes on the text that each fold used or dropped."""
    names_by_note = defaultdict(list)
    for summary in summaries:
        counts = [_label_counts(fold, extra_count) for fold in summary.folds]
        for label in dict.fromkeys(label for fold in counts for label in fold):
            if any(numbers := [fold.get(label, 0) for fold in counts]):
                listed = ", ".join(map(str, numbers))
                names_by_note[f"{label}{', by fold' * (len(counts) > 1)}: {listed}."].append(
                    summary.name
                )
    for note, names in names_by_note.items():
        yield note if len(names) == len(summaries) else f"{', '.join(names)}: {note}"
    for summary in summaries:
        if summary.uses_extra and not any(fold.extra_pairs for fold in summary.folds):
            yield f"{summary.name}: every extra pair was left out."
        if summary.may_have_seen_test:
            yield (
                f"{summary.name} is a class file, not made per fold: if it has seen the test "
                "text, its scores are too high."
            )


def _label_counts(fold: FoldStatistics, extra_count: int) -> dict[str, int]:
    rejected = fold.rejected_pairs.items()
    return {
        f"Extra pairs used, of {extra_count:,}": fold.extra_pairs,
        "Training pairs left out for overlapping the test set": fold.repeated_pairs,
        "Lines of --mono left out for overlapping the test set": fold.repeated_mono_lines,
        "Training pairs left out for an empty side": fold.empty_pairs,
        **{f"Training pairs left out by cleaning ({reason})": n for reason, n in rejected},
    }


def describe_training(
    translations: Mapping[CellId, FoldTranslations], options: CrossvalOptions
) -> Iterator[str]:
    """Yield each note of the engines once, with its systems and folds unless it is about all."""
    numbers, names = (list(dict.fromkeys(ids)) for ids in zip(*translations, strict=True))
    if len(numbers) == 1 and len(names) > 1 and options.repeats == 1 and options.tune:
        yield "With one fold and one run, the test leaves out tuning noise; --repeats adds it."
    cells_by_note = defaultdict(list)
    for cell, (_, notes) in translations.items():
        for note in notes:
            cells_by_note[note].append(cell)
    for note, cells in cells_by_note.items():
        folds, systems = (list(dict.fromkeys(ids)) for ids in zip(*cells, strict=True))
        scope = [
            ", ".join(systems) * (len(systems) < len(names)),
            f"Fold{'s' * (len(folds) > 1)} {', '.join(map(str, folds))}" * (folds != numbers),
        ]
        yield ": ".join([*filter(None, scope), note])
