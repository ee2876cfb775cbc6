"""Word classes against mkcls and ClusterCat: `python -m benchmarks.classes DATA [SECTION...]`.

`large` and `huge` read Debian's dictionaries (`dict-gcide` and others) from /usr/share/dictd, or
from the directory in the variable DICTD.
"""

import csv
import gzip
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import regex

from benchmarks.harness import CORPUSBUILD, Cost, measure, print_table, run_sections
from clustering import METHODS, cluster_file
from corpusbuild.evaluation.classes import evaluate_classes

DICTIONARIES = Path(os.environ.get("DICTD", "/usr/share/dictd"))
HUGE_TOKENS = 100_000_000
SEEDS = range(1, 11)
LANGUAGE_TEXTS = {
    "Finnish": "raw/ntrex-languages/lines/fin.txt",
    "Zulu": "raw/ntrex-languages/lines/zul.txt",
    "Amharic": "raw/ntrex-languages/lines/amh.txt",
    "Vietnamese": "raw/ntrex-languages/lines/vie.txt",
    "Indonesian reviews": "sentiment/id.test.csv",
    "Estonian": "words/xlwa-en-et/corpus.et",
    "Spanish": "words/xlwa-en-es/corpus.es",
    "Tamil": "comparable/retold-en-ta/ta.jsonl",
    "Malay": "documents/malaysia-stats/ms.jsonl",
    "Chuvash": "mining/belopsem-chv-ru/chv.txt",
    "Russian": "mining/belopsem-chv-ru/ru.txt",
    "German": "parallel/en-de/corpus.de",
    "Occitan": "mining/belopsem-oci-es/oci.txt",
    "Minangkabau": "parallel/id-min/corpus.min",
}
HEADER = ["text", "program", "perplexity", "many-to-one", "largest class", "CPU s", "MB"]


def _build_command(program: str, text: Path, output: Path, classes: int) -> list[object]:
    mkcls_flags = [f"-c{classes}", "-n2", f"-p{text}", f"-V{output}", "opt"]
    clustercat_flags = ["--in", text, "--out", output, "-c", classes, "--min-count", 1, "-j", 1]
    return {
        "mkcls": ["mkcls", *mkcls_flags],
        "clustercat": ["clustercat", *clustercat_flags],
        "corpusbuild-mkcls": [CORPUSBUILD.with_name("corpusbuild-mkcls"), *mkcls_flags],
        "cluster": [CORPUSBUILD, "cluster", text, "-o", output, "--classes", classes],
    }[program]


def _warm_up(work_directory: Path) -> None:
    text = work_directory / "warm-up.txt"
    text.write_text("a b c d e\n")
    measure(*_build_command("cluster", text, work_directory / "classes", 2))


def _score(data: Path, text: Path, classes: Path) -> dict[str, float]:
    """By the reference scorer where there are tags; it cannot hold the large texts."""
    tags = text.with_name("tags.txt")
    command = [CORPUSBUILD, "evaluate", "classes", classes, "--text", text, "-q"]
    if tags.exists():
        command = [sys.executable, data / "tools/score_classes.py", text, classes, tags]
    return json.loads(subprocess.check_output(list(map(str, command))))


def _format_row(name: str, program: str, scores: dict[str, float], cost: Cost) -> list[object]:
    accuracy = f"{scores['many_to_one']:.3f}" if "many_to_one" in scores else ""
    quality = [f"{scores['perplexity']:.1f}", accuracy, f"{scores['largest_class']:.0%}"]
    return [name, program, *quality, f"{cost.cpu:.2f}", f"{cost.megabytes:.0f}"]


def _compare(
    data: Path, work_directory: Path, texts: Iterable[Path], programs: list[str], classes: int = 50
) -> Iterator[list[object]]:
    _warm_up(work_directory)
    output = work_directory / "classes"
    for text in texts:
        name = text.parent.name if text.stem == "text" else text.stem
        for program in programs:
            command = _build_command(program, text, output, classes)
            if shutil.which(str(command[0])):
                cost = measure(*command)
                yield _format_row(name, program, _score(data, text, output), cost)


def _find_tagged_texts(data: Path) -> list[Path]:
    return sorted(data.glob("data/tagged/*/text.txt"), key=lambda text: text.stat().st_size)


def _tokenize(dictionaries: Iterable[Path], text: Path) -> Path:
    """Write the dictionaries as lower-case words and marks, up to `HUGE_TOKENS` of them."""
    token, written = re.compile(r"\w+|[^\w\s]"), 0
    with text.open("w", encoding="utf-8") as output:
        for dictionary in dictionaries:
            with gzip.open(dictionary, "rt", encoding="utf-8", errors="ignore") as lines:
                for line in lines:
                    if written < HUGE_TOKENS and (tokens := token.findall(line.lower())):
                        output.write(" ".join(tokens) + "\n")
                        written += len(tokens)
    print(f"{text.stem}: {written:,} tokens\n")
    return text


def _prepare_gcide(work_directory: Path) -> list[Path]:
    source = DICTIONARIES / "gcide.dict.dz"
    return [_tokenize([source], work_directory / "gcide.txt")] if source.exists() else []


def measure_tagged(data: Path, work_directory: Path) -> None:
    programs = ["mkcls", "clustercat", "corpusbuild-mkcls", "cluster"]
    print_table(HEADER, _compare(data, work_directory, _find_tagged_texts(data), programs))


def _read_text(path: Path) -> str:
    with path.open(encoding="utf-8") as file:
        if path.suffix == ".jsonl":
            return "\n".join(json.loads(line)["text"] for line in file)
        if path.suffix == ".csv":
            return "\n".join(row["text"] for row in csv.DictReader(file))
        return file.read()


def measure_languages(data: Path, work_directory: Path) -> None:
    """Perplexity on texts of many languages and sizes, and on the files in CLASS_TEXTS."""
    if not shutil.which("mkcls"):
        print("Skipped: mkcls is not on PATH.")
        return
    text, output = work_directory / "text", work_directory / "classes"
    paths = {name: data / "data" / path for name, path in LANGUAGE_TEXTS.items()}
    paths |= {path: Path(path) for path in os.environ.get("CLASS_TEXTS", "").split()}

    def measure_row(name: str) -> list[object]:
        lines = [regex.findall(r"\w+|[^\w\s]", s) for s in _read_text(paths[name]).split("\n")]
        text.write_text("".join(" ".join(s) + "\n" for s in lines if s), encoding="utf-8")
        measure(*_build_command("mkcls", text, output, 50))
        expected = evaluate_classes(output, text).perplexity
        actual = cluster_file(text).perplexity
        figures = f"{expected:.1f}", f"{actual:.1f}", f"{actual / expected - 1:+.1%}"
        return [name, f"{sum(map(len, lines)):,}", *figures]

    print_table(["text", "tokens", "mkcls", "default", "change"], map(measure_row, paths))


def measure_methods(data: Path, work_directory: Path) -> None:
    _warm_up(work_directory)
    output, texts = work_directory / "classes", _find_tagged_texts(data)
    runs = [(text, f"--method {method}") for text in texts for method in METHODS]
    runs += [(text, f"--rounds {rounds}") for text in texts for rounds in (0, 10)]
    runs += [(texts[0], f"--method ewsb --merge-words {words}") for words in (300, 3000, 0)]

    def measure_row(text: Path, flags: str) -> list[object]:
        cost = measure(*_build_command("cluster", text, output, 50), *flags.split())
        return _format_row(text.parent.name, f"`{flags}`", _score(data, text, output), cost)

    print_table(HEADER, (measure_row(*run) for run in runs))


def measure_seeds(data: Path, work_directory: Path) -> None:
    output = work_directory / "classes"

    def measure_row(text: Path) -> list[object]:
        scores = []
        for seed in SEEDS:
            measure(*_build_command("cluster", text, output, 50), "--seed", seed)
            scores.append(_score(data, text, output))
        cells: list[object] = [text.parent.name]
        for name, digits in ("perplexity", 1), ("many_to_one", 3):
            values = [score[name] for score in scores]
            spread = min(values), statistics.mean(values), max(values)
            cells.append(" / ".join(f"{value:.{digits}f}" for value in spread))
        return cells

    header = ["text", "perplexity: min / mean / max", "many-to-one: min / mean / max"]
    print_table(header, map(measure_row, _find_tagged_texts(data)))


def measure_many_classes(data: Path, work_directory: Path) -> None:
    largest = _find_tagged_texts(data)[-1:]
    print("200 classes\n")
    texts = largest + _prepare_gcide(work_directory)
    print_table(HEADER, _compare(data, work_directory, texts, ["clustercat", "cluster"], 200))
    print("\n1,000 classes\n")
    print_table(HEADER, _compare(data, work_directory, largest, ["cluster"], 1000))


def measure_large(data: Path, work_directory: Path) -> None:
    programs = ["mkcls", "corpusbuild-mkcls", "cluster"]
    print_table(HEADER, _compare(data, work_directory, _prepare_gcide(work_directory), programs))


def measure_huge(data: Path, work_directory: Path) -> None:
    """One text eleven times over has no new pairs; all the dictionaries together have many."""
    texts = []
    for gcide in _prepare_gcide(work_directory):
        texts.append(work_directory / "gcide-eleven-times.txt")
        with texts[0].open("wb") as output:
            output.writelines([gcide.read_bytes()] * 11)
        texts.append(
            _tokenize(sorted(DICTIONARIES.glob("*.dict.dz")), work_directory / "dictionaries.txt")
        )
    _warm_up(work_directory)

    def measure_row(text: Path) -> list[object]:
        output = work_directory / "classes"
        cost = measure(*_build_command("corpusbuild-mkcls", text, output, 50))
        with output.open("rb") as lines:
            size = f"{text.stat().st_size / 1e6:.0f}", f"{sum(1 for _ in lines):,}"
        return [text.stem, *size, f"{cost.cpu:.1f}", f"{cost.megabytes:.0f}"]

    print_table(["text", "file MB", "words", "CPU s", "MB"], map(measure_row, texts))


def measure_commands(data: Path, work_directory: Path) -> None:
    """Each command and its function, on 200 sentences and on ten times the smallest text."""
    _warm_up(work_directory)
    source = _find_tagged_texts(data)[0]
    text, tags, classes = (str(work_directory / name) for name in ("text", "tags", "classes"))
    word = source.read_text(encoding="utf-8").split()[0]
    calls = {
        "cluster": ([text, "-o", classes], "cluster", [text, classes]),
        "classes apply": ([classes, text], "apply_classes", [classes, text]),
        "classes neighbours": ([text, word], "find_neighbours", [text, [word]]),
        "evaluate classes": (
            [classes, "--text", text, "--tags", tags],
            "evaluate_classes",
            [classes, text, tags],
        ),
    }

    def measure_rows() -> Iterator[list[object]]:
        for size in "200 sentences", "ten times":
            for copy, original in (text, source), (tags, source.with_name("tags.txt")):
                lines = original.read_bytes().splitlines(keepends=True)
                Path(copy).write_bytes(b"".join(lines * 10 if size == "ten times" else lines[:200]))
            for name, (arguments, function, parameters) in calls.items():
                call = f"from corpusbuild import api; api.{function}(*{parameters})"
                costs = (
                    measure(CORPUSBUILD, *name.split(), *arguments),
                    measure(sys.executable, "-c", call),
                )
                yield [name, size, *(f"{cost.cpu:.2f}" for cost in costs)]

    print_table(["command", "input", "command, CPU s", "function, CPU s"], measure_rows())


if __name__ == "__main__":
    run_sections(
        measure_tagged,
        measure_languages,
        measure_methods,
        measure_seeds,
        measure_many_classes,
        measure_large,
        measure_huge,
        measure_commands,
    )
