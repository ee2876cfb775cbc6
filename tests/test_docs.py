"""The manual's commands work as they are written."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PROGRAMS = Path(sys.executable).parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def extract_code_blocks(page, language):
    blocks = re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.S | re.M
    )
    assert blocks
    return "".join(blocks)


@pytest.fixture
def checkout(tmp_path):
    """What a checkout holds once it is installed."""
    shutil.copytree(ROOT / "recipes", tmp_path / "recipes")
    shutil.copytree(ROOT / "corpusbuild/sample", tmp_path / "corpusbuild/sample")
    for name in "Makefile", "pyproject.toml":
        shutil.copy2(ROOT / name, tmp_path)
    (tmp_path / ".venv").mkdir()
    (tmp_path / ".venv/bin").symlink_to(PROGRAMS)
    (tmp_path / ".venv/installed").touch()
    return tmp_path


def run(command, directory):
    environment = os.environ | {"PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"}
    process = subprocess.run(
        command, cwd=directory, env=environment, capture_output=True, text=True
    )
    assert process.returncode == 0, process.stderr
    return process.stdout


def test_the_readmes_commands(checkout):
    # `make test` is running now, and .ci/check-wheel tries the installation.
    script = re.sub(
        r"^(make test|pip install).*", "", extract_code_blocks("README.md", "sh"), flags=re.M
    )
    printed = run(["sh", "-ec", script], checkout)
    shown = extract_code_blocks("README.md", "text")
    for stage in re.findall(r"^(?:align|export|cluster|crossval).*", shown, re.M):
        assert stage in printed
    assert (checkout / "runs/demo/report.html").exists()


def test_the_tutorials_commands(checkout):
    printed = run(["sh", "-ec", extract_code_blocks("docs/tutorial.md", "sh")], checkout)
    assert "dinaik taraf" in printed
    assert (checkout / "runs/tutorial/my.run/report.html").exists()


def test_the_api_pages_example(checkout):
    printed = run(
        [sys.executable, "-P", "-c", extract_code_blocks("docs/api.md", "python")], checkout
    )
    assert "Exported" in printed
    assert "corpus.id no such file" in printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_and_anchors_exist(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8").lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
