"""Memory-mapped arrays, sparse matrices and records in a temporary directory.

A stored array is an ordinary NumPy array over a file. `ShardedWorkers.map` sends it, and any view
of it, to other processes by its path, so workers read only the pages that they use. Small arrays
stay in memory, and a small job creates no directory.
"""

import copy
import io
import mmap
import os
import pickle
import shutil
import tempfile
import weakref
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO, overload

import numpy as np
from numpy.typing import DTypeLike
from scipy.sparse import csr_array

from corpusbuild.core.errors import OutputError, ToolError
from corpusbuild.core.parallel import Workers
from corpusbuild.numeric.ragged import compute_offsets
from corpusbuild.numeric.sparse_rows import build_csr

MAX_IN_MEMORY_BYTES = 1 << 22  # of one array


class _FileMapping(mmap.mmap):
    path: str


_MAPPINGS: weakref.WeakSet[_FileMapping] = weakref.WeakSet()


def _map_file(path: str) -> _FileMapping:
    try:
        # Writable, because Numba would compile every kernel again for read-only arrays.
        with Path(path).open("r+b") as file:
            mapping = _FileMapping(file.fileno(), 0)
    except OSError as error:
        advice = "--temp-dir must name a directory that every worker can read and write"
        raise ToolError(f"cannot open the shard {path}: {error.strerror}; {advice}") from None
    mapping.path = path
    _MAPPINGS.add(mapping)
    return mapping


def release_pages() -> None:
    """Drop all stored arrays from this process's resident memory. They are reread on access."""
    for mapping in list(_MAPPINGS) if hasattr(mmap, "MADV_DONTNEED") else ():
        mapping.madvise(mmap.MADV_DONTNEED)


class _PathPickler(pickle.Pickler):
    """Pickles an array over a stored file as that file's path and the array's position in it."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, _FileMapping):
            return _map_file, (value.path,)
        base = value
        while isinstance(base, np.ndarray):
            base = base.base
        if not (isinstance(base, _FileMapping) and value.size and Path(base.path).exists()):
            return NotImplemented
        offset = value.ctypes.data - np.frombuffer(base, np.uint8).ctypes.data
        return np.ndarray, (value.shape, value.dtype, base, offset, value.strides)


_load_pickle = lru_cache(maxsize=1)(pickle.loads)  # the tasks of one `map` share their mappings


class _SharedArguments:
    """Is pickled once by `_PathPickler`, and unpickled only in the process that runs a task."""

    def __init__(self, values: tuple[Any, ...] | None, payload: bytes = b""):
        self.values, self.payload = values, payload

    def __reduce__(self) -> tuple[Any, ...]:
        if not self.payload:
            _PathPickler(buffer := io.BytesIO(), pickle.HIGHEST_PROTOCOL).dump(self.values)
            self.payload = buffer.getvalue()
        return _SharedArguments, (None, self.payload)


def _run_task[R](item: Any, function: Callable[..., R], shared: _SharedArguments) -> R:
    values = _load_pickle(shared.payload) if shared.values is None else shared.values
    return function(item, *values)


class ShardedWorkers(Workers):
    """`Workers` with a store of memory-mapped arrays. `open_shards` creates it."""

    def __init__(self, workers: Workers, directories: list[str]):
        super().__init__(workers.jobs, workers.scheduler, workers.temporary_directory)
        self._workers, self._directories = workers, directories

    def scale_to(self, estimated_seconds: float) -> ShardedWorkers:
        scaled = ShardedWorkers(self._workers.scale_to(estimated_seconds), self._directories)
        scaled.temporary_directory = self.temporary_directory
        return scaled

    def map[T, R](
        self, function: Callable[..., R], items: Iterable[T], *shared: Any, **options: Any
    ) -> Iterator[R]:
        """Like `Workers.map`. Stored arrays inside `shared`, but not `items`, travel by path."""
        yield from self._workers.map(
            _run_task, items, function, _SharedArguments(shared), **options
        )
        release_pages()

    def create_file(self) -> tuple[BinaryIO, str]:
        if not self._directories:
            directory = tempfile.mkdtemp(prefix="corpusbuild-", dir=self.temporary_directory)
            self._directories.append(str(Path(directory).resolve()))
        descriptor, path = tempfile.mkstemp(dir=self._directories[0])
        return os.fdopen(descriptor, "wb"), path


@contextmanager
def open_shards(workers: Workers) -> Iterator[ShardedWorkers]:
    """Give `workers` a store in their `temporary_directory`, and remove its files on exit.

    If `workers` has a store already, that one is used and stays open.
    """
    if isinstance(workers, ShardedWorkers):
        yield workers
        return
    directories: list[str] = []
    try:
        yield ShardedWorkers(workers, directories)
    finally:
        for directory in directories:
            shutil.rmtree(directory, ignore_errors=True)


def _remove_file(path: str) -> None:
    with suppress(OSError):
        Path(path).unlink()


class ArrayWriter:
    """Concatenates blocks into one flat array, in a file once it is large.

    With plain `Workers`, which have no store, the array stays in memory.
    """

    def __init__(self, dtype: DTypeLike, workers: Workers):
        self._dtype, self._workers = np.dtype(dtype), workers
        self._buffer = bytearray()
        self._file: BinaryIO | None = None
        self._path = ""

    def append(self, block: np.ndarray | bytes) -> None:
        if not isinstance(block, bytes):
            block = np.ascontiguousarray(block, self._dtype).ravel().view(np.uint8)
        for start in range(0, len(block), MAX_IN_MEMORY_BYTES):
            self._buffer += memoryview(block[start : start + MAX_IN_MEMORY_BYTES])  # type: ignore
            if len(self._buffer) > MAX_IN_MEMORY_BYTES:
                self._flush()

    def _flush(self) -> None:
        if not isinstance(self._workers, ShardedWorkers):
            return
        try:
            if self._file is None:
                self._file, self._path = self._workers.create_file()
            self._file.write(self._buffer)
            self._file.flush()
        except OSError as error:
            directory = self._workers.temporary_directory or tempfile.gettempdir()
            problem = f"cannot write temporary shards to {directory}: {error.strerror}"
            raise OutputError(f"{problem}; choose another directory with --temp-dir") from None
        self._buffer.clear()

    def finish(self) -> np.ndarray:
        """Return the array. Its file is deleted when the array and its views are."""
        if self._file is None:
            return np.frombuffer(self._buffer, self._dtype)
        self._flush()
        self._file.close()
        mapping = _map_file(self._path)
        weakref.finalize(mapping, _remove_file, self._path)
        return np.ndarray(len(mapping) // self._dtype.itemsize, self._dtype, mapping)


def store_array(values: np.ndarray, workers: Workers) -> np.ndarray:
    """Return `values` itself if it is small, and otherwise a memory-mapped copy."""
    if values.nbytes <= MAX_IN_MEMORY_BYTES or not isinstance(workers, ShardedWorkers):
        return values
    writer = ArrayWriter(values.dtype, workers)
    writer.append(values)
    return writer.finish().reshape(values.shape)


class MatrixWriter:
    """Stacks blocks of rows into one CSR matrix, whose large arrays are memory-mapped."""

    def __init__(self, workers: Workers):
        self._values = ArrayWriter(np.float32, workers)
        self._columns = ArrayWriter(np.int32, workers)
        self._lengths = [np.zeros(0, np.int32)]
        self._column_count = 0

    def append(self, block: csr_array) -> None:
        self._values.append(block.data)
        self._columns.append(block.indices)
        self._lengths.append(np.diff(block.indptr))
        self._column_count = max(self._column_count, block.shape[1])

    def finish(self) -> csr_array:
        offsets = compute_offsets(np.concatenate(self._lengths))
        if offsets[-1] >= 2**31:
            raise ToolError("a sparse matrix has 2**31 values or more; divide the input")
        return build_csr(self._values.finish(), self._columns.finish(), offsets, self._column_count)


def store_rows(blocks: Iterable[csr_array], workers: Workers) -> csr_array:
    """Stack `blocks`, holding only one at a time in memory."""
    writer = MatrixWriter(workers)
    for block in blocks:
        writer.append(block)
    return writer.finish()


class StoredRecords[T](Sequence[T]):
    """A sequence of pickled `records`, such as texts or documents. A slice is a list."""

    def __init__(self, records: Iterable[T], workers: Workers):
        writer, lengths = ArrayWriter(np.uint8, workers), array("q")
        for record in records:
            writer.append(payload := pickle.dumps(record, pickle.HIGHEST_PROTOCOL))
            lengths.append(len(payload))
        self._bytes = writer.finish()
        offsets = store_array(compute_offsets(np.asarray(lengths)), workers)
        self._starts, self._stops = offsets[:-1], offsets[1:]

    def take(self, selection: np.ndarray) -> StoredRecords[T]:
        """Return the records at the indices or mask `selection`, without copying them."""
        view = copy.copy(self)
        view._starts, view._stops = self._starts[selection], self._stops[selection]
        return view

    def __len__(self) -> int:
        return len(self._starts)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return [self[position] for position in range(len(self))[index]]
        return pickle.loads(self._bytes[self._starts[index] : self._stops[index]].data)
