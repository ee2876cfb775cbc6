"""Abbreviation lists, and unsupervised abbreviation detection (Kiss and Strunk, 2006: Punkt)."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache

import regex
from icu4py.breakers import SentenceBreaker
lazy import stopwordsiso

from corpusbuild.text.casing import lowercase
from corpusbuild.text.nonbreaking_prefixes import load_moses_prefixes

# Titles precede a name or an example, so they end no sentence. "" is every language.
_MALAY_TITLES = """
    en pn tn cik hj hjh dato datuk yb y.b yab y.a.b ybhg y.bhg sdn mohd muhd md abd ab ir ts ust
    kpl sjn mej jen lt.kol kol asst jln jl kg kpg tmn bt bte sg tg bkt lrg bpk sdr sdri ny nn kh
    k.h pt cv kab kec kel prov yth a.n u.p tgl"""
_TITLES = {
    "": """mr mrs ms mx messrs dr drs dra prof mt ft rev fr hon rt sen rep gov pres gen col lt maj
        capt cpl sgt pte cmdr adm brig supt insp const vs cf viz e.g i.e mme mlle sr sra srta
        mohd sdn hj""",
    "en": "det jln",
    **dict.fromkeys(["ms", "id", "min", "jv", "su", "iba"], _MALAY_TITLES),
    "de": "hr bzw z.b d.h vgl sog",
    "fr": "mm mgr",
    "es": "dña",
    "it": "dott sig",
}
_LOWERCASE_TITLES = frozenset(["vs", "cf", "viz", "bzw", "vgl", "sog"])
# These precede a number.
_NUMERIC_PREFIXES = """
    no nos nr bil art vol vols ch fig figs p pp hlm hal ms sec tel rp rm rs re tk ksh ca approx jan
    feb mar apr jun jul aug ogos sep sept oct okt nov dec dis des s ss para cap"""
# These end a sentence only before a word that usually starts one, as initials do.
_ABBREVIATIONS = """
    bhd inc ltd co corp plc tbk bros jr dept univ ave rd st etc al dll dsb dst dkk usw"""
_CLDR_SUPPRESSION_LANGUAGES = ("de", "en", "es", "fr", "it", "pt", "ru")

_SHORT_WORD_WITH_PERIOD = regex.compile(
    r"(?<![^\s(\"“])([\p{L}\p{M}]{1,7}+)\.(?=(?|[\"”»’]?[ \t]*(\n)\s*\n|(,)|\s+\p{P}*(\w+)))"
)
_CAPITALIZED_IN_SENTENCE = regex.compile(r"[\p{Ll},] (\p{Lu}[\p{L}\p{M}]*)")
_GRAPHEME = regex.compile(r"\X")
_EDGE_PUNCTUATION = "\"'“”‘’«»()[],;:"
_MAX_SAMPLE_CHARACTERS = 1_000_000
_MAX_CHARACTERS_PER_TEXT = 200_000
_MIN_PUNKT_SCORE = 0.3  # the paper's threshold
_MAX_TITLE_LENGTH = 4
_MAX_FINAL_FRACTION = 0.15  # of an abbreviation's occurrences, those that evidently end a sentence


@cache
def get_titles(language: str) -> frozenset[str]:
    return frozenset(f"{_TITLES['']} {_TITLES.get(language, '')}".split())


@cache
def get_stopwords(language: str) -> frozenset[str]:
    # Malay and Indonesian share most of them, and the Malay list is short.
    related = {"ms": "ms id", "id": "ms id", "min": "ms id", "nb": "no", "nn": "no", "fil": "tl"}
    return frozenset(stopwordsiso.stopwords(related.get(language, language).split()))


def is_title(word: str, language: str, ignore_case: bool) -> bool:
    key = word.lower()
    return key in get_titles(language) and (
        ignore_case or word[0].isupper() or "." in word or key in _LOWERCASE_TITLES
    )


@lru_cache(maxsize=10_000)
def is_numeric_prefix(word: str, language: str) -> bool:
    return word.lower() in _NUMERIC_PREFIXES.split() or word in load_moses_prefixes(language)


@lru_cache(maxsize=100_000)
def is_listed_abbreviation(word: str, language: str) -> bool:
    """Whether `word` is in the built-in list, Moses's prefixes or CLDR's break suppressions."""
    if word.lower() in _ABBREVIATIONS.split() or load_moses_prefixes(language).get(word) is False:
        return True
    # CLDR's lists include common words such as "Go" and "On".
    if language not in _CLDR_SUPPRESSION_LANGUAGES or word.lower() in get_stopwords(language):
        return False
    # ICU also suppresses after a word that merely ends in a listed one, such as "NATO." for "O.".
    sentence_counts = [
        len(list(SentenceBreaker(f"a {suffix}. Next", f"{language}@ss=standard")))
        for suffix in (word, word[1:])
    ]
    return sentence_counts == [1, 2]


def count_graphemes(word: str) -> int:
    return len(word) if word.isascii() else len(_GRAPHEME.findall(word))


class WordStatistics:
    """Punkt's type-based statistics over a sample of `texts`. Each is counted on first use."""

    def __init__(self, texts: Sequence[str], language: str):
        self._language = language
        size = sum(min(len(text), _MAX_CHARACTERS_PER_TEXT) for text in texts)
        sample = texts[:: size // _MAX_SAMPLE_CHARACTERS + 1]
        self.sample = "".join(f"{text[:_MAX_CHARACTERS_PER_TEXT]}\n\n" for text in sample)

    @cached_property
    def token_counts(self) -> Counter[str]:
        """Frequencies of space-separated tokens. A final full stop is part of its token."""
        counts: Counter[str] = Counter()
        for token, count in Counter(self.sample.split()).items():
            counts[token.strip(_EDGE_PUNCTUATION)] += count
        return counts

    @cached_property
    def _capitalized_counts(self) -> Counter[str]:
        return Counter(_CAPITALIZED_IN_SENTENCE.findall(self.sample))

    @cached_property
    def _followers(self) -> Mapping[str, list[str]]:
        """What follows each short word's full stops: a word, a comma or a paragraph's newline."""
        followers = defaultdict(list)
        for word, follower in _SHORT_WORD_WITH_PERIOD.findall(self.sample):
            followers[word].append(follower)
        return dict(followers)

    @cached_property
    def _period_probability(self) -> float:
        with_period = sum(count for token, count in self.token_counts.items() if token[-1:] == ".")
        return min(max(with_period / (self.token_counts.total() or 1), 1e-3), 0.5)

    @cached_property
    def _paragraph_final_probability(self) -> float:
        followers = self._followers.values()
        return sum(each.count("\n") for each in followers) / (sum(map(len, followers)) or 1)

    def is_sentence_starter(self, word: str) -> bool:
        """Punkt's orthographic heuristic: the capitalised `word` is lower case inside sentences."""
        lowered = lowercase(word, self._language)
        if lowered == word:
            return False
        margin = self.token_counts[lowered] - self._capitalized_counts[word]
        if lowered in get_stopwords(self._language):
            # Some stopword lists include names, which never occur in lower case.
            is_name = self.token_counts[word] > 2 and not self.token_counts[lowered]
            return (margin >= 0 and not is_name) or word == "I"
        return margin >= 2 and not self._capitalized_counts[word]

    def is_paragraph_final(self, word: str) -> bool:
        """Whether `word` and its full stop often end a paragraph, as a final verb does."""
        followers = self._followers.get(word, [])
        return followers.count("\n") > _MAX_FINAL_FRACTION * len(followers)

    def is_abbreviation(self, word: str) -> bool:
        """Whether `word` collocates with a full stop, and seldom ends a sentence.

        The second condition is not Punkt's. Verb-final languages need it, since their short final
        verbs collocate with the full stop too.
        """
        if word.isupper() or len(followers := self._followers.get(word, [])) < 2:
            return False
        count, bare_count, length = len(followers), self.token_counts[word], count_graphemes(word)
        log_likelihood_ratio = 2 * (
            count * math.log(0.99 / self._period_probability)
            + bare_count * math.log(0.01 / (1 - self._period_probability))
        )
        scale = math.exp(-length - bare_count * math.log(length))
        if log_likelihood_ratio * scale < _MIN_PUNKT_SCORE:
            return False
        followers = followers[:100]
        final_count = sum(each == "\n" or self.is_sentence_starter(each) for each in followers)
        if final_count > _MAX_FINAL_FRACTION * len(followers):
            return False
        if word.istitle():
            return length <= _MAX_TITLE_LENGTH
        # Without case, the evidence is that the word ends fewer paragraphs than chance predicts.
        if not is_cased(word[0]) or not self._capitalized_counts:
            return (1 - self._paragraph_final_probability) ** count < 0.1
        return 2 * sum(not each[0].isupper() for each in followers) >= len(followers) or count > 4


def is_cased(character: str) -> bool:
    """Whether sentences in this letter's script start with a capital. Georgian ones do not."""
    return character.isupper() or character.title() != character
