"""`extract`: collections written as JSON Lines, as the aligners read them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from corpusbuild.core.errors import InputError, OptionError
from corpusbuild.core.languages import parse_language, parse_languages
from corpusbuild.core.options import CollectionInput
from corpusbuild.core.parallel import Workers
from corpusbuild.core.progress import track_progress
from corpusbuild.core.records import Document
from corpusbuild.formats.collections.files import expand_inputs
from corpusbuild.formats.collections.reader import read_collection
from corpusbuild.formats.collections.readers.tables import encode_document
from corpusbuild.formats.collections.statistics import CollectionStatistics
from corpusbuild.formats.io.jsonl import write_jsonl
from corpusbuild.formats.io.output import check_outputs


def extract(
    paths: Sequence[Path | str] | Path | str,
    output: Path | str | None = None,
    options: CollectionInput | None = None,
    workers: Workers | None = None,
    *,
    lang: str | None = None,
    other_lang: str | None = None,
) -> list[CollectionStatistics]:
    """Write the documents of `paths` to `output` (default: standard output), one object a line.

    `lang` is the documents' language. With `other_lang`, the collections mix the two languages,
    and only the documents in `lang` are written. With several paths, an id that is already taken
    gets its collection's path as a prefix. Returns the statistics of each path.
    """
    paths = [paths] if isinstance(paths, Path | str) else paths
    if other_lang and not lang:
        raise OptionError("--other-lang needs --lang, the language to extract")
    if lang:
        parse_languages([lang, other_lang]) if other_lang else parse_language(lang)
    check_outputs([output], expand_inputs(paths))
    statistics = [CollectionStatistics() for _ in paths]

    def read_documents() -> Iterator[Document]:
        used_ids: set[str] = set()
        for path, path_statistics in zip(paths, statistics, strict=True):
            for document in read_collection(
                path,
                options,
                language=lang,
                other_language=other_lang,
                statistics=path_statistics,
                workers=workers,
            ):
                if len(paths) > 1:
                    if document.id in used_ids:
                        document = document._replace(id=f"{path_statistics.path}/{document.id}")
                    if document.id in used_ids:
                        raise InputError(f"the id {document.id!r} is already used", path)
                    used_ids.add(document.id)
                yield document

    write_jsonl(output, map(encode_document, track_progress(read_documents(), "Extracting")))
    return statistics
