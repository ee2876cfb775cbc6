"""Train-test overlap: normalised keys, searched inside lines by Aho and Corasick (1975).

This is the one definition for dataset splits, `--exclude`, folds, tuning sets and `--mono`. The
key of a text is its letters, case-folded and decomposed. A line overlaps a held-out text if

1. their keys are equal, or
2. the held-out key has `MIN_SENTENCE_LETTERS` and is a run of whole sentences of the line, or
3. the held-out key, or that of one of its sentences, has `MIN_SUBSTRING_LETTERS` and occurs
   anywhere in the line's key, or
4. the line's key, or that of one of its sentences, has `MIN_FRAGMENT_LETTERS` and occurs in the
   held-out key, as when text is wrapped.

So "Yes." overlaps "YES!" and no longer line.
"""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from hashlib import blake2b
from html.entities import html5
from itertools import accumulate
from operator import itemgetter

import numpy as np
import regex
from ahocorasick_rs import BytesAhoCorasick, Implementation
from numpy.typing import NDArray
lazy from scipy import sparse

MIN_SENTENCE_LETTERS = 8
MIN_SUBSTRING_LETTERS = 20
_GRAM_LENGTH = 16
MIN_FRAGMENT_LETTERS = 2 * _GRAM_LENGTH - 1  # the least that holds a whole gram at every offset

_BOUNDARY = "."
_LETTER = regex.compile(r"(?![\p{Default_Ignorable_Code_Point}\u0307ʼʻ])[\p{L}\p{M}]")
_SENTENCE_END = regex.compile(r"[\p{Sentence_Terminal}\t\n|།]")
# In any case, escaped again or tokenised: &APOS; &amp;apos; & apos ;
_CHARACTER_REFERENCE = regex.compile(r"&(?: ?amp ?;)* ?((?:# ?)?\w{1,8}) ?;", regex.IGNORECASE)
_NON_ASCII_RUN = re.compile(r"[^\x00-\x7f]+")
_HAN = regex.compile(r"\p{Han}")
_LETTERS_PER_HAN_CHARACTER = 3
_get_leading_grams = itemgetter(*(slice(i, i + _GRAM_LENGTH) for i in range(_GRAM_LENGTH)))


class _KeyTable(dict[int, str | None]):
    """A `str.translate` table that keeps folded letters, and marks sentence ends."""

    def __missing__(self, code_point: int) -> str | None:
        character = unicodedata.normalize("NFKD", chr(code_point))
        # Upper-casing first equates Turkish dotless i with I. The dot of İ is not a `_LETTER`.
        folded = "".join(_LETTER.findall(unicodedata.normalize("NFKD", character.upper())))
        boundary = _BOUNDARY if _SENTENCE_END.search(character) else None
        value = self[code_point] = folded.casefold() or boundary
        return value


_KEY_TABLE = _KeyTable()
# The same mapping for `bytes.translate`, which is ten times as fast.
_ASCII_TABLE = bytes(ord(_KEY_TABLE[code] or " ") for code in range(128)) + bytes(range(128, 256))
_ASCII_DELETIONS = bytes(code for code in range(128) if not _KEY_TABLE[code])


def _fold_run(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFD", match[0]).translate(_KEY_TABLE)


def _resolve_reference(match: regex.Match[str]) -> str:
    name = match[1].replace(" ", "").lower() + ";"
    return html.unescape("&" + name) if name[0] == "#" else html5.get(name, match[0])


def _compute_sentence_keys(text: str) -> list[str]:
    """Return the keys of the sentences of `text`, which concatenate to its key."""
    text = _CHARACTER_REFERENCE.sub(_resolve_reference, text) if "&" in text else text
    data = text.encode(errors="ignore").translate(_ASCII_TABLE, _ASCII_DELETIONS)
    folded = data.decode() if data.isascii() else _NON_ASCII_RUN.sub(_fold_run, data.decode())
    keys = folded.split(_BOUNDARY)
    if any(keys):
        return keys
    # Without letters, the digits or else the symbols identify a line.
    text = unicodedata.normalize("NFKC", text)
    return ["".join(filter(str.isdigit, text)) or "".join(text.split())]


def compute_overlap_key(text: str) -> str:
    """Return `text` without case, spacing, punctuation, digits and escapes. Blank text gives ""."""
    return "".join(_compute_sentence_keys(text))


def compute_fingerprint(text: str) -> int:
    """Hash `text` to a signed 64-bit integer. Ten million texts collide with probability 3e-6."""
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)


def hash_overlap_key(text: str) -> int:
    """Return the fingerprint of the key of `text`, or 0 for blank text."""
    key = compute_overlap_key(text)
    return compute_fingerprint(key) if key else 0


def _count_letters(key: str) -> int:
    han_count = 0 if key.isascii() else len(_HAN.findall(key))
    return len(key) + (_LETTERS_PER_HAN_CHARACTER - 1) * han_count


class _SubstringSearcher:
    """Finds the `keys` inside a text by an automaton, and those around it by sampled q-grams."""

    def __init__(self, keys: tuple[str, ...]):
        patterns = [key.encode() for key in keys]
        self.automaton = BytesAhoCorasick(patterns, implementation=Implementation.ContiguousNFA)
        self._postings: dict[str, list[str]] = {}
        for key in keys:
            for gram in set(_split_grams(key, 0)):
                self._postings.setdefault(gram, []).append(key)

    def find_containing(self, fragment: str) -> Iterator[str]:
        """Stream the keys that contain `fragment`, which has at least `MIN_FRAGMENT_LETTERS`."""
        if self._postings.keys().isdisjoint(_get_leading_grams(fragment)):
            return
        for offset in range(_GRAM_LENGTH):  # one offset lines up with the grams of such a key
            if fragment[offset : offset + _GRAM_LENGTH] in self._postings:
                postings = (self._postings.get(gram, []) for gram in _split_grams(fragment, offset))
                yield from (key for key in min(postings, key=len) if fragment in key)


def _split_grams(key: str, offset: int) -> Iterator[str]:
    starts = range(offset, len(key) - _GRAM_LENGTH + 1, _GRAM_LENGTH)
    return (key[start : start + _GRAM_LENGTH] for start in starts)


_build_searcher = lru_cache(maxsize=1)(_SubstringSearcher)  # a worker gets one index many times


class OverlapIndex:
    """Held-out `texts` of either language, searched in time linear in the length of a line.

    Ids are positions in `texts`. Blank texts overlap nothing. An index can be pickled.
    """

    def __init__(self, texts: Iterable[str]):
        self._ids: dict[str, list[int]] = defaultdict(list)
        for text_id, text in enumerate(texts):
            sentences = _compute_sentence_keys(text)
            keys = {key for key in sentences if _count_letters(key) >= MIN_SUBSTRING_LETTERS}
            for key in sorted(keys | {"".join(sentences)} - {""}):
                self._ids[key].append(text_id)
        self._keys = [key for key in self._ids if _count_letters(key) >= MIN_SENTENCE_LETTERS]
        self._searcher: _SubstringSearcher | None = None

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_searcher": None}

    def _find_keys(self, line: str, *, fragments: bool = True) -> Iterator[str]:
        sentences = _compute_sentence_keys(line)
        key = "".join(sentences)
        if key in self._ids:
            yield key
        searcher = self._searcher = self._searcher or _build_searcher(tuple(self._keys))
        matches = searcher.automaton.find_matches_as_indexes(key.encode(), overlapping=True)
        boundaries = {0, *accumulate(len(s.encode()) for s in sentences)} if matches else set()
        for index, start, stop in matches:
            is_long = _count_letters(self._keys[index]) >= MIN_SUBSTRING_LETTERS
            if is_long or {start, stop} <= boundaries:
                yield self._keys[index]
        for fragment in {key, *sentences} if fragments else ():
            if len(fragment) >= MIN_FRAGMENT_LETTERS:
                yield from searcher.find_containing(fragment)

    def has_overlap(self, *lines: str) -> bool:
        """Return whether any of `lines`, such as the sides of a pair, overlaps a held-out text."""
        return any(any(self._find_keys(line)) for line in lines)

    def find_overlaps(self, *lines: str) -> set[int]:
        """Return the ids of the held-out texts that any of `lines` overlaps."""
        return {i for line in lines for key in self._find_keys(line) for i in self._ids[key]}

    def find_contained(self, line: str) -> set[int]:
        """As `find_overlaps`, without the held-out texts of which `line` has only a fragment."""
        return {i for key in self._find_keys(line, fragments=False) for i in self._ids[key]}


def group_by_hashes(hashes: NDArray[np.int64]) -> NDArray[np.int64]:
    """Label the connected components of pairs that share a nonzero hash on any side.

    `hashes` has shape (pairs, 2). A label is the index of the component's first pair.
    """
    pair_count = len(hashes)
    _, first_indices, inverse = np.unique(hashes.ravel(), return_index=True, return_inverse=True)
    rows = np.flatnonzero(hashes.ravel())
    edges = rows // 2, first_indices[inverse[rows]] // 2
    graph = sparse.coo_array((np.ones(len(rows), bool), edges), (pair_count, pair_count))
    _, labels = sparse.csgraph.connected_components(graph, directed=False)
    return np.unique(labels, return_index=True)[1][labels]


def group_variants(pairs: Iterable[Sequence[object]]) -> NDArray[np.int64]:
    """Label `pairs`, which start with (source, target), so that variants have equal labels.

    Variants have an equal key on some side, directly or through other pairs. A label is the index
    of the group's first pair.
    """
    hashes = (hash_overlap_key(str(side)) for pair in pairs for side in pair[:2])
    return group_by_hashes(np.fromiter(hashes, np.int64).reshape(-1, 2))
