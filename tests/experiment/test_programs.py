import os
import sys
from pathlib import Path

import pytest

from corpusbuild.core.errors import ToolError
from corpusbuild.experiment.options import CrossvalOptions
from corpusbuild.experiment.programs import find_mkcls, find_moses, run_program
from tests.experiment.moses_helpers import OPTIONS, write_script


@pytest.fixture
def moses():
    try:
        find_mkcls(OPTIONS)
        return find_moses(OPTIONS)
    except ToolError as error:
        pytest.skip(str(error))


def test_run_program_fails_without_expected_output(tmp_path):
    silent = write_script(tmp_path / "mkcls", ": > classes")
    with pytest.raises(ToolError, match="mkcls failed: it wrote no classes"):
        run_program("mkcls", [silent], tmp_path / "log", tmp_path, outputs=[tmp_path / "classes"])


@pytest.mark.parametrize("disguise", ["link", "copy", "wrapper"])
def test_find_mkcls_rejects_own_drop_in(tmp_path, disguise):
    drop_in, mkcls = Path(sys.executable).with_name("corpusbuild-mkcls"), tmp_path / "mkcls"
    if disguise == "link":
        mkcls.symlink_to(drop_in)
    else:
        write_script(mkcls, "").write_text(
            drop_in.read_text()
            if disguise == "copy"
            else '#!/bin/sh\nexec corpusbuild-mkcls "$@"\n'
        )
    with pytest.raises(ToolError, match="own drop-in"):
        find_mkcls(CrossvalOptions(giza=str(tmp_path)))


def test_find_functions_name_missing_programs(tmp_path, monkeypatch):
    monkeypatch.delenv("MOSES_HOME", raising=False)
    monkeypatch.setenv("PATH", os.devnull)
    with pytest.raises(ToolError, match="--moses DIR"):
        find_moses(OPTIONS)
    with pytest.raises(ToolError, match="needs the mkcls program"):
        find_mkcls(OPTIONS)
    monkeypatch.setenv("MOSES_HOME", str(tmp_path))
    with pytest.raises(ToolError, match="no bin/moses"):
        find_moses(OPTIONS)
    for name in "moses", "lmplz":
        write_script(tmp_path / "bin" / name, "")
    for name in "train-model.perl", "mert-moses.pl":
        write_script(tmp_path / "scripts/training" / name, "")
    with pytest.raises(ToolError, match=r"cannot find GIZA\+\+"):
        find_moses(OPTIONS)
    for name in "mgiza", "snt2cooc", "merge_alignment.py":
        write_script(tmp_path / "tools" / name, "")
    assert find_moses(OPTIONS).is_mgiza
