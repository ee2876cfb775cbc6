"""F1, time and memory of `mine`: `python -m benchmarks.mining ../shared [section...]`."""

import gzip
import json
import random
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks.harness import CORPUSBUILD, Cost, measure, print_table, run_sections
from corpusbuild.alignment.mining.context import EmbeddingSpace
from corpusbuild.alignment.scoring.encoder import embed_texts, load_encoder
from corpusbuild.numeric.bipartite_matching import argsort_descending, match_greedily

ENCODER = "sentence-transformers/LaBSE"
HEADER = "Set", "Gold", "Mined", "Precision", "Recall", "F1", "CPU s", "MB"
SCALE_SIZES = 20_000, 50_000

Pair = tuple[str, str]


def read_lines(path: Path) -> list[str]:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return data.decode().removesuffix("\n").split("\n")


def write_lines(path: Path, lines: Iterable[str]) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return path


def run_mine(
    paths: Sequence[Path], langs: Sequence[str], directory: Path, *options: object
) -> Cost:
    arguments = "--langs", *langs, "--presplit", "--jobs", 1, "-o", directory / "mined.tsv"
    return measure(CORPUSBUILD, "mine", *paths, *arguments, *options)


def score_row(
    name: str, cost: Cost, shared: Path, directory: Path, gold: Path, *options: object
) -> list[object]:
    command = [
        sys.executable,
        shared / "tools/score_bitext.py",
        gold,
        directory / "mined.tsv",
        *options,
    ]
    scores = json.loads(subprocess.check_output(list(map(str, command))))
    rates = (f"{scores[key]:.3f}" for key in ("precision", "recall", "f1"))
    return [
        name,
        scores["gold"],
        scores["predicted"],
        *rates,
        f"{cost.cpu:.1f}",
        f"{cost.megabytes:.0f}",
    ]


def shuffle_distinct(pairs: Iterable[Pair]) -> list[Pair]:
    """Return `pairs` without a repeated side, in a fixed random order."""
    by_target = {target: source for source, target in dict(pairs).items()}
    distinct = [(source, target) for target, source in by_target.items()]
    return random.Random(1).sample(distinct, len(distinct))


def read_corpus(directory: Path) -> list[Pair]:
    sides = (
        read_lines(next(directory.glob(f"corpus.{code}*")))
        for code in directory.name.split("-")[-2:]
    )
    return shuffle_distinct(zip(*sides, strict=False))


def write_task(
    directory: Path, gold: list[Pair], sources: list[str], targets: list[str]
) -> list[Path]:
    """Hide `gold` among the distractors `sources` and `targets`. Returns the two files."""
    write_lines(directory / "gold.tsv", ["source\ttarget", *map("\t".join, gold)])
    sides = (sources + [pair[0] for pair in gold], targets + [pair[1] for pair in gold])
    return [write_lines(directory / f"side{i}.txt", sorted(side)) for i, side in enumerate(sides)]


def hide_pairs(directory: Path, pairs: list[Pair], count: int) -> list[Path]:
    """Keep `count` pairs whole, and one side of each of the others."""
    rest = pairs[count:]
    return write_task(
        directory, pairs[:count], [p[0] for p in rest[::2]], [p[1] for p in rest[1::2]]
    )


def iter_belopsem(shared: Path) -> Iterator[tuple[Path, list[str], list[Path]]]:
    for path in sorted((shared / "data/mining").iterdir()):
        langs = path.name.split("-")[1:]
        yield path, langs, [path / f"{code}.txt" for code in langs]


def measure_accuracy(shared: Path, directory: Path) -> None:
    rows = (
        score_row(
            path.name, run_mine(files, langs, directory), shared, directory, path / "gold.tsv"
        )
        for path, langs, files in iter_belopsem(shared)
    )
    print_table(HEADER, rows)


def measure_unrelated(shared: Path, directory: Path) -> None:
    """The same sets without the target side of any gold pair."""

    def count_pairs(path: Path, langs: list[str], files: list[Path]) -> list[object]:
        gold = {line.split("\t")[1].strip() for line in read_lines(path / "gold.tsv")}
        lines = [line for line in read_lines(files[1]) if line.strip() not in gold]
        run_mine([files[0], write_lines(directory / "unrelated.txt", lines)], langs, directory)
        return [path.name, len(lines), len(read_lines(directory / "mined.tsv")) - 1]

    print_table(
        ["Set", "Target sentences", "Mined"], (count_pairs(*s) for s in iter_belopsem(shared))
    )


def measure_held_out(shared: Path, directory: Path) -> None:
    """Text on which nothing was tuned."""

    def iter_rows() -> Iterator[list[object]]:
        hansards = shared / "data/words/hansards-en-fr"
        files = hide_pairs(directory, read_corpus(hansards)[:6000], 200)
        cost = run_mine(files, ["en", "fr"], directory)
        yield score_row(hansards.name, cost, shared, directory, directory / "gold.tsv")
        for name in "newsfirst-en-ta", "army-en-ta":
            path = shared / "data/comparable" / name
            cost = run_mine([path / "en.jsonl", path / "ta.jsonl"], ["en", "ta"], directory)
            annotated = "--documents", path / "annotated.txt"
            yield score_row(name, cost, shared, directory, path / "gold.tsv", *annotated)

    print_table(HEADER, iter_rows())


def compute_best_encoder_f1(files: list[Path], gold: list[Pair]) -> float:
    """Return the F1 of margin scoring alone, at the best threshold."""
    sides, encoder = list(map(read_lines, files)), load_encoder(ENCODER)
    space = EmbeddingSpace([embed_texts(encoder, side) for side in sides], 4)
    pairs = space.nearest_pairs
    pairs = pairs.take(match_greedily(pairs, argsort_descending(space.compute_margins(pairs))))
    hits = np.cumsum([(sides[0][i], sides[1][j]) in gold for i, j in zip(*pairs, strict=True)])
    return float((2 * hits / (np.arange(pairs.size) + 1 + len(gold))).max())


def measure_encoder(shared: Path, directory: Path) -> None:
    """Small tasks made of the filtering sets, since LaBSE is slow. Needs the `encoder` extra."""

    def compare_methods(name: str) -> list[object]:
        path, langs = shared / "data/filtering" / name, name.split("-")[1:]
        rows = zip(read_lines(path / "pairs.tsv")[1:], read_lines(path / "labels.txt"), strict=True)
        labels = {tuple(line.split("\t")): label for line, label in rows}
        pairs = sorted(shuffle_distinct(list(labels)), key=lambda pair: labels[pair] != "good")
        files, f1_scores = hide_pairs(directory, pairs, 100), []
        for options in (), ("--encoder", ENCODER):
            cost = run_mine(files, langs, directory, *options)
            f1_scores.append(score_row(name, cost, shared, directory, directory / "gold.tsv")[5])
        return [name, *f1_scores, f"{compute_best_encoder_f1(files, pairs[:100]):.3f}"]

    header = "Set", "mine", "mine --encoder", "LaBSE, best threshold"
    print_table(
        header, map(compare_methods, ["refresd-en-fr", "paracrawl-en-et", "paracrawl-en-is"])
    )


def measure_scale(shared: Path, directory: Path) -> None:
    """4% translations from DERMIT, among sentences spliced from the halves of its other ones."""
    pairs, generator = read_corpus(shared / "data/words/dermit-de-rm"), random.Random(1)

    def splice_sentences(side: int, count: int) -> list[str]:
        sentences = [pair[side].split() for pair in pairs[5000 + side :: 2]]
        halves = (generator.sample(sentences, 2) for _ in range(count))
        return [" ".join(a[: len(a) // 2] + b[len(b) // 2 :]) for a, b in halves]

    def measure_size(size: int) -> list[object]:
        gold = pairs[: size // 25]
        files = write_task(
            directory, gold, *(splice_sentences(s, size - len(gold)) for s in (0, 1))
        )
        cost = run_mine(files, ["de", "rm"], directory, "--html", directory / "page.html")
        row = score_row(f"{size:,} a side", cost, shared, directory, directory / "gold.tsv")
        table = (directory / "page.html").read_text("utf-8").split("Rounds of self-training")[1]
        return [*row, table.split("</table>")[0].count("<tr>") - 1]

    print_table([*HEADER, "Rounds"], map(measure_size, SCALE_SIZES))


if __name__ == "__main__":
    run_sections(
        measure_accuracy, measure_unrelated, measure_held_out, measure_encoder, measure_scale
    )
