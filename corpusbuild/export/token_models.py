"""Truecasing and subword models: fitted on the training split, then applied to every split."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path

from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import Language
from corpusbuild.core.progress import report_progress
from corpusbuild.export.options import ExportOptions
from corpusbuild.filtering.pair_filter import LanguagePair
from corpusbuild.filtering.splits import TRAINING_SPLIT, DatasetSplits
from corpusbuild.formats.io.lines import read_chunks
from corpusbuild.formats.io.output import open_output
from corpusbuild.text.preprocessor import Preprocessor
from corpusbuild.text.subwords import SubwordTokenizer
from corpusbuild.text.truecaser import Truecaser

LineTransform = Callable[[str], str]


def get_model_names(langs: LanguagePair, options: ExportOptions) -> list[str]:
    """Return the file names of both sides' models, or none if `options` ask for no model."""
    if options.uses_subwords:
        return [f"sentencepiece.{language.code}.model" for language in langs]
    return [f"truecase.{language.code}.json" for language in langs if options.truecase]


def fit_models(
    splits: DatasetSplits, langs: LanguagePair, options: ExportOptions, directory: Path
) -> list[LineTransform]:
    """Fit or load each side's model, save it in `directory`, and return its transform."""
    transforms = []
    for side, name in enumerate(get_model_names(langs, options)):
        lines = (pair.target if side else pair.source for pair in splits.read(TRAINING_SPLIT))
        with report_progress(f"Preparing {name}"):
            if options.uses_subwords:
                transforms.append(_fit_subwords(lines, side, options, directory / name))
            else:
                transforms.append(_fit_truecaser(lines, langs[side], options, directory / name))
    return transforms


def _fit_subwords(
    lines: Iterable[str], side: int, options: ExportOptions, output: Path
) -> LineTransform:
    if options.subword_model:
        path = options.subword_model[side % len(options.subword_model)]
        try:
            model = SubwordTokenizer(b"".join(read_chunks(path)))
        except InputError as error:
            raise InputError(error.problem, path) from None
    else:
        model = SubwordTokenizer.fit(lines, options.subwords)
    output.write_bytes(model.model)
    return lambda line: " ".join(model.tokenize(line))


def _fit_truecaser(
    lines: Iterable[str], language: Language, options: ExportOptions, output: Path
) -> LineTransform:
    truecaser = Truecaser.fit(map(str.split, lines), language.base)
    preprocessor = Preprocessor(language, options.tokenizer, truecaser)
    with open_output(output) as file:
        print(json.dumps(preprocessor.get_state(), ensure_ascii=False), file=file)
    return lambda line: " ".join(truecaser.truecase(line.split()))
