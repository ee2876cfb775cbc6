import pytest

from corpusbuild.text.boundaries import UNKNOWN
from corpusbuild.translation.features.weights import get_initial_weights
from corpusbuild.translation.options import EngineOptions
from corpusbuild.translation.training import Trainer
from tests.translation.helpers import split_pairs, train_model


def test_train_keeps_optimal_weights_and_uses_held_out_pairs(make_pairs):
    once = [([f"q{chr(0x4E00 + n)}"], [f"t{n}"]) for n in range(800)]
    pairs = [
        (s + a, t + b) for (s, t), (a, b) in zip(split_pairs(make_pairs(800)), once, strict=True)
    ]
    model = train_model(pairs)
    assert model.weights == get_initial_weights(2)
    assert not any("tune" in note for note in model.notes)
    assert model.translate([source for source, _ in once]) == [target for _, target in once]


def test_train_uses_class_lm_unless_classes_in_alignment(make_pairs):
    pairs = split_pairs(make_pairs(30))
    classes = {word: index % 3 for _, target in pairs for index, word in enumerate(target)}
    assert "class_lm" in train_model(pairs, classes).weights
    alignment_only = train_model(pairs, classes, classes_in="alignment")
    assert "class_lm" not in alignment_only.weights
    assert alignment_only.components.lexical_selection.classes[UNKNOWN:].tolist() == [1] * 14


@pytest.mark.parametrize("word", ["tebing", "bank"])
def test_train_uses_monolingual_text_in_the_lm(word):
    pairs = split_pairs([("bank", "tebing"), ("bank", "bank"), ("the", "itu")] * 5)
    model = train_model(pairs, mono=[[word, "itu"]] * 20)
    assert model.translate([["bank", "the"]]) == [[word, "itu"]]


def test_train_builds_one_class_lm_per_level(make_pairs):
    pairs = split_pairs(make_pairs(30))
    words = sorted({word for _, target in pairs for word in target})
    levels = [{word: i % size for i, word in enumerate(words)} for size in (2, 5, 3)]
    model = Trainer(pairs, EngineOptions()).train([], levels, 1)
    assert list(model.weights)[-3:] == ["class_lm", "class_lm2", "class_lm3"]
    assert model.translate([pairs[0][0]]) == [pairs[0][1]]
