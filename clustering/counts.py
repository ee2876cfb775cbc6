"""Bigram and skip-bigram counts of a text, the sufficient statistics of every clustering method.

Text is streamed, so memory is proportional to the number of distinct bigrams.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from clustering.arrays import Ints
from clustering.classfile import BOUNDARY_NAME, DOLLAR_NAME, decode_word, split_words
from clustering.errors import ClusteringError
from clustering.settings import MAX_BIGRAMS, MAX_WORD_BYTES

BOUNDARY = 0  # the word id of the sentence boundary
_SHARD_TOKENS = 2**20
_ID_BITS = 32
_BLOCK_BYTES = 2**18


class BigramTable(NamedTuple):
    """Distinct pairs of word ids and their counts, as three int32 arrays of equal length."""

    first: Ints
    second: Ints
    counts: Ints


class CorpusCounts(NamedTuple):
    """Word id 0 is the sentence boundary. The words follow in order of decreasing frequency."""

    words: list[str]
    frequency: Ints  # (words,)
    bigrams: BigramTable
    skip_bigrams: BigramTable  # with one word between the two

    @property
    def token_count(self) -> int:
        return int(self.frequency[1:].sum())

    def count_frequent_words(self, min_count: int) -> int:
        """Return how many words occur at least `min_count` times. Their ids start at 1."""
        return int(np.count_nonzero(self.frequency[1:] >= min_count))


class _BigramCounter:
    """Sorted bigram keys with their counts, updated one shard at a time."""

    def __init__(self) -> None:
        self.keys = np.empty(0, np.int64)
        self.counts = np.empty(0, np.int32)

    def add(self, first: Ints, second: Ints) -> None:
        keys, counts = np.unique(first << _ID_BITS | second, return_counts=True)
        if not len(self.keys):
            self.keys, self.counts = keys, counts.astype(np.int32)
            return
        indices = np.searchsorted(self.keys, keys)
        is_new = self.keys.take(indices, mode="clip") != keys
        self.counts[indices[~is_new]] += counts[~is_new]
        self.keys = np.insert(self.keys, indices[is_new], keys[is_new])
        self.counts = np.insert(self.counts, indices[is_new], counts[is_new])

    def to_table(self) -> BigramTable:
        keys, self.keys = self.keys, self.keys[:0].copy()  # frees the keys on return
        return BigramTable((keys >> _ID_BITS).astype(np.int32), keys.astype(np.int32), self.counts)


def _create_vocabulary() -> defaultdict[Any, int]:
    """Return a map that gives each new word the next id. The boundary's key is None."""
    return defaultdict(itertools.count(1).__next__, {None: BOUNDARY})


def _check_size(bigram_count: int, name: object) -> None:
    if bigram_count > MAX_BIGRAMS:
        raise ClusteringError(f"{name}: more than {MAX_BIGRAMS:,} tokens; cluster a part of it")


def _count_bigrams(
    chunks: Iterable[Sequence[Any]], vocabulary: defaultdict[Any, int], name: object
) -> tuple[BigramTable, BigramTable]:
    """Count the bigrams and skip-bigrams in `chunks` of tokens, where None ends a sentence."""
    bigrams, skip_bigrams = _BigramCounter(), _BigramCounter()
    tokens = itertools.chain(itertools.chain.from_iterable(chunks), [None])
    word_ids = map(vocabulary.__getitem__, tokens)
    last_two, bigram_count = np.full(2, BOUNDARY), 0
    # The shard size grows with the table, so that the total insertion time stays linear.
    while len(
        shard := np.fromiter(
            itertools.islice(word_ids, max(_SHARD_TOKENS, len(bigrams.keys) // 4)), np.int64
        )
    ):
        ids = np.concatenate([last_two, shard])
        is_empty_line = (ids[2:] == BOUNDARY) & (ids[1:-1] == BOUNDARY)
        ids = np.concatenate([last_two, shard[~is_empty_line]])
        bigram_count += len(ids) - 2
        _check_size(bigram_count, name)
        bigrams.add(ids[1:-1], ids[2:])
        in_sentence = ids[1:-1] != BOUNDARY
        skip_bigrams.add(ids[:-2][in_sentence], ids[2:][in_sentence])
        last_two = ids[-2:]
    return bigrams.to_table(), skip_bigrams.to_table()


def sum_by_id(ids: Ints, counts: Ints, size: int) -> Ints:
    """Sum `counts` by their `ids`: (size,), int32."""
    sums = np.zeros(size, np.int32)
    np.add.at(sums, ids, counts)
    return sums


def _sort_by_frequency(
    words: list[str], bigrams: BigramTable, skip_bigrams: BigramTable, name: object
) -> CorpusCounts:
    """Renumber the word ids of both tables, in place, by decreasing frequency."""
    if not words:
        raise ClusteringError(f"{name}: holds no words")
    size = len(words) + 1
    # The two marginals differ only in a pruned list of bigrams.
    frequency = np.maximum(*(sum_by_id(ids, bigrams.counts, size) for ids in bigrams[:2]))
    order = np.argsort(-frequency[1:], kind="stable")
    old_ids = np.concatenate([[BOUNDARY], order + 1])
    new_ids = np.empty(size, np.int32)
    new_ids[old_ids] = np.arange(size)
    for ids in (*bigrams[:2], *skip_bigrams[:2]):
        ids[:] = new_ids[ids]
    words = ["", *[words[index] for index in order.tolist()]]
    return CorpusCounts(words, frequency[old_ids], bigrams, skip_bigrams)


def count_sentences(sentences: Iterable[Sequence[str]], name: object = "the text") -> CorpusCounts:
    """Count `sentences`, each a sequence of tokens or a string to split at ASCII whitespace."""
    vocabulary = _create_vocabulary()
    chunks = ([*(split_words(s) if isinstance(s, str) else s), None] for s in sentences)
    tables = _count_bigrams(chunks, vocabulary, name)
    return _sort_by_frequency(list(vocabulary)[1:], *tables, name)


def _split_blocks(blocks: Iterable[bytes], name: object) -> Iterator[Sequence[bytes | None]]:
    """Yield the tokens of `blocks` in chunks, with None at each line end."""
    partial_word, line_number = b"", 1
    for block in blocks:
        *lines, partial_line = (partial_word + block).split(b"\n")
        for line in lines:
            yield line.split()
            yield (None,)
        line_number += len(lines)
        words = partial_line.split()
        partial_word = words.pop() if words and not partial_line[-1:].isspace() else b""
        if len(partial_word) > MAX_WORD_BYTES:
            raise ClusteringError(
                f"{name}:{line_number}: a word of over {MAX_WORD_BYTES:,} bytes; "
                "the text must be tokenised"
            )
        yield words
    yield partial_word.split()


def count_blocks(blocks: Iterable[bytes], name: object = "the text") -> CorpusCounts:
    """Count a text of one sentence a line, given as `blocks` with arbitrary boundaries."""
    vocabulary = _create_vocabulary()
    tables = _count_bigrams(_split_blocks(blocks, name), vocabulary, name)
    return _sort_by_frequency(list(map(decode_word, list(vocabulary)[1:])), *tables, name)


def count_file(path: Path | str) -> CorpusCounts:
    """Count a text file in any ASCII-compatible encoding."""
    with Path(path).open("rb") as file:
        return count_blocks(iter(lambda: file.read(_BLOCK_BYTES), b""), path)


def _parse_count(field: bytes) -> int:
    try:
        return int(float(field))  # mkcls truncates too
    except ValueError, OverflowError:
        return 0


def count_bigram_lines(lines: Iterable[bytes], name: object = "the bigrams") -> CorpusCounts:
    """Parse mkcls's `count word word` lines, in which `$` is the sentence boundary."""
    vocabulary = _create_vocabulary()
    reserved = {BOUNDARY_NAME: None, DOLLAR_NAME: b"$"}
    table: dict[tuple[int, ...], int] = {}  # as in mkcls, a bigram's last line overrides the others
    for line_number, line in enumerate(lines, 1):
        if not (fields := line.split()):
            continue
        if len(fields) != 3 or (count := _parse_count(fields[0])) < 1:
            problem = "expected a count of 1 or more and two words"
            raise ClusteringError(f"{name}:{line_number}: {problem}")
        table[tuple(vocabulary[reserved.get(word, word)] for word in fields[1:])] = count
    table.pop((BOUNDARY, BOUNDARY), None)
    _check_size(sum(table.values()), name)
    first, second = np.array(list(table), np.int32).reshape(-1, 2).T.copy()
    bigrams = BigramTable(first, second, np.array(list(table.values()), np.int32))
    words = list(map(decode_word, list(vocabulary)[1:]))
    return _sort_by_frequency(words, bigrams, _BigramCounter().to_table(), name)
