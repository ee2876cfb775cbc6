"""Pairs of collections with their answers: the evaluation sets, and tasks drawn from them."""

import codecs
import random
import re
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.documents.classifier.term_matrices import build_term_matrices
from corpusbuild.alignment.documents.hyperparameters import DEFAULT_HYPERPARAMETERS
from corpusbuild.alignment.documents.options import DocumentOptions
from corpusbuild.core.parallel import SERIAL
from corpusbuild.core.records import Document
from corpusbuild.formats.collections.reader import read_collection
from corpusbuild.formats.document_pairs import read_pairs

_NAME = re.compile(r"(?<=[^.] )[A-Z]\w{4,}")
_CONSONANTS = "bdfglmnprstv"

DocumentPairs = list[tuple[Document, Document]]


class LabeledCollections(NamedTuple):
    source: list[Document]
    target: list[Document]
    gold: set[tuple[str, str]]


def get_set_directory(data: Path, name: str) -> Path:
    return data / "data" / "documents" / name


@cache
def load_set(data: Path, name: str, language: str) -> LabeledCollections:
    """English and one other language of a set."""
    source, target = (
        list(read_collection(get_set_directory(data, name) / f"{code}.jsonl", DocumentOptions()))
        for code in ("en", language)
    )
    gold = read_pairs(get_set_directory(data, name) / f"gold.en-{language}.tsv")
    return LabeledCollections(source, target, {pair[:2] for pair in gold})


def list_gold_pairs(collections: LabeledCollections) -> DocumentPairs:
    source, target = ({document.id: document for document in side} for side in collections[:2])
    return [(source[left], target[right]) for left, right in sorted(collections.gold)]


def draw_collections(
    pairs: DocumentPairs,
    sizes: tuple[int, int],
    overlap: float,
    rng: random.Random,
    one_topic: bool = False,
) -> LabeledCollections:
    """Collections of about these sizes, where `overlap` of the smaller one has a match.

    With `one_topic`, all documents are those most like one of them.
    """
    shared_count = int(overlap * min(sizes) + rng.random())
    needed = sum(sizes) - shared_count
    if needed > len(pairs):
        shrink = (len(pairs) - 2) / needed
        shared_count, sizes = (
            int(shared_count * shrink),
            [max(int(size * shrink), 1) for size in sizes],
        )
        needed = min(sum(sizes) - shared_count, len(pairs))
    if one_topic:
        pairs = _select_nearest(rng.sample(pairs, min(len(pairs), 10 * needed, 1000)), needed)
    sample = rng.sample(pairs, needed)
    source = [left for left, _ in sample[: sizes[0]]]
    target = [right for _, right in sample[:shared_count] + sample[sizes[0] :]]
    rng.shuffle(target)
    return LabeledCollections(
        source, target, {(left.id, right.id) for left, right in sample[:shared_count]}
    )


def _select_nearest(pairs: DocumentPairs, count: int) -> DocumentPairs:
    terms = build_term_matrices(
        [left._replace(text=left.text[:300]) for left, _ in pairs], DEFAULT_HYPERPARAMETERS, SERIAL
    )
    rows = terms.compute_unit_vectors(SERIAL)
    similarities = rows @ rows[[0]].toarray()[0]
    return [pairs[index] for index in np.argsort(-similarities, kind="stable")[:count]]


def insert_shared_names(collections: LabeledCollections, rng: random.Random) -> LabeledCollections:
    """Put invented names into matching and into unmatched documents: two stories from one town."""
    source, target = ({document.id: document for document in side} for side in collections[:2])
    gold = sorted(collections.gold)
    unmatched = (
        sorted(side.keys() - {pair[n] for pair in gold}) for n, side in enumerate((source, target))
    )
    for pair in [*gold, *zip(*unmatched, strict=False)]:
        if rng.random() < 0.5:
            letters = [rng.choice(_CONSONANTS) + rng.choice("aeiou") for _ in range(7)]
            name = "".join([*letters[:3], " ", *letters[3:]]).title()
            for side, key in zip((source, target), pair, strict=True):
                old = side[key]
                title = old.title and f"{name}: {old.title}"
                side[key] = old._replace(title=title, text=f"{name}: {old.text} {name}.")
    return LabeledCollections(list(source.values()), list(target.values()), collections.gold)


def encipher(documents: list[Document]) -> list[Document]:
    """As if in a script that romanising cannot undo: only the numbers still match."""
    return [
        d._replace(title=codecs.encode(d.title, "rot13"), text=codecs.encode(d.text, "rot13"))
        for d in documents
    ]


def remove_titles(documents: list[Document], keep_words: bool) -> list[Document]:
    """As plain text files have it: the title is lost, or is the first line."""
    return [
        document._replace(title="", text=f"{document.title}\n\n" * keep_words + document.text)
        for document in documents
    ]


def enlarge_collections(
    collections: LabeledCollections, size: int, paragraphs: int
) -> LabeledCollections:
    """`size` documents a side, 80% with a match, each joined from several short ones.

    Each time that an article leads a document again, the names in the document are respelt, alike
    on both sides. So the vocabulary grows with the collection, as a real one does.
    """
    rng = random.Random(1)
    pairs = list_gold_pairs(collections)
    generated = []
    for index in range(size * 6 // 5):
        if index % len(pairs) == 0:
            cipher = str.maketrans(_CONSONANTS, "".join(rng.sample(_CONSONANTS, len(_CONSONANTS))))
        parts = [pairs[index % len(pairs)], *rng.sample(pairs, paragraphs - 1)]
        left, right = (
            _join_documents(str(index), side, cipher) for side in zip(*parts, strict=True)
        )
        generated.append((left, right._replace(id=f"t{index * 7919}")))  # ids carry no signal
    return draw_collections(generated, (size, size), 0.8, rng)


def _join_documents(name: str, parts: tuple[Document, ...], cipher: dict[int, int]) -> Document:
    text = "\n\n".join(part.text for part in parts)
    text, title = (
        _NAME.sub(lambda match: match[0].translate(cipher), words)
        for words in (text, parts[0].title)
    )
    return Document(name, text, title)


def compute_f1(pairs: Collection[tuple[str, str]], gold: set[tuple[str, str]]) -> float:
    return 2 * len(gold.intersection(pairs)) / (len(pairs) + len(gold))
