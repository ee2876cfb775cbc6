"""`read_collection`: dispatches files to their readers, assigns ids and collects statistics."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import batched, chain, groupby, islice
from pathlib import Path, PurePosixPath

from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import Language, parse_language
from corpusbuild.core.options import CollectionInput
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.core.progress import log
from corpusbuild.core.records import Document
from corpusbuild.formats.collections.boilerplate import remove_boilerplate
from corpusbuild.formats.collections.date_order import resolve_dates
from corpusbuild.formats.collections.document_cache import ACTIVE_CACHE
from corpusbuild.formats.collections.fields import FIELDS_HINT, parse_fields
from corpusbuild.formats.collections.files import CollectionFile, is_glob, select_files
from corpusbuild.formats.collections.raw_document import (
    UNREADABLE,
    RawDocument,
    ReadContext,
    collapse_whitespace,
)
from corpusbuild.formats.collections.registry import PLAIN_TEXT, detect_format
from corpusbuild.formats.collections.statistics import CollectionStatistics
from corpusbuild.formats.io.lines import STANDARD_INPUT, strip_compression_suffix
from corpusbuild.formats.io.table import MissingFieldError
from corpusbuild.text.characters import count_control_characters
lazy from corpusbuild.formats.collections.language_selection import LanguageSelector

_FILES_PER_TASK = 4


def read_side(
    paths: Sequence[Path | str],
    side: int,
    languages: Sequence[Language],
    options: CollectionInput | None = None,
    statistics: CollectionStatistics | None = None,
    workers: Workers | None = None,
) -> Iterator[Document]:
    """Stream the collection `paths[side]`, or its `languages[side]` part if it is both sides."""
    is_mixed = os.path.realpath(paths[0]) == os.path.realpath(paths[1])
    return read_collection(
        paths[side],
        options,
        language=languages[side],
        other_language=languages[1 - side] if is_mixed else None,
        statistics=statistics,
        workers=workers,
    )


def read_collection(
    path: Path | str,
    options: CollectionInput | None = None,
    *,
    language: Language | str | None = None,
    other_language: Language | str | None = None,
    statistics: CollectionStatistics | None = None,
    workers: Workers | None = None,
) -> Iterator[Document]:
    """Stream the documents of a file, a directory or a glob pattern.

    `language` is that of the documents, and decides how month names and eras are read. With
    `other_language`, the collection mixes the two, and only documents in `language` are yielded.
    `statistics` receives the coverage and whatever is skipped. `workers` parses files in parallel.
    """
    path, options = Path(path), options or CollectionInput()
    statistics = CollectionStatistics() if statistics is None else statistics
    statistics.path = str(path).encode(errors="backslashreplace").decode()
    codes = filter(None, (language, other_language))
    languages = [parse_language(code) if isinstance(code, str) else code for code in codes]
    parse = partial(_parse_collection, path, options, languages, statistics, workers or SERIAL)
    cache = ACTIVE_CACHE.get()
    if cache is None or path.suffix == ".jsonl":  # JSON Lines is read as fast as the cache
        return parse()
    return cache.read((path, options.fields, options.encoding, *languages), parse, statistics)


def _parse_collection(
    path: Path,
    options: CollectionInput,
    languages: list[Language],
    statistics: CollectionStatistics,
    workers: Workers,
) -> Iterator[Document]:
    # Local workers only, as a cluster may not see the user's files.
    context = ReadContext(parse_fields(options.fields), options.encoding, Workers(workers.jobs))
    selector = None
    if len(languages) == 2:
        selector = LanguageSelector(languages, statistics, workers.temporary_directory)
        context = context._replace(get_skip_reason=selector.get_skip_reason)
    errors: list[InputError] = []
    if path.is_dir() or is_glob(path):
        files = _list_files(path, languages, statistics, errors)
        files = selector.select_files(files) if selector else files
        documents = _read_files(files, context)
    elif path.exists() or str(path) == STANDARD_INPUT:
        name = strip_compression_suffix(path).name
        files = [CollectionFile(path, name, detect_format(path) or PLAIN_TEXT)]
        documents = _read_file(files[0], _strip_suffix(name), context, is_in_tree=False)
    else:
        raise InputError("no such file or directory", path)
    documents = _count_skipped(documents, statistics, errors)
    if selector:
        documents = selector.select_documents(documents)
    crawl_formats = {file.format.name for file in files if file.format.layout == "crawl"}
    documents = _check_unique_ids(documents, crawl_formats, statistics)
    documents = remove_boilerplate(documents, statistics)
    missing_fields = set(context.fields.explicit)
    for raw, date in resolve_dates(documents, context.fields.date_order, *languages[:1]):
        if missing_fields:
            missing_fields = {field for field in missing_fields if not getattr(raw, field)}
        title, author = collapse_whitespace(raw.title), collapse_whitespace(raw.author)
        retained = len(raw.text) + len(title) if raw.text and not raw.text.isspace() else 0
        statistics.add_document(
            raw.format_name, raw.id, retained, raw.dropped_characters, raw.warning
        )
        yield Document(
            raw.id, raw.text, title, date, author, raw.url, raw.alternates, raw.headings, raw.cues
        )
    if not statistics.formats:
        counts = ", ".join(f"{count:,} {reason}" for reason, count in statistics.skipped.items())
        qualifier = f" in {languages[0].code}" if selector else ""
        problem = f"holds no documents{qualifier}" + (f" (skipped: {counts})" if counts else "")
        raise errors[0] if errors else InputError(problem, path)
    if errors:
        log.warning(f"{path}: {statistics.skipped[UNREADABLE]:,} unreadable, such as {errors[0]}")
    for field in sorted(missing_fields):
        log.warning(f"{path}: no document has a {field} named {context.fields.explicit[field][0]}")


def _list_files(
    path: Path,
    languages: list[Language],
    statistics: CollectionStatistics,
    errors: list[InputError],
) -> list[CollectionFile]:
    """Return the document files of a directory or glob, and count the other files."""
    selection = select_files(path, languages)
    if not selection.files and not selection.errors:
        detect_format(selection.ignored[0])  # raises the error that names an unsupported format
        raise InputError(f"holds no document files, only such as {selection.ignored[0].name}", path)
    if selection.ignored:
        statistics.add_skipped("of other kinds", len(selection.ignored))
        log.warning(
            f"{path}: left out {len(selection.ignored):,} files of other kinds, "
            f"such as {selection.ignored[0].name}"
        )
    list(_count_skipped(map(_describe_failure, selection.errors), statistics, errors))
    return selection.files


def _strip_suffix(name: str) -> str:
    return name.removesuffix(PurePosixPath(name).suffix)


def _read_files(files: list[CollectionFile], context: ReadContext) -> Iterator[RawDocument]:
    """Stream the documents of `files` in order. Single-document files are parsed in parallel."""
    # `a.pdf` and `a.docx` keep their suffixes, so that their ids differ.
    stems = [_strip_suffix(file.name) for file in files]
    stem_counts = Counter(stems)
    tasks = [
        (file, stem if stem_counts[stem] == 1 else file.name)
        for file, stem in zip(files, stems, strict=True)
    ]
    for is_costly, group in groupby(tasks, lambda task: task[0].format.seconds_per_megabyte > 0):
        if is_costly:
            batches = list(batched(group, _FILES_PER_TASK))
            seconds = sum(_estimate_seconds(file) for batch in batches for file, _ in batch)
            results = context.workers.scale_to(seconds).map(
                _read_batch, batches, ReadContext(context.fields, context.encoding)
            )
            yield from chain.from_iterable(results)
        else:
            for file, file_id in group:
                yield from _read_file_or_failure(file, file_id, context)


def _estimate_seconds(file: CollectionFile) -> float:
    size = file.path.stat().st_size if file.path.exists() else 0
    return file.format.seconds_per_megabyte * size / 1e6


def _read_batch(
    tasks: Sequence[tuple[CollectionFile, str]], context: ReadContext
) -> list[RawDocument]:
    return [document for task in tasks for document in _read_file_or_failure(*task, context)]


def _read_file_or_failure(
    file: CollectionFile, file_id: str, context: ReadContext
) -> Iterator[RawDocument]:
    """Read one file of a directory. An error ends the file, as a record that is skipped."""
    if file.path.is_file() and not file.path.stat().st_size:
        yield RawDocument(file.path, id=file_id, format_name=file.format.name)
        return
    try:
        yield from _read_file(file, file_id, context, is_in_tree=True)
    except InputError as error:
        yield _describe_failure(error)


def _describe_failure(error: InputError) -> RawDocument:
    return RawDocument(
        error.path or "", line=error.line or 0, skip_reason=UNREADABLE, skip_detail=error.problem
    )


def _read_file(
    file: CollectionFile, file_id: str, context: ReadContext, *, is_in_tree: bool
) -> Iterator[RawDocument]:
    """Read `file` and set ids: `file_id` for its only document, else own ids or positions."""
    try:
        documents = iter(file.format.read(file.path, context))
        head = list(islice(documents, 2))
        is_crawl = file.format.layout == "crawl"
        prefers_file_id = is_in_tree and file.format.layout == "articles"
        if len(head) == 1 and not is_crawl and (prefers_file_id or not head[0].id.strip()):
            head[0].id = file_id
        is_numbered = is_crawl or (bool(head) and not head[0].id.strip())
        prefix = f"{file_id}/" if is_in_tree else ""
        for position, document in enumerate(chain(head, documents), 1):
            record_id = document.id.strip()
            if not record_id and not is_numbered:
                raise document.create_error("this document has no id, though others have")
            document.id = record_id or f"{prefix}{position}"
            document.format_name = document.format_name or file.format.name
            if count_control_characters(document.id):
                problem = f"the id {document.id!r} holds a control character or is not valid text"
                raise document.create_error(problem)
            yield document
    except MissingFieldError as error:
        raise InputError(f"{error.problem}; {FIELDS_HINT}", file.path, error.line) from None


def _count_skipped(
    documents: Iterable[RawDocument], statistics: CollectionStatistics, errors: list[InputError]
) -> Iterator[RawDocument]:
    """Yield the documents that have no `skip_reason`. `errors` receives the first failure."""
    for document in documents:
        if not document.skip_reason:
            yield document
            continue
        statistics.add_skipped(document.skip_reason)
        if document.skip_detail:
            error = document.create_error(document.skip_detail)
            statistics.add_problem(str(error))
            errors[:] = errors or [error]


def _check_unique_ids(
    documents: Iterable[RawDocument], crawl_formats: set[str], statistics: CollectionStatistics
) -> Iterator[RawDocument]:
    """Refuse a repeated id, except in `crawl_formats`, where the first record is retained."""
    origins: dict[str, tuple[Path | str, int]] = {}
    for document in documents:
        if document.id not in origins:
            origins[document.id] = document.path, document.line
            yield document
        elif document.format_name in crawl_formats:
            statistics.add_skipped("repeated")
        else:
            file, line = origins[document.id]
            origin = f"on line {line}" if file == document.path else f"in {file}"
            raise document.create_error(f"the id {document.id!r} is already used {origin}")
