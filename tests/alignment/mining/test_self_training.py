import numpy as np
import pytest

from corpusbuild.alignment.mining.self_training import mine_sentences
from corpusbuild.core.parallel import Workers
from corpusbuild.formats.lexicons.dictionary import DictionaryEntry
from tests.alignment.scoring.classifier.generated_text import (
    PairEncoder,
    generate_pairs,
    split_sides,
)
from tests.alignment.synthetic_bitext import SyntheticBitext

PAIRS = generate_pairs(900, anchor_rate=0.4)
UNANCHORED = generate_pairs(700, anchor_rate=0)


def hide_pairs(pairs, count, distractor_count):
    """Return two sides in which only the first `count` sentences translate each other."""
    sources, targets = split_sides(pairs)
    stop = count + distractor_count
    return sources[:stop], targets[:count] + targets[stop : stop + distractor_count]


def count_outcomes(mined, count):
    """Return the numbers of true and false pairs at the default threshold."""
    sources, targets = mined.pairs.take(mined.probabilities >= 0.5)
    true_count = np.count_nonzero((sources == targets) & (sources < count))
    return true_count, len(sources) - true_count


def test_self_training_grows_from_shared_names_to_all_translations():
    mined = mine_sentences(*hide_pairs(PAIRS, 200, 350))
    true_count, false_count = count_outcomes(mined, 200)
    assert mined.rounds[0].pairs < 110 and true_count > 170 and false_count < 12
    assert len(set(mined.pairs.source)) == len(set(mined.pairs.target)) == mined.pairs.size


def test_unrelated_sentences_give_almost_no_pairs():
    assert count_outcomes(mine_sentences(*hide_pairs(PAIRS, 0, 450)), 0)[1] <= 2


def test_sole_candidate_needs_an_absolute_score():
    unrelated = mine_sentences(["The ferry leaves at noon."], ["Mein Bruder sammelt Briefmarken."])
    related = mine_sentences(
        ["The ferry leaves Hamburg at 12."], ["Die Fähre verlässt Hamburg um 12."]
    )
    assert count_outcomes(unrelated, 0) == (0, 0) and count_outcomes(related, 1) == (1, 0)


@pytest.mark.parametrize("resource", ["seed_pairs", "dictionaries", "encoder"])
def test_extra_resource_starts_mining_where_no_spelling_is_shared(resource):
    languages = SyntheticBitext()
    value = {
        "seed_pairs": UNANCHORED[300:],
        "dictionaries": [
            list(map(DictionaryEntry, languages.source, languages.target, strict=True))
        ],
        "encoder": PairEncoder(UNANCHORED),
    }[resource]
    mined = mine_sentences(*hide_pairs(UNANCHORED, 30, 120), **{resource: value})
    true_count, false_count = count_outcomes(mined, 30)
    assert true_count >= 26 and false_count <= 3


def test_uninformative_encoder_costs_little():
    sides = hide_pairs(PAIRS, 100, 100)
    encoder = PairEncoder([(text,) for side in sides for text in side])
    baseline, with_encoder = (
        count_outcomes(mine_sentences(*sides, encoder=e), 100) for e in (None, encoder)
    )
    assert with_encoder[0] >= baseline[0] - 5 and with_encoder[1] <= baseline[1] + 3


def test_result_does_not_depend_on_the_workers():
    sides = hide_pairs(PAIRS, 50, 100)
    serial, parallel = (mine_sentences(*sides, workers=Workers(jobs)) for jobs in (1, 2))
    np.testing.assert_array_equal(serial.pairs, parallel.pairs)
    np.testing.assert_array_equal(serial.probabilities, parallel.probabilities)
