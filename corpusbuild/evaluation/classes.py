"""Class bigram perplexity, many-to-one accuracy and V-measure (Rosenberg and Hirschberg, 2007)."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

import numpy as np

from clustering.classfile import decode_word
from clustering.counts import count_blocks
from clustering.likelihood import compute_perplexity, sum_n_log_n
from corpusbuild.classes.files import convert_clustering_errors, read_byte_lines, read_class_file
from corpusbuild.core.errors import InputError
from corpusbuild.core.options import TextInput
from corpusbuild.core.progress import log
from corpusbuild.core.schema import declare_schema


@declare_schema("classes perplexity largest_class unclassed_tokens many_to_one v_measure")
@dataclass(frozen=True)
class ClassScores:
    """The words that the class file lacks are scored as one more class, as GIZA++ treats them."""

    classes: int
    perplexity: float  # of the text under a class bigram model
    largest_class: float  # its fraction of the tokens
    unclassed_tokens: int
    many_to_one: float | None = None  # accuracy, with each class mapped to its most frequent tag
    v_measure: float | None = None


def _read_nonblank_lines(path: Path | str, encoding: str | None) -> Iterator[tuple[int, bytes]]:
    lines = enumerate(read_byte_lines(path, encoding), 1)
    return ((line_number, line) for line_number, line in lines if not line.isspace())


def _count_tags(
    text: Path | str,
    tags: Path | str,
    encoding: str | None,
    tag_counts: Counter[tuple[bytes, bytes]],
) -> Iterator[bytes]:
    """Yield the lines of `text`, and count each (word, tag) pair in `tag_counts`."""
    files = (_read_nonblank_lines(path, encoding) for path in (text, tags))
    for (number, line), (tag_number, tag_line) in zip_longest(*files, fillvalue=(0, b"")):
        words, labels = line.split(), tag_line.split()
        if not labels:
            raise InputError(f"has no tags for line {number} of {text}", tags)
        if len(words) != len(labels):
            context = (
                f"line {number} of {text} has {len(words)} words" if words else f"{text} has ended"
            )
            raise InputError(f"has {len(labels)} tags, but {context}", tags, tag_number)
        tag_counts.update(zip(words, labels, strict=True))
        yield line


def _compute_entropy(counts: Iterable[int]) -> float:
    array = np.array(list(counts))
    return float(np.log(array.sum()) - sum_n_log_n(array) / array.sum())


def _score_against_tags(joint: Counter[tuple[str | None, bytes]]) -> tuple[float, float]:
    """Return many-to-one accuracy and V-measure, from the `joint` counts of class and tag."""
    by_class, by_tag, majority = Counter[str | None](), Counter[bytes](), Counter[str | None]()
    for (label, tag), count in joint.items():
        by_class[label] += count
        by_tag[tag] += count
        majority[label] = max(majority[label], count)
    marginal_entropy = _compute_entropy(by_class.values()) + _compute_entropy(by_tag.values())
    v_measure = (
        2 * (1 - _compute_entropy(joint.values()) / marginal_entropy) if len(joint) > 1 else 1.0
    )
    return round(majority.total() / joint.total(), 4), round(v_measure, 4)


def evaluate_classes(
    classes: Path | str,
    text: Path | str,
    tags: Path | str | None = None,
    options: TextInput | None = None,
) -> ClassScores:
    """Score a class file on a tokenised text and, if given, on a file of one tag per token."""
    encoding = (options or TextInput()).encoding
    word_labels = read_class_file(classes)
    tag_counts = Counter[tuple[bytes, bytes]]()
    lines = read_byte_lines(text, encoding)
    if tags:
        lines = _count_tags(text, tags, encoding, tag_counts)
    with convert_clustering_errors():
        counts = count_blocks(lines, text)

    labels = [word_labels.get(word) for word in counts.words[1:]]
    label_ids = {label: index for index, label in enumerate(dict.fromkeys(labels), 1)}
    if list(label_ids) == [None]:
        raise InputError(f"has no word of {text}", classes)
    class_ids = np.array([0, *map(label_ids.__getitem__, labels)])
    sizes = np.bincount(class_ids[1:], counts.frequency[1:])
    unclassed = int(sizes[label_ids[None]]) if None in label_ids else 0
    if unclassed:
        log.warning(f"{unclassed:,} tokens have no class in {classes}, and count as one more class")

    joint = Counter[tuple[str | None, bytes]]()
    for (word, tag), count in tag_counts.items():
        joint[word_labels.get(decode_word(word)), tag] += count
    return ClassScores(
        len(label_ids),
        round(compute_perplexity(counts, class_ids), 4),
        round(float(sizes.max()) / counts.token_count, 4),
        unclassed,
        *(_score_against_tags(joint) if tags else ()),
    )
