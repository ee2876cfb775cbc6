import json
import random
from pathlib import Path

import pytest

import corpusbuild
from corpusbuild.alignment.documents.aligner import align_collections
from corpusbuild.alignment.documents.hyperparameters import DEFAULT_HYPERPARAMETERS
from corpusbuild.alignment.documents.options import DocumentOptions
from corpusbuild.core.records import Document
from corpusbuild.formats.collections.reader import read_collection
from corpusbuild.formats.document_pairs import read_pairs

SAMPLE = Path(corpusbuild.__file__).parent / "sample"


@pytest.fixture(scope="session")
def news():
    """The demo's English and Malay articles, and their true pairs."""
    en, ms = (list(read_collection(SAMPLE / code, DocumentOptions())) for code in ("en", "ms"))
    return en, ms, {pair[:2] for pair in read_pairs(SAMPLE / "pairs.gold.tsv")}


@pytest.fixture(scope="session")
def align_by_id():
    """Align in memory, and give each pair by its ids."""

    def align(source, target, params=DEFAULT_HYPERPARAMETERS, **options):
        # Generated documents are in no real language, and matching ones have equal ids.
        options = {"check_languages": False, "ignore_names": True} | options
        alignment = align_collections(
            source, target, ["en", "ms"], DocumentOptions(**options), params=params
        )
        return {(pair.source.id, pair.target.id): pair for pair in alignment}

    return align


@pytest.fixture(scope="session")
def generate_translations():
    """Translations in two made-up languages with no letter in common.

    The first `named` documents share three numbers, and nothing else matches.
    """

    def generate(count, named, seed=1):
        rng = random.Random(seed)
        vocabularies = [
            ["".join(rng.choices(letters, k=6)) for _ in range(300)]
            for letters in ("abdegil", "mnorstu")
        ]
        sides = [], []
        for number in range(count):
            words = rng.sample(range(300), 25)
            shared = [str(rng.randrange(10**6)) for _ in range(3 * (number < named))]
            for side, vocabulary in zip(sides, vocabularies, strict=True):
                text = " ".join([vocabulary[word] for word in words] + shared)
                side.append(Document(str(number), text))
        rng.shuffle(sides[1])
        return *sides, dict(zip(*vocabularies, strict=True))

    return generate


@pytest.fixture
def save_collection(tmp_path):
    """Write documents as a collection."""

    def save(name, documents):
        rows = ({key: str(value) for key, value in d._asdict().items() if value} for d in documents)
        path = tmp_path / f"{name}.jsonl"
        path.write_text("".join(json.dumps({"text": ""} | row) + "\n" for row in rows))
        return path

    return save


@pytest.fixture(scope="session")
def story(news):
    """One article and its translation."""
    en, ms, gold = news
    return next((a, b) for a in en for b in ms if (a.id, b.id) in gold)
