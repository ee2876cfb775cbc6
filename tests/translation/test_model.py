import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from corpusbuild.alignment.words.symmetrization import WordLinks
from corpusbuild.translation.model import prepare_batch
from corpusbuild.translation.options import EngineOptions
from corpusbuild.translation.training import Trainer
from tests.translation.helpers import split_pairs, train_model


def test_translate_reorders_unseen_sentences(model, make_pairs):
    sources, targets = zip(*split_pairs(make_pairs(50, seed=1)), strict=True)
    assert model.translate(sources) == list(targets)


def test_translate_copies_oov_words(model):
    actual = model.translate([["red", "cat", "sees", "Zürich"], [], ["<s>"]])
    assert list(map(sorted, actual)) == [["Zürich", "kucing", "melihat", "merah"], [], ["<s>"]]


def test_translate_segments_long_sentences(model):
    assert model.translate([["cat"] * 1000]) == [["kucing"] * 1000]


words = st.lists(st.sampled_from(["a", "b", "c", "dog", "|", "é"]), max_size=9)


@settings(max_examples=25)
@given(st.lists(st.tuples(words, words), max_size=6), st.lists(words, max_size=4), st.booleans())
def test_translate_is_independent_of_the_batch(pairs, sentences, smoothing):
    model = train_model([(["a"], ["b"]), *pairs], {"a": 1, "b": 2}, smoothing=smoothing)
    actual = model.translate(sentences)
    assert actual == [model.translate([sentence])[0] for sentence in sentences]
    assert [bool(each) for each in actual] == [bool(each) for each in sentences]


def test_prepare_batch_keeps_deletion_options_distinct():
    links = WordLinks(np.zeros(2, np.int16), np.zeros(2, np.int16), np.arange(3))
    model = Trainer(split_pairs([("a", "b"), ("a b", "a")]), EngineOptions()).train(
        [], [], 1, links
    )
    batch, _ = prepare_batch([["a", "b"]], model)
    assert 0 in batch.options.text.lengths[batch.options.phrase == batch.spans[1, 0]]
