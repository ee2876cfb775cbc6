import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusbuild import api
from corpusbuild.formats.sentence_judgements import read_sentence_judgements
from corpusbuild.report.review import compute_thresholds, draw_stratified

MARKUP = "</script><script>document.title='broken'</script> <img src=x>"


@pytest.fixture
def bitext(sample_pairs, tmp_path):
    """90 pairs that score 0.95, and 10 that score 0.15. Every source starts with markup."""
    rows = (
        f"{MARKUP} {source}\t{target}\t{0.15 if index < 10 else 0.95}\n"
        for index, (source, target) in enumerate(sample_pairs[:100])
    )
    (tmp_path / "bitext.tsv").write_text("source\ttarget\tscore\n" + "".join(rows), "utf-8")
    return tmp_path / "bitext.tsv"


@pytest.fixture
def page(browser, cli, bitext, tmp_path):
    """A review page of 20 pairs, which must work with no error and no request."""
    path, errors = tmp_path / "review.html", []
    assert cli("review", bitext, "--langs", "en", "ms", "--sample-size", 20, "-o", path).code == 0
    page = browser.new_page()
    page.on("console", lambda message: errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(error.message))
    page.on("request", lambda request: request.url == path.as_uri() or errors.append(request.url))
    page.goto(path.as_uri())
    yield page
    page.close()
    assert not errors


def get_verdicts(page):
    return page.locator(".pair").evaluate_all("rows => rows.map(row => row.dataset.verdict)")


def test_markup_stays_text(page):
    assert page.locator(".pair div").first.inner_text().startswith(MARKUP)
    assert page.locator("img").count() == 0


def test_keyboard_judgements_survive_a_reload_and_download(page, bitext, tmp_path):
    page.keyboard.type("yne (corrected)\nyku")
    page.reload()
    assert get_verdicts(page)[:4] == ["yes", "no", "corrected", ""]
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    path = tmp_path / "judgements.tsv"
    download.value.save_as(path)
    accepted, rejected, corrected = read_sentence_judgements([path])
    assert (accepted.is_accepted, rejected.is_accepted) == (True, False)
    assert corrected.target.endswith(" (corrected)")

    options = api.ExportOptions(format="tsv", judgements=(path,))
    api.export([bitext], ("en", "ms"), tmp_path / "export", options)
    exported = (tmp_path / "export/corpus.tsv").read_text("utf-8")
    assert corrected.target in exported
    assert rejected.source not in exported


def test_escape_cancels_a_correction(page):
    page.keyboard.type("etypo")
    page.keyboard.press("Escape")
    page.reload()
    assert get_verdicts(page)[0] == ""


def test_precision_weights_each_band_by_its_size(page):
    for text in page.locator(".pair small").all_inner_texts():
        page.keyboard.press("y" if "0.95" in text else "n")
    high, everything = (row.split("\t") for row in page.locator("#precision tr").all_inner_texts())
    # Wilson's lower bound for 10 of 10, at the effective size 10 / (1 - 10 / 90), is 74.5%.
    assert high == ["0.9", "90", "10", "100%", "75%–100%"]
    assert everything[:4] == ["0.1", "100", "20", "90%"]


def test_page_fits_a_narrow_screen(page):
    page.set_viewport_size({"width": 360, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_bitext_without_scores_is_scored_by_the_classifier(sample_pairs, tmp_path):
    path = tmp_path / "pairs.tsv"
    path.write_text("".join(f"{source}\t{target}\n" for source, target in sample_pairs), "utf-8")
    result = api.review([path], ("en", "ms"), tmp_path / "review.html")
    assert not result.has_own_scores
    assert result.bands[-1]["size"] > 0.8 * len(sample_pairs)


@given(st.lists(st.integers(-9000, 9000), min_size=1), st.sampled_from([1, 10, 9000]))
def test_thresholds_ascend_and_cover_every_score(values, divisor):
    scores = np.array(values) / divisor
    thresholds = compute_thresholds(scores)
    assert thresholds == sorted(set(thresholds))
    assert thresholds[0] <= scores.min()
    assert len(thresholds) <= 17


def test_draw_stratified_takes_from_the_bands_in_turn():
    bands = np.repeat([0, 3, 9], [2, 50, 1000])
    assert np.bincount(bands[draw_stratified(bands, 12, seed=1)])[[0, 3, 9]].tolist() == [2, 5, 5]
