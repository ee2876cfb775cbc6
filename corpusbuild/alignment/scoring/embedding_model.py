"""Bead scores from the cosine of sentence embeddings, as in Vecalign (Thompson and Koehn, 2019).

A span of sentences is the length-weighted sum of their vectors. Encoding is slow, so only the spans
of likely beads are also encoded as one text.

The score is linear in the cosine, as the log ratio of two Gaussians is. Its slope grows with the
mean cosine of the aligned pairs, so an encoder that lacks the languages gets a small weight.
"""

from typing import NamedTuple

import numpy as np

from corpusbuild.alignment.scoring.beads import LOG_ZERO, MAX_SPAN, NO_BEADS, Beads, Cells
from corpusbuild.alignment.scoring.corpus import CorpusSide
from corpusbuild.alignment.scoring.encoder import (
    Encoder,
    compute_mean_embedding,
    embed_texts,
    normalize_embeddings,
)
from corpusbuild.alignment.scoring.hyperparameters import ScoringHyperparameters
from corpusbuild.alignment.scoring.length_model import LengthModel
from corpusbuild.numeric.jit import Floats, Ints
from corpusbuild.text.sentence_splitter import join_sentences

_ROWS_PER_BLOCK = 32
_MAX_SAMPLE_BEADS = 2000


class SpanEmbeddings(NamedTuple):
    """One side's centred unit vectors."""

    vectors: Floats
    indices: Ints  # (first row, sentence count); a span that was not encoded has a zero vector

    def get_vectors(self, rows: Ints, count: int = 1) -> Floats:
        return self.vectors[self.indices[rows, count]]

    def take(self, rows: Ints | slice) -> SpanEmbeddings:
        used, indices = np.unique(self.indices[rows], return_inverse=True)
        return SpanEmbeddings(self.vectors[used], indices)


class CorpusEmbeddings(NamedTuple):
    source: SpanEmbeddings
    target: SpanEmbeddings

    def take(self, rows: Ints | slice, columns: Ints | slice) -> CorpusEmbeddings:
        return CorpusEmbeddings(self.source.take(rows), self.target.take(columns))


class SpanEmbedder:
    """Encodes spans of the rows of `source` and `target`, each distinct text once."""

    def __init__(self, encoder: Encoder, source: list[str], target: list[str]):
        self._encoder, self._source, self._target = encoder, source, target
        self._cache: dict[str, Floats] = {}

    def __call__(self, beads: Beads = NO_BEADS) -> CorpusEmbeddings:
        """Return the vectors of all sentences, and of both sides of `beads`."""
        return CorpusEmbeddings(
            self._embed_side(self._source, beads.source, beads.source_size),
            self._embed_side(self._target, beads.target, beads.target_size),
        )

    def encode(self, sentences: list[str], /) -> Floats:
        """Act as the encoder itself, behind the cache."""
        return embed_texts(self._encoder, sentences, self._cache)

    def _embed_side(self, rows: list[str], starts: Ints, sizes: Ints) -> SpanEmbeddings:
        mask = np.zeros((len(rows), MAX_SPAN + 1), bool)
        mask[:, 1] = mask[starts, sizes] = True
        texts = [join_sentences(rows[row : row + size]) for row, size in np.argwhere(mask)]
        vectors = self.encode(texts)
        mean = compute_mean_embedding(self.encode(rows))
        vectors = normalize_embeddings(np.vstack([mean, vectors]) - mean)
        return SpanEmbeddings(vectors, np.cumsum(mask).reshape(mask.shape) * mask)


def estimate_cosine(embeddings: CorpusEmbeddings, beads: Beads, prior: float) -> float:
    """Return the mean cosine of the 1-1 `beads`, with `prior` as one more observation."""
    beads = beads.take(beads.shape == 0).subsample(_MAX_SAMPLE_BEADS)
    source, target = embeddings
    cosines = (source.get_vectors(beads.source) * target.get_vectors(beads.target)).sum(1)
    return max(float(cosines.sum() + prior) / (len(cosines) + 1), 0)


def compute_topic_penalties(
    lengths: Floats, cosine: float, hparams: ScoringHyperparameters
) -> Floats:
    """Return half of what a pair of each of the relative `lengths` scores by its topic alone."""
    excess = min(cosine, hparams.same_topic_cosine) - hparams.neutral_cosine_fraction * cosine
    slope = hparams.embedding_weight * cosine * excess
    return slope * lengths**hparams.embedding_length_exponent / 2


def _pool_spans(side: CorpusSide, embeddings: SpanEmbeddings, rows: Ints, count: int) -> Floats:
    """Return the unit vectors of the spans of `count` sentences from `rows`."""
    members = np.minimum(rows[:, None] + np.arange(count), side.row_count - 1)
    weights = np.sqrt(side.lengths[members]).astype(np.float32)
    pooled = np.einsum("rs,rsd->rd", weights, embeddings.get_vectors(members))
    return normalize_embeddings(normalize_embeddings(pooled) + embeddings.get_vectors(rows, count))


def add_embedding_scores(
    cells: Cells,
    shapes: Ints,
    sides: tuple[CorpusSide, CorpusSide],
    length_model: LengthModel,
    embeddings: CorpusEmbeddings,
    cosine: float,
    scores: Floats,
) -> None:
    """Add to the possible beads of `scores`: (cells, shapes). `cosine` is a translation's mean."""
    (source, target), hparams = sides, length_model.hparams
    source_sums = source.length_sums / length_model.source.mean_length
    target_sums = target.length_sums / length_model.target.mean_length
    counts, cell_rows = range(1, shapes.max() + 1), cells.rows
    for top in range(0, source.row_count, _ROWS_PER_BLOCK):
        rows = np.arange(top, min(top + _ROWS_PER_BLOCK, source.row_count))
        block = slice(cells.offsets[top], cells.offsets[rows[-1] + 1])
        i, j = cell_rows[block], cells.columns[block]
        columns, inverse = np.unique(j, return_inverse=True)
        source_spans = {n: _pool_spans(source, embeddings.source, rows, n) for n in counts}
        target_spans = {n: _pool_spans(target, embeddings.target, columns, n) for n in counts}
        for shape, (a, b) in enumerate(shapes.tolist()):
            cosines = (source_spans[a] @ target_spans[b].T)[i - top, inverse]
            size = source_sums.take(i + a, mode="clip") - source_sums[i]
            size += target_sums.take(j + b, mode="clip") - target_sums[j]
            slope = hparams.embedding_weight * cosine
            slope = slope * (size / 2) ** hparams.embedding_length_exponent
            excess = cosines - hparams.neutral_cosine_fraction * cosine
            scores[block, shape] += slope * excess * (scores[block, shape] > LOG_ZERO)
