import random

import numpy as np
import pytest
import sacrebleu
from sacrebleu.significance import PairedTest
from scipy.stats import ttest_rel

from corpusbuild.evaluation.comparison import compare_systems
from corpusbuild.evaluation.significance import adjust_by_holm, compute_t_test_p
from tests.evaluation.sample import QUICK, corrupt, generate_text


def test_t_test_p_equals_scipy():
    first, second = np.random.default_rng(0).normal(30, 1, (2, 6))
    assert compute_t_test_p(second - first) == pytest.approx(
        ttest_rel(first, second).pvalue, abs=1e-6
    )
    assert compute_t_test_p(np.zeros(6)) == 1
    assert compute_t_test_p(np.ones(1)) is None


def test_bootstrap_interval_agrees_with_sacrebleu():
    reference = generate_text(300)
    old, new = corrupt(reference, 0.2, 1), corrupt(reference, 0.1, 2)
    actual = compare_systems({"old": [old], "new": [new]}, [reference])
    metrics = {"BLEU": sacrebleu.BLEU(references=[reference])}
    expected = PairedTest([("old", old), ("new", new)], metrics, None, "bs")()[1]["BLEU"][1]
    estimate = actual.systems[1].bleu
    assert estimate.value == pytest.approx(expected.score)
    assert estimate.high - estimate.value == pytest.approx(expected.ci, rel=0.12)
    assert actual.comparisons[0].bootstrap_p == pytest.approx(expected.p_value, abs=1e-6)
    assert actual.comparisons[0].significant


def test_bootstrap_false_positive_rate_is_nominal():
    reference = generate_text(100)
    comparisons = [
        compare_systems(
            {name: [corrupt(reference, 0.2, f"{name}{trial}")] for name in "ab"}, [reference], QUICK
        ).comparisons[0]
        for trial in range(60)
    ]
    assert sum(each.significant for each in comparisons) <= 7
    assert 0.35 < np.mean([each.bootstrap_p for each in comparisons]) < 0.65


def test_run_variance_widens_interval():
    reference = generate_text(400)
    old = [corrupt(reference, 0.2, seed) for seed in (1, 2, 3)]

    def compare(rates):
        new = [corrupt(reference, rate, 10 + run) for run, rate in enumerate(rates)]
        return compare_systems({"old": old, "new": new}, [reference], QUICK)

    steady, noisy = compare([0.15, 0.15, 0.15]), compare([0.03, 0.15, 0.3])
    assert steady.comparisons[0].significant and not noisy.comparisons[0].significant
    assert noisy.systems[1].run_deviation > 5 * steady.systems[1].run_deviation


@pytest.mark.parametrize("seed", [2, 3, 4])
def test_sacrebleu_p_agrees_with_sacrebleu(seed):
    reference = generate_text(200)
    old, new = corrupt(reference, 0.2, 1), corrupt(reference, 0.19, seed)
    (actual,) = compare_systems({"old": [old], "new": [new]}, [reference]).comparisons
    metrics = {"BLEU": sacrebleu.BLEU(references=[reference])}
    expected = PairedTest([("old", old), ("new", new)], metrics, None, "bs")()[1]["BLEU"][1]
    assert actual.sacrebleu_p == pytest.approx(expected.p_value, abs=0.04)
    assert actual.sacrebleu_p < actual.bootstrap_p


def test_adjust_by_holm_equals_known_values():
    assert adjust_by_holm([0.01, 0.04, 0.03, 0.005]) == [0.03, 0.06, 0.06, 0.02]
    assert adjust_by_holm([0.6, 0.7]) == [1, 1]
    assert adjust_by_holm([]) == []


def test_document_bootstrap_keeps_false_positive_rate_when_errors_cluster():
    reference, rng = generate_text(120), random.Random(0)
    documents = [index // 20 for index in range(120)]

    def generate_output():
        blocks = (reference[start : start + 20] for start in range(0, 120, 20))
        return [line for b in blocks for line in corrupt(b, 0.4 * rng.random(), rng.random())]

    false_positives = {"sentences": 0, "documents": 0}
    for _ in range(30):
        systems = {"a": [generate_output()], "b": [generate_output()]}
        for ids in None, documents:
            result = compare_systems(systems, [reference], QUICK, documents=ids)
            false_positives[result.resampling_unit] += result.comparisons[0].significant
    assert false_positives["documents"] <= 4 < 9 <= false_positives["sentences"]
