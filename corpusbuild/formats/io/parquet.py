"""Parquet files as streams of records. pyarrow is the optional extra `parquet`."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from importlib.util import find_spec
from itertools import batched
from pathlib import Path
from typing import Any

lazy import pyarrow
lazy from pyarrow import parquet

from corpusbuild.core.errors import InputError, ToolError
from corpusbuild.formats.io.jsonl import NumberedRecord, convert_records
from corpusbuild.formats.io.output import stage_file
from corpusbuild.formats.io.table import Columns, Row

_READ_BATCH_SIZE = 1000
_ROW_GROUP_SIZE = 50_000


def require_pyarrow() -> None:
    if not find_spec("pyarrow"):
        raise ToolError("Parquet needs the extra: pip install '.[parquet]'")


def read_parquet_records(path: Path | str) -> Iterator[NumberedRecord]:
    """Stream the rows of `path` as dictionaries, numbered from 1."""
    require_pyarrow()
    if not Path(path).is_file():
        raise InputError("no such file", path)
    try:
        with parquet.ParquetFile(path) as file:
            batches = file.iter_batches(_READ_BATCH_SIZE, use_threads=False)
            yield from enumerate((row for batch in batches for row in batch.to_pylist()), 1)
    except (pyarrow.ArrowException, OSError, ValueError) as error:
        raise InputError(f"is damaged, encrypted or not Parquet ({error})", path) from None


def read_parquet(path: Path | str, columns: Columns, required: Collection[str]) -> Iterator[Row]:
    """Stream the rows of `path`. Column names are matched as by `read_table`."""
    return convert_records(path, read_parquet_records(path), columns, required)


def write_parquet(
    path: Path | str, records: Iterable[Mapping[str, Any]], prototype: Mapping[str, Any]
) -> None:
    """Write `records` with the column types of `prototype`. A missing key is null."""
    require_pyarrow()
    schema = pyarrow.Table.from_pylist([prototype]).schema
    with stage_file(path) as partial, parquet.ParquetWriter(partial, schema) as writer:
        for batch in batched(records, _ROW_GROUP_SIZE):
            writer.write_table(pyarrow.Table.from_pylist(list(batch), schema))
