"""Bitexts in TSV, CSV, workbooks, JSON and Parquet."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, Literal

from corpusbuild.core.errors import InputError
from corpusbuild.core.records import SentencePair
from corpusbuild.formats.bitexts.columns import ColumnResolver
from corpusbuild.formats.bitexts.provenance import (
    OPTIONAL_COLUMNS,
    PROVENANCE,
    SIDES,
    format_provenance,
    parse_pair,
)
from corpusbuild.formats.io.delimited import SAMPLE_ROWS, CellGrid, open_delimited
from corpusbuild.formats.io.jsonl import NumberedRecord, convert_records
from corpusbuild.formats.io.output import open_output
from corpusbuild.formats.io.spreadsheet import write_spreadsheet
from corpusbuild.formats.io.table import (
    MissingFieldError,
    count_named_fields,
    iter_rows,
    select_grids,
)
from corpusbuild.text.characters import replace_control_characters

HEADER = (*SIDES, *PROVENANCE)
# The column types of `to_record`, for formats with a schema.
RECORD_PROTOTYPE = dict(zip(HEADER, ["", "", 0.0, "", "", [0], [0]], strict=True))

_JUDGED_HEADER = (*HEADER, "judgement")
_JUDGEMENT_CELLS = {True: "yes", False: "no", None: ""}
_FIELDS = dict.fromkeys([*SIDES, *OPTIONAL_COLUMNS], ())


def read_delimited_pairs(
    path: Path, lines: Iterable[str], format_name: Literal["tsv", "csv"], resolver: ColumnResolver
) -> Iterator[SentencePair]:
    count_fields = partial(count_named_fields, match=resolver.match_header, required=SIDES)
    return read_grid_pairs(path, [open_delimited(path, lines, format_name, count_fields)], resolver)


def read_grid_pairs(
    path: Path, grids: Iterable[CellGrid], resolver: ColumnResolver
) -> Iterator[SentencePair]:
    for grid, layout in select_grids(path, grids, resolver.find_layout):
        yield from map(parse_pair, iter_rows(grid, layout, _FIELDS, SIDES, SIDES))


def read_record_pairs(
    path: Path, records: Iterable[NumberedRecord], resolver: ColumnResolver
) -> Iterator[SentencePair]:
    """Stream the pairs of JSON objects or Parquet rows."""
    records = iter(records)
    sample = list(islice(records, SAMPLE_ROWS))
    records = chain(sample, records)

    @lru_cache  # the keys may change from one record to the next
    def match_keys(keys: tuple[str, ...]) -> dict[str, int]:
        indices = resolver.match_names(keys)
        values = ([record.get(key) for key in keys] for _, record in sample)
        rows = [[value if isinstance(value, str) else "" for value in row] for row in values]
        resolver.check_unambiguous(path, keys, indices, rows)
        return indices

    try:
        rows = convert_records(path, records, _FIELDS, SIDES, lambda keys: match_keys(tuple(keys)))
        yield from map(parse_pair, rows)
    except MissingFieldError as error:
        problem = f"{error.problem}; name the keys with --columns SOURCE,TARGET"
        raise InputError(problem, path, error.line) from None


def _format_cells(pair: SentencePair, with_judgement: bool) -> list[Any]:
    sides = replace_control_characters(pair.source), replace_control_characters(pair.target)
    cells = [*sides, *format_provenance(pair)]
    return [*cells, _JUDGEMENT_CELLS[pair.judgement]] if with_judgement else cells


def write_pair_tsv(
    path: Path | str | None, pairs: Iterable[SentencePair], with_judgements: bool = False
) -> None:
    with open_output(path) as file:
        file.write("\t".join(_JUDGED_HEADER if with_judgements else HEADER) + "\n")
        file.writelines("\t".join(_format_cells(pair, with_judgements)) + "\n" for pair in pairs)


def write_pair_csv(
    path: Path | str | None, pairs: Iterable[SentencePair], with_judgements: bool = False
) -> None:
    rows = (
        [*cells[:2], pair.score, *cells[3:]]
        for pair in pairs
        if (cells := _format_cells(pair, with_judgements))
    )
    write_spreadsheet(path, _JUDGED_HEADER if with_judgements else HEADER, rows)


def to_record(pair: SentencePair, with_judgement: bool = False) -> dict[str, object]:
    """Return the fields of `HEADER` that `pair` has, as JSON values."""
    record: dict[str, object] = {
        "source": replace_control_characters(pair.source),
        "target": replace_control_characters(pair.target),
    }
    if pair.score is not None:
        record["score"] = float(pair.score)
    if pair.source_document or pair.target_document:
        record["source_document"] = replace_control_characters(pair.source_document)
        record["target_document"] = replace_control_characters(pair.target_document)
    if pair.source_sentences or pair.target_sentences:
        record["source_sentences"] = list(map(int, pair.source_sentences))
        record["target_sentences"] = list(map(int, pair.target_sentences))
    if with_judgement and pair.judgement is not None:
        record["judgement"] = _JUDGEMENT_CELLS[pair.judgement]
    return record
