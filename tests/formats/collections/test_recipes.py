"""The shipped recipes for PDFs, a web site and Wikipedia dumps, on the sample in those formats."""

import bz2
import gzip
import html
import shutil
import textwrap
from pathlib import Path

import pytest

from corpusbuild.formats.collections.reader import read_collection
from corpusbuild.pipeline.demo import SAMPLE
from corpusbuild.pipeline.run import run_recipe

RECIPES = Path(__file__).parents[3] / "recipes"


@pytest.fixture
def run(write_files):
    """Run a shipped recipe on `files`, and return the lines of its exported file `name`."""

    def run_on_files(recipe, files, name, overrides=None):
        directory = write_files(files)
        shutil.copy(RECIPES / recipe, directory)
        run_recipe(directory / recipe, {"output": directory / "run", "jobs": 1} | (overrides or {}))
        assert "Text read from" in (directory / "run/report.html").read_text()
        return (directory / "run/export" / name).read_text().splitlines()

    return run_on_files


def iterate_sample():
    for language in ("en", "ms"):
        for index, article in enumerate(read_collection(SAMPLE / language)):
            yield language, index, [article.title, *article.text.split("\n\n")]


def test_pdf_recipe_divides_unmarked_files_and_exports_moses_corpus(run, build_pdf):
    files = {}
    for _, _, paragraphs in iterate_sample():
        lines = [line for text in paragraphs for line in [*textwrap.wrap(text, 80), ""]]
        page = [(72, 800 - 12 * row, line) for row, line in enumerate(lines) if line]
        files[f"laws/{len(files)}.pdf"] = build_pdf([page])
    overrides = {"stop": "export", "export.dev": 10, "export.test": 10}
    assert len(run("pdfs.toml", files, "corpus.ms", overrides)) > 200


def test_website_recipe_exports_translation_memory(run):
    records = []
    for language, index, paragraphs in iterate_sample():
        body = "".join(f"<p>{html.escape(text)}</p>" for text in [*paragraphs, "Share this page."])
        response = f"HTTP/1.1 200 OK\r\n\r\n<html><body>{body}</body></html>".encode()
        url = f"https://x.test/{'ms/berita' if language == 'ms' else 'news'}/{index}"
        header = f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: {url}\r\n"
        records.append(f"{header}Content-Length: {len(response)}\r\n\r\n".encode() + response)
    files = {"site.warc.gz": gzip.compress(b"\r\n\r\n".join([*records, b""]))}
    memory = "".join(run("website.toml", files, "corpus.tmx"))
    assert memory.count("</tu>") > 200
    assert "Share this page" not in memory


def test_wikipedia_recipe_reads_split_dumps(run):
    files = {}
    for language, index, (title, *paragraphs) in iterate_sample():
        text = html.escape("{{Infobox|a=b}}\n" + "\n\n".join(paragraphs))
        dump = (
            f"<mediawiki><page><title>{html.escape(title)}</title><ns>0</ns><id>{index}</id>"
            f"<revision><text>{text}</text></revision></page></mediawiki>"
        )
        wiki = "id" if language == "en" else "ms"
        name = f"dumps/{wiki}wiki-latest-pages-articles{index}.xml-p{index}p{index}.bz2"
        files[name] = bz2.compress(dump.encode())
    assert len(run("wikipedia-dumps.toml", files, "corpus.jsonl", {"langs": ["en", "ms"]})) > 200
