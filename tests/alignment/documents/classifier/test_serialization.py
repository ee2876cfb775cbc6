import json

import pytest

from corpusbuild.alignment.documents.classifier import features
from corpusbuild.alignment.documents.classifier.serialization import load_classifier
from corpusbuild.alignment.documents.hyperparameters import DEFAULT_HYPERPARAMETERS
from corpusbuild.core.errors import InputError

PATH = DEFAULT_HYPERPARAMETERS.weights_path


def test_weights_fitted_for_other_features_are_refused(monkeypatch):
    monkeypatch.setitem(features.FEATURES, "author", features.DocumentFeature("context", print))
    with pytest.raises(InputError, match="differ in the inputs author"):
        load_classifier(PATH)


def test_log_odds_feature_needs_no_new_weights(monkeypatch, news, align_by_id):
    veto = features.DocumentFeature("log_odds", lambda batch: -100 * (batch.pairs.source > 9))
    monkeypatch.setitem(features.FEATURES, "veto", veto)
    sources = {source for source, _ in align_by_id(*news[:2])}
    assert sources and sources <= {document.id for document in news[0][:10]}


def test_shipped_weights_record_their_training_data():
    families = json.loads(PATH.read_text("utf-8"))["provenance"]["families"]
    assert all(family["source"] and family["true_pairs"] for family in families.values())
