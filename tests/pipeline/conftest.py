import shutil

import pytest

from corpusbuild.pipeline.demo import SAMPLE

RECIPE = """\
langs = ["en", "ms"]
source = "en"
target = "ms"
output = "out"
jobs = 1
classes = 8

[crossval]
folds = 2
compare = ["exchange"]
"""


@pytest.fixture
def recipe(tmp_path):
    """A quick recipe for every stage, beside a copy of the sample. It writes to `out`."""
    for code in "en", "ms":
        shutil.copytree(SAMPLE / code, tmp_path / code)
    path = tmp_path / "recipe.toml"
    path.write_text(RECIPE)
    return path


@pytest.fixture(scope="session")
def contents():
    """The bytes of a run's files, but for the manifest, which holds times."""

    def read(directory):
        files = {str(path.relative_to(directory)): path for path in directory.rglob("*")}
        return {
            name: path.read_bytes()
            for name, path in files.items()
            if path.is_file() and not name.startswith((".corpusbuild", "manifest.json"))
        }

    return read
