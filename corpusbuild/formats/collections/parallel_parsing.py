"""Parallel parsing of the records of one large file, such as a crawl or a dump."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from corpusbuild.core.errors import InputError
from corpusbuild.core.parallel import Workers
from corpusbuild.formats.collections.raw_document import RawDocument

_BYTES_PER_TASK = 1_000_000
_SECONDS_PER_BYTE = 1e-6  # of a file that is usually compressed


def parse_records[T](
    parse: Callable[..., RawDocument],
    records: Iterable[tuple[T | RawDocument, int]],
    path: Path,
    workers: Workers,
    *arguments: Any,
) -> Iterator[RawDocument]:
    """Yield `parse(record, *arguments)` for each record of `path`, given with its size in bytes.

    A record that is a `RawDocument` already is passed through. If `records` raises `InputError`,
    all earlier records are yielded first, whatever the number of workers.
    """
    errors = []

    def read_batches() -> Iterator[list[T | RawDocument]]:
        batch, batch_size = [], 0
        try:
            for record, size in records:
                batch.append(record)
                if (batch_size := batch_size + size + 100) >= _BYTES_PER_TASK:
                    yield batch
                    batch, batch_size = [], 0
        except InputError as error:
            errors.append(error)
        yield batch

    workers = workers.scale_to(path.stat().st_size * _SECONDS_PER_BYTE)
    yield from chain.from_iterable(workers.map(_parse_batch, read_batches(), parse, arguments))
    if errors:
        raise errors[0]


def _parse_batch(
    batch: list[Any], parse: Callable[..., RawDocument], arguments: tuple[Any, ...]
) -> list[RawDocument]:
    return [each if isinstance(each, RawDocument) else parse(each, *arguments) for each in batch]
