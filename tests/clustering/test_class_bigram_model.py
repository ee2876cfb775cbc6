import numpy as np
import pytest

from clustering.class_bigram_model import ClassBigramModel
from clustering.counts import count_bigram_lines, count_sentences
from clustering.hyperparameters import ClusteringHyperparameters
from clustering.spelling_features import extract_spelling_features

CLASSES = range(2, 8)


@pytest.fixture(params=["text", "spelling", "pruned bigrams"])
def model(request, zipf_sentences):
    counts = count_sentences(zipf_sentences)
    if request.param == "pruned bigrams":
        pairs = zip(*counts.bigrams, strict=True)
        counts = count_bigram_lines(b"%d w%d w%d" % (n, a, b) for a, b, n in pairs if a % 3)
    features = extract_spelling_features(counts, ClusteringHyperparameters())
    spelling = features if request.param == "spelling" else []
    start = np.append(0, 2 + np.arange(len(counts.words) - 1) % len(CLASSES))
    return ClassBigramModel(counts, start, spelling)


def recompute_objective(model, classes):
    """Recount the table, and use exact logarithms."""
    before = model.class_ids
    model.set_classes(classes)
    objective = model.compute_objective()
    model.set_classes(before)
    return objective


def test_sweep_moves_word_to_class_of_maximum_objective(model):
    for word in range(1, len(model.class_ids), 3):
        old = model.class_ids[word]
        is_word = np.arange(len(model.class_ids)) == word
        objectives = {
            k: recompute_objective(model, np.where(is_word, k, model.class_ids)) for k in CLASSES
        }
        model.sweep(np.array([word], np.int32))
        assert objectives[model.class_ids[word]] == pytest.approx(
            max(objectives.values()), abs=0.05
        )
        margin = objectives.pop(old) - max(objectives.values())
        assert model.margins[word] == pytest.approx(margin, abs=0.1)


def test_sweep_keeps_table_equal_to_recount(model):
    start = model.class_ids.copy()
    model.sweep(np.arange(1, len(start), dtype=np.int32))
    updated = model.table
    model.set_classes(model.class_ids)
    assert (model.class_ids != start).any()
    assert (updated == model.table).all()


def test_merge_losses_equal_recount(model):
    losses = model.compute_merge_losses(3)
    for other in set(CLASSES) - {3}:
        merged = recompute_objective(model, np.where(model.class_ids == 3, other, model.class_ids))
        assert losses[other] == pytest.approx(model.compute_objective() - merged, abs=0.2)
    assert np.isinf(losses[[0, 1, 3, 8]]).all()


def test_merge_classes_losses_sum_to_objective_change(model):
    before = model.compute_objective()
    merges = model.merge_classes(4)
    assert set(model.class_ids) == {0, 2, 3}
    assert sum(merge.height for merge in merges) == pytest.approx(
        before - model.compute_objective(), abs=1
    )
