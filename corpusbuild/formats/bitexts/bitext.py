"""The bitext reader and writer: format selection by suffix, file pairing and the language check."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path

from corpusbuild.core.errors import InputError, OptionError, OutputError
from corpusbuild.core.languages import Language
from corpusbuild.core.progress import log
from corpusbuild.core.records import SentencePair
from corpusbuild.formats.bitexts import fast_align, line_aligned, table
from corpusbuild.formats.bitexts.columns import ColumnResolver
from corpusbuild.formats.bitexts.options import BitextInput, InputFormat
from corpusbuild.formats.io.jsonl import parse_json_objects, write_jsonl
from corpusbuild.formats.io.lines import get_format_suffix, read_lines, read_text_chunks
from corpusbuild.formats.io.parquet import read_parquet_records, write_parquet
from corpusbuild.formats.io.workbook import open_workbook
from corpusbuild.text.characters import replace_control_characters
lazy from corpusbuild.formats.bitexts.po import read_po
lazy from corpusbuild.formats.bitexts.tmx import read_tmx, write_tmx
lazy from corpusbuild.formats.bitexts.xliff import read_xliff
lazy from corpusbuild.text.language_id import check_languages

BitextFiles = tuple[Path, ...]  # one bitext: a single file, or a source file and a target file
LanguagePair = tuple[Language, Language]
BitextReader = Callable[[Path, LanguagePair, BitextInput], Iterator[SentencePair]]

_SNIFFED_LINES = 5
_LANGUAGE_SAMPLE_PAIRS = 500


def _read_delimited(
    path: Path, langs: LanguagePair, options: BitextInput
) -> Iterator[SentencePair]:
    is_csv = (options.input_format or get_format(path)) == "csv"
    lines, resolver = read_lines(path, options.encoding), ColumnResolver(langs, options)
    return table.read_delimited_pairs(path, lines, "csv" if is_csv else "tsv", resolver)


def _read_json(path: Path, langs: LanguagePair, options: BitextInput) -> Iterator[SentencePair]:
    records = parse_json_objects(path, read_text_chunks(path, options.encoding))
    return table.read_record_pairs(path, records, ColumnResolver(langs, options))


def _read_workbook(path: Path, langs: LanguagePair, options: BitextInput) -> Iterator[SentencePair]:
    return table.read_grid_pairs(path, open_workbook(path), ColumnResolver(langs, options))


def _read_parquet(path: Path, langs: LanguagePair, options: BitextInput) -> Iterator[SentencePair]:
    return table.read_record_pairs(path, read_parquet_records(path), ColumnResolver(langs, options))


# Each single-file format's suffixes and reader.
READERS: dict[InputFormat, tuple[str, BitextReader]] = {
    "tsv": (".tsv .tab", _read_delimited),
    "csv": (".csv", _read_delimited),
    "jsonl": (".jsonl .ndjson .json", _read_json),
    "xlsx": (".xlsx .xlsm .xls", _read_workbook),
    "ods": (".ods", _read_workbook),
    "parquet": (".parquet", _read_parquet),
    "tmx": (".tmx .xml", lambda path, langs, o: read_tmx(path, langs, o.encoding)),
    "xliff": (
        ".xliff .xlf .sdlxliff .mqxliff .mxliff",
        lambda path, langs, o: read_xliff(path, langs, o.encoding),
    ),
    "po": (".po", lambda path, langs, o: read_po(path, langs, o.encoding)),
    "fast_align": ("", lambda p, _, o: fast_align.read_fast_align(p, read_lines(p, o.encoding))),
}
_FORMAT_BY_SUFFIX = {s: name for name, (suffixes, _) in READERS.items() for s in suffixes.split()}


def get_format(path: Path | str) -> InputFormat | None:
    """Return the single-file format that the suffix of `path` denotes, if any."""
    return _FORMAT_BY_SUFFIX.get(get_format_suffix(path))


def read_bitext(
    paths: Sequence[Path | str],
    langs: LanguagePair,
    options: BitextInput | None = None,
    *,
    keep_rejected: bool = False,
) -> Iterator[SentencePair]:
    """Stream the pairs of one or several bitexts, with spaces for control characters.

    Pairs with an empty side are included, for the caller to count. Pairs whose `judgement` is no
    are counted in a warning and left out, unless `keep_rejected`.
    """
    options = options or BitextInput()
    for name, pairs in read_named_bitexts(group_bitexts(paths, langs, options), langs, options):
        rejected_count = 0
        for pair in pairs:
            if pair.judgement is False and not keep_rejected:
                rejected_count += 1
            elif pair.source.isprintable() and pair.target.isprintable():
                yield pair
            else:
                yield pair._replace(
                    source=replace_control_characters(pair.source),
                    target=replace_control_characters(pair.target),
                )
        if rejected_count:
            log.warning(f"{name}: left out {rejected_count:,} pairs whose judgement is no")


def group_bitexts(
    paths: Sequence[Path | str], langs: LanguagePair, options: BitextInput | None = None
) -> list[BitextFiles]:
    """Group `paths` into bitexts. Files of no single-file format are paired in order."""
    files = [Path(paths)] if isinstance(paths, str | Path) else [Path(path) for path in paths]
    options = options or BitextInput()
    if not files:
        raise InputError("no bitext was given")
    if options.input_format == "lines" and len(files) % 2:
        raise OptionError("--input-format lines takes a source file and a target file")

    def is_single_file(path: Path) -> bool:
        if options.input_format or options.columns:
            return options.input_format != "lines"
        fast_align_suffix = f".{langs[0].code}-{langs[1].code}".lower()  # as in corpus.en-ms
        return bool(get_format(path)) or get_format_suffix(path) == fast_align_suffix

    groups: list[BitextFiles] = []
    while files:
        first = files.pop(0)
        if is_single_file(first) or not files or is_single_file(files[0]):
            groups.append((first,))
        else:
            groups.append(line_aligned.order_sides(first, files.pop(0), langs, options))
    return groups


def get_display_names(bitexts: Sequence[BitextFiles]) -> list[str]:
    """Return the base name of each bitext's first file, or the whole paths if names repeat."""
    names = [files[0].name for files in bitexts]
    if len(set(names)) < len(names):
        names = [str(files[0]) for files in bitexts]
    return list(map(replace_control_characters, names))


def read_named_bitexts(
    bitexts: Sequence[BitextFiles], langs: LanguagePair, options: BitextInput, *, pad: bool = False
) -> Iterator[tuple[str, Iterator[SentencePair]]]:
    """Stream the display name and the verbatim pairs of each bitext, after its language check.

    With `pad`, two files may differ in length: see `line_aligned.read_line_aligned`.
    """
    for name, files in zip(get_display_names(bitexts), bitexts, strict=True):
        if len(files) == 2:
            pairs = line_aligned.read_line_aligned(files, langs, options, pad=pad)
        else:
            pairs = _read_single_file(files[0], langs, options)
        yield name, _check_sample(pairs, files, langs) if options.check_languages else pairs


def _check_sample(
    pairs: Iterator[SentencePair], files: BitextFiles, langs: LanguagePair
) -> Iterator[SentencePair]:
    sample = list(islice(pairs, _LANGUAGE_SAMPLE_PAIRS))
    try:
        check_languages([pair.source for pair in sample], [pair.target for pair in sample], langs)
    except InputError as error:
        raise InputError(error.problem, " and ".join(map(str, files))) from None
    return chain(sample, pairs)


def _read_single_file(
    path: Path, langs: LanguagePair, options: BitextInput
) -> Iterator[SentencePair]:
    """Read `path` by `--input-format`, or else by its suffix, or else by its first lines."""
    if format_name := options.input_format or get_format(path):
        if options.columns and format_name in ("tmx", "xliff", "po", "fast_align"):
            raise OptionError(f"--columns selects columns of a table, and {path} is {format_name}")
        return READERS[format_name][1](path, langs, options)
    remaining = read_lines(path, options.encoding)
    head = list(islice(remaining, _SNIFFED_LINES))
    lines, resolver = chain(head, remaining), ColumnResolver(langs, options)
    start = "\n".join(head).lstrip(" \n")
    if start.startswith(('{"', '[{"')):
        records = parse_json_objects(path, (line + "\n" for line in lines))
        return table.read_record_pairs(path, records, resolver)
    if fast_align.SEPARATOR in start.partition("\n")[0]:
        if all("\t" in line for line in head if line.strip()):
            readings = "--input-format tsv to split at tabs, or fast_align to split at |||"
            raise InputError(f"has both tabs and |||; give {readings}", path, 1)
        return fast_align.read_fast_align(path, lines)
    if start and "\t" not in start:
        raise InputError(
            "is not a bitext by itself: give a second, line-aligned file, or a TSV file, "
            "or name the format with --input-format",
            path,
        )
    return table.read_delimited_pairs(path, lines, "tsv", resolver)


def read_sentences(
    path: Path | str, langs: LanguagePair, encoding: str | None = None
) -> Iterator[str]:
    """Stream the non-blank lines of a text, or both sides of a single-file bitext."""
    if get_format(path):
        pairs = _read_single_file(Path(path), langs, BitextInput(encoding=encoding))
        texts: Iterable[str] = (side for pair in pairs for side in (pair.source, pair.target))
    else:
        texts = (
            text
            for line in read_lines(path, encoding)
            for text in dict.fromkeys([line, *line.replace(fast_align.SEPARATOR, "\t").split("\t")])
        )
    sentences = filter(str.strip, texts)
    if (first := next(sentences, None)) is None:
        raise InputError("holds no sentences", path)
    yield from chain([first], sentences)


def write_bitext(
    path: Path | str | None,
    pairs: Iterable[SentencePair],
    langs: LanguagePair,
    *,
    with_judgements: bool = False,
) -> None:
    """Write `pairs` with scores and origins: as TSV, unless the suffix names another format.

    `with_judgements` adds the `judgement` field to every format but TMX.
    """
    to_record = partial(table.to_record, with_judgement=with_judgements)
    match get_format(path) if path else None:
        case "tmx":
            write_tmx(path, pairs, langs)
        case "jsonl":
            write_jsonl(path, map(to_record, pairs))
        case "parquet":
            prototype = table.RECORD_PROTOTYPE | ({"judgement": ""} if with_judgements else {})
            write_parquet(str(path), map(to_record, pairs), prototype)
        case "csv":
            table.write_pair_csv(path, pairs, with_judgements)
        case "tsv" | None:
            table.write_pair_tsv(path, pairs, with_judgements)
        case other:
            raise OutputError(f"cannot write {path} as {other}; use .tsv, .csv, .jsonl or .tmx")
