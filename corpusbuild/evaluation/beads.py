"""Sentence alignments against gold, by the measures of Sennrich and Volk (2010)."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from corpusbuild.core.errors import InputError
from corpusbuild.core.options import TextInput
from corpusbuild.core.records import Bead
from corpusbuild.formats.beads import match_files_by_stem, read_beads

_MAX_EXCESS_FACTOR, _MAX_EXCESS_SENTENCES = 1.1, 20

_Sides = tuple[tuple[int, ...], tuple[int, ...]]


@dataclass(frozen=True)
class Measure:
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class BeadScores:
    """Recall is over the two-sided gold beads. Counts are summed over documents."""

    strict: Measure  # the same bead; precision includes the omissions
    lax: Measure  # a bead that shares a sentence of each side will do
    pairs: Measure  # strict, over two-sided beads only


def evaluate_sentences(
    gold: Path | str, beads: Path | str, options: TextInput | None = None
) -> BeadScores:
    """Score a bead file against a gold one, or a directory of them against a directory."""
    encoding = options.encoding if options else None
    files = match_files_by_stem(Path(gold), Path(beads))
    documents = [(list(read_beads(a, encoding)), list(read_beads(b, encoding))) for a, b in files]
    for side, path in enumerate((gold, beads)):
        if not any(document[side] for document in documents):
            raise InputError("has no beads", path)
    for paths, document in zip(files, documents, strict=True):
        _check_coverage(*document, *paths)
    return score_beads(documents)


def _check_coverage(gold: list[Bead], beads: list[Bead], gold_path: Path, path: Path) -> None:
    """Raise `InputError` if `beads` end before `gold` does, or far past it. Gold may skip some."""
    for side, name in enumerate(("source", "target")):
        expected, paired_end, count = (
            max((max((b.source, b.target)[side], default=-1) for b in items), default=-1) + 1
            for items in (gold, [b for b in gold if b.source and b.target], beads)
        )
        # Gold that lists only its pairs may end anywhere; sparser gold may end further back.
        listed = len({index for bead in gold for index in (bead.source, bead.target)[side]})
        limit = _MAX_EXCESS_FACTOR * expected * expected / max(listed, 1) + _MAX_EXCESS_SENTENCES
        # Published gold can list one line past the end of its text as unaligned, as ParIce does.
        if count < max(paired_end, expected - 1) or (gold and count > limit):
            raise InputError(
                f"covers {count:,} {name} sentences, but {gold_path} covers {expected:,}; "
                "were both made from the same text, split the same way?",
                path,
            )


def score_beads(documents: Iterable[tuple[Iterable[Bead], Iterable[Bead]]]) -> BeadScores:
    """Score each document's gold and predicted beads."""
    strict_matches = pair_matches = lax_matches = lax_recalled = predicted = predicted_pairs = (
        gold_pairs
    ) = 0
    for document in documents:
        gold, predicted_beads = (
            {(bead.source, bead.target) for bead in beads} for beads in document
        )
        gold_links, predicted_links = set(filter(all, gold)), set(filter(all, predicted_beads))
        strict_matches += len(gold & predicted_beads)
        pair_matches += len(gold_links & predicted_links)
        lax_matches += _count_lax_matches(predicted_beads, gold)
        lax_recalled += _count_lax_matches(gold_links, predicted_links)
        predicted += len(predicted_beads)
        predicted_pairs += len(predicted_links)
        gold_pairs += len(gold_links)
    return BeadScores(
        strict=_compute_measure(strict_matches, predicted, pair_matches, gold_pairs),
        lax=_compute_measure(lax_matches, predicted, lax_recalled, gold_pairs),
        pairs=_compute_measure(pair_matches, predicted_pairs, pair_matches, gold_pairs),
    )


def _count_lax_matches(beads: set[_Sides], others: set[_Sides]) -> int:
    targets_by_source: defaultdict[int, set[int]] = defaultdict(set)
    for source, target in others:
        for sentence in source:
            targets_by_source[sentence].update(target)
    overlapping = {b for b in beads if any(targets_by_source[i].intersection(b[1]) for i in b[0])}
    return len(overlapping | beads & others)


def _compute_measure(correct: int, predicted: int, recalled: int, gold: int) -> Measure:
    precision, recall = correct / max(predicted, 1), recalled / max(gold, 1)
    return Measure(precision, recall, 2 * precision * recall / (precision + recall or 1))
