import operator
import os
import socket

import pytest

from corpusbuild.core.errors import InputError, OptionError, ToolError
from corpusbuild.core.parallel import Workers
from corpusbuild.formats.io.lines import read_text


@pytest.mark.parametrize(("jobs", "threads"), [(1, False), (2, False), (3, True)])
def test_map_preserves_item_order(jobs, threads):
    squares = Workers(jobs).map(pow, range(50), 2, threads=threads)
    assert list(squares) == [number**2 for number in range(50)]


def test_map_bounds_its_prefetch():
    items = iter(range(10_000))
    next(Workers(2).map(abs, items, threads=True))
    assert next(items) < 20


def test_worker_processes_get_one_thread_each():
    workers = Workers(2)
    assert os.getpid() not in set(workers.map(operator.call, [os.getpid] * 4))
    assert set(workers.map(os.getenv, ["OPENBLAS_NUM_THREADS"] * 2)) == {"1"}


def test_map_reraises_worker_error_with_its_fields(tmp_path):
    with pytest.raises(InputError) as raised:
        list(Workers(2).map(read_text, [tmp_path / "a", tmp_path / "b"]))
    assert raised.value.path == tmp_path / "a"


def test_map_raises_tool_error_when_a_worker_dies():
    with pytest.raises(ToolError, match="worker process died"):
        list(Workers(2).map(os._exit, [1, 1]))


def test_map_raises_tool_error_without_a_scheduler(monkeypatch):
    pytest.importorskip("distributed", reason="needs the dask extra")
    monkeypatch.setattr("corpusbuild.core.parallel._CONNECT_TIMEOUT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(ToolError, match=address), Workers(scheduler=address) as workers:
            list(workers.map(abs, [1, 2]))


def test_workers_rejects_zero_jobs():
    with pytest.raises(OptionError, match="--jobs"):
        Workers(0)
