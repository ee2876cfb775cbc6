"""mkcls's class file and its `.cats` companion.

A word is any run of bytes without ASCII whitespace. In Python it is a `str` in which bytes that
are not UTF-8 stand as surrogate escapes, so every word is written back as it was read.
"""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from clustering.errors import ClusteringError
from clustering.settings import BOUNDARY_CLASS, FIRST_CLASS

# mkcls calls the sentence boundary `$`, so it sorts a real `$` under another name.
BOUNDARY_NAME = b"$"
DOLLAR_NAME = b"mkcls-mapped-dollar-symbol-$"

_WORD = re.compile(r"[^ \t\n\r\f\v]+")


def decode_word(word: bytes) -> str:
    return word.decode("utf-8", "surrogateescape")


def encode_word(word: str) -> bytes:
    return word.encode("utf-8", "surrogateescape")


def split_words(line: str) -> list[str]:
    """Split at ASCII whitespace only, as mkcls and GIZA++ do."""
    return _WORD.findall(line)


def _sort_words(classes: Mapping[str, int]) -> list[str]:
    return sorted(classes, key=lambda word: DOLLAR_NAME if word == "$" else encode_word(word))


def format_classes(classes: Mapping[str, int]) -> bytes:
    """Return a class file: `word<TAB>class` lines in mkcls's byte order."""
    return encode_word("".join([f"{word}\t{classes[word]}\n" for word in _sort_words(classes)]))


def format_cats(classes: Mapping[str, int], class_count: int) -> bytes:
    """Return a `.cats` file, which lists the words of each class on one line."""
    members: list[list[str]] = [[] for _ in range(FIRST_CLASS + class_count)]
    members[BOUNDARY_CLASS].append(decode_word(BOUNDARY_NAME))
    for word in _sort_words(classes):
        members[classes[word]].append(decode_word(DOLLAR_NAME) if word == "$" else word)
    lines = [f";KategProblem:cats: {class_count}   words: {len(classes) + 1}"]
    lines += [f"{class_id}:" + ",".join([*words, ""]) for class_id, words in enumerate(members)]
    lines.append(f";I have {sum(map(bool, members))} categories used.")
    # mkcls's search counters keep their lines, for programs that skip them by position.
    lines += ["", "Problem(0,0,0)", "      #value: 0", "#valueChange: 0", "   #doChange: 0", ""]
    return encode_word("\n".join(lines))


def parse_classes(lines: Iterable[bytes], name: object = "class file") -> dict[str, str]:
    """Map each word to its label. As in GIZA++, a label is any string without whitespace."""
    labels: dict[str, str] = {}
    for line_number, line in enumerate(lines, 1):
        if not (fields := line.split()):
            continue
        if len(fields) != 2:
            problem = f"expected a word and its class, but the line has {len(fields)} field(s)"
            raise ClusteringError(f"{name}:{line_number}: {problem}")
        word, label = map(decode_word, fields)
        if labels.setdefault(word, label) != label:
            problem = f"{word!r} is already in class {labels[word]}"
            raise ClusteringError(f"{name}:{line_number}: {problem}")
    if not labels:
        raise ClusteringError(f"{name}: holds no classes")
    return labels


def read_classes(path: Path | str) -> dict[str, str]:
    """Parse the class file at `path`."""
    with Path(path).open("rb") as file:
        return parse_classes(file, path)
