import contextlib
import io
import shutil
import sys
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest
from hypothesis import settings

from corpusbuild import api
from corpusbuild.cli.app import main
from corpusbuild.pipeline.demo import SAMPLE

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The directory of evaluation data and scorers beside the checkout."""
    path = Path(__file__).resolve().parents[2] / "shared"
    if not path.is_dir():
        pytest.skip("needs the evaluation data in ../shared")
    return path


class CommandOutcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(scope="session")
def cli():
    """Run the command line in this process: `cli("score", path, stdin=b"...")`."""

    def run(*arguments, stdin=b""):
        out, err = io.TextIOWrapper(io.BytesIO(), encoding="utf-8"), io.StringIO()
        with (
            mock.patch.object(sys, "argv", ["corpusbuild", *map(str, arguments)]),
            mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin), encoding="utf-8")),
            contextlib.redirect_stdout(out),
            contextlib.redirect_stderr(err),
            pytest.raises(SystemExit) as stopped,
        ):
            main()
        out.flush()
        return CommandOutcome(stopped.value.code, out.buffer.getvalue().decode(), err.getvalue())

    return run


@pytest.fixture(scope="session")
def sample_pairs(tmp_path_factory):
    """The (English, Malay) sentence pairs of the packaged sample."""
    directory = tmp_path_factory.mktemp("sample")
    api.run_recipe(SAMPLE / "recipe.toml", {"output": directory, "stop": "align-sentences"})
    rows = (directory / "bitext.tsv").read_text("utf-8").splitlines()[1:]
    return list(dict.fromkeys(tuple(row.split("\t")[:2]) for row in rows))


@pytest.fixture(scope="module")
def browser():
    playwright_api = pytest.importorskip("playwright.sync_api", reason="needs playwright")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("needs chromium on PATH")
    with playwright_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)
