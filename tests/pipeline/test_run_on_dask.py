"""A real Dask scheduler and two workers, on loopback."""

import functools
import json
import operator
import os
import subprocess
import sys
import threading
import time
from unittest import mock

import pytest

from corpusbuild import api
from corpusbuild.core.errors import ToolError
from corpusbuild.core.parallel import Workers
from corpusbuild.pipeline.demo import SAMPLE
from corpusbuild.pipeline.run import run_recipe

distributed = pytest.importorskip("distributed", reason="needs the dask extra")

DASK = [sys.executable, "-m", "dask"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, a client of it, and the workers' processes."""
    scheduler_file = tmp_path / "scheduler.json"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "cwd": tmp_path}
    scheduler = [*DASK, "scheduler", *LOOPBACK, "--port", "0", "--scheduler-file", scheduler_file]
    worker = [
        *DASK,
        "worker",
        *LOOPBACK,
        "--no-nanny",
        "--nthreads=1",
        "--scheduler-file",
        scheduler_file,
    ]
    processes = [subprocess.Popen(command, **quiet) for command in (scheduler, worker, worker)]
    try:
        with distributed.Client(scheduler_file=scheduler_file, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            yield json.loads(scheduler_file.read_text())["address"], client, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_dask_run_equals_local_run_after_a_worker_dies(recipe, cluster, contents):
    address, client, workers = cluster
    settings = {"crossval.folds": 6}
    local = run_recipe(recipe, {**settings, "output": recipe.parent / "local"})
    finished = threading.Event()

    def kill_a_busy_worker():
        before = recipe.parent / "out/classes"  # the last output before the folds start
        while not finished.is_set() and not (before.exists() and any(client.processing().values())):
            time.sleep(0.005)
        if not finished.is_set():
            workers[0].kill()

    killer = threading.Thread(target=kill_a_busy_worker)
    killer.start()
    try:
        remote = run_recipe(recipe, {**settings, "scheduler": address})
    finally:
        finished.set()
        killer.join()
    assert workers[0].wait(timeout=10) != 0
    assert contents(remote.folder) == contents(local.folder)
    with Workers(scheduler=address) as pool:
        assert set(pool.map(operator.call, [os.getpid] * 4)) == {workers[1].pid}


def test_map_reports_killed_workers_and_an_empty_cluster(cluster, monkeypatch):
    address, client, processes = cluster
    monkeypatch.setattr("corpusbuild.core.parallel._WORKER_POLL_SECONDS", 0.1)
    client.run_on_scheduler(lambda dask_scheduler: setattr(dask_scheduler, "allowed_failures", 0))
    log_warning = mock.Mock(side_effect=InterruptedError)  # ends the wait for a worker
    monkeypatch.setattr("corpusbuild.core.progress.log.warning", log_warning)
    with Workers(scheduler=address) as pool:
        with pytest.raises(ToolError, match="killed"):
            list(pool.map(operator.call, [functools.partial(os._exit, 1), os.getpid]))
        for process in processes:
            process.kill()
            process.wait()
        with pytest.raises(InterruptedError):
            list(pool.map(abs, [1, 2]))
        assert "has no Dask worker" in log_warning.call_args.args[0]


def test_filter_on_dask_equals_a_local_run(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr("corpusbuild.filtering.scoring.SHARD_PAIRS", 100)
    monkeypatch.setattr("corpusbuild.filtering.cleaning._SHARD_CHARACTERS", 10_000)
    for name, workers in ("local", Workers()), ("dask", Workers(scheduler=cluster[0])):
        with workers:
            paths = {"output": tmp_path / "kept.tsv", "scores": tmp_path / name}
            api.filter_bitext([SAMPLE / "noisy.tsv"], ("en", "ms"), workers=workers, **paths)
    assert (tmp_path / "dask").read_bytes() == (tmp_path / "local").read_bytes()
