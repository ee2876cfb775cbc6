"""Word tokenisation by the rules of Moses's tokenizer.perl.

Those rules look no further than the next space, except at a full stop. So each chunk between
spaces is tokenised once and cached, and only word-final full stops are resolved line by line.
"""

from functools import cache

import regex
lazy from icu4py.breakers import WordBreaker

from corpusbuild.core.languages import Language
from corpusbuild.text.characters import URL_OR_EMAIL, normalize_text
from corpusbuild.text.nonbreaking_prefixes import has_moses_prefixes, load_moses_prefixes

UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"

# Unlike tokenizer.perl, every combining mark and joiner is part of its word.
_MARK = r"\p{M}\u200c\u200d"
_ALPHA = rf"\p{{Alphabetic}}{_MARK}"
_EMOJI = r"(?=\p{So})\X"  # with its skin tone, its second flag letter and what it joins
_UNSPACED_RUN = regex.compile(rf"(?:(?=\p{{L}}){UNSPACED}\p{{M}}*)+")

# tokenizer.perl's rules for apostrophes, as (pattern, replacement) in its order.
_SPLIT_APOSTROPHE = r"\1 ' \2"
_OUTER_APOSTROPHE_RULES = [
    (rf"([^{_ALPHA}])'([^{_ALPHA}])", _SPLIT_APOSTROPHE),
    (rf"([^{_ALPHA}])'([{_ALPHA}])", _SPLIT_APOSTROPHE),
    (rf"([{_ALPHA}])'([^{_ALPHA}])", _SPLIT_APOSTROPHE),
]
_INNER_APOSTROPHE = rf"([{_ALPHA}])'([{_ALPHA}])"
_APOSTROPHE_RULES = {
    "en": [
        _OUTER_APOSTROPHE_RULES[0],
        (rf"([^{_ALPHA}\p{{N}}])'([{_ALPHA}])", _SPLIT_APOSTROPHE),
        _OUTER_APOSTROPHE_RULES[2],
        (_INNER_APOSTROPHE, r"\1 '\2"),
        (r"(\p{N})'(s)", r"\1 '\2"),
    ],
    **dict.fromkeys(
        ["ca", "fr", "ga", "it"], (*_OUTER_APOSTROPHE_RULES, (_INNER_APOSTROPHE, r"\1' \2"))
    ),
    "so": _OUTER_APOSTROPHE_RULES,
    "tdt": [(r"(')(?!\p{Ll})", r" \1 "), *_OUTER_APOSTROPHE_RULES],
}
_WORD_INTERNAL_SYMBOLS = {"ca": "·", "fi": r":\p{Ll}", "sv": r":\p{Ll}"}  # col·lecció, EU:n

# In these languages an apostrophe between letters marks elision or a suffix. In any other that
# tokenizer.perl has no rules for, `auto` takes it for a letter: Ukrainian м'яч, Swahili ng'ombe.
_ELIDING_LANGUAGES = frozenset(
    "az co cy da fur gd ht lb nb nn no oc rm rn rw sc tr".split()  # noqa: SIM905
)
_APOSTROPHE = "['’‘]"
_INNER_LETTER_APOSTROPHE = rf"(?<=[{_ALPHA}]){_APOSTROPHE}(?=\p{{L}})"
_EDGE_LETTER_APOSTROPHES = {
    "af": rf"(?<!\w){_APOSTROPHE}(?=n\b)",
    "ha": rf"{_APOSTROPHE}(?=[yY])",
    "mt": r"(?<=\p{L}a)['’]",
    "uz": rf"(?<=[oOgG]){_APOSTROPHE}",
    **dict.fromkeys(["haw", "sm", "to", "ty"], rf"{_APOSTROPHE}(?=(?i:[aeiouāēīōū]))"),
}
# While the rules run, letters of the Linear B syllabary replace the apostrophes that are letters.
_HIDE_APOSTROPHES = str.maketrans("'’‘", "\U00010000\U00010001\U00010002")
_RESTORE_APOSTROPHES = {hidden: original for original, hidden in _HIDE_APOSTROPHES.items()}

# Sentinels. Normalised text has no control characters.
_PERIOD = "\x01"  # a word-final full stop that stays attached before a lower-case letter
_NUMERIC_PERIOD = "\x02"  # also before a digit, as in "No. 5"
_PREFIX_PERIOD = "\x03"  # stays attached except at the end of the line
_LINE_EDGE = "\x04"  # tokenizer.perl's rules see no space before or after a line
_ATTACHED_PERIOD = regex.compile(r"\x01(?= \p{Lowercase})|\x02(?= [\p{Lowercase}0-9])|\x03(?!\Z)")
_PERIOD_SENTINEL = regex.compile(r"[\x01-\x03]")

_MAX_CACHE_SIZE = 250_000
_MAX_CACHED_LENGTH = 30


class WordTokenizer(dict[str, str]):
    """Moses-style tokens for the base code `language`. The dictionary caches tokenised chunks.

    With `is_extended`, URLs stay whole, apostrophes that are letters stay in their words, and ICU
    segments Chinese, Thai and other unspaced scripts.
    """

    def __init__(self, language: str, is_extended: bool):
        self.is_extended = self._splits_chunks_at_urls = is_extended
        self._prefixes = load_moses_prefixes(language if has_moses_prefixes(language) else "en")
        internal = _WORD_INTERNAL_SYMBOLS.get(language)
        symbol = rf"{_EMOJI}|[^{_ALPHA}\p{{Nd}} .'`,-]\p{{M}}*"
        self._symbol = regex.compile(f"(?!{internal})({symbol})" if internal else f"({symbol})")
        rules = {  # by a substring without which they cannot match
            "..": [(r"(\.\.+)", r" \1 ")],
            ",": [(r"(\P{N}),", r"\1 , "), (r",(\P{N})", r" , \1"), (r"(\p{N}),\Z", r"\1 ,")],
            "'": _APOSTROPHE_RULES.get(language, [("'", " ' ")]),
        }
        self._rules = {
            trigger: [(regex.compile(pattern).sub, replacement) for pattern, replacement in group]
            for trigger, group in rules.items()
        }
        self._letter_apostrophe = None
        has_own_rules = has_moses_prefixes(language) or language in (*_ELIDING_LANGUAGES, "so")
        if is_extended and not has_own_rules:
            edge = _EDGE_LETTER_APOSTROPHES.get(language, "(?!)")
            self._letter_apostrophe = regex.compile(f"{_INNER_LETTER_APOSTROPHE}|{edge}")

    def __missing__(self, chunk: str) -> str:
        if self._splits_chunks_at_urls and ("@" in chunk or "//" in chunk or "www." in chunk):
            pieces = URL_OR_EMAIL.split(chunk)
            pieces[::2] = map(self._tokenize_piece, pieces[::2])
            tokens = " ".join(filter(None, pieces))
        else:
            tokens = self._tokenize_piece(chunk)
        if len(chunk) <= _MAX_CACHED_LENGTH:
            if len(self) >= _MAX_CACHE_SIZE:
                self.clear()
            self[chunk] = tokens
        return tokens

    def _tokenize_piece(self, text: str) -> str:
        if self.is_extended and not text.isascii():
            text = _UNSPACED_RUN.sub(lambda run: f" {' '.join(WordBreaker(run[0], 'und'))} ", text)
        if text.isalpha():
            return text
        if text[:-1].isalpha() and text[-1] in ".,":
            return self._mark_period(text) if text[-1] == "." else f"{text[:-1]} ,"
        return " ".join(map(self._mark_period, self._split(text)))

    def _split(self, text: str) -> list[str]:
        original = text
        has_apostrophe = "'" in text or "’" in text or "‘" in text
        if has_apostrophe and self._letter_apostrophe and max(text) < "\U00010000":
            text = self._letter_apostrophe.sub(lambda m: m[0].translate(_HIDE_APOSTROPHES), text)
        has_hidden_apostrophe = text != original
        text = f" {text} ".replace(f" {_LINE_EDGE}", "").replace(f"{_LINE_EDGE} ", "")
        text = " ".join(self._symbol.split(text))
        for trigger, rules in self._rules.items():
            for substitute, replacement in rules if trigger in text else ():
                text = substitute(replacement, text)
        return (text.translate(_RESTORE_APOSTROPHES) if has_hidden_apostrophe else text).split()

    def _mark_period(self, token: str) -> str:
        word = token[:-1]
        if token[-1] != "." or not word.strip("."):
            return token
        if "." in word and any(map(str.isalpha, word)):  # U.S.A.
            return word + _PREFIX_PERIOD
        if word not in self._prefixes:
            return word + _PERIOD
        return word + (_NUMERIC_PERIOD if self._prefixes[word] else _PREFIX_PERIOD)

    def tokenize_to_string(self, line: str) -> str:
        """Return the tokens, joined by single spaces and never escaped."""
        if not (chunks := normalize_text(line).split()):
            return ""
        if chunks[0][0] in "',":
            chunks[0] = _LINE_EDGE + chunks[0]
        if chunks[-1][-1] in "',":
            chunks[-1] += _LINE_EDGE
        text = " ".join(map(self.__getitem__, chunks))
        if text.endswith(".'"):
            text = text[:-2].rstrip() + " . '"
        return _resolve_periods(text.lstrip())

    def tokenize(self, line: str) -> list[str]:
        return self.tokenize_to_string(line).split()


def _resolve_periods(text: str) -> str:
    if text.endswith(_PERIOD):
        text = text[:-1] + " ."
    if text.isprintable():
        return text
    return _PERIOD_SENTINEL.sub(" .", _ATTACHED_PERIOD.sub(".", text))


class Version1WordTokenizer(WordTokenizer):
    """The rules with which models of stored format version 1 were trained."""

    def __init__(self, language: str, is_extended: bool):
        super().__init__(language, is_extended)
        self._splits_chunks_at_urls = False  # whole lines are split at them
        after_letter = rf"(?<=[\p{{L}}{_MARK}])'(?=\p{{L}})"
        clitic = rf"(?:{after_letter}|(?<=\p{{N}})'(?=s))?" if language == "en" else ""
        elision = f"(?:{after_letter})?" if language in ("fr", "it") else ""
        in_word = rf"[\p{{L}}\p{{Nd}}\p{{Nl}}{_MARK}`-]|(?<!\.)\.(?!\.)|(?<=\p{{N}}),(?=\p{{N}})"
        self._token = regex.compile(rf"\.\.+|{clitic}(?:{in_word})++{elision}|{_EMOJI}|\S\p{{M}}*")

    def _split(self, text: str) -> list[str]:
        return self._token.findall(text)

    def tokenize_to_string(self, line: str) -> str:
        text = normalize_text(line)
        pieces = URL_OR_EMAIL.split(text) if self.is_extended else [text]
        pieces[::2] = [
            _resolve_periods(
                " ".join(map(self.__getitem__, piece.split())).replace(_PREFIX_PERIOD, ".")
            )
            for piece in pieces[::2]
        ]
        return " ".join(filter(None, pieces))


@cache
def get_word_tokenizer(
    language: Language, is_extended: bool = True, version: int = 2
) -> WordTokenizer:
    """Return the tokeniser of `language`: one per process, so that its cache is shared."""
    return (Version1WordTokenizer if version == 1 else WordTokenizer)(language.base, is_extended)
