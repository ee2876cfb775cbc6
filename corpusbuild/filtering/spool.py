"""`PairSpool`: a stream of checked pairs in a temporary file, for several passes over it."""

import pickle
from collections.abc import Iterator, Sequence
from typing import IO

from corpusbuild.core.records import SentencePair
from corpusbuild.filtering.rejection_log import CheckedPair


class PairSpool:
    """Stores batches of pairs in `file`, an anonymous temporary file. Read one pass at a time."""

    def __init__(self, file: IO[bytes]):
        self._file = file
        self._batch_count = self.pair_count = 0
        self.has_judgements = False

    def append(self, batch: Sequence[CheckedPair]) -> None:
        # Plain tuples pickle several times faster than named ones.
        pickle.dump([(p[0], p[1], tuple(p[2]), p[3], p[4]) for p in batch], self._file)
        self._batch_count += 1
        self.pair_count += len(batch)
        self.has_judgements |= any(pair.original.judgement for pair in batch)

    def read_batches(self) -> Iterator[list[CheckedPair]]:
        self._file.seek(0)
        for _ in range(self._batch_count):
            yield [
                CheckedPair(source, target, SentencePair(*original), file, reason)
                for source, target, original, file, reason in pickle.load(self._file)
            ]
