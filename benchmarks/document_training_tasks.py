"""The labelled tasks on which the document classifier is fitted, drawn from six families of text.

DATA/data/external holds checkouts of the two repositories that `SOURCES` names last.
"""

import csv
import datetime
import json
import random
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.document_sets import (
    DocumentPairs,
    LabeledCollections,
    draw_collections,
    encipher,
    insert_shared_names,
    list_gold_pairs,
    load_set,
    remove_titles,
)
from corpusbuild.core.records import Document
from corpusbuild.formats.collections.reader import read_collection

SOURCES = {
    "wiki": "Wikipedia's contributors, CC BY-SA 4.0: wiki-leads and wiki-bios, en-fr",
    "malaysia": "Department of Statistics Malaysia: malaysia-stats, en-ms",
    "office": "The Document Foundation and LibreOffice's translators: office-help, en-id and en-zh",
    "ntrex": "NTREX-128 (Federmann, Kocmi and Xin), CC BY-SA 4.0: ntrex-news, en-ms and en-zh, "
    "and the 20 articles of ntrex-languages",
    "dermit": "Canton of Graubünden and Eyal Liron Dolev: eyldlv/DERMIT-Corpus at ce8fe32",
    "govza": "Marivate et al., CC BY 4.0: dsfsi/gov-za-multilingual at 76e4a22",
}


class Pool(NamedTuple):
    """Document pairs of one language pair, and how many tasks to draw from them."""

    family: str
    name: str
    language: str
    small_count: int
    tiny_count: int = 0
    large_tasks: tuple[tuple[int, str], ...] = ()  # documents a side, and a key of `_SHARED_COUNTS`
    variants: tuple[str, ...] = ("whole",)


# The sentences that the two excerpts of a translated pair have in common.
_SHARED_COUNTS = {"partial": (1, 1, 2), "topic": (0, 0, 0, 1)}
_TRANSLATED = ("whole", "whole", "partial", "topic", "summary")
_NEWS = ("whole", "partial", "partial", "partial", "summary")
_NTREX_LANGUAGES = """amh arb ben ell guj heb hin hye jpn kan kat kor mal rus sin tam tel tha urd
    fin hun swa tur vie"""
POOLS = [
    Pool("wiki", "wiki-leads", "fr", 35, 90, tuple((n, "whole") for n in (700, 2000, 4200, 4200))),
    Pool("wiki", "wiki-bios", "fr", 8, 40, ((200, "whole"),)),
    Pool("malaysia", "malaysia-stats", "ms", 30, 60, ((500, "whole"), (900, "whole"))),
    Pool("office", "office-help", "id", 25, 50, ((900, "whole"), (950, "topic")), _TRANSLATED),
    Pool("office", "office-help", "zh", 20, 30, ((900, "whole"), (600, "topic")), _TRANSLATED),
    Pool("ntrex", "ntrex-news", "ms", 45, 70, (), _NEWS),
    Pool("ntrex", "ntrex-news", "zh", 14, 20, (), _NEWS),
    *(Pool("ntrex", "ntrex-languages", code, 1, 3, (), _NEWS) for code in _NTREX_LANGUAGES.split()),
    Pool("dermit", "DERMIT", "RM", 25, 40, ((2500, "topic"), (700, "summary")), (*_NEWS, "topic")),
    Pool("dermit", "DERMIT", "IT", 25, 40, ((3000, "topic"), (400, "partial")), (*_NEWS, "topic")),
    *(Pool("govza", "gov-za", code, 6, 10, (), _NEWS) for code in ("af", "tn", "zu")),
]
_MAX_SMALL_SIZE, _MAX_TEXT_LENGTH, _PIECE_LENGTH = 200, 4000, 900
_SENTENCE_END = re.compile(r"([.!?।։።] (?<=[^\W\d]{3}..)|[。！？])")


@cache
def load_pool(data: Path, pool: Pool) -> DocumentPairs:
    external = data / "data" / "external"
    if pool.family == "dermit":
        paths = sorted((external / "DERMIT-Corpus/corpus/json_aligned").glob("*.json"))
        releases = [x for path in paths for x in json.loads(path.read_text("utf-8")).values()]
        pairs = [tuple(_read_release(x, code) for code in ("DE", pool.language)) for x in releases]
        pairs = list({pair[0].id: pair for pair in pairs if all(d.text for d in pair)}.values())
    elif pool.family == "govza":
        directory = external / "gov-za-multilingual/data/interim"
        left, right = (_read_statements(directory, code) for code in ("en", pool.language))
        pairs = _cut_into_pieces([(left[url], right[url]) for url in left if url in right])
    elif pool.name == "ntrex-languages":
        paths = [data / "data/raw" / pool.name / f"{code}.jsonl" for code in ("en", pool.language)]
        pairs = _cut_into_pieces(list(zip(*map(read_collection, paths), strict=True)))
    else:
        pairs = list_gold_pairs(load_set(data, pool.name, pool.language))
    return [tuple(d._replace(text=d.text[:_MAX_TEXT_LENGTH]) for d in pair) for pair in pairs]


def _read_release(release: dict[str, str], code: str) -> Document:
    text, title = (release.get(f"{code}_{field}") or "" for field in ("content", "title"))
    date = datetime.date.fromisoformat(release["date"])
    return Document(release["id"], text.strip(), title, date)


def _read_statements(directory: Path, code: str) -> dict[str, Document]:
    with (directory / f"govza-cabinet-statements-{code}.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["text"]]
    return {row["origin_url"]: Document(str(i), row["text"]) for i, row in enumerate(rows)}


def _split_sentences(document: Document) -> list[str]:
    lines = _SENTENCE_END.sub("\\1\n", document.text).split("\n")
    return list(filter(None, map(str.strip, lines))) or [""]


def _cut_into_pieces(pairs: DocumentPairs) -> DocumentPairs:
    """Cut both texts at the same relative positions, so that the pieces roughly correspond."""
    pieces = []
    for pair in pairs:
        sides = list(map(_split_sentences, pair))
        count = min(len(pair[0].text) // _PIECE_LENGTH + 1, *map(len, sides))
        for i in range(count):
            texts = ("\n\n".join(x[i * len(x) // count : (i + 1) * len(x) // count]) for x in sides)
            pieces.append(tuple(Document(f"{pair[0].id}/{i}", text) for text in texts))
    return pieces


def vary_pair(pair: tuple[Document, ...], variant: str, rng: random.Random) -> tuple[Document, ...]:
    """Make a translation comparable: a summary of one side, or different excerpts of each."""
    if variant == "whole":
        return pair
    sides = list(map(_split_sentences, pair))
    if variant == "summary":
        texts = [side[: max(2, round(len(side) * rng.uniform(0.2, 1.2)))] for side in sides]
    else:
        count = min(map(len, sides))
        order, shared = rng.sample(range(count), count), rng.choice(_SHARED_COUNTS[variant])
        if variant == "topic":  # as in an encyclopedia, both sides stay near the beginning
            order.sort(key=lambda index: index + rng.gauss(0, 2))
        rest, size = order[shared:], rng.randint(2, 4)
        own = (sorted(order[:shared] + rest[i::2][:size]) or order for i in (0, 1))
        texts = [[x[i * len(x) // count] for i in rows] for x, rows in zip(sides, own, strict=True)]
    return tuple(d._replace(text="\n\n".join(text)) for d, text in zip(pair, texts, strict=True))


def draw_tasks(data: Path, pool: Pool) -> Iterator[LabeledCollections]:
    rng, pairs = random.Random(pool.name + pool.language), load_pool(data, pool)
    for size, variant in pool.large_tasks:
        sample = rng.sample(pairs, min(len(pairs), size * 4 // 3))
        varied = [vary_pair(pair, variant, rng) for pair in sample]
        yield draw_collections(varied, (size, size), rng.uniform(0.7, 0.85), rng)
    for overlap in (0, 0.2) if pool.large_tasks else ():
        yield draw_collections(pairs, (min(pool.large_tasks[0][0] // 2, 300),) * 2, overlap, rng)
    for _ in range(pool.small_count):
        yield _draw_small_task(pairs, pool, rng)
    # With a document or two a side, margins and IDF say little.
    for _ in range(pool.tiny_count):
        sizes = rng.sample((rng.choice((1, 1, 1, 2)), rng.choice((1, 1, 1, 2, 5, 20, 70))), 2)
        source, target, gold = draw_collections(pairs, sizes, rng.choice((0, 1)), rng)
        if rng.random() < 0.4:
            keep_words = rng.random() < 0.7
            source, target = remove_titles(source, keep_words), remove_titles(target, keep_words)
        yield LabeledCollections(source, target, gold)
    # Between unrelated collections a lone similar pair has a wide margin, and is wrong.
    for other in POOLS if pool.large_tasks else ():
        if other.family == "dermit" != pool.family or (
            pool.family == "dermit" and other.family == "govza"
        ):
            size = rng.choice((10, 100, 500))
            left, right = (
                rng.sample(x, min(size, len(x))) for x in (pairs, load_pool(data, other))
            )
            yield LabeledCollections([x[0] for x in left], [x[1] for x in right], set())


def _draw_small_task(pairs: DocumentPairs, pool: Pool, rng: random.Random) -> LabeledCollections:
    size = round(_MAX_SMALL_SIZE ** rng.random() ** 0.6) if pool.small_count > 1 else 60
    sizes = size, min(size * rng.choice((1, 1, 1, 1, 3, 30)), 2 * _MAX_SMALL_SIZE)
    overlap = rng.choice((0, 1, rng.random(), rng.random(), *[rng.uniform(0.6, 0.95)] * 4))
    source, target, gold = draw_collections(pairs, sizes, overlap, rng, rng.random() < 0.3)
    variant, fraction = rng.choice(pool.variants), rng.choice((0.5, 1, 1))
    ids = {document.id for document in source}, {document.id for document in target}
    varied = [
        vary_pair(pair, variant if rng.random() < fraction else "whole", rng)
        for pair in pairs
        if pair[0].id in ids[0] or pair[1].id in ids[1]
    ]
    source, target = ([pair[i] for pair in varied if pair[i].id in ids[i]] for i in (0, 1))
    rng.shuffle(target)
    if len(pool.variants) > 1 and variant == "whole" and rng.random() < 0.4:
        source, target, gold = insert_shared_names(LabeledCollections(source, target, gold), rng)
    if rng.random() < 0.12:
        target = encipher(target)
    if rng.random() < (0.6 if variant == "partial" else 0.3):
        keep_words = variant == "whole" and rng.random() < 0.5
        source = remove_titles(source, keep_words) if rng.random() < 0.6 else source
        target = remove_titles(target, keep_words)
    return LabeledCollections(source, target, gold)
