import random

import pytest

from corpusbuild.translation.options import TrainOptions
from corpusbuild.translation.stage import train
from tests.translation.helpers import split_pairs, train_model

NOUNS = {"cat": "kucing", "dog": "anjing", "bird": "burung", "fish": "ikan", "goat": "kambing"}
ADJECTIVES = {"big": "besar", "small": "kecil", "red": "merah", "old": "tua", "wet": "basah"}
VERBS = {"sees": "melihat", "chases": "mengejar", "hears": "mendengar"}


@pytest.fixture(scope="session")
def make_pairs():
    """Seeded pairs of a tiny grammar, in which each adjective changes sides."""

    def make(count, seed=0):
        choose = random.Random(seed).choice

        def make_pair():
            a, b, c, d, verb = (choose(list(k)) for k in (*[ADJECTIVES, NOUNS] * 2, VERBS))
            target = NOUNS[b], ADJECTIVES[a], VERBS[verb], NOUNS[d], ADJECTIVES[c]
            return f"{a} {b} {verb} {c} {d}", " ".join(target)

        return [make_pair() for _ in range(count)]

    return make


@pytest.fixture(scope="session")
def write_pairs(tmp_path_factory):
    def write(pairs):
        directory = tmp_path_factory.mktemp("bitext")
        paths = [directory / "corpus.en", directory / "corpus.ms"]
        for side, path in enumerate(paths):
            path.write_text(
                "".join(f"{make_pair[side]}\n" for make_pair in pairs), encoding="utf-8"
            )
        return paths

    return write


@pytest.fixture(scope="session")
def model_file(make_pairs, write_pairs, tmp_path_factory):
    """Trained on raw text, with capitals and full stops."""
    raw = [[f"{side.capitalize()}." for side in make_pair] for make_pair in make_pairs(300)]
    path = tmp_path_factory.mktemp("model") / "en-ms.model"
    train(write_pairs(raw), ("en", "ms"), path, TrainOptions(classes=4))
    return path


@pytest.fixture(scope="session")
def model(make_pairs):
    return train_model(split_pairs(make_pairs(200)))
