"""Pairs from comparable text: `python -m benchmarks.sentences_comparable DATA [SECTION...]`.

`subtitles` needs a copy of joshstephenson/SEAS, whose path is in the variable SEAS.
"""

import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from itertools import batched, pairwise
from pathlib import Path

import numpy as np

from benchmarks.harness import print_table, run_sections
from benchmarks.sentences import MIN_SCORE, SETS, GoldDocument, Pairs, read_parallel, read_set
from corpusbuild.alignment.sentences.aligner import align_texts
from corpusbuild.alignment.sentences.options import SentenceOptions
from corpusbuild.alignment.sentences.stage import align_sentences
from corpusbuild.core.records import Bead

ARTICLE_SETS = "retold-en-ms", "retold-en-ta", "army-en-ta", "newsfirst-en-ta"


def score_bitext(data: Path, gold: Path, bitext: Path, *arguments: str) -> list[str]:
    command = [sys.executable, data / "tools/score_bitext.py", gold, bitext, *arguments]
    scores = json.loads(subprocess.check_output(command))
    return [f"{scores[measure]:.3f}" for measure in ("precision", "recall", "f1")]


def label_pairs(texts: list[GoldDocument], langs: Sequence[str], **options) -> np.ndarray:
    """Align `texts`, and return each pair's score and whether it is gold: (pairs, 2)."""
    rows = []
    alignment = align_texts([text[:2] for text in texts], langs, **options)
    for text, beads in zip(texts, alignment.beads, strict=True):
        gold = {bead[:2] for bead in text.gold}
        rows += [(b.score, b[:2] in gold) for b in beads if b.source and b.target]
    return np.array(rows).reshape(-1, 2)


def format_bitext_scores(texts: list[GoldDocument], labelled: np.ndarray) -> list[str]:
    labels = labelled[labelled[:, 0] >= MIN_SCORE, 1]
    gold_count = sum(bool(bead.source and bead.target) for text in texts for bead in text.gold)
    return [f"{labels.mean():.3f}", f"{labels.sum() / gold_count:.3f}"]


def measure_articles(data: Path, temporary_directory: Path) -> None:
    def build_row(name: str, mode: str) -> list[object]:
        directory, langs = data / "data/comparable" / name, name.split("-")[1:]
        paths, output = (directory / f"{c}.jsonl" for c in langs), temporary_directory / "o.tsv"
        result = align_sentences(*paths, langs, output, SentenceOptions(presplit=True, mode=mode))
        arguments = [f"--documents={path}" for path in directory.glob("annotated.txt")]
        scores = score_bitext(data, directory / "gold.tsv", output, *arguments)
        return [name, mode, *scores, result.dropped["partial"]]

    runs = [*((name, "auto") for name in ARTICLE_SETS), ("newsfirst-en-ta", "comparable")]
    print_table(["set", "mode", "P", "R", "F1", "partial"], (build_row(*run) for run in runs))


def retell(pairs: Pairs, rng: random.Random) -> GoldDocument:
    """Keep half of the positions. At the others, one side is halved or is a withheld sentence."""
    rows, withheld = [list(pair) for pair in pairs], []
    for _ in range(len(rows) // 4):
        withheld.append(rows.pop(rng.randrange(len(rows))))
    gold = []
    for index, row in enumerate(rows):
        side, draw = rng.randrange(2), rng.random()
        if draw < 0.25 and withheld:
            withheld.sort(key=lambda other: -abs(len(other[side]) - len(row[side])))
            row[side] = withheld.pop()[side]
        elif draw < 0.5:
            half = row[side][: len(row[side]) // 2]
            row[side] = (half.rpartition(" ")[0] if half.count(" ") > 2 else half) + row[side][-1]
        else:
            gold.append(Bead((index,), (index,)))
    return GoldDocument([[row[0] for row in rows]], [[row[1] for row in rows]], gold)


def iter_retold_sets(data: Path) -> Iterator[tuple[str, list[GoldDocument]]]:
    rng = random.Random(1)
    yield "en-zh", [retell(text.pairs, rng) for text in read_set(data, "ntrex-en-zh")]
    yield "hu-en", [retell(p, rng) for p in batched(read_set(data, "steinbeck-hu-en")[0].pairs, 16)]
    for name in "en-de", "id-min":
        yield name, [retell(p, rng) for p in batched(read_parallel(data, name)[:3200], 16)]


def measure_calibration(data: Path, temporary_directory: Path) -> None:
    """Only on text that the hyperparameters were not fitted on."""
    rows, retold = [], []
    for name, texts in iter_retold_sets(data):
        retold.append(label_pairs(texts, name.split("-")))
        rows.append([name, *format_bitext_scores(texts, retold[-1])])
    print_table(["retold text", "P", "R"], rows)
    names = "textberg-test", "steinbeck-hu-en"
    translations = [label_pairs(read_set(data, name), SETS[name][0]) for name in names]
    rows = []
    for band, (low, high) in enumerate(pairwise(np.arange(11) / 10)):
        rows.append([f"{low:g} to {high:g}"])
        for group in np.vstack(translations), np.vstack(retold):
            members = group[np.minimum(group[:, 0] * 10, 9).astype(int) == band]
            means = [f"{mean:.2f}" for mean in members.mean(0)] if len(members) else ["", ""]
            rows[-1] += [f"{len(members):,}", *means]
    columns = ["pairs", "mean score", "right"]
    print()
    print_table(
        ["score", *(f"{g}: {c}" for g in ("translations", "retold") for c in columns)], rows
    )


def measure_unordered(data: Path, temporary_directory: Path) -> None:
    def build_row(
        name: str, texts: list[GoldDocument], langs: Sequence[str], mode: str
    ) -> list[str]:
        started = time.process_time()
        labelled = label_pairs(texts, langs, mode=mode)
        seconds = f"{time.process_time() - started:.1f}"
        return [name, mode, *format_bitext_scores(texts, labelled), seconds]

    def iter_rows() -> Iterator[list[str]]:
        name, langs = "comparable-en-ms", ("en", "ms")
        yield build_row(name, read_set(data, name, langs), langs, "auto")
        for size in 1200, 12_000:
            pairs = read_parallel(data, "en-de")[:size]
            order = random.Random(1).sample(range(size), size)
            gold = [Bead((i,), (j,)) for j, i in enumerate(order)]
            text = GoldDocument([[s for s, _ in pairs]], [[pairs[i][1] for i in order]], gold)
            yield build_row(f"en-de, {size:,} shuffled", [text], ("en", "de"), "comparable")

    print_table(["text", "mode", "P", "R", "CPU s"], iter_rows())


def measure_single(data: Path, temporary_directory: Path) -> None:
    """One-sentence documents: 400 translations and 200 random pairs, in one run."""

    def build_row(name: str) -> list[object]:
        pairs = random.Random(2).sample(read_parallel(data, name), 800)
        texts = [GoldDocument([[s]], [[t]], [Bead((0,), (0,))]) for s, t in pairs[:400]]
        texts += [GoldDocument([[a[0]]], [[b[1]]], []) for a, b in batched(pairs[400:], 2)]
        labelled = label_pairs(texts, name.split("-"))
        labels = labelled[labelled[:, 0] >= MIN_SCORE, 1]
        return [name, int(labels.sum()), int((1 - labels).sum())]

    print_table(
        ["set", "right pairs kept", "wrong pairs kept"], map(build_row, ("en-de", "id-min"))
    )


def measure_subtitles(data: Path, temporary_directory: Path) -> None:
    if "SEAS" not in os.environ:
        return print("Skipped: SEAS is not set.")
    rows = ["source\ttarget"]
    directories = [temporary_directory / name for name in ("eng", "ger")]
    for episode in sorted(Path(os.environ["SEAS"], "gold").glob("*/")):
        for directory in directories:
            directory.mkdir(exist_ok=True)
            (directory / f"{episode.name}.srt").write_bytes(
                next(episode.glob(f"{directory.name}/*.srt")).read_bytes()
            )
        blocks = (episode / "eng-ger-gold.txt").read_text("utf-8").split("\n\n")
        rows += [b.strip().replace("\n", "\t") for b in blocks if b.strip().count("\n") == 1]
    gold, output = temporary_directory / "gold.tsv", temporary_directory / "bitext.tsv"
    gold.write_text("\n".join(rows), "utf-8")
    align_sentences(*directories, ("en", "de"), output)
    print_table(["set", "P", "R", "F1"], [["SEAS en-de", *score_bitext(data, gold, output)]])


if __name__ == "__main__":
    run_sections(
        measure_articles, measure_unordered, measure_single, measure_calibration, measure_subtitles
    )
