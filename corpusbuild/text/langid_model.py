"""Batch inference for py3langid's naive Bayes model of byte n-grams (Lui and Baldwin, 2012).

py3langid scores one text at a time in Python, and decompresses its model in every process. Here
its automaton runs over a whole batch in NumPy, from arrays that are memory-mapped from a cache.
"""

import contextlib
import tempfile
import unicodedata
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from itertools import batched
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import platformdirs
from numpy.typing import NDArray
lazy from py3langid.langid import MODEL_FILE, LanguageIdentifier
lazy from scipy.sparse import csr_array

from corpusbuild.core.languages import parse_language

_MAX_NGRAM_BYTES = 6  # the automaton's depth: its state depends on this many last bytes alone
_RESET = b"\0"  # returns the automaton to its start state
_BATCH_SIZE = 1000


class LangidModel(NamedTuple):
    """An Aho-Corasick automaton over byte n-grams, and each n-gram's log probabilities."""

    labels: NDArray[np.str_]  # (classes,) canonical base codes; one language may have two classes
    log_priors: NDArray[Any]  # (classes,)
    log_likelihoods: NDArray[Any]  # (n-grams, classes)
    transitions: NDArray[Any]  # (rows * 256,) the next state
    row_starts: NDArray[Any]  # (states,) into `transitions`
    outputs: NDArray[Any]  # (states,) the n-gram that ends at a state, or -1

    def score(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Return log posteriors up to a constant, at py3langid's temperature: (texts, classes)."""
        batches = [self._score_batch(batch) for batch in batched(texts, _BATCH_SIZE)]
        return np.concatenate([np.zeros((0, len(self.labels)), np.float32), *batches])

    def classify(self, texts: Sequence[str]) -> NDArray[np.intp]:
        """Return the index of each text's most probable class: (texts,)."""
        batches = [self._score_batch(batch).argmax(axis=1) for batch in batched(texts, _BATCH_SIZE)]
        return np.concatenate([np.zeros(0, np.intp), *batches])

    def _score_batch(self, texts: Sequence[str]) -> NDArray[np.float32]:
        encoded = [
            unicodedata.normalize("NFC", text.lower() if text.isupper() else text).encode(
                errors="surrogatepass"
            )
            for text in texts
        ]
        lengths = np.fromiter(map(len, encoded), np.int64, len(texts)) + 1
        data = np.frombuffer(_RESET * _MAX_NGRAM_BYTES + _RESET.join(encoded), np.uint8)
        size = int(lengths.sum())
        states = self.transitions[self.row_starts[0] + data[:size]]
        for shift in range(1, _MAX_NGRAM_BYTES):
            states = self.transitions.take(self.row_starts.take(states) + data[shift:][:size])
        ngrams = self.outputs.take(states)
        rows = np.repeat(np.arange(len(texts)), lengths)
        ngram_count = len(self.log_likelihoods)
        keys, counts = np.unique((rows * ngram_count + ngrams)[ngrams >= 0], return_counts=True)
        offsets = np.searchsorted(keys, np.arange(len(texts) + 1) * ngram_count)
        features = csr_array(
            (np.log1p(counts, dtype=np.float32), keys % ngram_count, offsets),
            (len(texts), ngram_count),
        )
        scores = features @ self.log_likelihoods + self.log_priors
        return scores / np.sqrt(np.maximum(lengths - 1, 1), dtype=np.float32)[:, None]


def convert_library_model() -> LangidModel:
    """Load py3langid's model into arrays."""
    model = LanguageIdentifier.from_model_file(MODEL_FILE)
    return LangidModel(
        np.array([parse_language(label).base for label in model.nb_classes]),
        model.nb_pc,
        model.nb_ptc.astype(np.float32),
        np.asarray(model.tk_nextmove, np.int32),
        np.asarray(model.tk_row, np.int32) * 256,
        np.asarray(model.tk_output, np.int32),
    )


@cache
def load_langid_model() -> LangidModel:
    """Map the model from the user's cache directory. Without a writable cache, convert it anew."""
    directory = platformdirs.user_cache_path("corpusbuild") / f"langid-1-{version('py3langid')}"
    paths = [directory / f"{index}.npy" for index in range(len(LangidModel._fields))]
    with contextlib.suppress(OSError, ValueError, EOFError):
        return LangidModel(*(np.asarray(np.load(path, mmap_mode="r")) for path in paths))
    model = convert_library_model()
    with contextlib.suppress(OSError):
        directory.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=directory) as staging_directory:
            for path, values in zip(paths, model, strict=True):
                np.save(Path(staging_directory, path.name), values)
                Path(staging_directory, path.name).replace(path)
    return model
