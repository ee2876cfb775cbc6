import pickle
from pathlib import Path

import pytest

from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import parse_languages
from corpusbuild.text.language_id import LanguageClassifier, check_languages, sample_excerpts

NTREX_LINES = Path(__file__).parents[3] / "shared/data/raw/ntrex-languages/lines"


@pytest.mark.parametrize("code", ["ms", "ru", "tpi"])
def test_check_languages_rejects_only_swapped_order(samples, code):
    langs = parse_languages(["en", code])
    check_languages(samples["en"], samples[code], langs)
    with pytest.raises(InputError, match=r"swapped.*English \(en\).*--no-check-languages"):
        check_languages(samples[code], samples["en"], langs)


@pytest.mark.parametrize(("code", "repeats"), [("ms", 1), ("zh", 1), ("tpi", 10)])
def test_check_languages_rejects_one_language_on_both_sides(samples, code, repeats):
    texts = samples["en"] * repeats
    with pytest.raises(InputError, match="both sides are in English"):
        check_languages(texts, texts[::-1], parse_languages(["en", code]))


@pytest.mark.parametrize("codes", ["ms id", "id min", "ms ms-x-ptk", "qaa qab"])
def test_check_languages_accepts_close_or_unknown_pair(samples, codes):
    texts = samples["ms"] * 10
    assert check_languages(texts, texts, parse_languages(codes.split())) is None


@pytest.mark.parametrize("texts", [[], [""], ["1 2 3"], ["OK"], ["\ud800"]])
def test_check_languages_accepts_sample_without_evidence(texts):
    assert check_languages(texts, texts, parse_languages(["en", "ms"])) is None


def test_check_languages_accepts_half_untranslated_side(samples):
    langs = parse_languages(["en", "ms"])
    assert check_languages(samples["en"], samples["ms"] + samples["en"], langs) is None


@pytest.mark.skipif(not NTREX_LINES.is_dir(), reason="needs ../shared/data")
def test_check_languages_accepts_every_ntrex_language():
    lines = {path.stem: path.read_text().splitlines()[:40] for path in NTREX_LINES.iterdir()}
    english = lines.pop("en")
    for code, texts in lines.items():
        assert check_languages(english, texts, parse_languages(["en", code])) is None


@pytest.mark.parametrize("code", ["ms", "tpi"])
def test_classifier_scores_other_side_and_wrong_script(samples, code):
    fitted = LanguageClassifier.fit(
        samples["en"] * 5, samples[code] * 5, parse_languages(["en", code])
    )
    texts = [*samples[code], "We think that they will come back to the school.", samples["ru"][0]]
    scores = pickle.loads(pickle.dumps(fitted)).score(texts, 1)
    assert (scores.other_side > 0.5).nonzero()[0].tolist() == [6]
    assert scores.wrong_script.nonzero()[0].tolist() == [7]
    assert scores.third_language[:7].max() < 0.5


def test_classifier_scores_third_language(samples):
    fitted = LanguageClassifier.fit(samples["en"], samples["ms"], parse_languages(["en", "ms"]))
    assert fitted.score(samples["fr"], 0).third_language[0] > 0.9


def test_classifier_keeps_identical_text_of_close_pair(samples):
    fitted = LanguageClassifier.fit(samples["ms"], samples["ms"], parse_languages(["ms", "id"]))
    assert fitted.score(samples["ms"], 1).other_side.max() < 0.1


def test_classifier_accepts_empty_input():
    fitted = LanguageClassifier.fit([], [], parse_languages(["en", "tpi"]))
    assert [len(values) for values in fitted.score([], 0)] == [0, 0, 0]
    assert fitted.score([""], 1).other_side.tolist() == [0]


def test_sample_excerpts_bounds_count_and_length():
    excerpts = sample_excerpts(["a" * 5000 + "b" * 5000] * 10, 3)
    assert len(excerpts) == 3
    assert excerpts[0].count("a") == excerpts[0].count("b") == 500
