import random
from itertools import batched

import pytest

from corpusbuild.alignment.sentences.aligner import align_texts
from corpusbuild.alignment.sentences.boundary_selection import select_boundaries
from corpusbuild.text.sentence_splitter import SentenceSplitter

TO_CYRILLIC = str.maketrans("abdegiklmnoprstu", "нопрстуабвгдежзи")


def create_sentences(count, seed):
    """Return source sentences, and their ciphers without terminators or capitals."""
    rng = random.Random(seed)
    words = ["".join(rng.choices("abdegiklmnoprstu", k=rng.randint(3, 8))) for _ in range(150)]
    sentences = [" ".join(rng.choices(words, k=rng.randint(12, 28))) for _ in range(count)]
    return [f"{s.capitalize()}." for s in sentences], [s.translate(TO_CYRILLIC) for s in sentences]


def project(documents):
    """Return the target sentences of `documents`, which are pairs of sentence lists."""
    sides = [
        ["\n\n".join(map(" ".join, batched(pair[side], 4))) for pair in documents]
        for side in (0, 1)
    ]
    splitters = SentenceSplitter(sides[0], "en"), SentenceSplitter(sides[1], "ru")
    texts = [list(map(splitters[side].segment_text, sides[side])) for side in (0, 1)]
    detectors = [splitter.detector for splitter in splitters]
    pairs = select_boundaries(texts, detectors, lambda trial: align_texts(trial, ["en", "ru"]))
    return [[sentence for paragraph in target for sentence in paragraph] for _, target in pairs]


@pytest.mark.parametrize("document_length", [12, 240])
def test_projection_recovers_unmarked_sentences(document_length):
    source, target = create_sentences(240, seed=1)
    documents = list(
        zip(*(batched(side, document_length) for side in (source, target)), strict=True)
    )
    actual = {sentence for document in project(documents) for sentence in document}
    assert len(actual & set(target)) > 0.9 * len(target)


@pytest.mark.parametrize("sizes", [(0, 5), (5, 0), (1, 70), (70, 1), (1, 1), (100, 3), (3, 300)])
def test_projection_preserves_text_of_unbalanced_pair(sizes):
    source, target = create_sentences(320, seed=2)
    documents = [(source[:20], target[:20]), (source[20:][: sizes[0]], target[20:][: sizes[1]])]
    for sentences, (_, expected) in zip(project(documents), documents, strict=True):
        assert " ".join(sentences) == " ".join(expected)
