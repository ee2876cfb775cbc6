import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.alignment.documents.hyperparameters import DEFAULT_HYPERPARAMETERS
from corpusbuild.alignment.documents.weighted_features import sentiment
from corpusbuild.alignment.documents.weighted_features.entity_recognition import recognize_entities
from tests.alignment.documents.weighted_features.conftest import tag_texts

PARAMS = DEFAULT_HYPERPARAMETERS.weighted_features


WORDS = st.sampled_from(["not", "good", "bad", "very", ",", "Ship", "of", "bin", "\n\n", "Dr."])


@pytest.mark.parametrize(
    ("language", "text", "label"),
    [
        ("en", "The school is good", "positive"),
        ("en", "The school isn't very good", "negative"),
        ("en", "The school is not dirty", "positive"),
        ("en", "Not new, but good", "positive"),
        ("en", "The ship carries rice", "neutral"),
        ("en", "", "neutral"),
        ("ms", "Sekolah itu bagus", "positive"),
        ("ms", "Sekolah itu tidak bagus", "negative"),
        ("ms", "Bagus tetapi sangat kotor", "negative"),
    ],
)
def test_label_polarities_handles_negation(lexicon, language, text, label):
    assert sentiment.label_polarities(
        sentiment.compute_polarities(tag_texts(lexicon, language, text), PARAMS), PARAMS
    ) == [label]


@given(st.lists(st.lists(WORDS | st.text(max_size=4)).map(" ".join), min_size=1, max_size=4))
def test_polarity_is_independent_of_other_documents(lexicon, texts):
    together = tag_texts(lexicon, "en", *texts)
    separately = [
        sentiment.compute_polarities(tag_texts(lexicon, "en", text), PARAMS)[0] for text in texts
    ]
    assert sentiment.compute_polarities(together, PARAMS).tolist() == pytest.approx(separately)
    assert recognize_entities(together)[1].row_count == len(texts)


@pytest.mark.parametrize("language", ["en", "id"])
def test_sentiment_accuracy_reaches_target(cli, shared, language):
    path = shared / "data" / "sentiment" / f"{language}.test.csv"
    done = cli(
        "lexicons", "sentiment", path, "--lang", language, "--lexicons", shared / "data/lexicons"
    )
    with path.open(encoding="utf-8") as file:
        gold = {row["id"]: row["label"] for row in csv.DictReader(file)}
    rows = csv.DictReader(io.StringIO(done.out), delimiter="\t")
    assert sum(gold[row["id"]] == row["label"] for row in rows) >= 0.65 * len(gold)
