"""Readers of texts and class files for the `clustering` package."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from clustering.classfile import parse_classes
from clustering.errors import ClusteringError
from clustering.tree import WordPath, is_path_line, parse_paths
from corpusbuild.core.errors import InputError
from corpusbuild.core.progress import report_progress
from corpusbuild.formats.io.lines import read_lines
lazy from clustering.counts import CorpusCounts, count_blocks


@contextmanager
def convert_clustering_errors() -> Iterator[None]:
    """Re-raise `ClusteringError` as `InputError`."""
    try:
        yield
    except ClusteringError as error:
        raise InputError(str(error)) from None


def read_byte_lines(path: Path | str, encoding: str | None) -> Iterator[bytes]:
    """Yield a file's lines in UTF-8. Unlike strings, bytes split at ASCII whitespace only."""
    return (f"{line}\n".encode() for line in read_lines(path, encoding))


def count_text(path: Path | str, encoding: str | None) -> CorpusCounts:
    """Count the words and bigrams of the tokenised text at `path`."""
    with convert_clustering_errors(), report_progress("Counting words"):
        return count_blocks(read_byte_lines(path, encoding), path)


class ClassFile(NamedTuple):
    """Each word's label. In a paths file, that is its bit string."""

    labels: dict[str, str]
    paths: list[WordPath]  # empty for a flat file


def read_classes_or_tree(path: Path | str) -> ClassFile:
    """Read `word class` or `bits word count` lines, in UTF-8 whatever the text's encoding."""
    try:
        lines = list(read_byte_lines(path, None))
    except InputError as error:
        if "--encoding" not in error.problem:  # that option does not apply to this file
            raise
        problem = "is not valid UTF-8; convert the class file, for example with iconv"
        raise InputError(problem, path, error.line) from None
    with convert_clustering_errors():
        if not is_path_line(next((line for line in lines if line.strip()), b"")):
            return ClassFile(parse_classes(lines, path), [])
        paths = parse_paths(lines, path)
    return ClassFile({word: bits for bits, word, _ in paths}, paths)


def read_class_file(path: Path | str) -> dict[str, str]:
    """Map each word of a class file or a paths file to its label."""
    return read_classes_or_tree(path).labels
