import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.text.boundaries import BOUNDARY, insert_boundaries
from corpusbuild.translation.decoder.decoding import DecoderInput, TranslationOptions, decode
from corpusbuild.translation.decoder.search_graph import SearchLimits
from corpusbuild.translation.language_model import estimate_lm
from tests.translation.helpers import VOCABULARY_SIZE, compute_log_probabilities, encode_rows


def generate_batch(random, words):
    """Two choices for each span of one or two words, and a bigram model."""
    spans = np.arange(2 * words, dtype=np.int32).reshape(words, 2)
    spans[-1, 1] = -1
    phrase = np.repeat(np.arange(2 * words - 1), 2)
    text = encode_rows([random.integers(2, VOCABULARY_SIZE, random.integers(1, 3)) for _ in phrase])
    features, reordering, context = (
        random.normal(size=shape).astype(np.float32)
        for shape in ((len(phrase), 2), (len(phrase), 6), (words, 3, 2))
    )
    # Hypotheses are merged whatever their last phrase, so its next orientation must not matter.
    reordering[:, 3:] = reordering[0, 3:]
    labels = random.integers(0, 3, (len(phrase), 2), np.int8)
    options = TranslationOptions(
        phrase, text, text.words.reshape(-1, 1), features, reordering, labels
    )
    lm, _ = estimate_lm(insert_boundaries(text), VOCABULARY_SIZE, 2)
    return DecoderInput(spans, context, np.array([0, words]), options, lm)


def enumerate_derivations(batch, left, last=(-1, 0), previous=None):
    """The words and features, but for the language model's, of each way to translate `left`."""
    if not left:
        yield [], np.zeros(11)
    options = batch.options
    for option, phrase in enumerate(options.phrase):
        span = range(phrase // 2, phrase // 2 + phrase % 2 + 1)
        if left.issuperset(span):
            jump = abs(span.start - last[1])
            orientation = 1 if span.stop == last[0] else 2 if jump else 0
            features = np.zeros(11)
            features[:2], features[2] = options.features[option], -jump
            features[3 + orientation] = options.reordering[option, orientation]
            if previous is not None:
                features[6 + orientation] = options.reordering[previous, 3 + orientation]
            features[9:] = batch.label_scores[span, options.labels[option, : len(span)]].sum(axis=0)
            for words, rest in enumerate_derivations(
                batch, left - {*span}, (span.start, span.stop), option
            ):
                yield [*options.text.get_row(option), *words], features + rest


@pytest.mark.parametrize("seed", range(10))
def test_decode_with_wide_beam_equals_exhaustive_search(seed):
    random = np.random.default_rng(seed)
    batch, weights = generate_batch(random, 4), random.uniform(0.1, 1, 12)
    outputs, features = zip(*enumerate_derivations(batch, {0, 1, 2, 3}), strict=True)
    lm = compute_log_probabilities(
        batch.lms, [[BOUNDARY], *([BOUNDARY, *o, BOUNDARY] for o in outputs)]
    )
    scores = np.column_stack([features, lm[1:] - lm[0]]) @ weights

    (nbest,) = decode(batch, weights, SearchLimits(2000, 500, 6, 100.0), 20)
    actual = [tuple(nbest.text.get_row(row)) for row in range(nbest.text.row_count)]
    assert nbest.scores[0] == pytest.approx(scores.max(), abs=1e-4)
    assert list(actual[0]) == outputs[scores.argmax()]
    assert len(set(actual)) == len(actual) == 20
    assert (np.diff(nbest.scores) <= 1e-9).all()
    np.testing.assert_allclose(nbest.features @ weights, nbest.scores, atol=1e-4)


@given(st.integers(0, 999), st.integers(1, 40), st.integers(0, 20), st.integers(1, 3))
def test_decode_with_narrow_beam_always_completes(seed, words, distortion, beam):
    random = np.random.default_rng(seed)
    batch, weights = generate_batch(random, words), random.normal(size=12)
    (nbest,) = decode(batch, weights, SearchLimits(beam, beam, distortion, 8.0), 5)
    assert nbest.text.lengths.min() >= words / 2
    np.testing.assert_allclose(nbest.features @ weights, nbest.scores, atol=1e-3)
