from dataclasses import replace

import pytest

from benchmarks.document_sets import compute_f1
from corpusbuild.alignment.documents.candidates import DocumentTask
from corpusbuild.alignment.documents.classifier import training
from corpusbuild.alignment.documents.classifier.serialization import save_classifier
from corpusbuild.alignment.documents.hyperparameters import DEFAULT_HYPERPARAMETERS
from corpusbuild.alignment.documents.options import DocumentOptions


@pytest.mark.parametrize("unit_count", [0, 2])
def test_cold_start_is_reproducible_and_pairs_documents(news, align_by_id, tmp_path, unit_count):
    en, ms, gold = news
    options, bootstrap = DocumentOptions(ignore_names=True), training.build_bootstrap_classifier()
    examples = list(training.collect_examples(DocumentTask(en, ms), gold, options, bootstrap))
    params = training.ClassifierFitHyperparameters(
        pairwise_units=unit_count, calibrator_units=unit_count, steps=300, batch_size=64
    )
    classifier = training.fit_classifier(examples, params)
    assert classifier == training.fit_classifier(examples, params)
    save_classifier(tmp_path / "weights.json", classifier, {})
    fitted = replace(DEFAULT_HYPERPARAMETERS, weights_path=tmp_path / "weights.json")
    assert compute_f1(align_by_id(en, ms, fitted), gold) > 0.9
