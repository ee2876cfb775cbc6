"""The functions behind `train`, `translate` and `align-words`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from corpusbuild.alignment.words import serialization as aligner_archive
from corpusbuild.alignment.words.aligner import WordAligner, train_aligner
from corpusbuild.alignment.words.encoded_bitext import (
    EncodedBitext,
    EncodedSide,
    encode_bitext,
)
from corpusbuild.alignment.words.symmetrization import WordLinks
from corpusbuild.classes.induction import ClassLevels, induce_classes, load_classes
from corpusbuild.core.errors import InputError, OptionError
from corpusbuild.core.languages import Language, is_same_language, parse_languages
from corpusbuild.core.options import TokenizerName
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.core.progress import report_progress, track_progress
from corpusbuild.filtering.cleaning import check_pairs
from corpusbuild.filtering.mojibake import repair_mojibake
from corpusbuild.filtering.rejection_log import describe_reason
from corpusbuild.filtering.rules import ExclusionFilter
from corpusbuild.formats.bitexts.bitext import read_bitext
from corpusbuild.formats.io.batches import read_batches
from corpusbuild.formats.io.lines import read_lines
from corpusbuild.formats.io.output import check_outputs, open_output, stage_file
from corpusbuild.formats.moses.links import read_links, write_links
from corpusbuild.formats.moses.tables import FILE_NAMES
from corpusbuild.numeric.jit import Ints
from corpusbuild.numeric.ragged import compute_offsets
from corpusbuild.text.boundaries import UNKNOWN
from corpusbuild.text.characters import replace_control_characters
from corpusbuild.text.escaping import unescape
from corpusbuild.text.placeholders import MASKS
from corpusbuild.text.preprocessor import Preprocessor
from corpusbuild.translation.model import BATCH_SIZE
from corpusbuild.translation.options import (
    AlignWordsOptions,
    ClassMethod,
    TrainOptions,
    TranslateOptions,
)
from corpusbuild.translation.phrase_table.moses_export import write_moses_tables
from corpusbuild.translation.result import AlignWordsResult, TrainResult, TranslateResult
from corpusbuild.translation.serialization import Translator
from corpusbuild.translation.training import Trainer

Paths = Sequence[Path | str]
TokenPairs = Iterator[tuple[list[str], list[str]]]

_BATCHES_PER_WORKER = 4


def train(
    bitext: Paths,
    langs: Sequence[str],
    output: Path | str,
    options: TrainOptions | None = None,
    workers: Workers = SERIAL,
    *,
    moses_tables: Path | str | None = None,
) -> TrainResult:
    """Train on a bitext and save the model; with `moses_tables`, also write Moses's files there."""
    options = options or TrainOptions()
    if options.links and options.tokenizer != "none":
        raise OptionError("--links counts the words of tokenised text; add --tokenizer none")
    tables = [Path(moses_tables, name) for name in FILE_NAMES] if moses_tables else []
    class_files = options.source_classes, options.target_classes
    check_outputs(
        [output, *tables],
        [
            *bitext,
            *options.mono,
            *class_files,
            options.links,
            *options.exclude,
            *options.judgements,
        ],
    )
    translator = _train(bitext, langs, options, workers)
    with stage_file(output) as partial:
        translator.save(partial)
    model = translator.model
    if moses_tables:
        write_moses_tables(model, moses_tables, escaped=options.tokenizer == "none")
    types = (len(words) - UNKNOWN - 1 for words in (model.source_words, model.target_words))
    pairs = model.components.corpus.pair_count
    return TrainResult(pairs, next(types), next(types), model.weights, model.notes)


def _train(
    bitext: Paths, langs: Sequence[str], options: TrainOptions, workers: Workers
) -> Translator:
    languages = parse_languages(langs)
    checked = check_pairs(
        read_bitext(bitext, languages, options, keep_rejected=True), languages, options, workers
    )
    pairs, reasons = [], []
    for pair in checked:
        reasons.append(pair.rejection_reason)
        if not pair.rejection_reason:
            pairs.append((pair.source, pair.target))
    notes = [
        f"Left out {count:,} of {len(reasons):,} pairs: {describe_reason(reason)}."
        for reason, count in Counter(filter(None, reasons)).items()
    ]
    if reasons and not pairs:
        raise InputError(f"cleaning left no pair to train on. {' '.join(notes)}")
    source, target = fit_preprocessors(pairs, languages, options.tokenizer)
    mono = (_tokenize(line, target) for line in _read_mono(options, languages, notes))
    trainer = Trainer(tokenize_pairs(pairs, source, target), options, mono, workers)
    del pairs
    text, links = trainer.bitext, None
    if options.links:
        keep_mask = np.array([not reason for reason in reasons])
        keep_mask[keep_mask] = text.keep_mask
        links = _read_external_links(options.links, text._replace(keep_mask=keep_mask))
    source_method: ClassMethod = "none" if options.method == "none" else "exchange"
    mono_side = EncodedSide(text.mono, text.target.words)
    model = trainer.train(
        _get_levels(text.source, options.source_classes, source_method, options, (0,)),
        _get_levels(
            text.target,
            options.target_classes,
            options.method,
            options,
            options.class_levels,
            mono_side.iter_sentences(),
        ),
        options.seed,
        links,
    )
    return Translator(replace(model, notes=(*notes, *model.notes)), source, target)


def _read_mono(
    options: TrainOptions, languages: tuple[Language, Language], notes: list[str]
) -> Iterator[str]:
    """Stream the lines of `--mono` that overlap no `--exclude` text; count the rest in `notes`."""
    exclusion = ExclusionFilter.from_options(options, languages) if options.mono else None
    dropped_count = 0
    for path in options.mono:
        for line in map(repair_mojibake, read_lines(path, options.encoding)):
            if exclusion and exclusion.index.has_overlap(line):
                dropped_count += 1
            else:
                yield replace_control_characters(line)
    if dropped_count:
        notes.append(f"Left out {dropped_count:,} lines of --mono that overlap --exclude.")


def _get_levels(
    side: EncodedSide,
    class_file: Path | None,
    method: ClassMethod,
    options: TrainOptions,
    sizes: Sequence[int],
    mono: Iterable[list[str]] = (),
) -> ClassLevels:
    if class_file:
        return load_classes(class_file, side.words, options.classes, sizes=sizes)
    with report_progress("Making word classes"):
        sentences = side.iter_sentences()
        return induce_classes(
            sentences, method, options.classes, options.seed, mono=mono, sizes=sizes
        )


def translate(
    model: Path | str,
    text: Path | str,
    output: Path | str | None,
    options: TranslateOptions | None = None,
    workers: Workers = SERIAL,
) -> TranslateResult:
    """Translate a file or, with `-`, standard input. Lines are answered as they arrive."""
    options = options or TranslateOptions()
    check_outputs([output], [model, text])
    translator = Translator.load(model)
    if options.beam:
        translator = replace(translator, model=translator.model.replace_beam_size(options.beam))
    line_count = word_count = oov_count = 0
    batches = read_batches(text, options.encoding, BATCH_SIZE * _BATCHES_PER_WORKER * workers.jobs)
    with open_output(output) as file:
        # A progress display would get in the way of translations that are shown as they come.
        for batch in track_progress(batches, "Translating") if output else batches:
            sentences = list(map(translator.tokenize, batch))
            file.writelines(
                f"{line}\n" for line in translator.translate_tokenized(sentences, workers)
            )
            file.flush()
            tokens = [token for s in sentences for token in s.tokens if token not in MASKS]
            line_count, word_count = line_count + len(batch), word_count + len(tokens)
            oov_count += sum(token not in translator.model.source_vocabulary for token in tokens)
    return TranslateResult(line_count, word_count, oov_count)


def align_words(
    bitext: Paths,
    langs: Sequence[str],
    output: Path | str | None,
    options: AlignWordsOptions | None = None,
    workers: Workers = SERIAL,
    *,
    tokens: Path | str | None = None,
    probabilities: Path | str | None = None,
    save_aligner: Path | str | None = None,
) -> AlignWordsResult:
    """Write a line of `i-j` links per input pair.

    `tokens` gets the words that the links count, `probabilities` a number for each link, and
    `save_aligner` the model, which `options.aligner` applies to new pairs.
    """
    options, languages = options or AlignWordsOptions(), parse_languages(langs)
    check_outputs([output, tokens, probabilities, save_aligner], [*bitext, options.aligner])
    saved = _load_matching_aligner(options.aligner, languages) if options.aligner else None
    tokenizer = saved[1][0].tokenizer if saved else options.tokenizer
    if options.tokenizer not in ("none", tokenizer):
        raise OptionError(f"--aligner was saved with --tokenizer {tokenizer}, and keeps it")
    if tokenizer != "none" and not tokens:
        raise OptionError(
            f"the links would count words that only --tokenizer {tokenizer} sees; "
            "give --tokens FILE to get those words, or use --tokenizer none"
        )
    pairs = [pair[:2] for pair in read_bitext(bitext, languages, options, keep_rejected=True)]
    preprocessors = saved[1] if saved else fit_preprocessors(pairs, languages, tokenizer)
    text = encode_bitext(tokenize_pairs(pairs, *preprocessors))
    del pairs
    if saved:
        aligner, alignment = saved[0], saved[0].align(text.source, text.target, workers)
    else:
        classes = (
            _induce_flat_classes(text.source, options),
            _induce_flat_classes(text.target, options),
        )
        aligner, alignment = train_aligner(text.source, text.target, classes, workers)
    growth_ratio = aligner.hyperparameters.growth_ratio
    links = alignment.decode(options.symmetrization, options.threshold, growth_ratio)
    rows = map(links.get_row, range(text.source.text.row_count))
    write_links(output, _restore_dropped(rows, text, []))
    if probabilities:
        values = np.split(alignment.get_probabilities(links), links.offsets[1:-1])
        lines = (" ".join([f"{value:.3f}" for value in row.tolist()]) for row in values)
        _write_rows(probabilities, _restore_dropped(lines, text, ""))
    if tokens:
        sides = (map(" ".join, side.iter_sentences()) for side in (text.source, text.target))
        _write_rows(tokens, _restore_dropped(map("\t".join, zip(*sides, strict=True)), text, "\t"))
    if save_aligner:
        aligner_archive.save_aligner(save_aligner, aligner, preprocessors)
    return AlignWordsResult(len(text.keep_mask), len(links.source), text.notes)


def _load_matching_aligner(
    path: Path, languages: tuple[Language, Language]
) -> tuple[WordAligner, tuple[Preprocessor, Preprocessor]]:
    aligner, preprocessors = aligner_archive.load_aligner(path)
    trained = [preprocessor.language for preprocessor in preprocessors]
    if not all(map(is_same_language, trained, languages, strict=True)):
        raise InputError(f"was trained with --langs {trained[0].code} {trained[1].code}", path)
    return aligner, preprocessors


def _induce_flat_classes(side: EncodedSide, options: AlignWordsOptions) -> Ints:
    with report_progress("Making word classes"):
        settings = options.method, options.classes, options.seed
        levels = induce_classes(side.iter_sentences(), *settings, sizes=(0,))
    return side.encode_classes(levels[0] if levels else {})


def _write_rows(path: Path | str, rows: Iterable[str]) -> None:
    with open_output(path) as file:
        file.writelines(f"{row}\n" for row in rows)


def _restore_dropped[T](rows: Iterable[T], text: EncodedBitext, blank: T) -> Iterator[T]:
    """Yield a row for each input pair, and `blank` for the dropped ones."""
    remaining = iter(rows)
    return (next(remaining) if is_retained else blank for is_retained in text.keep_mask.tolist())


def fit_preprocessors(
    pairs: Sequence[tuple[str, str]], languages: tuple[Language, Language], tokenizer: TokenizerName
) -> tuple[Preprocessor, Preprocessor]:
    with report_progress("Learning to tokenise"):
        source, target = (
            Preprocessor.fit(languages[side], tokenizer, (unescape(pair[side]) for pair in pairs))
            for side in (0, 1)
        )
    return source, target


def tokenize_pairs(
    pairs: Iterable[tuple[str, str]], source: Preprocessor, target: Preprocessor
) -> TokenPairs:
    for left, right in track_progress(pairs, "Reading"):
        yield _tokenize(left, source), _tokenize(right, target)


def _tokenize(line: str, preprocessor: Preprocessor) -> list[str]:
    """Undo Moses's escapes, as an export has them, unless the tokens are used as they are."""
    return preprocessor.tokenize(line if preprocessor.tokenizer == "none" else unescape(line))


def _read_external_links(path: Path, text: EncodedBitext) -> WordLinks:
    sizes = zip(text.source.text.lengths.tolist(), text.target.text.lengths.tolist(), strict=True)
    links, counts = read_links(path, _restore_dropped(sizes, text, None))
    return WordLinks(
        links[:, 0].astype(np.int16), links[:, 1].astype(np.int16), compute_offsets(counts)
    )
