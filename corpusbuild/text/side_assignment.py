"""Division of a mixed-language collection into two sides.

Scripts and the pretrained identifier give initial labels. Where they are unreliable, a character
n-gram model refines the labels by self-training (hard EM).
"""

from collections.abc import Sequence
from itertools import batched, compress

import numpy as np
from numpy.typing import NDArray

from corpusbuild.core.languages import Language, are_closely_related
from corpusbuild.text.character_ngrams import HashedNgrams, compute_log_ratios
from corpusbuild.text.langid_model import load_langid_model
from corpusbuild.text.language_id import (
    FIT_SAMPLE_SIZE,
    LanguagePair,
    get_family_mask,
    is_identifiable,
    sample_excerpts,
)
from corpusbuild.text.scripts import ScriptDetector, find_dominant_scripts, get_language_scripts

NEITHER_SIDE = -1

_BATCH_SIZE = 1000
_RUNNER_UP_COUNT = 10
_SELF_TRAINING_ITERATIONS = 4


def assign_sides(
    texts: Sequence[str], langs: LanguagePair, known_sides: Sequence[int] | None = None
) -> NDArray[np.int8]:
    """Assign each document to side 0, side 1 or `NEITHER_SIDE`: (texts,).

    `known_sides` has 0 or 1 where a name or URL marks the language, and `NEITHER_SIDE` elsewhere.
    Marked sides are returned unchanged, and seed the self-training. Two languages of one script
    that the identifier both lacks need a marked document each; otherwise no other is assigned.
    """
    texts = sample_excerpts(texts)
    known = np.array([NEITHER_SIDE] * len(texts) if known_sides is None else known_sides, np.int8)
    model = load_langid_model()
    classes = model.classify(texts)
    text_scripts = np.array(
        [name for batch in batched(texts, _BATCH_SIZE) for name in find_dominant_scripts(batch)],
        str,
    )
    covered, is_close = list(map(is_identifiable, langs)), are_closely_related(*langs)
    scripts = list(map(get_language_scripts, langs))
    # (2, texts): whether a text can be in each side's language.
    matches = np.array([get_family_mask(language)[classes] for language in langs])
    for side in (0, 1):
        if not covered[side]:
            remainder = ~matches[1 - side] if covered[1 - side] else np.ones(len(texts), bool)
            sample = sample_excerpts(list(compress(texts, remainder)), FIT_SAMPLE_SIZE)
            if covered[1 - side]:
                scripts[side] = ScriptDetector.fit(sample, langs[side]).scripts
            matches[side] = True
    matches &= np.array([np.isin(text_scripts, list(names)) for names in scripts])

    votes = matches.copy()
    is_ambiguous = matches.all(axis=0)
    for side, language in enumerate(langs):
        if covered[side]:
            is_exact = model.labels[classes] == language.base.replace("nb", "no")
            votes[1 - side] &= ~(is_ambiguous & (is_exact | (not is_close)))
            votes[side] &= ~is_ambiguous | is_exact | (not is_close)
    sides = np.where(votes[0] == votes[1], NEITHER_SIDE, votes[1]).astype(np.int8)
    sides[known >= 0] = known[known >= 0]
    if not is_ambiguous.any() or (all(covered) and not is_close):
        return sides
    if not all(covered) and (known == 0).any() and (known == 1).any():
        sides = known
    elif sum(covered) == 1 and (is_close or not (sides == covered.index(False)).any()):
        # The identifier takes one language for the other, but gives it lower likelihoods.
        side = covered.index(True)
        indices = np.flatnonzero(is_ambiguous & (known < 0))
        indices = indices[:: len(indices) // FIT_SAMPLE_SIZE + 1]
        ranking = indices[np.argsort(_compute_margins([texts[i] for i in indices], langs[side]))]
        seed_count = -(-len(ranking) // 4)
        sides = known.copy()
        sides[ranking[:seed_count]], sides[ranking[len(ranking) - seed_count :]] = 1 - side, side
    return _run_self_training(texts, sides, np.flatnonzero(matches.any(axis=0) & (known < 0)))


def _compute_margins(texts: Sequence[str], language: Language) -> NDArray[np.float64]:
    """Return how far `language` outscores the identifier's runner-up classes, per byte."""
    model = load_langid_model()
    scores = model.score(texts)
    is_own = model.labels == language.base.replace("nb", "no")
    runner_up_scores = np.sort(scores[:, ~is_own], axis=1)[:, -_RUNNER_UP_COUNT:].mean(axis=1)
    lengths = np.array([len(text.encode(errors="replace")) + 1 for text in texts])
    return (scores[:, is_own].max(axis=1) - runner_up_scores) / np.sqrt(lengths)


def _run_self_training(
    texts: Sequence[str], sides: NDArray[np.int8], candidates: NDArray[np.intp]
) -> NDArray[np.int8]:
    """Relabel the texts at the indices `candidates`, starting from the labels in `sides`."""
    for _ in range(_SELF_TRAINING_ITERATIONS):
        samples = [list(compress(texts, sides == side)) for side in (0, 1)]
        if not all(samples):
            break
        ngrams = [HashedNgrams.from_texts(sample_excerpts(s, FIT_SAMPLE_SIZE)) for s in samples]
        log_ratios = compute_log_ratios(*(side.count_buckets() for side in ngrams))
        threshold = np.mean([np.median(side.average_weights(log_ratios)) for side in ngrams])
        previous = sides.copy()
        for batch in batched(candidates, _BATCH_SIZE):
            scores = HashedNgrams.from_texts([texts[i] for i in batch]).average_weights(log_ratios)
            sides[list(batch)] = scores < threshold
        if (sides == previous).all():
            break
    return sides
