import pytest

from tests.classes.sample import TEXT


@pytest.fixture
def directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text").write_text(TEXT, encoding="utf-8")
    (tmp_path / "tags").write_text("N V N\n" * 24)
    (tmp_path / "classes").write_text(
        "buys\t2\nfish\t4\nlin\t3\nomar\t3\nrice\t4\nsalt\t4\nsells\t2\ntea\t4\néva\t3\n",
        encoding="utf-8",
    )
    return tmp_path
