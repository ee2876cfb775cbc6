"""A temporary cache of parsed collections, so that the stages of one run parse each only once."""

import pickle
import tempfile
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from corpusbuild.core.records import Document
from corpusbuild.formats.collections.statistics import CollectionStatistics


class DocumentCache:
    """Spools each collection to a file in `directory`. An entry exists once it was read whole."""

    def __init__(self, directory: Path):
        self.directory = directory
        self.entries: dict[Hashable, tuple[str, int, bytes]] = {}  # file, count and statistics

    def read(
        self,
        key: Hashable,
        parse: Callable[[], Iterator[Document]],
        statistics: CollectionStatistics,
    ) -> Iterator[Document]:
        """Yield the documents of `key`. `parse` yields them, and fills in `statistics`."""
        if key in self.entries:
            name, count, stored_statistics = self.entries[key]
            vars(statistics).update(pickle.loads(stored_statistics))
            with Path(name).open("rb") as file:
                yield from (pickle.load(file) for _ in range(count))
            return
        count = 0
        with tempfile.NamedTemporaryFile(dir=self.directory, delete=False) as spool:
            for document in parse():
                pickle.dump(document, spool)
                count += 1
                yield document
        self.entries[key] = spool.name, count, pickle.dumps(vars(statistics))


ACTIVE_CACHE: ContextVar[DocumentCache | None] = ContextVar("document_cache", default=None)


@contextmanager
def cache_documents(temporary_directory: Path | str | None = None) -> Iterator[None]:
    """Within the block, parse each collection once. Its files must not change meanwhile."""
    with tempfile.TemporaryDirectory(prefix="corpusbuild-", dir=temporary_directory) as directory:
        token = ACTIVE_CACHE.set(DocumentCache(Path(directory)))
        try:
            yield
        finally:
            ACTIVE_CACHE.reset(token)
