import signal
import subprocess
import sys

import pytest
from typer.main import get_command

from corpusbuild.cli.discovery import build_app


def iterate_command_names(group, prefix=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from iterate_command_names(command, (*prefix, name))
        else:
            yield (*prefix, name)


@pytest.mark.parametrize("name", [*iterate_command_names(get_command(build_app()))], ids=" ".join)
def test_help_of_each_command_has_an_example(cli, name):
    outcome = cli(*name, "--help")
    assert outcome.code == 0
    assert f"corpusbuild {' '.join(name)}" in outcome.out.partition("Example")[2]


def test_help_imports_no_heavy_library():
    run = [sys.executable, "-X", "importtime", "-m", "corpusbuild", "--help"]
    lines = subprocess.run(run, capture_output=True, text=True, check=True).stderr.splitlines()
    loaded = {line.rpartition("|")[2].strip() for line in lines}
    assert "typer" in loaded
    assert not loaded & {"numpy", "numba", "scipy", "pydantic", "sacrebleu", "lxml"}


def test_invalid_option_value_lists_the_choices(cli):
    outcome = cli("cluster", "text", "--method", "best")
    assert outcome.code != 0
    assert "ewsb-exchange" in outcome.err


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
@pytest.mark.parametrize("module", ["typer", "numpy"])
def test_signal_during_an_import_gives_one_line(name, module):
    program = f"""
import os, signal, sys
from corpusbuild.cli.app import main
def handle_event(event, arguments):
    if event == "import" and arguments[0].startswith("{module}."):
        signal.raise_signal(signal.{name})
sys.addaudithook(handle_event)
sys.argv[1:] = ["cluster", os.devnull]
main()
"""
    process = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert process.stderr.strip() == f"error: interrupted by {name}"
    assert process.returncode == 128 + signal.Signals[name]
