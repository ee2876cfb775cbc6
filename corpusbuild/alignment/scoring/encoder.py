"""Pretrained multilingual sentence encoders, such as LaBSE: loading, embedding and centring."""

from collections.abc import Sequence
from itertools import batched
from typing import Any, Protocol

import numpy as np

from corpusbuild.core.errors import ToolError
from corpusbuild.core.progress import track_progress
from corpusbuild.numeric.jit import Floats

_BATCH_SIZE = 256
_MEAN_PSEUDOCOUNT = 20


class Encoder(Protocol):
    """The interface of a SentenceTransformer."""

    def encode(self, sentences: list[str], /) -> Any:
        """Return the embeddings of `sentences`: (sentences, dimension)."""


def load_encoder(name: str) -> Encoder:
    """Load a sentence-transformers model by its `name` on the hub, or from that directory."""
    try:
        from sentence_transformers import SentenceTransformer
    except ImportError as error:
        raise ToolError("--encoder needs the extra: pip install '.[encoder]'") from error
    try:
        return SentenceTransformer(name)
    except (OSError, ValueError) as error:
        reason = str(error).partition("\n")[0]
        raise ToolError(f"cannot load the encoder {name!r}: {reason}") from error


def embed_texts(
    encoder: Encoder, texts: Sequence[str], cache: dict[str, Floats] | None = None
) -> Floats:
    """Return the float32 unit embeddings of `texts`, which is not empty: (texts, dimension).

    Each distinct text is encoded once, in batches of similar length, and stored in `cache`.
    """
    cache = {} if cache is None else cache
    missing = sorted(set(texts) - cache.keys(), key=lambda text: (len(text), text))
    for batch in track_progress(list(batched(missing, _BATCH_SIZE)), "Embedding sentences"):
        vectors = normalize_embeddings(np.asarray(encoder.encode(list(batch)), np.float32))
        cache.update(zip(batch, vectors, strict=True))
    return np.array([cache[text] for text in texts])


def compute_mean_embedding(vectors: Floats) -> Floats:
    """Return the mean of one side's `vectors`, which encodes their language and topic.

    It is shrunk towards zero, because the mean of a few sentences encodes their meaning too.
    """
    return vectors.sum(0) / (len(vectors) + _MEAN_PSEUDOCOUNT)


def normalize_embeddings(vectors: Floats) -> Floats:
    """Scale each row of `vectors` to unit length. A zero row stays zero."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
