import tempfile
import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import parse_languages
from corpusbuild.core.records import SentencePair
from corpusbuild.experiment.folds import split_into_folds, use_fixed_test_set
from corpusbuild.experiment.stage import crossval
from corpusbuild.experiment.systems import plan_systems
from corpusbuild.experiment.training_data import TrainingData
from corpusbuild.text.escaping import escape
from tests.experiment.helpers import LANGS, create_options, read_lines

TEST_PAIR = (
    "the zebra's foal hears 12 old goats today",
    "anak kuda belang itu mendengar 12 kambing tua, hari ini",
)
TRANSFORMS = [
    str.upper,
    str.title,
    lambda text: text.replace("12", "2024"),
    lambda text: text.replace(" ", "\u00a0 "),
    lambda text: text.replace(",", " ;"),
    lambda text: escape(f'"{text}"'),
    lambda text: f"Hujan turun. {text}. Kucing tidur.",
    lambda text: f"katanya {text} lagi",
]


def build_training_set(pairs, test=(), **changes):
    options = create_options(compare=("none",), **changes)
    pairs, test = ([SentencePair(*pair) for pair in rows] for rows in (pairs, test))
    folds = (use_fixed_test_set(test) if test else split_into_folds(pairs, options)).folds
    data = TrainingData(pairs, [], folds, parse_languages(LANGS), options)
    return data.get_training_set(folds[0], plan_systems(options, LANGS)[0])


def translate_test_pair(pairs, extra, mono, **changes):
    with tempfile.TemporaryDirectory() as name:
        paths = [Path(name, stem) for stem in ("main.tsv", "extra.tsv", "test.tsv", "mono.ms")]
        for path, rows in zip(paths, (pairs, extra, [TEST_PAIR], zip(mono)), strict=True):
            path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
        files = {"extra": (paths[1],), "test": (paths[2],), "mono": (paths[3],)}
        options = create_options(compare=("exchange",), **files, **changes)
        result = crossval(paths[0], LANGS, Path(name, "out"), options)
        counts = result.methods[1].folds[0]
        hypotheses = read_lines(Path(name, "out/with-extra/fold1/hypothesis.txt"))
        return hypotheses, counts.training_pairs, counts.mono_lines


@pytest.fixture(scope="module")
def clean_texts(toy_pairs):
    texts = toy_pairs[:30], toy_pairs[30:40], [target for _, target in toy_pairs[40:50]]
    return texts, translate_test_pair(*texts)


@settings(max_examples=20)
@given(
    transforms=st.lists(st.sampled_from(TRANSFORMS), max_size=3, unique=True),
    sides=st.sampled_from([(0,), (1,), (0, 1)]),
)
def test_planted_reference_does_not_change_translations(clean_texts, transforms, sides):
    (pairs, extra, mono), expected = clean_texts
    planted = list(TEST_PAIR)
    for transform in sorted(transforms, key=TRANSFORMS.index):
        planted = list(map(transform, planted))
    unrelated = "the zebra foal was there with the others", "anak kuda belang ada di sana juga"
    pair = tuple((planted if side in sides else unrelated)[side] for side in (0, 1))
    actual = translate_test_pair([pair, *pairs], [*extra, pair], [planted[1], *mono])
    assert actual == expected


def test_planted_reference_changes_translations_with_keep_duplicates(clean_texts):
    (pairs, extra, mono), expected = clean_texts
    actual = translate_test_pair([TEST_PAIR, *pairs], extra, mono, keep_duplicates=True)
    assert actual[0] != expected[0]


@pytest.mark.parametrize("width", [10, 20, 45])
def test_hard_wrapped_reference_is_removed_from_mono_text(tmp_path, width):
    lines = ["Hujan turun.", *textwrap.wrap(TEST_PAIR[1], width), "Kucing tidur."]
    (tmp_path / "mono").write_text("\n".join(lines))
    text, _ = build_training_set([("Tea", "Teh")], [TEST_PAIR], mono=(tmp_path / "mono",))
    assert text.mono == ["Hujan turun.", "Kucing tidur."]


def test_overlap_and_empty_pairs_are_left_out_and_counted(tmp_path):
    test = [("Good morning.", "Selamat pagi."), ("", ""), ("Yes.", "Ya.")]
    clean = [("Tea", "Teh"), ("Yes. We sell tea.", "Ya. Kami jual teh.")]
    overlap = [("good  morning .", "Pagi."), ("Morning!", "selamat pagi")]
    (tmp_path / "mono").write_text("SELAMAT PAGI .\nHujan.\n")
    arguments = [*clean, *overlap, (" ", "Susu"), ("Fish", "")], test
    text, counts = build_training_set(*arguments, mono=(tmp_path / "mono",))
    assert text == (clean, ["Hujan."], ["Good morning.", "", "Yes."])
    assert (counts.repeated_pairs, counts.repeated_mono_lines, counts.empty_pairs) == (2, 1, 2)
    text, _ = build_training_set(*arguments, mono=(tmp_path / "mono",), keep_duplicates=True)
    assert (text.pairs, len(text.mono)) == ([*clean, *overlap], 2)


def test_cleaning_rules_apply_to_training_pairs_only(toy_pairs):
    pairs = [(*pair, 0.1 if row % 2 else 0.9) for row, pair in enumerate(toy_pairs[:30])]
    text, counts = build_training_set(pairs, min_score=0.5)
    assert text.pairs == toy_pairs[10:30:2]
    assert (counts.test_pairs, counts.rejected_pairs) == (10, {"low alignment score": 10})


def test_fold_without_training_pairs_is_an_error():
    with pytest.raises(InputError, match="--keep-duplicates"):
        build_training_set([("same", "sama")] * 12)
