"""These tests also notice a change in the private Numba API that the cache subclasses."""

import os
import subprocess
import sys

import pytest

KERNELS = """
from clustering.jit import kernel
from clustering.settings_under_test import FACTOR, {record}

@kernel
def scale(record):
    return FACTOR * record[0]

print(scale({record}(2)), sum(scale.stats.cache_hits.values()))
"""
SETTINGS = "import typing\nFACTOR = {factor}\nclass {record}(typing.NamedTuple):\n    value: int"


@pytest.fixture
def run_kernel(tmp_path):
    """Run a kernel in a new process; return its result and its number of cache hits."""

    def run(factor=3, record="First", cache=tmp_path / "cache"):
        (tmp_path / "kernels_under_test.py").write_text(KERNELS.format(record=record))
        settings = SETTINGS.format(factor=factor, record=record)
        (tmp_path / "settings_under_test.py").write_text(settings)
        program = (
            f"import clustering; clustering.__path__.append({str(tmp_path)!r}); "
            "import clustering.kernels_under_test"
        )
        environment = os.environ | {"NUMBA_CACHE_DIR": str(cache), "PYTHONDONTWRITEBYTECODE": "1"}
        output = subprocess.check_output([sys.executable, "-c", program], env=environment)
        return tuple(map(int, output.split()))

    return run


def test_cache_follows_constants_and_classes_of_other_files(run_kernel):
    assert run_kernel() == (6, 0)
    assert run_kernel() == (6, 1)
    assert run_kernel(factor=4) == (8, 0)
    assert run_kernel(record="Other") == (6, 0)


def test_kernel_runs_uncached_without_a_writable_directory(run_kernel, tmp_path):
    (tmp_path / "file").touch()
    assert run_kernel(cache=tmp_path / "file") == (6, 0)
