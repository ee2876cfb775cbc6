"""The `export` stage: clean bitexts, split them, and write training files."""

import dataclasses
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from corpusbuild.core.errors import OptionError
from corpusbuild.core.languages import are_closely_related, parse_languages
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.core.progress import log
from corpusbuild.export.data_card import DATA_CARD_FILE, write_data_card
from corpusbuild.export.manifest import REJECTION_FILE, ExportRecord, update_manifest
from corpusbuild.export.options import DATASET_FORMATS, TOKENIZED_FORMATS, ExportOptions
from corpusbuild.export.result import ExportResult
from corpusbuild.export.token_models import fit_models, get_model_names
from corpusbuild.export.writers import ExportWriter
from corpusbuild.filtering.cleaning import PairCleaner
from corpusbuild.filtering.copies import CopyFilter
from corpusbuild.filtering.pair_filter import PairFilter
from corpusbuild.filtering.preparation import TextPreparation
from corpusbuild.filtering.rejection_log import CheckedPair, RejectionLog
from corpusbuild.filtering.splits import TRAINING_SPLIT, DatasetSplits
from corpusbuild.formats.bitexts.bitext import group_bitexts, read_named_bitexts
from corpusbuild.formats.io.checksums import compute_checksum
from corpusbuild.formats.io.output import check_outputs, is_stream, open_output, stage_directory


def export(
    bitext: Sequence[Path | str],
    langs: Sequence[str],
    output: Path | str,
    options: ExportOptions | None = None,
    workers: Workers = SERIAL,
    *,
    filters: Sequence[PairFilter] = (),
) -> ExportResult:
    """Clean one or several bitexts, and write them into the directory `output` atomically.

    `output` may be `-`, a pipe or a device when the export is a single file. `filters` run after
    the built-in filters and before deduplication.
    """
    options, output, languages = options or ExportOptions(), Path(output), parse_languages(langs)
    bitexts = group_bitexts(bitext, languages, options)
    writer = ExportWriter(languages, options)
    names = [name for split in writer.splits for name in writer.get_file_names(split)]
    names += get_model_names(languages, options)
    names += [DATA_CARD_FILE] if options.format in DATASET_FORMATS else []
    inputs = [*(path for files in bitexts for path in files), *options.exclude, *options.judgements]
    if not is_stream(output):
        check_outputs([output / name for name in [*names, REJECTION_FILE]], inputs)
    elif len(names) > 1:
        raise OptionError(f"this export has several files, so -o must be a directory, not {output}")
    cleaner = PairCleaner(languages, options, filters, _select_preparation(options))
    pairs = cleaner.check(read_named_bitexts(bitexts, languages, options), workers)
    if is_stream(output):
        with tempfile.TemporaryDirectory(dir=workers.temporary_directory) as temporary_directory:
            result, _ = _write_export(pairs, cleaner, writer, Path(temporary_directory))
            path = Path(temporary_directory, names[0])
            with path.open(encoding="utf-8") as text, open_output(output) as stream:
                shutil.copyfileobj(text, stream)
        return dataclasses.replace(result, files=())
    obsolete: list[str] = []
    with stage_directory(output, obsolete) as staged:
        result, held_out_digests = _write_export(pairs, cleaner, writer, staged)
        check_outputs([output / name for name in result.files], inputs)
        checksums = {name: compute_checksum(staged / name) for name in result.files}
        record = ExportRecord(checksums, held_out_digests)
        obsolete += update_manifest(staged, output, record, inputs, options.exclude)
        writer.check_giza_files(staged, output, obsolete)
    if obsolete:
        log.warning(f"removed the rest of an earlier export from {output}: {', '.join(obsolete)}")
    return result


def _select_preparation(options: ExportOptions) -> TextPreparation:
    # Tokenised text may be escaped already, and a writer escapes at most once.
    is_pretokenized = options.is_for_training and options.tokenizer == "none"
    unescape = options.unescape or is_pretokenized or options.format in TOKENIZED_FORMATS
    if not options.is_tokenized:
        return TextPreparation("raw", unescape, repair=options.is_for_training)
    return TextPreparation(
        "normalized" if options.uses_subwords else "tokenized", unescape, options.lowercase
    )


def _write_export(
    pairs: Iterator[CheckedPair], cleaner: PairCleaner, writer: ExportWriter, directory: Path
) -> tuple[ExportResult, dict[str, str]]:
    """Write all files into `directory`. Returns the result and each held-out split's digest."""
    options, langs = writer.options, writer.langs
    digests: dict[str, str] = {}
    with open_output(directory / REJECTION_FILE) as file:
        rejections = RejectionLog(file)
        pairs = rejections.drop_rejected(pairs)
        if options.held_out_sizes or get_model_names(langs, options):
            sizes, digests = _write_splits(pairs, cleaner, writer, rejections, directory)
        else:
            sizes = {TRAINING_SPLIT: writer.write_split(pairs, TRAINING_SPLIT, directory)}
    if not sizes[TRAINING_SPLIT] and (options.is_for_training or rejections.read_count):
        raise rejections.make_empty_result_error()
    if cleaner.counts["escaped"] and options.is_for_training and not cleaner.preparation.unescape:
        log.warning(
            f"{cleaner.counts['escaped']:,} pairs hold escapes such as &amp;, which stay as they "
            "are; if the input is escaped, give --unescape"
        )
    if not rejections.counts and not options.cleans:
        (directory / REJECTION_FILE).unlink()  # preserves that of a cleaned export beside this one
    writer.write_derived_files(directory)
    result = ExportResult(
        options.format,
        (langs[0].code, langs[1].code),
        rejections.read_count,
        sizes,
        rejections.counts,
        cleaner.counts["control_characters"],
        (),
        tuple(rejections.examples),
        cleaner.counts["repaired"],
    )
    if options.format in DATASET_FORMATS:
        split_files = {split: writer.get_file_names(split)[0] for split in sizes}
        write_data_card(directory, result, options, split_files)
    paths = (path.relative_to(directory) for path in directory.rglob("*") if path.is_file())
    return dataclasses.replace(result, files=tuple(sorted(map(Path.as_posix, paths)))), digests


def _write_splits(
    pairs: Iterator[CheckedPair],
    cleaner: PairCleaner,
    writer: ExportWriter,
    rejections: RejectionLog,
    directory: Path,
) -> tuple[dict[str, int], dict[str, str]]:
    """Split `pairs` before any model is fitted. Returns the splits' sizes and held-out digests."""
    options, sizes = writer.options, {}
    is_close, copy_filter = are_closely_related(*writer.langs), CopyFilter()
    with tempfile.TemporaryFile(dir=directory) as spool_file:
        splits = DatasetSplits(
            pairs,
            spool_file,
            options.held_out_sizes,
            options.seed,
            lambda source, target: is_close or not copy_filter.is_rejected(source, target),
        )
        if not splits.pair_count:
            raise rejections.make_empty_result_error()
        splits.remove_overlap(rejections)
        transforms = fit_models(splits, writer.langs, options, directory)
        for split in writer.splits:
            pairs = splits.read(split)
            if transforms:
                pairs = (
                    CheckedPair(transforms[0](p.source), transforms[1](p.target), *p[2:])
                    for p in pairs
                )
            if transforms and split == TRAINING_SPLIT:
                pairs = rejections.drop_rejected(
                    cleaner.check_retokenized(pairs), count_as_read=False
                )
            sizes[split] = writer.write_split(pairs, split, directory)
    return sizes, {split: splits.compute_digest(split) for split in options.held_out_sizes}
