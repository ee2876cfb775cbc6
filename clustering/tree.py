"""The class hierarchy as bit strings, in the `paths` format of Brown clustering tools.

A line is `bits<TAB>word<TAB>count`. `bits` is the path from the root to the word's class.
"""

import heapq
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from clustering.classfile import decode_word, encode_word
from clustering.errors import ClusteringError
from clustering.settings import FIRST_CLASS

_PATH_LINE = re.compile(rb"\s*[01]+\s+\S+\s+\d{1,18}\s*")


class WordPath(NamedTuple):
    """One line of a paths file."""

    bits: str
    word: str
    frequency: int


def compute_paths(merges: Sequence[tuple[int, int, float]], root: int) -> dict[int, str]:
    """Map each class to its bit string. `merges` join all classes into the class `root`."""
    paths = {root: ""}
    for survivor, absorbed, _ in reversed(merges):
        paths[absorbed] = paths[survivor] + "1"
        paths[survivor] += "0"
    return paths if merges else {root: "0"}


def format_paths(paths: Iterable[WordPath]) -> bytes:
    """Return a paths file, sorted by bit string and then by decreasing frequency."""
    ordered = sorted(paths, key=lambda path: (path.bits, -path.frequency))
    return encode_word("".join([f"{bits}\t{word}\t{count}\n" for bits, word, count in ordered]))


def parse_paths(lines: Iterable[bytes], name: object = "paths file") -> list[WordPath]:
    """Parse a paths file. `name` identifies it in errors."""
    paths: dict[str, WordPath] = {}
    for line_number, line in enumerate(lines, 1):
        if not (fields := line.split()):
            continue
        if not is_path_line(line):
            raise ClusteringError(f"{name}:{line_number}: expected bits, a word and its count")
        path = WordPath(fields[0].decode(), decode_word(fields[1]), int(fields[2]))
        if (bits := paths.setdefault(path.word, path).bits) != path.bits:
            raise ClusteringError(f"{name}:{line_number}: {path.word!r} is already in class {bits}")
    return list(paths.values())


def is_path_line(line: bytes) -> bool:
    return bool(_PATH_LINE.fullmatch(line))


def cut_tree(paths: Sequence[WordPath], class_count: int) -> dict[str, int]:
    """Map each word to one of `class_count` classes, or to its leaf if there are no more leaves.

    The cut descends from the root, and always splits the subtree with the most tokens. Cuts of
    different sizes are therefore nested. Classes are numbered from 2, the largest first.
    """
    token_counts = Counter[str]()
    for bits, _, frequency in paths:
        token_counts[bits] += frequency
    subtrees = _split_subtrees(token_counts, class_count)
    subtrees.sort(key=lambda leaves: (-sum(map(token_counts.__getitem__, leaves)), leaves))
    class_ids = {bits: i for i, leaves in enumerate(subtrees, FIRST_CLASS) for bits in leaves}
    return {word: class_ids[bits] for bits, word, _ in paths}


def _split_subtrees(token_counts: Mapping[str, int], subtree_count: int) -> list[list[str]]:
    """Partition the leaves, the keys of `token_counts`, into at most `subtree_count` subtrees."""

    def create_entry(leaves: list[str]) -> tuple[bool, int, list[str]]:
        return len(leaves) == 1, -sum(map(token_counts.__getitem__, leaves)), leaves

    heap = [create_entry(sorted(token_counts))]
    while len(heap) < min(subtree_count, len(token_counts)):
        leaves = heapq.heappop(heap)[2]
        # The leaves are sorted, so the first and last have the shortest common prefix.
        depth = next(i for i in range(len(leaves[-1])) if leaves[0][i : i + 1] != leaves[-1][i])
        middle = sum(bits[: depth + 1] != leaves[-1][: depth + 1] for bits in leaves)
        heapq.heappush(heap, create_entry(leaves[:middle]))
        heapq.heappush(heap, create_entry(leaves[middle:]))
    return [leaves for _, _, leaves in heap]
