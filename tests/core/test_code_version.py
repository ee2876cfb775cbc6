import shutil

import clustering
from corpusbuild.core.code_version import compute_code_hash


def test_code_hash_follows_content_and_not_location(tmp_path, monkeypatch):
    expected = compute_code_hash()
    copy = shutil.copytree(clustering.__path__[0], tmp_path / "clustering")
    monkeypatch.setattr(clustering, "__path__", [str(copy)])
    assert compute_code_hash.__wrapped__() == expected
    (copy / "jit.py").write_text("")
    assert compute_code_hash.__wrapped__() != expected
