import numpy as np
from hypothesis import given
from sacrebleu import BLEU

from corpusbuild.translation.sentence_bleu import compute_reference_statistics
from tests.translation.helpers import SENTENCES, TEXTS, encode_rows


@given(TEXTS, SENTENCES)
def test_reference_statistics_equal_sacrebleu(rows, reference):
    actual = compute_reference_statistics(encode_rows(rows), np.array(reference, np.int32))
    scorer = BLEU(tokenize="none")
    for row, statistics in zip(rows, actual.tolist(), strict=True):
        expected = scorer.corpus_score([" ".join(map(str, row))], [[" ".join(map(str, reference))]])
        assert statistics == [*expected.counts, *expected.totals, expected.ref_len]
