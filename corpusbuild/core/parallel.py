"""The one interface for parallel work: this process, the local cores, or a Dask cluster.

Results come back in the order of the items. Callers cut their work into shards of a fixed size,
so the number of workers never changes a byte.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import BrokenExecutor, CancelledError, ThreadPoolExecutor
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path
from typing import Any, Self

lazy import distributed
lazy import loky

from corpusbuild.core import progress
from corpusbuild.core.errors import OptionError, ToolError

SINGLE_THREAD_ENVIRONMENT = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS"], "1"
)
_IDLE_TIMEOUT_SECONDS = 10  # also how long a worker outlives a parent that was killed
_CONNECT_TIMEOUT_SECONDS = 15
_WORKER_POLL_SECONDS = 5
_PREFETCH_TASKS_PER_WORKER = 3
_MIN_PARALLEL_SECONDS = 2.0  # less work is done before worker processes have started

Submit = Callable[[Any], Any]  # takes an item, returns a future


class Workers:
    """Where tasks run. `Workers()` is this process alone; `jobs=None` takes every local core.

    With `scheduler`, use it as a context manager, which closes the connection.
    `temporary_directory` holds temporary shards, which every worker must be able to read; the
    default is the system's.
    """

    def __init__(
        self,
        jobs: int | None = 1,
        scheduler: str | None = None,
        temporary_directory: Path | str | None = None,
    ):
        if jobs is not None and jobs < 1:
            raise OptionError(f"--jobs must be at least 1, not {jobs}")
        self.jobs = jobs or loky.cpu_count()
        self.scheduler = scheduler
        self.temporary_directory = temporary_directory
        self._client: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._client is not None:
            self._client.close()
            self._client = None

    def scale_to(self, estimated_seconds: float) -> Workers:
        """Return `SERIAL` for a workload too small to pay for local processes, else `self`.

        Read `temporary_directory` from `self`, not from the result.
        """
        is_small = self.jobs == 1 or estimated_seconds < _MIN_PARALLEL_SECONDS
        return SERIAL if is_small and not self.scheduler else self

    def map[T, R](
        self,
        function: Callable[..., R],
        items: Iterable[T],
        *shared: Any,
        threads: bool = False,
        description: str | None = None,
    ) -> Iterator[R]:
        """Yield `function(item, *shared)` for each item, reading only a few items ahead.

        The function is defined at the top of a module, changes none of its arguments and may run
        twice. `threads` says that it spends its time in kernels that release the GIL,
        so that local workers need neither a process nor a copy of `shared`.
        """
        results = self._iterate_results(function, iter(items), shared, threads)
        if description is None:
            return results
        total = len(items) if isinstance(items, Sized) else None
        return progress.track_progress(results, description, total)

    def _iterate_results[T, R](
        self, function: Callable[..., R], items: Iterator[T], shared: tuple[Any, ...], threads: bool
    ) -> Iterator[R]:
        head = list(islice(items, 2))
        items = chain(head, items)
        if len(head) < 2 or (self.jobs == 1 and not self.scheduler):
            for item in items:
                yield _run_silently(function, item, shared)
            return
        with ExitStack() as stack:
            if self.scheduler:
                submit, slot_count = self._prepare_cluster(function, shared)
            else:
                pool = stack.enter_context(ThreadPoolExecutor(self.jobs)) if threads else None
                submit, slot_count = self._prepare_local(function, shared, pool), self.jobs
            pending: deque[Any] = deque()
            try:
                pending.extend(map(submit, islice(items, slot_count * _PREFETCH_TASKS_PER_WORKER)))
                while pending:
                    result = self._wait_for_result(pending.popleft())
                    pending.extend(map(submit, islice(items, 1)))
                    yield result
            except BrokenExecutor as error:
                raise ToolError(
                    "a worker process died, perhaps for lack of memory; try a lower --jobs"
                ) from error
            finally:
                for future in pending:
                    future.cancel()

    def _wait_for_result(self, future: Any) -> Any:
        if not self.scheduler:
            return future.result()
        had_workers = True
        while True:
            try:
                return future.result(timeout=_WORKER_POLL_SECONDS)
            except distributed.KilledWorker as error:
                raise ToolError(
                    "a task killed its Dask workers, perhaps for lack of memory"
                ) from error
            except (CancelledError, distributed.comm.CommClosedError) as error:
                raise ToolError(f"lost the Dask scheduler at {self.scheduler}") from error
            except TimeoutError:
                if future.done():  # the task's own exception, or a result that just arrived
                    return future.result()
                has_workers = bool(self._client.nthreads())
                if had_workers and not has_workers:
                    progress.log.warning(f"{self.scheduler} has no Dask worker; waiting for one")
                had_workers = has_workers

    def _prepare_local(
        self, function: Callable[..., Any], shared: tuple[Any, ...], pool: ThreadPoolExecutor | None
    ) -> Submit:
        executor = pool or loky.get_reusable_executor(
            self.jobs, timeout=_IDLE_TIMEOUT_SECONDS, env=SINGLE_THREAD_ENVIRONMENT
        )
        return lambda item: executor.submit(_run_silently, function, item, shared)

    def _prepare_cluster(
        self, function: Callable[..., Any], shared: tuple[Any, ...]
    ) -> tuple[Submit, int]:
        client = self._connect()
        # A task, unlike scattered data, is computed again when the worker that held it dies.
        shared_future = client.submit(_Opaque.unwrap, _Opaque(shared), pure=False)

        def submit(item: Any) -> Any:
            return client.submit(_run_opaque, function, _Opaque(item), shared_future, pure=False)

        return submit, max(sum(client.nthreads().values()), self.jobs)

    def _connect(self) -> Any:
        if self._client is None:
            try:
                self._client = distributed.Client(
                    self.scheduler, timeout=_CONNECT_TIMEOUT_SECONDS, set_as_default=False
                )
            except ImportError as error:
                raise ToolError("--scheduler needs the extra: pip install '.[dask]'") from error
            except (OSError, ValueError) as error:
                raise ToolError(f"no Dask scheduler at {self.scheduler}: {error}") from error
        return self._client


SERIAL = Workers()


class _Opaque:
    """Keeps Dask from walking through a value and rebuilding its tuples and lists."""

    def __init__(self, value: Any):
        self.value = value

    def unwrap(self) -> Any:
        return self.value


def _run_opaque[R](function: Callable[..., R], item: _Opaque, shared: tuple[Any, ...]) -> R:
    return _run_silently(function, item.value, shared)


def _run_silently[R](function: Callable[..., R], item: Any, shared: tuple[Any, ...]) -> R:
    with progress.use_display(None):
        return function(item, *shared)
