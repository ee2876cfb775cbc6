import pickle

import numpy as np
import pytest

from corpusbuild.alignment.scoring.classifier.model import DEFAULT_THRESHOLD
from corpusbuild.alignment.scoring.classifier.training import fit_pair_classifier
from corpusbuild.core.errors import OptionError
from corpusbuild.formats.lexicons.dictionary import DictionaryEntry
from tests.alignment.scoring.classifier.generated_text import (
    PairEncoder,
    generate_pairs,
    misalign,
    split_sides,
)
from tests.alignment.synthetic_bitext import SyntheticBitext

PAIRS = generate_pairs(700)
UNANCHORED = generate_pairs(500, anchor_rate=0)


def compute_pass_rate(classifier, pairs, encoder=None):
    return np.mean(classifier.score(*split_sides(pairs), encoder) >= DEFAULT_THRESHOLD)


def compute_separation(classifier, pairs, encoder=None):
    """Return by how many nats a pair outscores its target beside another source."""
    true, false = (
        classifier.compute_log_odds(*split_sides(p), encoder) for p in (pairs, misalign(pairs))
    )
    return np.median(true - false)


@pytest.fixture(scope="module")
def noisy_classifier():
    return fit_pair_classifier(*split_sides(PAIRS[:450] + misalign(PAIRS[450:600])))


def test_classifier_separates_the_noise_of_its_own_sample(noisy_classifier):
    assert 0.2 < noisy_classifier.noise_rate < 0.35
    assert compute_pass_rate(noisy_classifier, PAIRS[:450]) > 0.9
    assert compute_pass_rate(noisy_classifier, misalign(PAIRS[450:600])) < 0.05


def test_classifier_rejects_truncations_and_changed_numbers_in_new_text(noisy_classifier):
    pairs = PAIRS[600:]
    truncated = [(s, " ".join(t.split()[: len(t.split()) // 2]) + ".") for s, t in pairs]
    changed = [(s, t[:-1] + "7.") for s, t in pairs if t[-2].isdigit()]
    assert compute_pass_rate(noisy_classifier, pairs) > 0.9
    assert compute_pass_rate(noisy_classifier, truncated) < 0.2
    assert compute_pass_rate(noisy_classifier, changed) < 0.2


def test_clean_bitext_passes():
    classifier = fit_pair_classifier(*split_sides(PAIRS[:300]))
    assert classifier.noise_rate < 0.05
    assert compute_pass_rate(classifier, PAIRS[:300]) >= 0.99


def test_pair_gains_nothing_from_itself_or_its_duplicates():
    source, target, other = "Quux wibble flob zorp", "Ծաք ջոփ ճիւ ղօֆ", "Ռեչ փաջ ւիճ ֆօղ"
    duplicates = [(f"{source} {n}.", f"{target} {n}.") for n in range(20)] + [(source, target)] * 20
    classifier = fit_pair_classifier(*split_sides([*duplicates, ("Xyzzy", other), *PAIRS[:100]]))
    # The last source is new, so its fold follows from the target.
    sources = [source, source, source + " x", source + " x"]
    seen, unseen, variant, unseen_variant = classifier.compute_log_odds(
        sources, [target, other] * 2
    )
    assert seen < unseen + 1
    assert variant < unseen_variant + 1


def test_scores_do_not_depend_on_sharding_or_pickling(noisy_classifier):
    whole = noisy_classifier.score(*split_sides(PAIRS[400:500]))
    copy = pickle.loads(pickle.dumps(noisy_classifier))
    shards = [copy.score(*split_sides(PAIRS[start : start + 25])) for start in range(400, 500, 25)]
    np.testing.assert_allclose(np.concatenate(shards), whole, atol=1e-5)


@pytest.mark.parametrize("resource", ["seed_pairs", "dictionaries", "encoder"])
def test_extra_resource_improves_a_tiny_bitext(resource):
    pairs, languages = UNANCHORED[:25], SyntheticBitext()
    value = {
        "seed_pairs": UNANCHORED[100:],
        "dictionaries": [
            list(map(DictionaryEntry, languages.target, languages.source, strict=True))
        ],
        "encoder": PairEncoder(pairs),
    }[resource]
    baseline = compute_separation(fit_pair_classifier(*split_sides(pairs)), pairs)
    classifier = fit_pair_classifier(*split_sides(pairs), **{resource: value})
    helped = compute_separation(classifier, pairs, value if resource == "encoder" else None)
    assert helped > baseline + 2


def test_rejected_pairs_do_not_train_the_lexicon():
    pairs, new_pairs = UNANCHORED[:200], UNANCHORED[200:250]
    labels = dict.fromkeys(range(len(pairs)), False)
    rejected = fit_pair_classifier(*split_sides(pairs), labels=labels)
    assert rejected.feature_model.lexicon.strengths.nnz == 0
    assert np.isfinite(rejected.score(*split_sides(new_pairs))).all()


@pytest.mark.parametrize("size", [0, 1, 3, 25])
def test_tiny_inputs_pass_and_empty_sides_score_zero(size):
    classifier = fit_pair_classifier(*split_sides(PAIRS[:size]))
    assert (classifier.score(*split_sides(PAIRS[:size])) >= DEFAULT_THRESHOLD).all()
    assert classifier.score(["", "Word", ""], ["Word", " ", ""]).max() < 1e-6


def test_sample_too_small_for_an_estimate_is_presumed_clean():
    assert fit_pair_classifier(*split_sides(PAIRS[:10])).prior_log_odds > 5


def test_very_long_pairs_are_scored(noisy_classifier):
    source, target = (" ".join(side) for side in split_sides(PAIRS[600:]))
    other = " ".join(split_sides(PAIRS[:100])[1])
    assert (noisy_classifier.score([source, source], [target, other]) > 0.5).tolist() == [
        True,
        False,
    ]


def test_scoring_requires_the_encoder_of_training(noisy_classifier):
    with pytest.raises(OptionError, match="trained without --encoder"):
        noisy_classifier.score(["a"], ["b"], PairEncoder([("a", "b")]))
