"""Pre- and postprocessing for MT: tokenisation and truecasing, and their inverses."""

import base64
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from corpusbuild.core.errors import InputError
from corpusbuild.core.languages import Language, parse_language
from corpusbuild.core.options import TokenizerName
from corpusbuild.text.characters import (
    normalize_text,
    replace_control_characters,
    split_at_ascii_spaces,
)
from corpusbuild.text.detokenizer import Detokenizer
from corpusbuild.text.subwords import SubwordTokenizer
from corpusbuild.text.tokenizers import get_word_tokenizer
from corpusbuild.text.truecaser import Truecaser

STATE_VERSION = 2  # version 1 has the same keys, and older tokenisation rules

_DETOKENIZER_TRAINING_LINES = 20_000


@dataclass(frozen=True)
class Preprocessor:
    """The tokeniser, casing and spacing of one language.

    An unfitted `Preprocessor(language, "auto")` tokenises and does not truecase.
    """

    language: Language
    tokenizer: TokenizerName = "auto"
    truecaser: Truecaser = field(default_factory=Truecaser)
    detokenizer: Detokenizer = field(default_factory=lambda: Detokenizer({}, {}))
    subwords: SubwordTokenizer | None = None
    version: int = STATE_VERSION

    @classmethod
    def fit(
        cls, language: Language, tokenizer: TokenizerName, training_lines: Iterable[str]
    ) -> Preprocessor:
        """Learn casing and spacing, or subwords, from these lines alone."""
        if tokenizer == "none":
            return cls(language, tokenizer)
        if tokenizer == "sentencepiece":
            return cls(language, tokenizer, subwords=SubwordTokenizer.fit(training_lines))
        split, lines = cls(language, tokenizer).tokenize, iter(training_lines)
        first = [
            (normalize_text(line), split(line))
            for line in islice(lines, _DETOKENIZER_TRAINING_LINES)
        ]
        truecaser = Truecaser.fit(
            chain((tokens for _, tokens in first), map(split, lines)), language.base
        )
        return cls(language, tokenizer, truecaser, Detokenizer.fit(first))

    def tokenize_to_string(self, line: str) -> str:
        """Return the words of `line` joined by single spaces, before truecasing and subwords."""
        if self.tokenizer != "none":
            tokenizer = get_word_tokenizer(self.language, self.tokenizer != "moses", self.version)
            return tokenizer.tokenize_to_string(line)
        # Concatenating two files leaves a byte order mark in the middle.
        return " ".join(replace_control_characters(line).replace("\ufeff", "").split())

    def tokenize(self, line: str) -> list[str]:
        """Return the tokens of `line`, never escaped. None is empty or holds an ASCII space."""
        if self.subwords:
            return self.subwords.tokenize(line)
        if self.tokenizer == "none" and self.version == 1:
            return split_at_ascii_spaces(line)
        tokens = self.tokenize_to_string(line).split()
        if self.tokenizer == "none" or not self.truecaser.lowercase_words:
            return tokens
        return self.truecaser.truecase(tokens)

    def detokenize(self, tokens: Sequence[str]) -> str:
        """Recase and detokenise `tokens`."""
        if self.tokenizer == "none":
            return " ".join(tokens)
        if self.subwords:
            return replace_control_characters(self.subwords.detokenize(tokens))
        return self.detokenizer.detokenize(
            self.truecaser.recase([token for token in tokens if token])
        )

    def get_state(self) -> dict[str, Any]:
        """Return the fitted state for JSON. Its keys are a stored format."""
        return {
            "version": self.version,
            "language": self.language.code,
            "tokenizer": self.tokenizer,
            "common_words": sorted(self.truecaser.lowercase_words),
            "capitalizes": self.truecaser.capitalizes,
            "shape_habits": self.detokenizer.shape_rules,
            "word_habits": self.detokenizer.word_rules,
            "subwords": base64.b64encode(self.subwords.model).decode() if self.subwords else None,
        }

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> Preprocessor:
        try:
            if state["version"] > STATE_VERSION:
                raise InputError(
                    "the tokeniser was saved by a newer corpusbuild; upgrade to use it"
                )
            language = parse_language(state["language"])
            casing_language = language.base if state["version"] > 1 else ""
            return cls(
                language,
                state["tokenizer"],
                Truecaser(frozenset(state["common_words"]), state["capitalizes"], casing_language),
                Detokenizer(dict(state["shape_habits"]), dict(state["word_habits"])),
                SubwordTokenizer(base64.b64decode(state["subwords"]))
                if state["subwords"]
                else None,
                state["version"],
            )
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(f"the saved tokeniser is damaged ({error!r})") from None

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_state, (self.get_state(),)
