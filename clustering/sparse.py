"""Compressed sparse rows (CSR), without the import time of SciPy."""

from typing import NamedTuple

import numpy as np

from clustering.arrays import Ints
from clustering.jit import kernel


class CsrRows(NamedTuple):
    """Row `i` has the columns and values from `starts[i]` to `starts[i + 1]`."""

    starts: Ints
    columns: Ints
    values: np.ndarray


@kernel
def _scatter_entries(
    rows: Ints, columns: Ints, values: Ints, cursors: Ints, out_columns: Ints, out_values: Ints
) -> None:
    for i in range(len(rows)):
        index = cursors[rows[i]]
        out_columns[index], out_values[index] = columns[i], values[i]
        cursors[rows[i]] = index + 1


def group_by_row(rows: Ints, columns: Ints, values: np.ndarray, row_count: int) -> CsrRows:
    """Convert COO entries to CSR by a stable counting sort. All arrays are 32-bit."""
    starts = np.zeros(row_count + 1, np.int64)
    np.add.at(starts[1:], rows, 1)
    np.cumsum(starts, out=starts)
    matrix = CsrRows(starts, np.empty_like(columns), np.empty_like(values))
    # Values are only copied, so one compiled version serves integers and floats.
    bits, out_bits = values.view(np.int32), matrix.values.view(np.int32)
    _scatter_entries(rows, columns, bits, starts.copy(), matrix.columns, out_bits)
    return matrix
