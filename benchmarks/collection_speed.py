"""CPU time and memory of `extract` for each format, on one article and on two larger sizes."""

import csv
import gzip
import html
import io
import json
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

import docx
import pyarrow
import pyarrow.parquet

from benchmarks.harness import CORPUSBUILD, measure, print_table, run_sections
from corpusbuild.formats.collections.reader import read_collection

Articles = list[list[str]]  # the paragraphs of each

SIZES = (1, 100, 1000)  # articles
PARAGRAPHS_PER_ARTICLE = 8


def wrap_paragraphs(paragraphs: list[str], tag: str = "p") -> str:
    return "".join(f"<{tag}>{html.escape(text)}</{tag}>\n" for text in paragraphs)


def flatten(articles: Articles) -> list[str]:
    return [text for article in articles for text in article]


def build_records(articles: Articles) -> list[dict[str, str]]:
    return [
        {"id": str(index), "date": "2024-04-25", "text": "\n\n".join(article)}
        for index, article in enumerate(articles)
    ]


def build_page(paragraphs: list[str]) -> str:
    links = "".join(f"<li><a href='/{index}'>Section {index}</a></li>" for index in range(50))
    return f"<html><body><nav>{links}</nav><div>{wrap_paragraphs(paragraphs)}</div></body></html>"


def build_zip(members: dict[str, str]) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def build_csv(articles: Articles) -> str:
    rows = (record.values() for record in build_records(articles))
    csv.writer(buffer := io.StringIO()).writerows([["id", "date", "text"], *rows])
    return buffer.getvalue()


def build_parquet(articles: Articles) -> bytes:
    table = pyarrow.Table.from_pylist(build_records(articles))
    pyarrow.parquet.write_table(table, buffer := io.BytesIO())
    return buffer.getvalue()


def build_docx(articles: Articles) -> bytes:
    document = docx.Document()
    last = document.add_paragraph()
    for text in flatten(articles):
        last.insert_paragraph_before(text)
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


def build_epub(articles: Articles) -> bytes:
    items = "".join(
        f'<item id="c{index}" href="{index}.xhtml"/><itemref idref="c{index}"/>'
        for index in range(len(articles))
    )
    members = {f"{index}.xhtml": wrap_paragraphs(each) for index, each in enumerate(articles)}
    members["META-INF/container.xml"] = '<rootfile full-path="a.opf"/>'
    return build_zip(members | {"a.opf": f"<package>{items}</package>"})


def build_srt(articles: Articles) -> str:
    times = (time.strftime("%H:%M:%S", time.gmtime(second)) for second in range(10**6))
    return "".join(
        f"{number}\n{start},000 --> {start},900\n{text}\n\n"
        for number, (text, start) in enumerate(zip(flatten(articles), times, strict=False), 1)
    )


def build_warc(articles: Articles) -> bytes:
    pages = (b"HTTP/1.1 200 OK\r\n\r\n" + build_page(article).encode() for article in articles)
    header = "WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: https://x.test/{}\r\n"
    return b"".join(
        gzip.compress(
            f"{header.format(index)}Content-Length: {len(page)}\r\n\r\n".encode()
            + page
            + b"\r\n\r\n"
        )
        for index, page in enumerate(pages)
    )


BUILDERS: dict[str, Callable[[Articles], str | bytes]] = {
    "jsonl": lambda articles: "\n".join(map(json.dumps, build_records(articles))),
    "json": lambda articles: json.dumps(build_records(articles), indent=1),
    "csv": build_csv,
    "parquet": build_parquet,
    "xml": lambda articles: "<news>{}</news>".format(
        "".join(f"<article><body>{wrap_paragraphs(each)}</body></article>" for each in articles)
    ),
    "html": lambda articles: build_page(flatten(articles)),
    "warc.gz": build_warc,
    "md": lambda articles: "\n\n".join(flatten(articles)),
    "docx": build_docx,
    "odt": lambda articles: build_zip(
        {"content.xml": f"<text>{wrap_paragraphs(flatten(articles))}</text>"}
    ),
    "epub": build_epub,
    "srt": build_srt,
}


def time_input(name: str, paths: list[Path], output: Path) -> list[object]:
    """Return the command's cost on each of `paths`, and the function's CPU time on the last."""
    costs = [measure(CORPUSBUILD, "extract", path, "--jobs", 1, "-o", output) for path in paths]
    list(read_collection(paths[0]))  # loads the reader's libraries
    started = time.process_time()
    character_count = sum(len(document.text) for document in read_collection(paths[-1]))
    speed = character_count / 1e6 / (time.process_time() - started)
    return [
        name,
        *(f"{cost.cpu:.2f}" for cost in costs),
        round(costs[-1].megabytes),
        f"{speed:.1f}",
    ]


def measure_formats(data: Path, temporary_directory: Path) -> None:
    """Malay news, with a number in each paragraph so that none repeats."""
    lines = (data / "data/raw/ntrex-languages/lines/msa.txt").read_text().splitlines()

    def time_format(suffix: str) -> list[object]:
        paths = [temporary_directory / f"{size}.{suffix}" for size in SIZES]
        for size, path in zip(SIZES, paths, strict=True):
            texts = [
                f"{lines[index % len(lines)]} {index} {lines[(7 * index + 1) % len(lines)]}"
                for index in range(size * PARAGRAPHS_PER_ARTICLE)
            ]
            content = BUILDERS[suffix]([texts[start::size] for start in range(size)])
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return time_input(suffix, paths, temporary_directory / "out.jsonl")

    header = ["Format", *(f"{size:,} articles" for size in SIZES), "Peak MB", "M characters/s"]
    print_table(header, map(time_format, BUILDERS))


def measure_pdfs(data: Path, temporary_directory: Path) -> None:
    """Acts of the Laws of Malaysia, beside PDFium's own text extraction."""
    import pypdfium2

    def time_glob(pattern: str) -> list[object]:
        directory, started = data / "malaysian_acts/EN", time.process_time()
        pages = [
            page.get_textpage().get_text_range()
            for path in directory.glob(pattern)
            for page in pypdfium2.PdfDocument(path)
        ]
        seconds = time.process_time() - started
        output = temporary_directory / "out.jsonl"
        cost = measure(CORPUSBUILD, "extract", directory / pattern, "--jobs", 1, "-o", output)
        return [len(pages), f"{cost.cpu:.1f}", round(cost.megabytes), f"{seconds:.1f}"]

    header = ["Pages", "CPU s", "Peak MB", "PDFium's raw text, CPU s"]
    print_table(header, map(time_glob, ["Act_720_*", "Act_72?_*"]))


if __name__ == "__main__":
    run_sections(measure_formats, measure_pdfs)
