"""Normalisation and tokenisation of a batch's text, before the filters see it."""

from typing import Literal, NamedTuple

from corpusbuild.core.languages import Language
from corpusbuild.core.options import TokenizerName
from corpusbuild.filtering.pair_filter import BatchSide
from corpusbuild.text.casing import lowercase
from corpusbuild.text.characters import normalize_text, replace_control_characters
from corpusbuild.text.escaping import unescape
from corpusbuild.text.preprocessor import Preprocessor

MAX_SIDE_CHARACTERS = 1_000_000  # a longer side is rejected without being tokenised


class TextPreparation(NamedTuple):
    """The form in which a cleaner returns text.

    `output` is `raw` for the text as read, `tokenized` for tokens joined by spaces, or
    `normalized` for untokenised NFC text with single spaces, which a subword model takes.
    """

    output: Literal["raw", "tokenized", "normalized"] = "raw"
    unescape: bool = False
    lowercase: bool = False
    repair: bool = True  # of mojibake


def count_tokens(lines: list[str]) -> list[int]:
    """Count the tokens of `lines`, which are separated by single spaces."""
    return [line.count(" ") + 1 if line else 0 for line in lines]


def prepare_side(
    texts: list[str],
    language: Language,
    tokenizer: TokenizerName | None,
    preparation: TextPreparation,
) -> BatchSide:
    """Replace control characters in `texts`, and derive their tokens and output form.

    Without `tokenizer`, the texts stand in for their tokens.
    """
    tokenize = Preprocessor(language, tokenizer).tokenize_to_string if tokenizer else str
    outputs = texts = list(map(replace_control_characters, texts))
    if preparation.unescape:
        outputs = texts = list(map(unescape, texts))
    # An overlong side becomes one overlong token.
    tokenized = [
        tokenize(text) if len(text) <= MAX_SIDE_CHARACTERS else "_" * len(text) for text in texts
    ]
    if preparation.output == "normalized":
        outputs = [" ".join(normalize_text(text[:MAX_SIDE_CHARACTERS]).split()) for text in texts]
    elif preparation.output == "tokenized":
        outputs = tokenized
    if preparation.lowercase:
        outputs = [lowercase(text, language.base) for text in outputs]
    return BatchSide(texts, tokenized, count_tokens(tokenized), outputs)
