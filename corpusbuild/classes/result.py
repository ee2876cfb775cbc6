"""Results of the word class commands, and the sample of words that a page shows."""

from dataclasses import dataclass

lazy import numpy as np

from corpusbuild.core.results import StageResult
from corpusbuild.core.schema import declare_schema
lazy from clustering.linkage import ClusterMerge
lazy from clustering.methods import WordClasses
lazy from corpusbuild.text.escaping import unescape

_SAMPLE_WORDS = 15_000
_SAMPLE_WORDS_PER_CLASS = 300
_MAX_WORD_CHARACTERS = 40
_TABLE_CLASSES = 12
_TABLE_WORDS = 8
_TABLE_WORDS_WIDTH = 72


@declare_schema("number types tokens share words counts")
@dataclass(frozen=True)
class WordClass:
    """One class. `words` are a sample of its most frequent, with Moses's escapes undone."""

    number: int
    types: int
    tokens: int
    share: float  # of all tokens
    words: list[str]
    counts: list[int]  # of `words`


@declare_schema("left right height")
@dataclass(frozen=True)
class DendrogramNode:
    """An internal node of a dendrogram, numbered as in SciPy.

    With n classes, node i < n is `classes[i]`, and node n + j is the result of merge j.
    """

    left: int
    right: int
    height: float  # never falls from one merge to the next


@declare_schema("method tokens types perplexity classes dendrogram height_meaning")
@dataclass(frozen=True)
class ClassResult(StageResult):
    """The classes of a text."""

    method: str
    tokens: int
    types: int
    perplexity: float  # of the text under its class bigram model
    classes: list[WordClass]  # those that have words, by number
    dendrogram: list[DendrogramNode]
    height_meaning: str  # a label for the dendrogram's axis

    TEMPLATE = "classes"
    HEADING = "Word classes"

    def get_counts(self) -> dict[str, int]:
        return {"words": self.types, "classes": len(self.classes)}

    def summary(self) -> str:
        largest = sorted(self.classes, key=lambda entry: -entry.tokens)[:_TABLE_CLASSES]
        lines = ["class  tokens    words  most frequent"]
        for entry in largest:
            words = " ".join(entry.words[:_TABLE_WORDS])[:_TABLE_WORDS_WIDTH]
            printable = "".join(char if char.isprintable() else " " for char in words)
            lines.append(f"{entry.number:5}  {entry.share:6.1%}  {entry.types:7,}  {printable}")
        if smaller := len(self.classes) - len(largest):
            lines.append(f"  ... and {smaller:,} smaller")
        lines.append(
            f"{self.types:,} words ({self.tokens:,} tokens) in {len(self.classes):,} classes "
            f"by {self.method}; perplexity {self.perplexity:.1f}"
        )
        return "\n".join(lines)


def _sample_classes(word_classes: WordClasses) -> list[WordClass]:
    counts, all_ids = word_classes.counts, word_classes.class_ids[1:]
    class_ids, sizes = np.unique(all_ids, return_counts=True)
    members = np.split(1 + np.argsort(all_ids, kind="stable"), sizes.cumsum()[:-1])
    limit = min(_SAMPLE_WORDS_PER_CLASS, _SAMPLE_WORDS // len(class_ids))
    classes, token_count = [], counts.token_count
    for class_id, word_ids in zip(class_ids.tolist(), members, strict=True):
        tokens, sample = int(counts.frequency[word_ids].sum()), word_ids[:limit]
        words = [unescape(counts.words[i])[:_MAX_WORD_CHARACTERS] for i in sample.tolist()]
        fraction, frequency = round(tokens / token_count, 6), counts.frequency[sample].tolist()
        classes.append(WordClass(class_id, len(word_ids), tokens, fraction, words, frequency))
    return classes


def _build_dendrogram(merges: list[ClusterMerge], class_ids: list[int]) -> list[DendrogramNode]:
    node_ids = {class_id: leaf for leaf, class_id in enumerate(class_ids)}
    nodes: list[DendrogramNode] = []
    for root, absorbed, height in merges:
        nodes.append(DendrogramNode(node_ids[root], node_ids[absorbed], round(height, 4)))
        node_ids[root] = len(class_ids) + len(nodes) - 1
    return nodes


def summarize_classes(word_classes: WordClasses, method: str) -> ClassResult:
    """Convert `word_classes` to plain data, for a summary or a page."""
    classes = _sample_classes(word_classes)
    return ClassResult(
        method=method,
        tokens=word_classes.counts.token_count,
        types=len(word_classes.counts.words) - 1,
        perplexity=round(word_classes.perplexity, 4),
        classes=classes,
        dendrogram=_build_dendrogram(word_classes.tree, [c.number for c in classes]),
        height_meaning="1 - average similarity" if method == "ewsb" else "perplexity after merging",
    )


@dataclass(frozen=True)
class ApplyResult:
    """Counts of a text to which classes were applied."""

    lines: int
    tokens: int
    unknown: int  # tokens that the class file lacks

    def summary(self) -> str:
        return f"{self.lines:,} lines, {self.tokens:,} tokens, {self.unknown:,} without a class"


@dataclass(frozen=True)
class CutResult:
    """Counts of a cut through a class tree."""

    words: int
    classes: int
    leaves: int  # the classes of the whole tree

    def summary(self) -> str:
        return f"{self.words:,} words in {self.classes:,} classes, from a tree of {self.leaves:,}"


@dataclass(frozen=True)
class Neighbour:
    """A word that is similar to `word`."""

    word: str
    neighbour: str
    similarity: float
    count: int  # of the neighbour
