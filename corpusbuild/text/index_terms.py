"""Index terms: normalised words for cross-language matching, never written to a corpus."""

import re
import unicodedata

import regex
from icu4py.breakers import WordBreaker

from corpusbuild.text.numbers import NUMBER_PATTERN, normalize_digits

_IDEOGRAPHS = r"\p{Han}\p{Hiragana}"
_KATAKANA = r"\p{Katakana}ー"  # a run of it is a borrowed word or a name
_UNSPACED = r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTER = r"[\p{L}\p{M}]"
_WORD = (
    rf"({NUMBER_PATTERN})|([{_IDEOGRAPHS}]+)|([{_LETTER}&&[{_UNSPACED}]]+)"
    rf"|([{_KATAKANA}]+|[{_LETTER}--[{_IDEOGRAPHS}{_KATAKANA}{_UNSPACED}]]+"
)
_WORDS = regex.compile(_WORD + ")", regex.V1)
_WORDS_AND_PUNCTUATION = regex.compile(_WORD + r"|[\p{P}\p{S}])", regex.V1)
# The standard library's engine is several times faster, and enough for Latin letters.
_LATIN_WORDS = re.compile(r"[a-zß-öø-ɏ]+|[0-9]+")
_LATIN_WORDS_AND_PUNCTUATION = re.compile(_LATIN_WORDS.pattern + r"|\S")
_NON_LATIN = re.compile(r"[^\s!-~¡-ɏ‐-‧€]")
_DIGIT_SEPARATOR = re.compile(r"[.,](?<=[0-9].)(?=[0-9])")
_INVISIBLE = re.compile("[\u00ad\u200c-\u200f\u2060\ufeff\u0640\x00-\x08\x0e-\x1b\x7f]")


def extract_index_terms(text: str, *, punctuation: bool = False) -> list[str]:
    """Return the words and numbers of `text`, in NFKC and case-folded.

    Numbers get ASCII digits and lose their separators, so `1,500.5` matches `1.500,5`. Chinese
    and Japanese give character unigrams and bigrams, except in katakana; ICU segments Thai, Lao,
    Khmer and Burmese. With `punctuation`, each punctuation mark or symbol is a term too.
    """
    text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text).casefold())
    if not text.isascii():  # merges Turkic İ, I, i and ı, whose case pairs depend on the language
        text = text.replace("i\u0307", "i").replace("ı", "i")
    if not _NON_LATIN.search(text):
        latin = _LATIN_WORDS_AND_PUNCTUATION if punctuation else _LATIN_WORDS
        return latin.findall(_DIGIT_SEPARATOR.sub("", text))
    words = []
    pattern = _WORDS_AND_PUNCTUATION if punctuation else _WORDS
    for number, ideographs, unspaced, word in pattern.findall(text):
        if word:
            words.append(word)
        elif number:
            words.append(normalize_digits(number))
        elif unspaced:
            words.extend(WordBreaker(unspaced, "und"))
        else:
            words.extend(_extract_unigrams_and_bigrams(ideographs))
    return words


def _extract_unigrams_and_bigrams(run: str) -> list[str]:
    words = [""] * (2 * len(run) - 1)
    words[::2] = run
    words[1::2] = map(str.__add__, run[:-1], run[1:], strict=True)
    return words
