import numpy as np
import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st

from corpusbuild.evaluation.metrics import MetricSettings, compute_bleu, compute_chrf

sentences = st.lists(st.sampled_from(["a", "b", "A", "cat", "dog.", "猫"]), max_size=8).map(
    " ".join
)


@given(st.lists(st.tuples(sentences, sentences, sentences), min_size=1, max_size=6), st.booleans())
def test_bleu_and_chrf_equal_sacrebleu(rows, lowercase):
    output, *references = map(list, zip(*rows, strict=True))
    counts = MetricSettings("13a", lowercase).extract_statistics([output], references)[0]
    expected = sacrebleu.corpus_bleu(output, references, lowercase=lowercase).score
    assert compute_bleu(counts.sum(axis=0)) == pytest.approx(expected)
    expected = sacrebleu.CHRF(lowercase=lowercase).corpus_score(output, references).score
    assert compute_chrf(counts.sum(axis=0)) == pytest.approx(expected)
    each = [sacrebleu.sentence_bleu(row[0], row[1:], lowercase=lowercase).score for row in rows]
    assert compute_bleu(counts, effective_order=True) == pytest.approx(each)


def test_extract_statistics_keeps_order_across_shards():
    lines = ["w " * (number % 17) for number in range(600)]
    counts = MetricSettings("none").extract_statistics([lines], [lines])
    assert np.array_equal(counts[0, :, 0], np.arange(600) % 17)


def test_private_sacrebleu_statistics_keep_their_layout():
    """`_extract_corpus_statistics` is private, so a sacrebleu release may change it."""
    bleu, chrf = MetricSettings("none").build_metrics([["a b c d e f"]])
    assert bleu._extract_corpus_statistics(["a b c x e"], None) == [[5, 6, 4, 2, 1, 0, 5, 4, 3, 2]]
    by_order = [5, 6, 4, 4, 5, 2, 3, 4, 1, 2, 3, 0, 1, 2, 0, 0, 1, 0]
    assert chrf._extract_corpus_statistics(["a b c x e"], None) == [by_order]
