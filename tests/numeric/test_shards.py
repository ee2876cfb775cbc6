import pickle

import numpy as np
import pytest
from scipy.sparse import random_array

from corpusbuild.core.errors import OutputError, ToolError
from corpusbuild.core.parallel import SERIAL, Workers
from corpusbuild.numeric import shards
from corpusbuild.numeric.shards import StoredRecords, open_shards, store_array, store_rows


@pytest.fixture
def workers(tmp_path, monkeypatch):
    """Workers that store every array above 64 bytes in `tmp_path`."""
    monkeypatch.setattr(shards, "MAX_IN_MEMORY_BYTES", 64)
    with open_shards(Workers(2, temporary_directory=tmp_path)) as sharded:
        yield sharded


def sum_row(row, matrix, view, records):
    return matrix[[row]].sum(), view[row].sum(), records[row]


def test_worker_processes_read_matrices_views_and_records(workers):
    matrix = random_array((6, 50), density=0.5, format="csr", dtype=np.float32, rng=1)
    values, records = np.arange(120).reshape(12, 10), [f"é\ud800{n}" * 9 for n in range(6)]
    stored = (
        store_rows([matrix[:4], matrix[4:]], workers),
        store_array(values, workers)[10::-2, 3:],
        StoredRecords(records, workers),
    )
    expected = [sum_row(row, matrix, values[10::-2, 3:], records) for row in range(6)]
    assert list(workers.map(sum_row, range(6), *stored)) == expected
    assert (list(stored[2]), stored[2][-1], stored[2][1:3]) == (records, records[-1], records[1:3])


def test_stored_matrix_is_pickled_by_path(workers, tmp_path):
    matrix = store_rows([random_array((10, 9000), density=0.5, format="csr", rng=1)], workers)
    payload = pickle.dumps(shards._SharedArguments((matrix,)))
    assert len(payload) < 2000
    for path in tmp_path.glob("*/*"):
        path.unlink()
    with pytest.raises(ToolError, match="--temp-dir"):
        shards._run_task(0, print, pickle.loads(payload))


def test_file_is_deleted_with_its_array(workers, tmp_path):
    view = store_array(np.arange(100), workers)[50:]
    shards.release_pages()
    assert view[0] == 50 and len(list(tmp_path.glob("*/*"))) == 1
    del view
    assert not list(tmp_path.glob("*/*"))


def test_directory_is_removed_after_a_failure(tmp_path):
    with pytest.raises(KeyError), open_shards(Workers(temporary_directory=tmp_path)) as workers:
        store_array(np.zeros(10), workers)
        assert not list(tmp_path.iterdir())
        stored = store_array(np.ones(10**6), workers.scale_to(0))
        assert list(tmp_path.iterdir())
        raise KeyError(len(stored))
    assert not list(tmp_path.iterdir())


def test_missing_directory_is_an_output_error(tmp_path):
    workers = Workers(temporary_directory=tmp_path / "missing")
    with open_shards(workers) as sharded, pytest.raises(OutputError, match="--temp-dir"):
        store_array(np.ones(10**6), sharded)


def test_plain_workers_and_empty_input_stay_in_memory():
    assert list(StoredRecords([], SERIAL)) == []
    assert store_rows([], SERIAL).shape == (0, 0)


def test_take_selects_records():
    assert list(StoredRecords("abcd", SERIAL).take(np.array([3, 1]))) == ["d", "b"]
