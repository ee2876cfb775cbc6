import random

import numpy as np
import pytest

from corpusbuild.alignment.documents.classifier.calibration import select_threshold
from corpusbuild.core.records import Document


@pytest.mark.parametrize("seed", range(8))
def test_scores_are_probabilities_for_any_text(align_by_id, seed):
    rng = random.Random(seed)
    pieces = ["?", "7", "a", "北京", "ماليزيا", "\u200b", "Kuala Lumpur", "x" * 500, "😀", "²", "ǅ"]
    source, target = (
        [
            Document(
                str(number), *(" ".join(rng.choices(pieces, k=rng.randrange(4))) for _ in "tt")
            )
            for number in range(rng.randint(1, 9))
        ]
        for _ in "st"
    )
    totals = dict.fromkeys((document.id for document in source), 0)
    for (left, _), pair in align_by_id(source, target, top=9).items():
        assert 0 <= pair.score <= 1
        totals[left] += pair.score
    assert max(totals.values()) <= 2.01  # near-duplicates share one probability


def test_select_threshold_drops_only_when_expected_f1_is_high():
    assert select_threshold(np.array([0.95] * 50 + [0.45] * 50)) < 0.45
    assert select_threshold(np.full(100, 0.2)) == select_threshold(np.zeros(0)) == 0.5
