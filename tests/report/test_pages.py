import dataclasses
import json

import pytest

from corpusbuild.formats.collections.reader import read_collection
from corpusbuild.pipeline.demo import SAMPLE
from corpusbuild.pipeline.run import run_recipe
from corpusbuild.report.pages import write_page

SCRIPT = "<script>document.title='broken'</script><img src=x>"
CHINESE, JAWI = "洪水过后", "بنجير د كامڤوڠ"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """The sample, with markup, Chinese and Jawi in its headlines."""
    directory = tmp_path_factory.mktemp("report")
    for code, start in ("en", f"{SCRIPT} {CHINESE}"), ("ms", JAWI):
        articles = read_collection(SAMPLE / code)
        rows = ({"id": a.id, "title": f"{start} {a.title}", "text": a.text} for a in articles)
        (directory / f"{code}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    overrides = {"crossval.folds": 2, "crossval.compare": "exchange,random", "title": SCRIPT}
    overrides |= {"source": directory / "en.jsonl", "target": directory / "ms.jsonl"}
    overrides |= {"output": directory / "out", "export.max-length": 15}
    return run_recipe(SAMPLE / "recipe.toml", overrides)


@pytest.fixture
def page(browser, run):
    """The report, which must load and work with no error and no request."""
    page, errors, address = browser.new_page(), [], run.report.as_uri()
    page.on("console", lambda message: errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(error.message))
    page.on("request", lambda request: request.url == address or errors.append(request.url))
    page.goto(address)
    yield page
    page.close()
    assert not errors


def test_markup_in_a_headline_is_shown_as_text(page):
    assert page.locator(".documents .pair b").first.inner_text().startswith(SCRIPT)
    assert page.title().startswith(SCRIPT)
    assert page.locator("script, img").count() == 1


def test_each_script_runs_in_its_own_direction(page):
    def get_direction(text):
        cell = page.locator(".sentences [dir]:visible", has_text=text).first
        return cell.evaluate("cell => getComputedStyle(cell).direction")

    assert (get_direction(CHINESE), get_direction(JAWI)) == ("ltr", "rtl")


@pytest.mark.parametrize("width", [360, 1280])
def test_the_page_fits_the_screen(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_searching_finds_a_words_class(page, run):
    number = next(c.number for c in run.results["cluster-en"].classes if "in" in c.words)
    section = page.locator(".classes").first
    section.get_by_label("Find a word").fill("in")
    shown = section.locator(".members:visible b").all_inner_texts()
    assert f"Class {number}" in shown
    assert len(shown) <= 2  # "In" may have a class of its own


def test_checkbox_filters_low_confidence_pairs(page):
    section = page.locator(".documents")
    everything = section.locator(".pair:visible").count()
    section.get_by_role("checkbox").check()
    assert section.locator(".pair:visible").count() == section.locator("[data-doubtful]").count()
    assert section.locator(".pair:visible").count() < everything


def test_funnel_totals_match_the_inputs(run):
    steps = {
        step.name: step for result in run.results.values() for step in result.get_funnel_steps()
    }
    assert steps["Documents, en"].total == steps["Documents, ms"].total == 40
    assert steps["Exported pairs"].total == steps["Sentence pairs"].retained
    assert steps["Exported pairs"].dropped["too long"] > 0


def test_a_huge_result_becomes_a_sample_under_five_megabytes(run, tmp_path):
    result = run.results["align-sentences"]
    first = result.sample[0]
    bead = dataclasses.replace(first.beads[0], source_text="<" * 100_000)
    document = dataclasses.replace(first, beads=[bead] * 100, bead_count=100)
    write_page(dataclasses.replace(result, sample=[document] * 20, documents=20), tmp_path / "p")
    assert 500_000 < (tmp_path / "p").stat().st_size < 5_000_000
    assert "This is a sample" in (tmp_path / "p").read_text()


@pytest.mark.parametrize("command", ["align-docs", "align-sentences"])
def test_a_command_writes_its_own_page(cli, run, tmp_path, command):
    pairs = ["--pairs", run.folder / "pairs.tsv"] if command == "align-sentences" else []
    arguments = [SAMPLE / "en", SAMPLE / "ms", "--langs", "en", "ms", *pairs]
    assert cli(command, *arguments, "--html", tmp_path / "page.html").code == 0
    assert next(read_collection(SAMPLE / "en")).title in (tmp_path / "page.html").read_text()


def test_score_writes_its_own_page(cli, run, tmp_path):
    folds = run.folder / "crossval"
    outputs = [folds / method / "fold1/hypothesis.txt" for method in ("exchange", "random")]
    reference = folds / "folds/fold1/reference.txt"
    assert cli("score", *outputs, "--ref", reference, "--html", tmp_path / "page.html").code == 0
    assert "BLEU signature: nrefs:1" in (tmp_path / "page.html").read_text()
