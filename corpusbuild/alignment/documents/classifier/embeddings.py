"""Document embeddings from a pretrained sentence encoder, and exact search by their cosine."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from corpusbuild.alignment.documents.classifier.passages import split_passages
from corpusbuild.alignment.scoring.encoder import (
    compute_mean_embedding,
    embed_texts,
    load_encoder,
    normalize_embeddings,
)
from corpusbuild.core.parallel import Workers
from corpusbuild.core.records import Document
from corpusbuild.numeric.candidate_pairs import CandidatePairs
from corpusbuild.numeric.jit import Floats
from corpusbuild.numeric.shards import ArrayWriter
from corpusbuild.numeric.top_k import split_rows

_SENTENCES_PER_DOCUMENT = 6
_MAX_BLOCK_SCORES = 1 << 24

_load_encoder = cache(load_encoder)


def embed_documents(documents: Sequence[Document], encoder_name: str, workers: Workers) -> Floats:
    """Return centred unit vectors, each the mean over a title and its first sentences."""
    encoder, writer = _load_encoder(encoder_name), ArrayWriter(np.float32, workers)
    for rows in split_rows(len(documents)):
        texts = [
            [text for text in (d.title, *split_passages(d, _SENTENCES_PER_DOCUMENT)) if text]
            or [d.text]
            for d in documents[rows]
        ]
        vectors = embed_texts(encoder, [text for document in texts for text in document])
        starts = np.cumsum([0, *map(len, texts[:-1])])
        writer.append(normalize_embeddings(np.add.reduceat(vectors, starts)))
    embeddings = writer.finish().reshape(len(documents), -1)
    mean = compute_mean_embedding(embeddings)
    for rows in split_rows(len(documents)):
        embeddings[rows] = normalize_embeddings(embeddings[rows] - mean)
    return embeddings


def search_embeddings(embeddings: Sequence[Floats], k: int) -> CandidatePairs:
    """Return the `k` nearest neighbours of each source and of each target."""

    def search(queries: Floats, items: Floats) -> CandidatePairs:
        count, step = min(k, len(items)), _MAX_BLOCK_SCORES // len(items) + 1
        nearest = [
            np.argpartition(-queries[start : start + step] @ items.T, count - 1)[:, :count].ravel()
            for start in range(0, len(queries), step)
        ]
        return CandidatePairs(np.arange(len(queries)).repeat(count), np.concatenate(nearest))

    return search(*embeddings).union(search(*embeddings[::-1]).transposed)


def compare_embeddings(embeddings: Sequence[Floats], pairs: CandidatePairs) -> Floats:
    blocks = map(pairs.take, split_rows(pairs.size))
    source, target = embeddings
    return np.concatenate([np.vecdot(source[left], target[right]) for left, right in blocks])
