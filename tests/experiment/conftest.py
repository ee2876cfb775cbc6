import random

import pytest

NOUNS = {"cat": "kucing", "dog": "anjing", "bird": "burung", "fish": "ikan", "goat": "kambing"}
ADJECTIVES = {"big": "besar", "small": "kecil", "red": "merah", "old": "tua"}
VERBS = {"sees": "melihat", "chases": "mengejar", "hears": "mendengar"}


@pytest.fixture(scope="session")
def toy_pairs():
    """360 different pairs of a tiny grammar, in which the adjective changes sides."""
    pairs = [
        (
            f"the {adjective} {first} {verb} the {second} {time}",
            f"{NOUNS[first]} {ADJECTIVES[adjective]} itu {VERBS[verb]} {NOUNS[second]} itu {masa}",
        )
        for first in NOUNS
        for second in NOUNS
        for adjective in ADJECTIVES
        for verb in VERBS
        for time, masa in (("now", "sekarang"), ("today", "hari ini"))
    ]
    return random.Random(0).sample(pairs, 360)


@pytest.fixture
def write_bitext(tmp_path):
    def write(pairs, stem="corpus", langs=("en", "ms")):
        paths = [tmp_path / f"{stem}.{code}" for code in langs]
        for path, lines in zip(paths, zip(*pairs, strict=True), strict=True):
            path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return paths

    return write


@pytest.fixture
def bitext(write_bitext, toy_pairs):
    return write_bitext(toy_pairs[:90])


@pytest.fixture
def spy(monkeypatch):
    """Record the arguments of each call of a function, which still runs."""

    def install_spy(owner, name):
        calls, original = [], getattr(owner, name)

        def record_call(*arguments, **keywords):
            calls.append(arguments)
            return original(*arguments, **keywords)

        monkeypatch.setattr(owner, name, record_call)
        return calls

    return install_spy
