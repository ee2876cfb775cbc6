import numpy as np

from corpusbuild.alignment.scoring.corpus import SentenceLayout, encode_side
from corpusbuild.alignment.scoring.time_model import synchronize_times
from corpusbuild.alignment.sentences.aligner import align_texts
from tests.alignment.synthetic_bitext import HPARAMS, SyntheticBitext, build_diagonal


def build_layout(starts):
    return SentenceLayout(np.zeros(0, int), np.stack([starts, starts + 2], 1))


def synchronize(source_starts, target_starts):
    sides = (
        encode_side([[["a"] * 200]], layouts=[build_layout(s)])[0]
        for s in (source_starts, target_starts)
    )
    return synchronize_times(*sides, build_diagonal(200), HPARAMS)


def test_synchronize_times_follows_offset_frame_rate_and_cut():
    source = np.arange(200) * 4.0
    target = source * 25 / 23.976 + 7 + 60 * (source > 400)
    times, scale = synchronize(source, target)
    assert np.median(np.abs(times[:200, 0] - target)) < 0.05 and scale < 0.5


def test_synchronize_times_ignores_unrelated_times():
    times, _ = synchronize(np.arange(200) * 4.0, np.random.default_rng(1).uniform(0, 800, 200))
    assert np.isnan(times).all()


def test_times_decide_which_repetition_was_translated():
    pairs = SyntheticBitext().generate_pairs(150)
    source, rows = [], []
    for index, (text, _) in enumerate(pairs):
        rows.append(len(source) + (index % 10 == 5))
        source += [text] * (1 + (index % 5 == 0))
    starts = np.arange(len(source)) * 4.0
    layouts = [(build_layout(starts), build_layout(starts[rows] + 30))]
    alignment = align_texts([([source], [[t for _, t in pairs]])], ("en", "hy"), layouts=layouts)
    assert [b.source for b in alignment.beads[0] if b.target] == [(row,) for row in rows]
