"""Sentence alignment against hunalign: `python -m benchmarks.sentences DATA [SECTION...]`.

`languages` needs a copy of MicrosoftTranslator/NTREX, whose path is in the variable NTREX.
`encoder` needs the extra of that name.
"""

import importlib.util
import json
import os
import random
import shutil
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import regex
from anyascii import anyascii
from icu4py.breakers import WordBreaker

from benchmarks.harness import CORPUSBUILD, Cost, measure, print_table, run_sections
from corpusbuild.alignment.scoring.encoder import load_encoder
from corpusbuild.alignment.sentences.aligner import align_texts
from corpusbuild.alignment.sentences.options import SentenceOptions
from corpusbuild.core.records import Bead
from corpusbuild.evaluation.beads import BeadScores, score_beads
from corpusbuild.formats.beads import read_beads
from corpusbuild.formats.lexicons.dictionary import read_dictionary
from corpusbuild.text.sentence_splitter import join_sentences, split_presplit

CEDICT = "cedict_1_0_ts_utf-8_mdbg.txt.gz"
# Each set's languages, its dictionary, and whether that lists the set's target language first.
SETS = {
    "textberg-dev": (("de", "fr"), "de-fr.hunalign.dic", False),
    "textberg-test": (("de", "fr"), "de-fr.hunalign.dic", False),
    "mac-dev": (("zh", "en"), CEDICT, False),
    "sinorama-en-zh": (("en", "zh"), CEDICT, True),
    "academic-en-zh": (("en", "zh"), CEDICT, True),
    "ntrex-en-ms": (("en", "ms"), "en-id.tsv", False),
    "ntrex-en-zh": (("en", "zh"), CEDICT, True),
    "parice-en-is": (("en", "is"), None, False),
    "steinbeck-hu-en": (("hu", "en"), None, False),
}
NTREX_LANGUAGES = "amh", "fin", "hin", "ind", "jpn", "khm", "rus", "swa"
MIN_SCORE = SentenceOptions().min_score

Pairs = Sequence[tuple[str, str]]


class GoldDocument(NamedTuple):
    """A document pair and its gold."""

    source: list[list[str]]
    target: list[list[str]]
    gold: list[Bead]

    @property
    def sides(self) -> list[list[str]]:
        return [[sentence for paragraph in side for sentence in paragraph] for side in self[:2]]

    @property
    def pairs(self) -> Pairs:
        source, target = self.sides
        single = (bead for bead in self.gold if len(bead.source) == len(bead.target) == 1)
        return [(source[bead.source[0]], target[bead.target[0]]) for bead in single]


def read_set(data: Path, name: str, langs: Sequence[str] = ()) -> list[GoldDocument]:
    directory, texts = data / "data/sentences" / name, []
    for gold in sorted(directory.glob("gold/*.gold")):
        paths = (directory / code / f"{gold.stem}.txt" for code in langs or SETS[name][0])
        source, target = (split_presplit(path.read_text("utf-8")) for path in paths)
        texts.append(GoldDocument(source, target, list(read_beads(gold))))
    return texts


def read_parallel(data: Path, name: str) -> list[tuple[str, str]]:
    files = (data / "data/parallel" / name / f"corpus.{code}" for code in name.split("-"))
    return list(zip(*(file.read_text("utf-8").splitlines() for file in files), strict=True))


def add_noise(pairs: Pairs, rng: random.Random) -> GoldDocument:
    """6% of the beads join two lines on one side; the others lose each side one time in twelve."""
    sides, gold, left = ([], []), [], list(reversed(pairs))
    while left:
        if len(left) > 1 and rng.random() < 0.06:
            parts = [list(side) for side in zip(left.pop(), left.pop(), strict=True)]
            joined = rng.choice(parts)
            joined[:] = [join_sentences(joined)]
        else:
            parts = [[line] * (rng.random() > 1 / 12) for line in left.pop()]
        numbers = []
        for side, lines in zip(sides, parts, strict=True):
            numbers.append(tuple(range(len(side), len(side) + len(lines))))
            side += lines
        gold += [Bead(*numbers)] * any(numbers)
    return GoldDocument([sides[0]], [sides[1]], gold)


def _shuffle(pairs: Pairs, rng: random.Random) -> GoldDocument:
    """Each side keeps 60% of the lines, the target in any order."""
    first, second = ([k for k in range(len(pairs)) if rng.random() < 0.6] for _ in range(2))
    rng.shuffle(second)
    gold = [Bead((i,), (second.index(k),)) for i, k in enumerate(first) if k in second]
    return GoldDocument([[pairs[k][0] for k in first]], [[pairs[k][1] for k in second]], gold)


def _rotate_targets(texts: list[GoldDocument]) -> list[GoldDocument]:
    return [
        GoldDocument(first.source, second.target, [])
        for first, second in pairwise([*texts, texts[0]])
    ]


def _interleave(text: GoldDocument) -> GoldDocument:
    """One subject and no translation: the odd sentences of an article against its even ones."""
    return GoldDocument([[s for s, _ in text.pairs[::2]]], [[t for _, t in text.pairs[1::2]]], [])


def _align(texts: list[GoldDocument], langs: Sequence[str], **options) -> list[list[Bead]]:
    return align_texts([text[:2] for text in texts], langs, **options).beads


def _score(texts: list[GoldDocument], beads: Iterable[Iterable[Bead]]) -> BeadScores:
    return score_beads(zip((text.gold for text in texts), beads, strict=True))


def _format_f1(texts: list[GoldDocument], beads: Iterable[Iterable[Bead]] | None) -> str:
    return f"{_score(texts, beads).strict.f1:.3f}" if beads else ""


def _filter_bitext(beads: list[list[Bead]]) -> list[list[Bead]]:
    return [
        [b for b in document if b.source and b.target and b.score >= MIN_SCORE]
        for document in beads
    ]


def _format_precision_recall(texts: list[GoldDocument], beads: list[list[Bead]] | None) -> str:
    pairs = _score(texts, beads).pairs if beads else None
    return f"{pairs.precision:.3f} / {pairs.recall:.3f}" if pairs else ""


def _format_paired_fraction(texts: list[GoldDocument], beads: list[list[Bead]] | None) -> str:
    paired = sum(len(b.source) for document in beads or [] for b in document if b.target)
    return f"{paired / sum(len(text.sides[0]) for text in texts):.1%}" if beads else ""


def _tokenize(text: str) -> str:
    text = " ".join(word for word in WordBreaker(text, "und") if word.strip())
    # hunalign expects the sides to be about equally long, as Chinese is in pinyin.
    return regex.sub(r"\p{Han}+", lambda match: anyascii(match[0]), text).lower()


def _run_hunalign(
    texts: list[GoldDocument], temporary_directory: Path, entries: Iterable[Sequence[str]] = ()
) -> tuple[list[list[Bead]] | None, Cost | None]:
    """On lower-cased words by ICU, without paragraph marks."""
    if not shutil.which("hunalign"):
        return None, None
    lines = (f"{_tokenize(target)} @ {_tokenize(source)}\n" for source, target in entries)
    (temporary_directory / "words.dic").write_text("".join(lines), "utf-8")
    jobs = [
        [temporary_directory / f"{n}.{end}" for end in ("s", "t", "ladder")]
        for n in range(len(texts))
    ]
    for text, paths in zip(texts, jobs, strict=True):
        paths[2].write_text("")  # it writes nothing for documents of very unequal sizes
        for side, path in zip(text.sides, paths, strict=False):
            path.write_text("".join(f"{_tokenize(line)}\n" for line in side), "utf-8")
    (temporary_directory / "jobs").write_text(
        "".join("\t".join(map(str, job)) + "\n" for job in jobs)
    )
    cost = measure(
        "hunalign", "-utf", "-realign", "-batch", "words.dic", "jobs", cwd=temporary_directory
    )
    return [list(read_beads(job[2])) for job in jobs], cost


def measure_accuracy(data: Path, temporary_directory: Path) -> None:
    def build_row(name: str) -> list[str]:
        (langs, file, is_reversed), texts = SETS[name], read_set(data, name)
        first, with_dictionary, peer_with_dictionary = _align(texts, langs), None, None
        if file:
            entries = list(read_dictionary(data / "data/lexicons" / file))
            with_dictionary = _align(texts, langs, dictionaries=[entries])
            letters = {c for text in texts for side in text.sides for c in "".join(side)}
            usable = (
                e[:2][:: -1 if is_reversed else 1] for e in entries if letters >= set(e.source)
            )
            peer_with_dictionary = _run_hunalign(texts, temporary_directory, usable)[0]
        outputs = (
            _run_hunalign(texts, temporary_directory)[0],
            peer_with_dictionary,
            first,
            with_dictionary,
        )
        return [
            name,
            *(_format_f1(texts, beads) for beads in outputs),
            _format_precision_recall(texts, _filter_bitext(first)),
        ]

    header = [
        "set",
        "hunalign",
        "with dictionary",
        "corpusbuild",
        "with dictionary",
        "bitext P / R",
    ]
    print_table(header, map(build_row, SETS))


def measure_unrelated(data: Path, temporary_directory: Path) -> None:
    def iter_rows(name: str) -> Iterator[list[str]]:
        texts, langs = read_set(data, name), SETS[name][0]
        halves = list(map(_interleave, texts))
        for kind, wrong, right in (
            ("the next article", _rotate_targets(texts), []),
            ("the same subject", halves, []),
            ("the same subject, among right pairs", halves[:30], texts[30:]),
        ):
            first = _align(wrong + right, langs)[: len(wrong)]
            outputs = _run_hunalign(wrong, temporary_directory)[0], first, _filter_bitext(first)
            yield [name, kind, *(_format_paired_fraction(wrong, beads) for beads in outputs)]

    header = ["set", "paired with", "hunalign", "beads", "bitext"]
    print_table(
        header,
        (build_row for name in ("ntrex-en-ms", "ntrex-en-zh") for build_row in iter_rows(name)),
    )


def measure_short(data: Path, temporary_directory: Path) -> None:
    """The share of sentences in the bitext, for 40 documents cut down to a few sentences."""

    def build_row(name: str, size: int) -> list[object]:
        langs, cells = SETS[name][0], []
        articles = [t.pairs[1 : size + 1] for t in read_set(data, name) if len(t.pairs) > 5][:40]
        right = [GoldDocument([[s for s, _ in a]], [[t for _, t in a]], []) for a in articles]
        for texts in right, _rotate_targets(right):
            for beads in [_align([text], langs)[0] for text in texts], _align(texts, langs):
                cells.append(_format_paired_fraction(texts, _filter_bitext(beads)))
        return [name, size, *cells]

    header = ["set", "sentences", "right, alone", "together", "wrong, alone", "together"]
    names = "ntrex-en-ms", "ntrex-en-zh"
    print_table(header, (build_row(name, size) for name in names for size in (1, 3, 5)))


def measure_languages(data: Path, temporary_directory: Path) -> None:
    if "NTREX" not in os.environ:
        return print("Skipped: NTREX is not set.")

    def read_lines(name: str) -> list[str]:
        return Path(os.environ["NTREX"], name).read_text("utf-8").strip().split("\n")

    def build_row(code: str) -> list[str]:
        sides = (
            read_lines(f"NTREX-128/newstest2019-{end}.txt") for end in ("src.eng", f"ref.{code}")
        )
        rows = zip(read_lines("DOCUMENT_IDS.tsv"), *sides, strict=True)
        articles = [[r[1:] for r in group] for _, group in groupby(rows, lambda r: r[0])]
        rng, langs = random.Random(1), ("en", code)
        texts, mixed = ([make(a, rng) for a in articles] for make in (add_noise, _shuffle))
        separate = [_align([text], langs)[0] for text in texts]
        outputs = _run_hunalign(texts, temporary_directory)[0], separate, _align(texts, langs)
        wrong = _rotate_targets(texts)
        rest = (
            _format_precision_recall(mixed, _align(mixed, langs)),
            _format_paired_fraction(wrong, _align(wrong, langs)),
        )
        return [code, *(_format_f1(texts, beads) for beads in outputs), *rest]

    header = ["language", "hunalign", "one by one", "corpusbuild", "comparable P / R", "mispaired"]
    print_table(header, map(build_row, NTREX_LANGUAGES))


def measure_encoder(data: Path, temporary_directory: Path) -> None:
    if not importlib.util.find_spec("sentence_transformers"):
        return print("Skipped: sentence-transformers is not installed.")
    model = load_encoder("sentence-transformers/LaBSE")

    def build_row(name: str) -> list[str]:
        texts = read_set(data, name)
        return [name, _format_f1(texts, _align(texts, SETS[name][0], encoder=model))]

    names = ["textberg-dev", "textberg-test"]
    print_table(["set", "strict F1"], map(build_row, names))


def _time_alignment(
    texts: list[GoldDocument], langs: Sequence[str], temporary_directory: Path
) -> list[str]:
    """Strict F1, CPU seconds and megabytes of the command, and the seconds of the function."""
    for side, name in enumerate(("s.jsonl", "t.jsonl")):
        records = ({"id": n, "text": "\n".join(t.sides[side])} for n, t in enumerate(texts))
        (temporary_directory / name).write_text("\n".join(map(json.dumps, records)))
    command = CORPUSBUILD, "align-sentences", "s.jsonl", "t.jsonl", "--langs", *langs, "--presplit"
    cost = measure(*command, "-o", "bitext.tsv", "--jobs", 1, cwd=temporary_directory)
    started = time.process_time()
    beads = _align(texts, langs)
    seconds = time.process_time() - started
    return [_format_f1(texts, beads), f"{cost.cpu:.1f}", f"{cost.megabytes:.0f}", f"{seconds:.2f}"]


def measure_speed(data: Path, temporary_directory: Path) -> None:
    def compare(label: str, texts: list[GoldDocument], langs: Sequence[str]) -> Iterator[list[str]]:
        yield [label, "corpusbuild", *_time_alignment(texts, langs, temporary_directory)]
        if 1000 < len(texts[0].gold) < 20_000 and shutil.which("hunalign"):
            beads, cost = _run_hunalign(texts, temporary_directory)
            usage = f"{cost.cpu:.1f}", f"{cost.megabytes:.0f}"
            yield [label, "hunalign", _format_f1(texts, beads), *usage, ""]

    def iter_rows() -> Iterator[list[str]]:
        novel = read_set(data, "steinbeck-hu-en")
        _align(novel, ("hu", "en"))  # compiles or loads the kernels
        yield from compare("steinbeck-hu-en", novel, ("hu", "en"))
        for name in "en-de", "id-min":
            langs, rng, pairs = name.split("-"), random.Random(1), read_parallel(data, name)
            drawn = [pair for _ in range(10) for pair in rng.sample(pairs, len(pairs))]
            for documents, size in (1, 100), (1, 10_000), (1, 100_000), (10_000, 10):
                # The noise takes a tenth away.
                bounds = np.linspace(0, 1.115 * documents * size, documents + 1).astype(int)
                texts = [add_noise(drawn[start:stop], rng) for start, stop in pairwise(bounds)]
                yield from compare(f"{name}, {documents:,} × {size:,}", texts, langs)

    header = ["documents × sentences", "program", "strict F1", "CPU s", "MB", "align_texts, CPU s"]
    print_table(header, iter_rows())


if __name__ == "__main__":
    run_sections(
        measure_accuracy,
        measure_unrelated,
        measure_short,
        measure_languages,
        measure_encoder,
        measure_speed,
    )
