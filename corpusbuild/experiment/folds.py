"""Grouped k-fold partitioning: documents, and variants of a sentence, stay in one fold."""

import random
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from corpusbuild.core.records import SentencePair
from corpusbuild.evaluation.comparison import compute_fold_sizes
from corpusbuild.experiment.options import CrossvalOptions
from corpusbuild.filtering.overlap import group_variants

_UNEVEN_RATIO = 3  # of the largest fold to the smallest


class Fold(NamedTuple):
    number: int
    test: list[SentencePair]
    test_rows: frozenset[int]  # indices into the bitext; empty for a fixed test set


class FoldSplit(NamedTuple):
    folds: list[Fold]
    description: str
    notes: list[str]


def get_document(pair: SentencePair) -> str:
    return pair.source_document or pair.target_document


def split_into_folds(pairs: Sequence[SentencePair], options: CrossvalOptions) -> FoldSplit:
    """Partition `pairs` into test sets of nearly equal size."""
    sizes = compute_fold_sizes(len(pairs), options.folds)
    has_documents = options.cut == "documents" and any(map(get_document, pairs))
    documents = _group_rows(get_document(pair) or row for row, pair in enumerate(pairs))
    by_document = has_documents and len(documents) >= options.folds
    units = documents if by_document else [[row] for row in range(len(pairs))]
    if not options.keep_duplicates:
        merged = _merge_units(units, _group_rows(group_variants(pairs).tolist()), min(sizes))
        units = merged if len(merged) >= options.folds else units
    if options.shuffle:
        random.Random(options.seed).shuffle(units)
    tests = _partition_units(units, sizes)

    notes = []
    if has_documents and not by_document:
        notes.append(
            f"The bitext has fewer documents ({len(documents)}) than folds, so folds end inside "
            "documents, and BLEU is higher than it would be on a new document."
        )
    smallest, largest = min(map(len, tests)), max(map(len, tests))
    if by_document and largest > _UNEVEN_RATIO * smallest:
        notes.append(
            f"Keeping documents whole gives folds of {smallest:,} to {largest:,} pairs, which "
            "count equally in the mean; --cut lines makes them even."
        )
    folds = [
        Fold(number, [pairs[row] for row in rows], frozenset(rows))
        for number, rows in enumerate(tests, 1)
        if options.only_fold in (None, number)
    ]
    description = (
        (f"fold {options.only_fold} of " if options.only_fold else "")
        + f"{options.folds} {'shuffled' if options.shuffle else 'contiguous'} folds"
        + (", cut between documents" if by_document else "")
    )
    return FoldSplit(folds, description, notes)


def use_fixed_test_set(test: list[SentencePair]) -> FoldSplit:
    """Return one fold, which trains on the whole bitext."""
    return FoldSplit([Fold(1, test, frozenset())], f"a fixed test set of {len(test):,} pairs", [])


def _group_rows(labels: Iterable[Hashable]) -> list[list[int]]:
    """Return the indices of each distinct label, in order of first occurrence."""
    rows = defaultdict(list)
    for row, label in enumerate(labels):
        rows[label].append(row)
    return list(rows.values())


def _merge_units(
    units: list[list[int]], variant_groups: list[list[int]], max_size: int
) -> list[list[int]]:
    """Merge the `units` that share a group of rows, by union-find, up to `max_size` rows.

    Boilerplate can link every document, so the smallest groups go first. A group that does not fit
    spans folds, and is then removed from their training text as overlap.
    """
    unit_indices = {row: index for index, rows in enumerate(units) for row in rows}
    parents, sizes = list(range(len(units))), list(map(len, units))

    def find_root(index: int) -> int:
        while parents[index] != index:
            parents[index] = parents[parents[index]]
            index = parents[index]
        return index

    for group in sorted((group for group in variant_groups if len(group) > 1), key=len):
        roots = {find_root(unit_indices[row]) for row in group}
        if (size := sum(sizes[root] for root in roots)) <= max_size:
            first = min(roots)
            sizes[first] = size
            for root in roots:
                parents[root] = first
    components = _group_rows(map(find_root, range(len(units))))
    return [[row for index in component for row in units[index]] for component in components]


def _partition_units(units: Sequence[list[int]], sizes: Sequence[int]) -> list[list[int]]:
    """End each fold at the unit boundary nearest to its ideal end, leaving no fold empty."""
    boundaries = list(accumulate(map(len, units), initial=0))
    ends = [0]
    for fold_count, ideal in enumerate(accumulate(sizes), 1):
        after = bisect_left(boundaries, ideal)
        nearest = after - (ideal - boundaries[after - 1] < boundaries[after] - ideal)
        ends.append(min(max(nearest, ends[-1] + 1), len(units) - (len(sizes) - fold_count)))
    return [sorted(chain.from_iterable(units[start:stop])) for start, stop in pairwise(ends)]
