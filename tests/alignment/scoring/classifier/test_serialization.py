import numpy as np
import pytest

from corpusbuild.alignment.scoring.classifier.serialization import (
    CLASSIFIER_FORMAT,
    load_classifier,
    save_classifier,
)
from corpusbuild.alignment.scoring.classifier.training import fit_pair_classifier
from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import parse_languages
from corpusbuild.formats.model_archive import read_model, write_model
from tests.alignment.scoring.classifier.generated_text import generate_pairs, split_sides

LANGUAGES = parse_languages(["en", "hy"])
PAIRS = generate_pairs(80)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    classifier = fit_pair_classifier(*split_sides(PAIRS[:60]), languages=LANGUAGES)
    assert classifier.language_penalties
    path = tmp_path_factory.mktemp("classifier") / "pairs.model"
    save_classifier(path, classifier, LANGUAGES)
    return classifier, path


def test_loaded_classifier_gives_equal_scores_and_bytes(saved, tmp_path):
    classifier, path = saved
    loaded = load_classifier(path, LANGUAGES)
    np.testing.assert_array_equal(*(c.score(*split_sides(PAIRS)) for c in (classifier, loaded)))
    save_classifier(tmp_path / "again.model", loaded, LANGUAGES)
    assert (tmp_path / "again.model").read_bytes() == path.read_bytes()


def test_load_classifier_rejects_other_languages(saved):
    with pytest.raises(InputError, match="trained with --langs en hy"):
        load_classifier(saved[1], LANGUAGES[::-1])


@pytest.mark.parametrize(
    ("key", "corrupt"),
    [
        ("link_targets", lambda targets: targets + 10**6),
        ("source_statistics", lambda statistics: statistics[:, :5]),
        ("pair_weights", lambda weights: weights[:, :3]),
        ("features", lambda names: names[:1]),
    ],
)
def test_load_classifier_rejects_inconsistent_arrays(saved, tmp_path, key, corrupt):
    parts = read_model(saved[1], CLASSIFIER_FORMAT)
    write_model(tmp_path / "bad.model", parts | {key: corrupt(parts[key])}, CLASSIFIER_FORMAT)
    with pytest.raises(InputError, match="damaged"):
        load_classifier(tmp_path / "bad.model", LANGUAGES)
