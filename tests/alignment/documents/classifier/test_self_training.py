from types import SimpleNamespace

import numpy as np
import pytest

from benchmarks.document_sets import compute_f1
from corpusbuild.alignment.documents.classifier.self_training import select_round


def build_identity_pairs(count):
    return {(str(number), str(number)) for number in range(count)}


def test_judgements_seed_self_training(generate_translations, align_by_id, tmp_path):
    source, target, _ = generate_translations(120, named=0)
    (tmp_path / "j.tsv").write_text("".join(f"{number}\t{number}\tyes\n" for number in range(70)))
    assert (
        compute_f1(
            align_by_id(source, target, judgements=tmp_path / "j.tsv"), build_identity_pairs(120)
        )
        > 0.95
    )


@pytest.mark.parametrize(
    ("after", "selected"),
    [
        ([0.95] * 20, 1),  # learning helped
        ([0.6] * 5 + [0.3] * 15, 0),  # the expected F1 drops
        ([0.05] * 20, 1),  # it found the collections unrelated
    ],
)
def test_self_training_keeps_initial_scores_when_expected_f1_drops(after, selected):
    rounds = [
        SimpleNamespace(
            probabilities=np.array(probabilities),
            matching=np.arange(20),
            is_final=probabilities is after,
        )
        for probabilities in ([0.8] * 20, after)
    ]
    assert select_round(iter(rounds)) is rounds[selected]
