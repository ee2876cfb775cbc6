import pytest

from corpusbuild.core.errors import InputError
from corpusbuild.evaluation.comparison import compare_systems
from tests.evaluation.sample import QUICK, corrupt, generate_text


def test_identical_systems_have_p_one():
    reference = generate_text(60)
    output = corrupt(reference, 0.2, 1)
    folds = dict.fromkeys(range(1, 7), 10)
    (same,) = compare_systems(
        {"a": [output], "b": [output]}, [reference], QUICK, fold_sizes=folds
    ).comparisons
    assert (same.bootstrap_p, same.t_test_p, same.significant) == (1, 1, False)
    assert same.examples == () and "the same as a" in same.verdict


def test_too_few_sentences_are_never_significant():
    reference = generate_text(2)
    systems = {"bad": [corrupt(reference, 1, 1)], "perfect": [reference]}
    (comparison,) = compare_systems(systems, [reference], QUICK).comparisons
    assert not comparison.significant and "at least 20 sentences" in comparison.verdict
    assert comparison.relative_gain is None


def test_gain_in_one_fold_is_not_significant():
    reference = generate_text(300)
    old = corrupt(reference, 0.3, 1)
    systems = {"old": [old], "new": [reference[:50] + old[50:]]}
    folds = dict.fromkeys(range(1, 7), 50)
    (comparison,) = compare_systems(systems, [reference], QUICK, fold_sizes=folds).comparisons
    assert comparison.bootstrap_p < 0.01 < 0.05 < comparison.t_test_p
    assert not comparison.significant and "only one of the two tests" in comparison.verdict


def test_examples_are_largest_gains_and_losses():
    reference = generate_text(40)
    old, new = list(reference), list(reference)
    old[25], new[3] = "x", "y"
    systems = {"old": [old], "new": [new]}
    result = compare_systems(systems, [reference], source=reference, fold_sizes={4: 20, 5: 20})
    gain, loss = result.comparisons[0].examples
    assert (gain.fold, gain.line, gain.baseline_output, gain.system_bleu) == (5, 6, "x", 100)
    assert (loss.fold, loss.line, loss.source, loss.system_bleu) == (4, 4, reference[3], 0)


@pytest.mark.parametrize("references", [[["a b c d"], ["w x y z"]], ["ab", "cd"], [], [[]]])
def test_compare_systems_rejects_misshapen_references(references):
    with pytest.raises(InputError):
        compare_systems({"system": [["a b c d", "e f g h"]]}, references)


def test_verdict_uses_holm_corrected_p():
    reference = generate_text(200)
    old = corrupt(reference, 0.2, 1)
    systems = {"old": [old], "new": [reference[:9] + old[9:]]}
    (single,) = compare_systems(systems, [reference], QUICK).comparisons
    result = compare_systems(systems | {name: [old] for name in "abcdefghijk"}, [reference], QUICK)
    corrected = result.comparisons[0]
    assert single.significant and not corrected.significant
    assert corrected.holm_bootstrap_p == pytest.approx(12 * single.bootstrap_p, abs=1e-4)
    assert "Holm-corrected" in corrected.verdict and "Holm p, bootstrap" in result.summary()


def test_one_document_falls_back_to_sentence_resampling():
    reference = generate_text(30)
    result = compare_systems({"a": [reference]}, [reference], QUICK, documents="x" * 30)
    assert result.resampling_unit == "sentences" and "only one document" in result.summary()
