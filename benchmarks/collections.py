"""Accuracy and speed of the collection readers. See docs/benchmarks/collections.md for the data."""

import bz2
import gzip
import html
import json
import re
import shutil
import time
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from itertools import batched
from pathlib import Path
from random import Random
from typing import Any

import lxml.html

from benchmarks.harness import CORPUSBUILD, measure, print_table, run_sections
from corpusbuild.core.errors import InputError
from corpusbuild.core.records import Document
from corpusbuild.formats.collections.reader import read_collection

HANDBOOK = "debian/usr/share/doc/debian-handbook/html"
REFERENCE = "debian/usr/share/debian-reference"
MAX_ROWS_PER_PARAGRAPH = 20
LAYOUTS = {
    "ragged": "div {font: 11pt sans-serif}",
    "indented": "div {font: 12pt/2 serif; text-align: justify} p {margin: 0; text-indent: 2em}",
    "two columns": "div {font: 10pt serif; columns: 2; text-align: justify}",
    "three columns": "div {font: 9pt sans-serif; columns: 3} p {margin: 0; text-indent: 1em}",
}


def normalize_spaces(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def keep_letters_and_digits(text: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text)).casefold()


def get_paragraphs(document: Document) -> list[str]:
    return [normalize_spaces(text) for text in [document.title, *document.text.split("\n\n")]]


def select_texts(path: Path, xpath: str) -> list[str]:
    page = lxml.html.fromstring(path.read_bytes(), parser=lxml.html.HTMLParser(encoding="utf-8"))
    return [normalize_spaces(element.text_content()) for element in page.xpath(xpath)]


def measure_handbook(data: Path, temporary_directory: Path) -> None:
    """Prose paragraphs are the `div.para` elements of five words or more, with no inner block."""
    prose = "//div[@class='para'][not(.//div | .//pre | .//ul | .//ol | .//table | .//p)]"
    navigation = "//ul[contains(@class, 'docnav')]/li[.//strong] | //div[@id='banner']"

    def score_language(language: str) -> list[object]:
        whole_count = total = navigation_count = 0
        for document in read_collection(data / HANDBOOK / language / "*.html"):
            page = data / HANDBOOK / language / f"{document.id}.html"
            paragraphs = set(get_paragraphs(document))
            expected = [text for text in select_texts(page, prose) if len(text.split()) >= 5]
            total += len(expected)
            whole_count += sum(text in paragraphs for text in expected)
            navigation_count += len(paragraphs.intersection(select_texts(page, navigation)))
        return [language, total, f"{whole_count / total:.2%}", navigation_count]

    header = ["Language", "Paragraphs", "Read whole", "Navigation texts"]
    print_table(header, map(score_language, ["en-US", "id-ID", "ja-JP"]))


def measure_snippets(data: Path, temporary_directory: Path) -> None:
    """trafilatura's evaluation. Pages whose URL has an odd CRC-32 were kept out of tuning."""
    import trafilatura

    def extract_with_corpusbuild(path: Path) -> str:
        try:
            return " ".join(get_paragraphs(next(read_collection(path))))
        except InputError:
            return ""

    def extract_with_trafilatura(path: Path) -> str:
        content = path.read_bytes()
        content = gzip.decompress(content) if path.suffix == ".gz" else content
        return trafilatura.extract(content, include_comments=False) or ""

    tests = data / "trafilatura/tests"
    annotations = json.loads((tests / "evaldata.json").read_text())
    rows = []
    for extract in (extract_with_corpusbuild, extract_with_trafilatura):
        started, counts = time.process_time(), []
        for url, item in annotations.items():
            paths = (tests / directory / item["file"] for directory in ("cache", "eval"))
            text = normalize_spaces(extract(next(filter(Path.exists, paths))))
            hits = [sum(normalize_spaces(s) in text for s in item[k]) for k in ("with", "without")]
            counts.append((zlib.crc32(url.encode()) % 2, *hits, len(item["with"])))
        row = [extract.__name__.rpartition("_")[2]]
        for halves in ((0, 1), (1,)):
            _, true, false, total = map(
                sum, zip(*(c for c in counts if c[0] in halves), strict=True)
            )
            scores = [true / (true + false), true / total, 2 * true / (true + false + total)]
            row += [f"{score:.3f}" for score in scores[-1 if halves == (1,) else 0 :]]
        rows.append([*row, f"{time.process_time() - started:.0f}"])
    print_table(["Reader", "Precision", "Recall", "F1", "F1, held-out half", "CPU s"], rows)


def read_rows(path: Path) -> list[tuple[str, str]]:
    rows = (line.split("\t") for line in path.read_text().splitlines()[1:])
    return [(keep_letters_and_digits(row[0]), keep_letters_and_digits(row[1])) for row in rows]


def join_consecutive_rows(rows: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    for start in range(len(rows)):
        source = target = ""
        for row in rows[start : start + MAX_ROWS_PER_PARAGRAPH]:
            source, target = source + row[0], target + row[1]
            yield source, target


def align_sentences(source: Path, target: Path, output: Path) -> list[tuple[str, str]]:
    options = ["--langs", "en", "id", "--jobs", 1, "-o", output]
    measure(CORPUSBUILD, "align-sentences", source, target, *options)
    return read_rows(output)


def measure_pdf(data: Path, temporary_directory: Path) -> None:
    """The translated `<p>` elements of the Debian Reference, against the bitext of its PDFs."""
    pairs: list[tuple[str, str]] = []
    for page in sorted((data / REFERENCE).glob("*.en.html")):
        pages = page, page.with_name(page.name.replace(".en.", ".id."))
        sides = [select_texts(path, "//p[not(.//pre | .//div)]") for path in pages]
        if len(sides[0]) == len(sides[1]):
            pairs += [pair for pair in zip(*sides, strict=True) if pair[0] != pair[1]]
    for side, language in enumerate(["en", "id"]):
        (temporary_directory / language).write_text("\n\n".join(pair[side] for pair in pairs))
    output = temporary_directory / "bitext.tsv"
    sentence_pairs = align_sentences(temporary_directory / "en", temporary_directory / "id", output)
    pdfs = [data / REFERENCE / f"debian-reference.{language}.pdf" for language in ("en", "id")]
    rows = align_sentences(*pdfs, output)
    paragraph_pairs = [tuple(map(keep_letters_and_digits, pair)) for pair in pairs]

    def score(name: str, expected: Iterable[object], actual: Iterable[object]) -> list[object]:
        expected = set(expected)
        return [name, len(expected), f"{len(expected.intersection(actual)) / len(expected):.3f}"]

    print_table(
        ["Pairs from the HTML", "Count", "Given by the PDFs too"],
        [
            score("sentence pairs, as one row", sentence_pairs, rows),
            score(
                "paragraph pairs, as consecutive rows", paragraph_pairs, join_consecutive_rows(rows)
            ),
        ],
    )


def print_articles(browser: Any, articles: list[list[str]], style: str, path: Path) -> None:
    """Print `articles`, each a headline and its paragraphs, with running heads and page numbers."""
    body = "".join(
        f"<h2 dir=auto>{html.escape(headline)}</h2>"
        + "".join(f"<p dir=auto>{html.escape(paragraph)}</p>" for paragraph in paragraphs)
        for headline, *paragraphs in articles
    )
    page = browser.new_page()
    page.set_content(f"<title>News Digest</title><style>{style}</style><div>{body}</div>")
    page.pdf(
        path=path,
        display_header_footer=True,
        header_template="<div style='font-size:8pt;margin:auto' class=title></div>",
        footer_template="<div style='font-size:8pt;margin:auto' class=pageNumber></div>",
        margin=dict.fromkeys(["top", "bottom", "left", "right"], "2cm"),
    )


def measure_layouts(data: Path, temporary_directory: Path) -> None:
    """NTREX news that Chromium prints in several layouts: the paragraphs that are read whole."""
    from playwright.sync_api import sync_playwright

    def score_language(browser: Any, language: str) -> list[object]:
        lines = (data / f"data/raw/ntrex-languages/lines/{language}.txt").read_text().splitlines()
        articles = [
            [article[0][:60], *map(" ".join, batched(article[1:], 3))]
            for article in batched(lines[:240], 16)
        ]
        expected = [keep_letters_and_digits(text) for article in articles for text in article[1:]]
        row: list[object] = [language]
        for name, style in LAYOUTS.items():
            print_articles(
                browser, articles, style, path := temporary_directory / f"{language}-{name}.pdf"
            )
            actual = set(map(keep_letters_and_digits, get_paragraphs(next(read_collection(path)))))
            row.append(f"{len(actual.intersection(expected)) / len(expected):.0%}")
        return row

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        rows = (score_language(browser, code) for code in ("msa", "deu", "rus", "heb"))
        print_table(["Language", *LAYOUTS], rows)


def measure_mediawiki(data: Path, temporary_directory: Path) -> None:
    """A real dump, and ten copies of its pages with new ids."""
    xml = bz2.decompress(next((data / "wikipedia").glob("enwiki-latest*")).read_bytes()).decode()
    start, end = xml.index("<page>"), xml.rindex("</page>") + len("</page>")
    rows = []
    for copy_count in (1, 10):
        path = temporary_directory / "dump.xml"
        copies = (xml[start:end].replace("<id>", f"<id>{copy}0") for copy in range(copy_count))
        path.write_text(xml[:start] + "".join(copies) + "</mediawiki>")
        cost = measure(CORPUSBUILD, "extract", path, "-o", temporary_directory / "out.jsonl")
        size = path.stat().st_size / 1e6
        rows.append(
            [f"{size:.0f}", f"{cost.cpu:.1f}", f"{size / cost.cpu:.1f}", round(cost.megabytes)]
        )
    print_table(["MB of XML", "CPU s", "MB a second", "Peak MB"], rows)


def measure_laws(data: Path, temporary_directory: Path) -> None:
    """Acts 660 to 699 of the Laws of Malaysia, from PDFs to the first fold's BLEU."""
    pattern = data / "malaysian_acts/*/Act_6[6-9]?_*"
    settings = [f"source={pattern}", f"target={pattern}", "crossval.only-fold=1"]
    recipe = Path(__file__).parents[1] / "recipes/pdfs.toml"
    options = [*(f"--set={setting}" for setting in settings), "--jobs=1", "-o", temporary_directory]
    cost = measure(CORPUSBUILD, "run", recipe, *options, stdout=None, stderr=None)
    print(f"{cost.cpu:.0f} CPU s, {cost.megabytes:.0f} MB. The pairs to read:")
    rows = (temporary_directory / "bitext.tsv").read_text().splitlines()[1:]
    print_table(["English", "Malay"], (row.split("\t")[:2] for row in Random(1).sample(rows, 100)))


if __name__ == "__main__":
    run_sections(
        measure_handbook,
        measure_snippets,
        measure_pdf,
        measure_layouts,
        measure_mediawiki,
        measure_laws,
    )
