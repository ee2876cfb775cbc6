"""The `crossval` command: k-fold cross-validation of MT systems, scored by BLEU."""

import dataclasses
from collections.abc import Mapping, Sequence
from pathlib import Path

import corpusbuild
from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import Language, parse_languages
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.core.records import SentencePair
from corpusbuild.evaluation.comparison import compare_systems
from corpusbuild.evaluation.result import ScoreResult
from corpusbuild.evaluation.stage import File, to_paths
from corpusbuild.experiment.folds import Fold, get_document, split_into_folds, use_fixed_test_set
from corpusbuild.experiment.methods import CLASS_FILE
from corpusbuild.experiment.notes import describe_data, describe_systems, describe_training
from corpusbuild.experiment.options import CrossvalOptions
from corpusbuild.experiment.outputs import find_stale_hypotheses, list_outputs, write_outputs
from corpusbuild.experiment.programs import find_moses
from corpusbuild.experiment.result import CrossvalResult, FoldStatistics, MethodSummary
from corpusbuild.experiment.scheduling import CellId, translate_folds
from corpusbuild.experiment.systems import SystemSpec, plan_systems
from corpusbuild.experiment.training import ExperimentSetup, FoldTranslations
from corpusbuild.experiment.training_data import TrainingData
from corpusbuild.formats.bitexts.bitext import read_bitext
from corpusbuild.formats.bitexts.options import BitextInput
from corpusbuild.formats.io.lines import get_format_suffix
from corpusbuild.formats.io.output import check_outputs
from corpusbuild.text.escaping import unescape


def crossval(
    bitext: Sequence[File] | File,
    langs: Sequence[str],
    output: File,
    options: CrossvalOptions | None = None,
    workers: Workers = SERIAL,
    *,
    checkpoints: File | None = None,
) -> CrossvalResult:
    """Train and test each system on each fold, and write translations and tables to `output`.

    With `checkpoints`, translations are stored in that directory and reused while still valid.
    """
    options, output, files = options or CrossvalOptions(), Path(output), to_paths(bitext)
    languages = parse_languages(langs)
    systems = plan_systems(options, langs)
    moses = find_moses(options) if options.engine == "moses" else None
    pairs, test, extra = (
        _read_pairs(paths, files, languages, options)
        for paths in (files, to_paths(options.test), to_paths(options.extra))
    )
    split = use_fixed_test_set(test) if test else split_into_folds(pairs, options)
    folds, inputs = split.folds, [*files, *options.input_files(langs)]
    if options.tokenizer != "none":  # translations are then unescaped, so references must be too
        folds = [fold._replace(test=list(map(_unescape_pair, fold.test))) for fold in folds]
    outputs = list(list_outputs(output, folds, systems))
    stale_paths = sorted(set(find_stale_hypotheses(output, folds)) - set(outputs))
    check_outputs([*outputs, *stale_paths], inputs)

    data = TrainingData(pairs, extra, folds, languages, options, workers)
    sets = {(f.number, s.name): data.get_training_set(f, s) for f in folds for s in systems}
    setup = ExperimentSetup(languages, moses, output.absolute())
    checkpoint_directory = Path(checkpoints) if checkpoints else None
    translations = translate_folds(sets, systems, setup, checkpoint_directory, workers)

    source, target = (language.code for language in languages)
    scores = _score_systems(folds, systems, translations, target, options, workers)
    summaries = [
        _summarize_system(system, [sets[fold.number, system.name].counts for fold in folds])
        for system in systems
    ]
    notes = [*scores.notes, *split.notes, *describe_data(summaries, len(extra))]
    notes += describe_training(translations, options)
    result = CrossvalResult(
        languages=(source, target),
        engine=options.engine,
        design=f"{source} to {target}, {len(pairs):,} pairs, {split.description}; "
        + describe_systems(options, len(extra)),
        pairs=len(pairs),
        methods=tuple(summaries),
        folds=summaries[0].folds,
        scores=dataclasses.replace(scores, notes=tuple(notes)),
        settings=options.get_settings(),
        corpusbuild_version=corpusbuild.__version__,
    )
    write_outputs(output, folds, translations, result, stale_paths)
    return result


def _read_pairs(
    paths: Sequence[Path],
    main_paths: Sequence[Path],
    languages: tuple[Language, Language],
    options: CrossvalOptions,
) -> list[SentencePair]:
    """Read `paths`. The format options apply only if they have the suffix of `main_paths`."""
    if not paths:
        return []
    has_same_format = get_format_suffix(paths[0]) == get_format_suffix(main_paths[0])
    defaults = BitextInput(encoding=options.encoding, check_languages=options.check_languages)
    pairs = list(read_bitext(paths, languages, options if has_same_format else defaults))
    if not any(pair.source.strip() and pair.target.strip() for pair in pairs):
        raise InputError("holds no pair with text on both sides", " and ".join(map(str, paths)))
    return pairs


def _unescape_pair(pair: SentencePair) -> SentencePair:
    return pair._replace(source=unescape(pair.source), target=unescape(pair.target))


def _score_systems(
    folds: Sequence[Fold],
    systems: Sequence[SystemSpec],
    translations: Mapping[CellId, FoldTranslations],
    lang: str,
    options: CrossvalOptions,
    workers: Workers,
) -> ScoreResult:
    test = [pair for fold in folds for pair in fold.test]
    documents = [get_document(pair) or row for row, pair in enumerate(test)]

    def concatenate_folds(name: str, run: int) -> list[str]:
        return [line for fold in folds for line in translations[fold.number, name].runs[run]]

    runs = range(options.repeats)
    return compare_systems(
        {system.name: [concatenate_folds(system.name, run) for run in runs] for system in systems},
        [[pair.target for pair in test]],
        options,
        workers,
        lang=lang,
        source=[pair.source for pair in test],
        fold_sizes={fold.number: len(fold.test) for fold in folds},
        documents=documents if any(map(get_document, test)) else None,
    )


def _summarize_system(system: SystemSpec, counts: Sequence[FoldStatistics]) -> MethodSummary:
    source, target = system.method.source.method, system.method.target.method
    return MethodSummary(
        name=system.name,
        source_classes=source,
        target_classes=target,
        may_have_seen_test=target == CLASS_FILE,
        folds=tuple(counts),
        uses_extra=system.uses_extra,
        curve=system.series if system.options.learning_curve else None,
    )
