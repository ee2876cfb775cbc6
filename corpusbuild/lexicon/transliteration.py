"""Spelling correspondences between two languages, by transformation-based learning (Brill, 1995).

A rule rewrites a short substring in one side's phonetic keys, such as `b` to `p` for English
beside Tamil. Candidate rules come from the edit operations of similar words in translated text. A
rule is accepted if it makes those words more similar than it makes the words of mismatched text.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel, Levenshtein
from rapidfuzz.process import cdist, cpdist

from corpusbuild.text.phonetic_keys import compute_phonetic_keys

_MIN_KEY_LENGTH = 4
_MIN_SIMILARITY = 0.55
_MAX_WORD_PAIRS = 3000
_MAX_ROW_WORDS = 200
_MAX_EDIT_LENGTH = 2
_PASSES = 3
_CANDIDATES_PER_PASS = 40
_MIN_SUPPORT = 8  # distinct word pairs, so that no rule memorises one pair
_MIN_GAIN = 0.3  # in summed squared excess similarity; a word pair contributes at most 0.2
_NEGATIVE_WEIGHT = 1.5


class RewriteRule(NamedTuple):
    """Replace `old` by `new` in the keys of `side`: 0 for the source, 1 for the target.

    In both strings, `^` is the start of a word and `$` its end.
    """

    side: int
    old: str
    new: str


class Transliteration(NamedTuple):
    """An ordered list of rules. With none, the keys are those of `compute_phonetic_keys`."""

    rules: tuple[RewriteRule, ...] = ()

    def compute_keys(self, words: Sequence[str], side: int) -> list[str]:
        """Return an ASCII key for each case-folded word, comparable with the other side's keys."""
        return self.rewrite_keys(compute_phonetic_keys(words), side)

    def rewrite_keys(self, phonetic_keys: Sequence[str], side: int) -> list[str]:
        """Apply the rules of `side` to the result of `compute_phonetic_keys`."""
        text = _join_keys(phonetic_keys)
        for rule in self.rules:
            if rule.side == side:
                text = text.replace(rule.old, rule.new)
        return _split_keys(text)[: len(phonetic_keys)]


def learn_transliteration(
    source_rows: Sequence[Sequence[str]], target_rows: Sequence[Sequence[str]]
) -> Transliteration:
    """Learn rules from rows of case-folded words that mostly translate each other.

    A row is a sentence, the rare words of a document, or one dictionary headword. Give the most
    reliable rows first: only the first few thousand similar word pairs are used.
    """
    sources, targets = (list(map(_select_keys, rows)) for rows in (source_rows, target_rows))
    positives, row_count = _find_similar_keys(sources, targets)
    negatives, _ = _find_similar_keys(sources[:row_count], [*targets[1:], *targets[:1]])
    if len(positives) < _MIN_SUPPORT:
        return Transliteration()
    weights = np.repeat([1, -_NEGATIVE_WEIGHT], [len(positives), len(negatives)])
    texts = [_join_keys(keys) for keys in zip(*positives, *negatives, strict=True)]

    def compute_objective(texts: list[str]) -> float:
        similarities = cpdist(*map(_split_keys, texts), scorer=Indel.normalized_similarity)
        return float((weights * np.maximum(similarities - _MIN_SIMILARITY, 0) ** 2).sum())

    rules, objective = [], compute_objective(texts)
    for _ in range(_PASSES):
        pairs = zip(*(text.split()[: len(positives)] for text in texts), strict=True)
        support = Counter(rule for pair in pairs for rule in _propose_rules(*pair))
        for rule, count in support.most_common(_CANDIDATES_PER_PASS):
            rewritten = list(texts)
            rewritten[rule.side] = texts[rule.side].replace(rule.old, rule.new)
            if (
                count >= _MIN_SUPPORT
                and (new := compute_objective(rewritten)) > objective + _MIN_GAIN
            ):
                rules.append(rule)
                texts, objective = rewritten, new
    return Transliteration(tuple(rules))


def _join_keys(keys: Sequence[str]) -> str:
    return "^" + "$ ^".join(keys) + "$"


def _split_keys(text: str) -> list[str]:
    return text[1:-1].split("$ ^")


def _select_keys(words: Sequence[str]) -> list[str]:
    keys = compute_phonetic_keys(words[:_MAX_ROW_WORDS])
    return [key for key in keys if len(key) >= _MIN_KEY_LENGTH and key.isalpha()]


def _find_similar_keys(
    sources: list[list[str]], targets: list[list[str]]
) -> tuple[list[tuple[str, str]], int]:
    """Return the distinct, mutually most similar key pairs of the rows, and the rows read."""
    pairs: dict[tuple[str, str], None] = {}
    for row, (source, target) in enumerate(zip(sources, targets, strict=False)):
        if len(pairs) >= _MAX_WORD_PAIRS:
            return list(pairs), row
        if source and target:
            similarities = cdist(source, target, scorer=Indel.normalized_similarity)
            best_sources = similarities.argmax(0)
            for i, j in enumerate(similarities.argmax(1)):
                if best_sources[j] == i and similarities[i, j] >= _MIN_SIMILARITY:
                    pairs[source[i], target[j]] = None
    return list(pairs), len(sources)


def _propose_rules(source: str, target: str) -> Iterator[RewriteRule]:
    """Yield each short edit of two delimited keys as rules, with and without context."""
    blocks = Levenshtein.opcodes(source, target).as_matching_blocks()[:-1]
    for (i, j, size), (i_stop, j_stop, _) in pairwise(blocks):
        i, j = i + size, j + size
        if max(i_stop - i, j_stop - j) <= _MAX_EDIT_LENGTH:
            for before, after in (0, 0), (1, 0), (0, 1):
                left, right = (
                    source[i - before : i_stop + after],
                    target[j - before : j_stop + after],
                )
                if left.strip("^$"):
                    yield RewriteRule(0, left, right)
                if right.strip("^$"):
                    yield RewriteRule(1, right, left)
