import pytest


@pytest.fixture
def bitext(tmp_path):
    """Save pairs as two line-aligned files, and return their paths."""

    def save(pairs, stem="in"):
        paths = [tmp_path / f"{stem}.src", tmp_path / f"{stem}.tgt"]
        for path, lines in zip(paths, zip(*pairs, strict=True), strict=True):
            path.write_bytes("".join(line + "\n" for line in lines).encode())
        return paths

    return save
