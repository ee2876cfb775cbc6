"""Surface overlap between the two sides of a bead, and detection of untranslated copies."""

import numpy as np

from corpusbuild.alignment.scoring.beads import Beads
from corpusbuild.alignment.scoring.corpus import CorpusSide
from corpusbuild.alignment.scoring.hyperparameters import ScoringHyperparameters
from corpusbuild.numeric.jit import Bools, Ints
from corpusbuild.numeric.keys import is_in_sorted
from corpusbuild.text.numbers import get_significant_digits
from corpusbuild.text.vocabulary import Vocabulary


def assign_surface_ids(
    sides: tuple[CorpusSide, CorpusSide], words: tuple[list[str], list[str]], detect_copies: bool
) -> tuple[CorpusSide, CorpusSide]:
    """Fill in `surface_ids` from each side's `words`; for numbers only, unless `detect_copies`."""
    surface_ids = Vocabulary({"": 0})

    def get_surface_id(word: str) -> int:
        if word[0].isdigit():
            return -surface_ids[get_significant_digits(word)]
        return surface_ids[word] if detect_copies and word[0].isalpha() else 0

    source, target = (
        side._replace(surface_ids=np.fromiter(map(get_surface_id, w), np.int32)[side.text.words])
        for side, w in zip(sides, words, strict=True)
    )
    return source, target


def count_overlap(source: CorpusSide, target: CorpusSide, beads: Beads, sign: int) -> Ints:
    """Count words (`sign` 1) or numbers (-1): all, then those on both sides: (2, side, beads)."""
    keys = []
    for side, starts, stops in (
        (source, beads.source, beads.source_stop),
        (target, beads.target, beads.target_stop),
    ):
        text = side.text._replace(words=sign * side.surface_ids).join_spans(starts, stops)
        bead_indices = np.repeat(np.arange(text.row_count), text.lengths)
        keys.append(np.sort(((bead_indices << 32) + text.words)[text.words > 0]))
    keys += [first[is_in_sorted(first, second)] for first, second in (keys, keys[::-1])]
    counts = [np.bincount(side >> 32, minlength=len(beads.score)) for side in keys]
    return np.reshape(counts, (2, 2, len(beads.score)))


def find_copies(
    source: CorpusSide, target: CorpusSide, beads: Beads, hparams: ScoringHyperparameters
) -> Bools:
    """Return which `beads` have nearly the same words on both sides."""
    totals, common = count_overlap(source, target, beads, 1)
    is_copied = (totals >= hparams.min_copy_words) & (common >= hparams.min_copy_overlap * totals)
    return is_copied[0] & is_copied[1]
