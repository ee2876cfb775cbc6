"""Naive Bayes log-likelihood ratios from scalar attributes of documents: date, length, title."""

import zlib
from collections.abc import Sequence

import numpy as np
import regex

from corpusbuild.alignment.documents.candidates import get_date_ordinals
from corpusbuild.alignment.documents.classifier.term_matrices import (
    SECONDS_PER_DOCUMENT,
    TermMatrices,
)
from corpusbuild.core.parallel import Workers
from corpusbuild.core.records import Document
from corpusbuild.numeric.jit import Bools, Floats
from corpusbuild.numeric.shards import store_array
from corpusbuild.numeric.sparse_rows import replace_values, sum_rows
from corpusbuild.numeric.top_k import split_rows
from corpusbuild.text.phonetic_keys import compute_phonetic_keys

_CAPITAL = regex.compile(r"\p{Lu}")
_OPENING_CHARACTERS, _TITLE_CHARACTERS = 250, 120
_LENGTH_PSEUDOCOUNT, _COUNT_PSEUDOCOUNT = 30, 3
_BIN_COUNT = 13  # of differences, by powers of two
LOG_BIN_WIDTH = 0.08  # of the first bin, for attributes that are logarithms


def strip_title(document: Document) -> str:
    """Return the title without a trailing qualifier in brackets."""
    return document.title[:_TITLE_CHARACTERS].split(" (")[0]


def extract_attributes(
    documents: Sequence[Document], stems: TermMatrices, workers: Workers
) -> dict[str, np.ndarray]:
    """Return attributes that correlate in matching documents; NaN without a title or date.

    `title_key` holds bytes, `title_hash` integers, and the others float32.
    """
    scaled = workers.scale_to(len(documents) * SECONDS_PER_DOCUMENT / 3)
    shards = list(scaled.map(_extract_shard, split_rows(len(documents)), documents))
    attributes = {name: np.concatenate([shard[name] for shard in shards]) for name in shards[0]}
    idf = replace_values(stems.titles, stems.idf[stems.titles.indices])
    # `Cancer` is mentioned more often than `Breast cancer`, in any language.
    attributes["title_max_idf"] = sum_rows(idf, idf.data**8) ** (1 / 8)
    attributes["title_idf"] = np.log1p(sum_rows(idf, idf.data))
    for name in "title_length", "title_max_idf", "title_idf", "title_is_name":
        attributes[name][np.diff(stems.titles.indptr) == 0] = np.nan
    return {name: store_array(values, workers) for name, values in attributes.items()}


def _extract_shard(rows: slice, collection: Sequence[Document]) -> dict[str, np.ndarray]:
    documents = collection[rows]
    titles = list(map(strip_title, documents))
    capitals = [len(_CAPITAL.findall(d.text[:_OPENING_CHARACTERS])) for d in documents]
    numeric = {
        "date": get_date_ordinals(documents),
        "length": np.log([len(document.text) + _LENGTH_PSEUDOCOUNT for document in documents]),
        "capitals": np.log(np.add(capitals, _COUNT_PSEUDOCOUNT)),
        "title_length": np.log([len(title) + _COUNT_PSEUDOCOUNT for title in titles]),
        "title_is_name": [
            title.rpartition(" ")[2].lower() not in document.text
            for title, document in zip(titles, documents, strict=True)
        ],
    }
    keys = iter(compute_phonetic_keys([word for title in titles for word in title.split()]))
    title_keys = [" ".join(sorted(next(keys) for _ in title.split())) for title in titles]
    hashes = [zlib.crc32(d.title.casefold().encode(errors="replace")) for d in documents]
    return {name: np.asarray(values, np.float32) for name, values in numeric.items()} | {
        "title_key": np.array(title_keys, f"S{_TITLE_CHARACTERS}"),
        "title_hash": np.array(hashes),
    }


def compute_median_difference(differences: Floats) -> float | None:
    """Return the median of the `differences` that are not NaN, or None if there are none."""
    defined = differences[~np.isnan(differences)]
    return float(np.quantile(defined, 0.5, method="lower")) if len(defined) else None


def score_differences(
    differences: Floats, is_positive: Bools, bin_width: float, pseudocount: float
) -> Floats:
    """Return log P(difference | match) / P(difference | other candidate), or 0 for NaN.

    Both histograms are centred on the median of the positives, which are scored leave-one-out.
    """
    ratios = np.zeros(len(differences), np.float32)
    median = compute_median_difference(differences[is_positive])
    if median is None:
        return ratios
    is_defined = ~np.isnan(differences)
    distances, is_positive = np.abs(differences[is_defined] - median), is_positive[is_defined]
    bins = np.minimum(np.log2(1 + distances / bin_width), _BIN_COUNT - 1).astype(np.intp)
    positives = np.bincount(bins[is_positive], minlength=_BIN_COUNT)
    negatives = np.bincount(bins, minlength=_BIN_COUNT) - positives + 0.5
    negative_rates = negatives / negatives.sum()
    own = np.array([[0], [1]])
    positive_rates = np.maximum(positives - own, 0) + pseudocount * negative_rates
    positive_rates /= positives.sum() - own + pseudocount
    ratios[is_defined] = np.log(positive_rates / negative_rates)[is_positive.astype(np.intp), bins]
    return ratios
