"""The figures of docs/benchmarks/export.md: `python -m benchmarks.export ../shared [section]`."""

import json
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from sacremoses import MosesDetokenizer, MosesTokenizer

from benchmarks.harness import CORPUSBUILD, measure, print_table, run_sections
from corpusbuild.core.languages import parse_language, parse_languages
from corpusbuild.core.records import SentencePair
from corpusbuild.export.line_offsets import RowFeatures, find_line_offsets, hash_anchors
from corpusbuild.export.options import ExportOptions
from corpusbuild.export.stage import export
from corpusbuild.export.stats import describe
from corpusbuild.filtering.cleaning import check_pairs
from corpusbuild.filtering.options import OPTIONAL_RULES, CleaningOptions
from corpusbuild.formats.bitexts.tmx import write_tmx
from corpusbuild.formats.io.lines import read_lines
from corpusbuild.text.characters import normalize_text
from corpusbuild.text.preprocessor import Preprocessor

SACREMOSES_SCRIPT = """
import sys
from sacremoses import MosesTokenizer
for path in sys.argv[1:]:
    tokenizer = MosesTokenizer(path[-2:])
    for line in open(path, encoding="utf-8"):
        tokenizer.tokenize(line, return_str=True)
"""
READ_BITEXT = """
import sys
from corpusbuild.core.languages import parse_languages
from corpusbuild.formats.bitexts.bitext import read_bitext
print(sum(1 for _ in read_bitext(sys.argv[1:], parse_languages(["en", "ms"]))))
"""
PEER_SAMPLING_FACTOR = 50  # sacremoses keeps no state between lines, so a sample is timed


def read_documents(data: Path, name: str, code: str) -> dict[str, list[str]]:
    rows = map(json.loads, read_lines(data / "data/documents" / name / f"{code}.jsonl"))
    return {row["id"]: [line for line in row["text"].split("\n") if line] for row in rows}


def read_news_pairs(data: Path, code: str) -> list[tuple[str, str]]:
    """NTREX's sentences, whose documents translate each other line by line."""
    english, other = (
        read_documents(data, "ntrex-news", "en"),
        read_documents(data, "ntrex-news", code),
    )
    gold = read_lines(data / f"data/documents/ntrex-news/gold.en-{code}.tsv")
    ids = [line.split("\t")[:2] for line in gold]
    texts = [(english[a], other[b]) for a, b in ids if a in english]
    return [pair for a, b in texts if len(a) == len(b) for pair in zip(a, b, strict=True)]


def generate_pairs(data: Path) -> Iterator[tuple[str, str]]:
    """Endless news pairs. Each side gets a word never seen before, so the vocabulary keeps
    growing, faster than a real corpus's, and no pair repeats."""
    pairs, rng = read_news_pairs(data, "ms"), random.Random(1)
    while True:
        source, target = rng.choice(pairs)
        new = "".join(rng.choices("abdeghiklmnoprstu", k=7)) + rng.choice(["", "", ",", "."])
        yield source.replace(" ", f" {new} ", 1), target.replace(" ", f" {new} ", 1)


def write_corpus(data: Path, stem: Path, size: int) -> list[Path]:
    paths = [stem.with_suffix(".en"), stem.with_suffix(".ms")]
    with (
        paths[0].open("w", encoding="utf-8") as first,
        paths[1].open("w", encoding="utf-8") as second,
    ):
        for source, target in islice(generate_pairs(data), size):
            first.write(source + "\n")
            second.write(target + "\n")
    return paths


def measure_million(data: Path, directory: Path) -> None:
    size = 1_000_000
    corpus = write_corpus(data, directory / "all", size)
    subset = write_corpus(data, directory / "subset", size // PEER_SAMPLING_FACTOR)
    nothing = write_corpus(data, directory / "nothing", 0)
    product = measure(
        CORPUSBUILD, "export", *corpus, "--langs", "en", "ms", "--jobs", 1, "-o", directory / "out"
    )
    start, peer = (
        measure(sys.executable, "-c", SACREMOSES_SCRIPT, *files) for files in (nothing, subset)
    )
    peer_cpu = (peer.cpu - start.cpu) * PEER_SAMPLING_FACTOR + start.cpu
    print_table(
        ["Program", "CPU s", "Peak MB"],
        [
            ["`export --format moses --jobs 1`", f"{product.cpu:.1f}", f"{product.megabytes:.0f}"],
            [
                f"sacremoses alone, from 1/{PEER_SAMPLING_FACTOR} of the text",
                f"{peer_cpu:.0f}",
                f"{peer.megabytes:.0f}",
            ],
        ],
    )


def measure_tmx(data: Path, directory: Path) -> None:
    path, units = directory / "large.tmx", 270_000
    pairs = read_news_pairs(data, "ms")
    langs = parse_language("en"), parse_language("ms")
    write_tmx(path, (SentencePair(*pairs[i % len(pairs)]) for i in range(units)), langs)
    cost = measure(sys.executable, "-c", READ_BITEXT, path)
    row = [
        f"{path.stat().st_size / 1e6:.0f}",
        f"{units:,}",
        f"{cost.cpu:.1f}",
        f"{cost.megabytes:.0f}",
    ]
    print_table(["File MB", "Units", "CPU s", "Peak MB"], [row])


def measure_sizes(data: Path, directory: Path) -> None:
    corpora = {n: write_corpus(data, directory / f"in{n}", n) for n in (100, 50_000)}
    cases = [
        (size, kind) for size in corpora for kind in ("moses", "giza", "parquet", "tmx", "stats")
    ]

    def time_command(size: int, kind: str) -> list[str]:
        exporting = ["export", "--format", kind, "--jobs", 1, "-o", directory / f"{kind}{size}"]
        arguments = ["stats"] if kind == "stats" else exporting
        cost = measure(CORPUSBUILD, *arguments, *corpora[size], "--langs", "en", "ms")
        return [f"{size:,}", kind, f"{cost.cpu:.1f}", f"{cost.megabytes:.0f}"]

    def time_function(size: int, kind: str) -> str:
        started = time.process_time()
        if kind == "stats":
            describe(corpora[size], ["en", "ms"])
        else:
            output = directory / f"{kind}{size}"
            export(corpora[size], ["en", "ms"], output, ExportOptions(format=kind))
        return f"{time.process_time() - started:.2f}"

    rows = ([*time_command(*case), time_function(*case)] for case in cases)
    print_table(["Pairs", "Work", "Command CPU s", "Peak MB", "Function CPU s"], rows)


def measure_tokens(data: Path, directory: Path) -> None:
    def iter_rows() -> Iterator[list[str]]:
        sets = {"ntrex-news": "en ms id zh", "wiki-bios": "es fr", "office-help": "de"}
        cases = [(name, code) for name, codes in sets.items() for code in codes.split()]
        for name, code in cases:
            texts = read_documents(data, name, code).values()
            lines = [" ".join(normalize_text(line).split()) for text in texts for line in text][
                :1500
            ]
            training_lines, test_lines = lines[:1000], lines[1000:]
            plain = Preprocessor(parse_language(code), "moses")
            product = Preprocessor.fit(parse_language(code), "auto", training_lines)
            tokenizer, detokenizer = MosesTokenizer(code), MosesDetokenizer(code)
            peer_tokens = {line: tokenizer.tokenize(line, escape=False) for line in test_lines}
            agreements = [
                [plain.tokenize(line) == peer_tokens[line] for line in test_lines],
                [product.detokenize(product.tokenize(line)) == line for line in test_lines],
                [
                    detokenizer.detokenize(peer_tokens[line], unescape=False) == line
                    for line in test_lines
                ],
            ]
            yield [f"{name} {code}", *(f"{np.mean(matches):.1%}" for matches in agreements)]

    print_table(
        ["Text", "Tokens as sacremoses's", "Restored", "Restored by sacremoses"], iter_rows()
    )


def measure_line_offsets(data: Path, directory: Path) -> None:
    def extract_features(lines: list[str]) -> RowFeatures:
        return RowFeatures(
            np.array([len(line) for line in lines]),
            np.array([hash_anchors(line) for line in lines], np.uint64),
        )

    def iter_rows() -> Iterator[list[object]]:
        corpora = {f"NTREX en-{code}": read_news_pairs(data, code) for code in ("ms", "id", "zh")}
        corpora |= {name: read_parallel_set(data, name) for name in ("en-de", "id-min")}
        for name, pairs in corpora.items():
            source, target = (extract_features(list(lines)) for lines in zip(*pairs, strict=True))
            rng, errors = random.Random(1), []
            for _ in range(100):
                deleted_index = rng.randrange(len(pairs) - 50)
                runs = find_line_offsets(
                    source, RowFeatures(*(np.delete(column, deleted_index) for column in target))
                )
                errors.append(abs(runs[0].start - deleted_index) if runs else len(pairs))
            within = [sum(error <= limit for error in errors) for limit in (1, 3, 10)]
            yield [name, f"{len(pairs):,}", len(find_line_offsets(source, target)), *within]

    print_table(
        ["Bitext", "Pairs", "Offsets reported unmodified", "Within 1 line", "3", "10"], iter_rows()
    )


def read_parallel_set(data: Path, name: str) -> list[tuple[str, ...]]:
    files = [data / "data/parallel" / name / f"corpus.{code}" for code in name.split("-")]
    return list(zip(*map(read_lines, files), strict=True))


def find_reasons(pairs: list[tuple[str, ...]], codes: list[str]) -> list[str | None]:
    """Return each pair's rejection reason under every rule, without the limit on length."""
    options = CleaningOptions(rules=OPTIONAL_RULES, max_length=1000)
    records = (SentencePair(*pair[:2]) for pair in pairs)
    return [p.rejection_reason for p in check_pairs(records, parse_languages(codes), options)]


def format_reasons(reasons: list[str | None]) -> str:
    counts = Counter(filter(None, reasons)).most_common()
    return ", ".join(f"{reason} {count}" for reason, count in counts) or "none"


def measure_clean_text(data: Path, directory: Path) -> None:
    lines = {p.stem: list(read_lines(p)) for p in data.glob("data/raw/ntrex-languages/lines/*.txt")}
    english = lines.pop("en")
    by_language = {
        code: find_reasons(list(zip(english, lines[code], strict=True)), ["en", code])
        for code in sorted(lines)
    }
    worst = min(by_language, key=lambda code: by_language[code].count(None))
    results = {
        f"NTREX, {len(lines)} languages": [r for reasons in by_language.values() for r in reasons],
        f"its worst, {worst}": by_language[worst],
    }
    for name in ("en-de", "id-min"):
        results[name] = find_reasons(read_parallel_set(data, name), name.split("-"))
    rows = (
        [
            name,
            f"{len(reasons):,}",
            f"{reasons.count(None) / len(reasons):.2%}",
            format_reasons(reasons),
        ]
        for name, reasons in results.items()
    )
    print_table(["Bitext", "Pairs", "Kept", "Dropped"], rows)


def measure_crawled_text(data: Path, directory: Path) -> None:
    def iter_rows() -> Iterator[list[str]]:
        for path in sorted(data.glob("data/filtering/paracrawl-*")):
            labels = list(read_lines(path / "labels.txt"))
            rows = [tuple(line.split("\t")) for line in read_lines(path / "pairs.tsv")]
            reasons = find_reasons(rows[-len(labels) :], path.name.split("-")[1:])
            for label in ("good", "bad"):
                subset = [r for r, other in zip(reasons, labels, strict=True) if other == label]
                yield [path.name, label, f"{len(subset):,}", format_reasons(subset)]

    print_table(["Set", "Label", "Pairs", "Dropped"], iter_rows())


if __name__ == "__main__":
    run_sections(
        measure_million,
        measure_tmx,
        measure_sizes,
        measure_clean_text,
        measure_crawled_text,
        measure_tokens,
        measure_line_offsets,
    )
