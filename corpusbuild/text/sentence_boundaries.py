"""Sentence boundary detection: rules that give each candidate position a probability.

Candidates follow Unicode's sentence terminators (UAX #29), and the ASCII characters that are typed
in their place. Abbreviations and the case of the next word then decide, as in Punkt.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property

import regex

from corpusbuild.text import abbreviations
from corpusbuild.text.abbreviations import WordStatistics, count_graphemes, is_cased
from corpusbuild.text.line_wrapping import WIDE_CHARACTER

# A text is split at LIKELY and CERTAIN boundaries. Alignment may overrule the two in between.
IMPOSSIBLE, UNLIKELY, LIKELY, CERTAIN = 0.0, 0.3, 0.7, 1.0

_INDIC = r"\u0900-\u0dff"
_TERMINATOR = r"[\p{Sentence_Terminal}--[\u104a\u2024]]"  # less a Burmese and an Armenian comma
_OTHER_TERMINATORS = rf"[…৷།༎\u037e]|፡[፡:]|:(?<=\p{{Ethiopic}} ?:)[:፡]|\|(?<=[{_INDIC}] ?\|)\|?"
_ARMENIAN = ("hy", "hyw")
_SUBSTITUTES = {"hy": ":", "hyw": ":", "el": ";", "grc": ";", "am": "::", "ti": "::"}
_CLOSER = r"[\p{Pe}\p{Pf}\p{Pi}\"'\u200b-\u200f\u202c]"
_SPACED_CLOSER = r"\s[»›”’)](?![\p{L}\p{N}])"
_FOOTNOTE = r" ?\[(?:\d{1,3}|[a-z])(?:[,–-] ?\d{1,3})*\]|\[[\p{L}\p{N} ]{1,25}\]|[⁰¹²³⁴-⁹*†‡]"
_DIGIT_FOOTNOTE = r"(?<=\p{Ll}{5}\.[\"”]?)\d{1,3}(?=\s+\p{Lu})"
_OPENERS = "“‘「『（《〈【(["
_ASCII_LIKE_MARKS = ".!?…:;"  # these end a sentence only before a space

_LAST_WORD = regex.compile(r"(?r)(?<![\p{L}\p{M}\p{N}.])[\p{L}\p{M}\p{N}.\u200c\u200d]*\Z")
_NEXT_WORD = regex.compile(r"([^\p{L}\p{N}]*)([\p{L}\p{M}]+|\p{N}|)(\.?)")
_DOTTED_ABBREVIATION = regex.compile(r"(?:(?:\p{L}\p{M}*){1,3}\.)+(?:\p{L}\p{M}*){1,3}")
_CASELESS_INITIAL = regex.compile(r"(?=[\u0900-\u0d7f])\X|\p{Arabic}|\p{Hebrew}|\p{Georgian}")
_NEVER_ABBREVIATED = regex.compile(r"[\p{Hangul}\p{Han}\p{Hiragana}\p{Katakana}]")
_ORDINAL = regex.compile(r"(?:\d{1,2}\.)*\d{1,3}|[IVX]+")
_LIST_MARKER = regex.compile(r"[(*“\"]*(?:\d{1,3}[A-Za-z]{0,2}(?:[.–]\d{1,3})*|[A-Za-z]|[IVXivx]+)")
_DOT_LEADER = regex.compile(r"[. ]{8}|… ?[….]{2}|… …")
# "Table 1.1." or "Chapter IV." before a caption or heading.
_LABEL = regex.compile(
    r"[\p{Lu}\p{Lo}][\p{L}\p{M}]{1,14}\s(?:(?:\d{1,3}|[A-Z])(?:[.-]\d{1,3})*|[IVX]+)"
)
_NUMBERED_ITEM = regex.compile(r"\d{1,2}[.)] \p{Lu}")
_MIXED_CASE_WORD = regex.compile(r"\p{Ll}{1,4}-?\p{Lu}|(?<=['’‘])n \p{Lu}")  # iPhone, uJohn, 'n
_SENTENCE_START = re.compile(r"[.?\n](?:(?<=[^\W\d_]{4}[.?]) +|(?<=\n)\n)[\"“‘«(]?(\w)")
_NATIVE_TERMINATOR = regex.compile("[։।৷۔።។။。]")
_UNSPACED_LETTER = r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
_PHRASE_GAP = regex.compile(rf"(?<={_UNSPACED_LETTER})(?<!\p{{N}})\s+(?={_UNSPACED_LETTER})(?!\d)")
# A comma, an opening bracket, or a Thai conjunction or sentence adverb.
_NON_FINAL = regex.compile(
    r"(?r)(?:[,،(]|(?<!ก)ว่า|และ|คือ|ของ|ได้แก่|จากนั้น|ดังนั้น|นอกจากนี้|ทั้งนี้|อย่างไรก็(?:ตาม|ดี))\s*\Z"
)
# A bracket, or a Thai complementiser, relative pronoun or final particle.
_NON_INITIAL = regex.compile("[(),]|ๆ|ว่า|ซึ่ง|หรือ|เท่านั้น|เหมือนกัน|เช่น|ครับ|ค่ะ|กล่าว")
_UNMARKED_GAP = regex.compile(
    r" (?<=[\p{Ll}\d][\p{Ll}\d][\"”)]? )(?=[\"“]?(\p{Lu}\p{Ll}+) )"  # before a capitalised word
    r"|: (?=[\"“„«‘])|[」”][ ]?(?=[「“])|[\"”»] (?=\p{Lu})"  # at the edge of a quotation
)

_ORDINAL_PERIOD_LANGUAGES = frozenset(
    "bs cs da de dsb et eu fi fo hr hsb hu is lb lv nb nn no pl se sk sl sr tr".split()  # noqa: SIM905
)
# One-syllable verbs that end Indic sentences, and so are not initials.
_INDIC_FINAL_VERBS = frozenset("है हैं था थी थे थीं हो हूँ हूं की दी ली छ છે ਹੈ ਸੀ".split())  # noqa: SIM905
_CONTEXT_LENGTH = 24
_MAX_ABBREVIATION_LENGTH = 3  # of an unlisted one before a number
_MIN_PLAIN_WORD_LENGTH = 7  # a longer word is not taken for an unlisted abbreviation
_UNMARKED_SENTENCE_LENGTH = 80  # characters; sets the default boundaries of Thai


@cache
def _compile_candidate_pattern(language: str) -> regex.Pattern[str]:
    mark = f"{_TERMINATOR}|{_OTHER_TERMINATORS}|{_SUBSTITUTES.get(language, '(?!)')}"
    return regex.compile(
        rf"((?:{mark})(?:{mark}| [.།](?!\w))*+)((?:{_CLOSER}|{_SPACED_CLOSER})*+)"
        rf"(?:{_FOOTNOTE}|{_DIGIT_FOOTNOTE})*+([\s\u200e\u200f]*+)",
        regex.V1,
    )


@cache
def _compile_mark_class() -> re.Pattern[str]:
    """Match the first character of any candidate. `re` scans far faster than `regex` does."""
    terminators = regex.findall(_TERMINATOR, "".join(map(chr, range(0x10000))), regex.V1)
    # A range keeps the class fast: it stands for the rare terminators outside the basic plane.
    return re.compile(f"[{''.join(terminators)}…৷།༎\u037e፡:;|\U00010000-\U0001dfff]")


def _iter_candidates(line: str, language: str) -> Iterator[regex.Match[str]]:
    end = 0
    for mark in _compile_mark_class().finditer(line, 0, len(line) - 1):
        if mark.start() >= end and (
            match := _compile_candidate_pattern(language).match(line, mark.start())
        ):
            end = match.end()
            yield match


class BoundaryDetector:
    """Scores boundaries in the language of the base code `language`, with statistics of `texts`.

    `user_abbreviations` maps a word without its full stop to whether it applies only before a
    number. Such a word never ends a sentence.
    """

    def __init__(self, texts: Sequence[str], language: str, user_abbreviations: Mapping[str, bool]):
        self.language = language
        self._statistics = WordStatistics(texts, language)
        self._user_abbreviations = user_abbreviations
        self._abbreviation_cache: dict[str, bool] = {}

    @cached_property
    def _has_native_terminator(self) -> bool:
        """Whether the texts end sentences with another mark, and keep `.` for abbreviations."""
        sample = self._statistics.sample
        count = len(_NATIVE_TERMINATOR.findall(sample))
        count += sample.count(":") * (self.language in _ARMENIAN)
        return self.language == "th" or count > sample.count(".\n") + sample.count(". ") / 3

    def find_boundaries(self, line: str, is_lowercase: bool) -> Iterator[tuple[int, float]]:
        """Yield the offset and probability of each possible boundary inside the stripped `line`.

        `is_lowercase` says that the sentences of its document start without a capital.
        """
        start = quote_count = counted_to = 0
        for match in _iter_candidates(line, self.language):
            mark, closers, space = match.groups()
            offset = match.end()
            if offset == len(line):
                return
            if closers.endswith('"') or line.startswith(('" ', '"\u200f'), offset):
                quote_count += line.count('"', counted_to, offset)
                counted_to = offset
                if quote_count % 2 and not space and mark[-1] not in _ASCII_LIKE_MARKS:
                    offset -= 1  # it opens the next sentence
                elif quote_count % 2 and space and not closers:
                    offset, closers = offset + 2, '"'  # a closing mark after a space
            if not space and match.end(2) == offset:
                offset -= len(closers) - len(closers.rstrip(_OPENERS))
            before = line[max(start, match.start() - _CONTEXT_LENGTH) : match.start()]
            after = line[offset : offset + _CONTEXT_LENGTH]
            mark = "." if mark == ".." else mark
            if mark == ".":
                if _LIST_MARKER.fullmatch(line, start, match.start()) or _LABEL.fullmatch(
                    line, 0, match.start()
                ):
                    continue
            elif not before or _DOT_LEADER.match(mark):
                continue
            if probability := self._score(before, mark, closers, bool(space), after, is_lowercase):
                yield offset, probability
                if probability >= LIKELY:
                    start = offset
        if not line.isascii() and not _compile_mark_class().match(line[-1]):
            yield from _find_phrase_boundaries(line, start)

    def find_unmarked_boundaries(self, line: str) -> Iterator[int]:
        """Yield doubtful offsets without a terminator: at quotations and sentence starters."""
        for match in _UNMARKED_GAP.finditer(line):
            if not match[1] or self._statistics.is_sentence_starter(match[1]):
                yield match.end()

    def _score(
        self, before: str, mark: str, closers: str, has_space: bool, after: str, is_lowercase: bool
    ) -> float:
        next_match = _NEXT_WORD.match(after)
        punctuation, next_word, next_period = next_match.groups() if next_match else ("", "", "")
        if not after or after[0] in ",;:،，、" or (not next_word and len(after) < _CONTEXT_LENGTH):
            return IMPOSSIBLE
        first = next_word[:1] or "A"
        is_lower = first.islower() and is_cased(first) and not is_lowercase
        if (
            mark.strip(_ASCII_LIKE_MARKS + " ")
            or mark == "::"
            or (mark[-1] in "!?" and WIDE_CHARACTER.match(first))
        ):
            if closers and after.startswith(("と", "って")):  # Japanese quotative particles
                return IMPOSSIBLE
            return LIKELY if closers or mark[0] == "།" else CERTAIN  # the shad also ends clauses
        word_match = _LAST_WORD.search(before)
        word = word_match[0].lstrip(".") if word_match else ""
        if not has_space:
            is_plain = word.isalpha() and len(word) > 3 and len(next_word) > 1 and not next_period
            starts_sentence = next_word.istitle() or not (is_cased(first) or first.isdigit())
            return UNLIKELY if is_plain and starts_sentence else IMPOSSIBLE
        if is_lower and _MIXED_CASE_WORD.match(after, len(punctuation)) and not closers:
            is_lower, next_word = False, ""
        if mark != ".":
            if is_lower:
                return IMPOSSIBLE if closers or punctuation else UNLIKELY
            is_ellipsis = mark[-1] in ".…"
            if (is_ellipsis or closers) and not first.isupper():
                return UNLIKELY
            return LIKELY if is_ellipsis or closers else CERTAIN
        return self._score_period(word, closers, after, next_word, is_lower, is_lowercase)

    def _score_period(
        self,
        word: str,
        closers: str,
        after: str,
        next_word: str,
        is_lower: bool,
        is_lowercase: bool,
    ) -> float:
        """Score a full stop after `word`. `is_lower` says that `next_word` lacks a due capital."""
        first = next_word[:1]
        is_number_only = self._user_abbreviations.get(
            word, self._user_abbreviations.get(word.lower())
        )
        if first.isdigit() and (
            is_number_only is not None or abbreviations.is_numeric_prefix(word, self.language)
        ):
            return IMPOSSIBLE
        is_title = abbreviations.is_title(word, self.language, is_lowercase)
        # In capitals, a title of two letters may be an acronym: "MS.", "PT.".
        if not closers and (is_number_only is False or (is_title and not word.isupper())):
            return IMPOSSIBLE
        if is_title or self._is_abbreviation(word, is_lowercase):
            if is_lower:
                return IMPOSSIBLE
            if 0 < len(next_word) < 4 and after.lstrip('"“‘«(').startswith(f"{next_word}."):
                is_start = next_word.lower() in ("mr", "mrs", "ms", "dr") and not is_title
                return LIKELY if is_start else IMPOSSIBLE
            is_start = after[0] in '"“‘«' or (
                after[0] != "(" and self._statistics.is_sentence_starter(next_word)
            )
            return LIKELY if is_start or closers else UNLIKELY
        if is_lower:
            if word[-1:].isdigit() and self.language in _ORDINAL_PERIOD_LANGUAGES:
                return IMPOSSIBLE
            is_plain = len(word) >= _MIN_PLAIN_WORD_LENGTH or self._is_known_word(word)
            return LIKELY if is_plain and not closers and after[0] == first else UNLIKELY
        if first.isdigit() and 0 < len(word) <= _MAX_ABBREVIATION_LENGTH and not closers:
            return LIKELY if self._is_known_word(word) or _NUMBERED_ITEM.match(after) else UNLIKELY
        return CERTAIN

    def _is_known_word(self, word: str) -> bool:
        """Whether `word` occurs without a full stop, so that it is not an abbreviation."""
        return len(word) > 1 and (
            self._statistics.token_counts[word] > 0
            or word in abbreviations.get_stopwords(self.language)
        )

    def _is_abbreviation(self, word: str, is_lowercase: bool) -> bool:
        if is_lowercase and word.islower() and len(word) == 1:
            return True
        if word not in self._abbreviation_cache:
            self._abbreviation_cache[word] = bool(word) and self._classify_word(word)
        return self._abbreviation_cache[word]

    def _classify_word(self, word: str) -> bool:
        """Whether `word` is an abbreviation, an initial or an ordinal."""
        if _ORDINAL.fullmatch(word) and len(word) + word.isdigit() > 1:
            return self.language in _ORDINAL_PERIOD_LANGUAGES
        if _NEVER_ABBREVIATED.match(word[-1]):
            return False
        if not is_cased(word[0]) and not word[0].isdigit():
            if word in _INDIC_FINAL_VERBS or self._statistics.is_paragraph_final(word):
                return False
            is_short = count_graphemes(word) <= _MAX_ABBREVIATION_LENGTH or self.language == "th"
            if _CASELESS_INITIAL.fullmatch(word) or (is_short and self._has_native_terminator):
                return True
        return bool(
            (len(word) == 1 and word.isupper())
            or _DOTTED_ABBREVIATION.fullmatch(word)
            or (len(word) < 12 and abbreviations.is_listed_abbreviation(word, self.language))
            or self._statistics.is_abbreviation(word)
            or (self.language in _ARMENIAN and self._has_native_terminator)  # its semicolon
        )


def is_lowercase_text(text: str) -> bool:
    """Whether most sentences of `text` start with a lower-case letter."""
    letters = list(filter(is_cased, _SENTENCE_START.findall(f"\n\n{text[:4000]}")))
    return 2 * sum(map(str.islower, letters)) > len(letters)


def is_sentence_continued(before: str, after: str) -> bool:
    """Whether the words around a space without a terminator rule out a boundary there."""
    return bool(_NON_FINAL.search(before) or _NON_INITIAL.match(after))


def _find_phrase_boundaries(line: str, start: int) -> Iterator[tuple[int, float]]:
    """Split the unterminated `line[start:]` of an unspaced script at spaces, by length alone."""
    for match in _PHRASE_GAP.finditer(
        line, start, max(len(line) - _UNMARKED_SENTENCE_LENGTH // 2, 0)
    ):
        offset = match.end()
        if offset - start >= _UNMARKED_SENTENCE_LENGTH and not is_sentence_continued(
            line[offset - _CONTEXT_LENGTH : offset], line[offset : offset + _CONTEXT_LENGTH]
        ):
            start = offset
            yield start, LIKELY
