"""Rule-based lemmatisation of English and Malay against a wordnet's lemmas."""

import re
from collections.abc import Callable, Container, Iterator
from functools import cache
from typing import NamedTuple

from Sastrawi.Stemmer.StemmerFactory import StemmerFactory

from corpusbuild.alignment.documents.weighted_features.word_classes import Tag

ANY_PART = (Tag.NOUN, Tag.VERB, Tag.ADJECTIVE, Tag.ADVERB)


class Analysis(NamedTuple):
    """A lemma, and the parts of speech that the word's affixes allow it."""

    lemma: str
    parts: tuple[Tag, ...] = ANY_PART


_ENGLISH_SUFFIXES = {
    **dict.fromkeys(["s", "es"], (Tag.NOUN, Tag.VERB)),
    **dict.fromkeys(["ed", "ing"], (Tag.VERB,)),
    **dict.fromkeys(["er", "est"], (Tag.ADJECTIVE,)),
}
_MIN_LEMMA_LENGTH = 2
# Sastrawi is slowest on words that have no root, and cuts a word apart at any letter beyond a-z.
_MAY_HAVE_AFFIX = re.compile(
    "(?=[a-z]{4,30}$)((di|[bkmpst]e|ku|kau).*|.*(i|an|is|isme|nya|ku|mu|[klt]ah|pun))"
)
_CLITICS = re.compile("(nya|ku|mu)?(lah|kah|pun)?$")
# The prefix meN- takes its sound from the root, and replaces a first p, t, k or s.
_ACTIVE_PREFIXES = {"p": "mem", "t": "men", "k": "meng", "s": "meny"}


def analyze_english(word: str, lemmas: Container[str]) -> Iterator[Analysis]:
    """Yield `word` and each of `lemmas` that it may be an inflection of."""
    if word in lemmas:
        yield Analysis(word)
    for suffix, parts in _ENGLISH_SUFFIXES.items():
        base = word.removesuffix(suffix)
        if base == word or len(base) < _MIN_LEMMA_LENGTH or word.endswith("ss"):
            continue
        # liked, tried, stopped; a plain -s changes no letter
        spellings = [base]
        if suffix not in ("s", "es"):
            spellings.insert(0, base + "e")
        if suffix != "s" and base[-1] == "i":
            spellings.append(base[:-1] + "y")
        if suffix != "s" and base[-1] == base[-2]:
            spellings.append(base[:-1])
        yield from (Analysis(lemma, parts) for lemma in spellings if lemma in lemmas)


def analyze_malay(word: str, lemmas: Container[str]) -> Iterator[Analysis]:
    """Yield the first in `lemmas`: `word` without clitics, its active form, or its root."""
    base = word if word in lemmas else _CLITICS.sub("", word, count=1)
    if base in lemmas:
        yield Analysis(base)
    elif active := [verb for verb in _generate_active_forms(base) if verb in lemmas]:
        yield Analysis(active[0], (Tag.VERB,))
    elif (root := _stem_malay(word)) in lemmas:
        yield Analysis(root)


def _stem_malay(word: str) -> str:
    return _load_malay_stemmer()(word) if _MAY_HAVE_AFFIX.fullmatch(word) else word


def _generate_active_forms(word: str) -> list[str]:
    """Return active forms of a passive verb: the wordnet has `menulis`, but seldom `ditulis`."""
    root = word.removeprefix("di")
    if root == word or len(root) <= _MIN_LEMMA_LENGTH:
        return []
    merged = [_ACTIVE_PREFIXES[root[0]] + root[1:]] if root[0] in _ACTIVE_PREFIXES else []
    return merged + [prefix + root for prefix in ("me", "mem", "men", "meng")]


@cache
def _load_malay_stemmer() -> Callable[[str], str]:
    return StemmerFactory().create_stemmer().stem
